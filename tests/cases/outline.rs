use crate::stage::*;
use spritedoll::def::{OutlineMask, With};
use spritedoll::prelude::*;
use spritedoll::{Image, Placement};
use spritedoll_testkit::Sketch;

fn outlined(sketch: &Sketch, diagonals: bool) -> Image {
    let (pack, effects) =
        (sketch.pack(), Effects::NONE.with_outline(Outline::BLACK.with_diagonals(diagonals)));
    picture(&alone(
        &pack,
        &wearing(&pack, &["a", "b"]),
        View::new(8, 8),
        Placement::at([2, 2]).with_effects(effects),
    ))
}

fn count(image: &Image, pixel: u32) -> usize {
    image.pixels().iter().filter(|&&other| other == pixel).count()
}

#[test]
fn case_20_marked_outlines_go_round_the_sum_of_the_parts() {
    for [ring, centre] in [[RED, 0], [WHITE, BLACK]] {
        let mut sketch = Sketch::default();
        let mask =
            sketch.image("mask", 3, &[ring, ring, ring, ring, centre, ring, ring, ring, ring]);
        for (name, color, y) in [("a", RED, 0), ("b", BLUE, 1)] {
            let art = sketch.still(name, 3, &[color; 9]).with(|art| art.pivot = [0, -y]);
            sketch.def.sheets[art.sheet as usize].outline = Some(OutlineMask::Sidecar(mask));
            sketch.item(name, name, [art]);
        }
        let image = outlined(&sketch, false);
        assert_eq!(
            (count(&image, BLACK), image.get(3, 3), image.get(3, 4), count(&image, 0)),
            (10, BLUE, BLUE, 52)
        );
    }
}

#[test]
fn case_21_derived_outlines_never_cross_a_joint_or_stop_at_a_cell() {
    let mut sketch = Sketch::default();
    for (name, x) in [("a", 0), ("b", 2)] {
        let art = sketch.still(name, 2, &[RED; 4]).with(|art| art.pivot = [-x, 0]);
        sketch.item(name, name, [art]);
    }
    for (diagonals, expected) in [(false, 12), (true, 16)] {
        let image = outlined(&sketch, diagonals);
        assert_eq!((count(&image, BLACK), count(&image, RED)), (expected, 8));
    }
}

#[test]
fn a_key_colour_marks_the_outline_and_is_never_drawn() {
    let mut sketch = Sketch::default();
    for (name, row) in [("a", [GREEN, RED, GREEN, 0]), ("b", [0, GREEN, BLUE, GREEN])] {
        let art = sketch.still(name, 4, &row);
        sketch.def.sheets[art.sheet as usize].outline = Some(OutlineMask::Key(Color::hex(GREEN)));
        sketch.item(name, name, [art]);
    }
    assert_eq!(outlined(&sketch, false).row(2), [0, 0, BLACK, RED, BLUE, BLACK, 0, 0]);
    let pack = sketch.pack();
    assert_eq!(pixels(&pack, &wearing(&pack, &["a", "b"]), [4, 1]), [0, RED, BLUE, 0]);
}
