//! Painted copies, and the masks and maps that lie beside art.

use spritedoll_model::{Effects, Figure, Layers, LightMap, Rect};
use spritedoll_render::Renderer;

use crate::*;

/// A shaded disc with a soft edge. `paint` is given each place and how light it is there.
fn disc(top: u32, paint: impl Fn([u32; 2], f32) -> [f32; 3]) -> RgbaImage {
    RgbaImage::from_fn(60, 150, |x, y| {
        let [across, down] = [x as f32 - 29.5, y as f32 - top as f32 - 27.5];
        let cover = (27.0 - across.hypot(down)).clamp(0.0, 1.0);
        let [r, g, b] = paint([x, y], 0.6 - across / 140.0 - down / 170.0).map(|it| it as u8);
        Rgba(if cover > 0.0 { [r, g, b, (255.0 * cover).ceil() as u8] } else { [0; 4] })
    })
}

fn coat(cloth: [f32; 3], buttons: Option<[f32; 3]>) -> RgbaImage {
    disc(60, |[x, y], light| {
        let is_button = (24..36).contains(&x) && y % 16 < 8;
        buttons.filter(|_| is_button).unwrap_or(cloth).map(|it| it * light)
    })
}

fn with_body() -> Desk {
    let desk = Desk::new();
    let skin = |_, light: f32| [250.0, 210.0, 170.0].map(|it| it * light);
    let mut body = disc(0, skin);
    [45, 90]
        .into_iter()
        .for_each(|top| image::imageops::overlay(&mut body, &disc(top, skin), 0, 0));
    desk.draw("body/base.png", &body);
    desk
}

/// The one layer of an item, as a character wears it.
fn worn(pack: &Pack, character: &Character, item: &str, map: Option<LightMap>) -> Vec<u8> {
    let (mut layers, pose) = (Layers::new(), pack.portrait_pose().unwrap());
    character.layers(pack, &pose, &mut layers);
    let sheet = pack.item(item).unwrap().layers[0].art[0].sheet;
    layers.retain(|it| it.cell().sheet == sheet);
    let (figure, rect): (_, Rect) = (Figure::new(pack, &layers, &Effects::NONE), layers.rect());
    let image = match map {
        None => Renderer::new().image(&figure, rect),
        Some(map) => Renderer::new().map_image(&figure, rect, map),
    };
    image.unwrap().to_rgba()
}

/// Proves that each approximate copy is drawn as nearly as is promised, and gives their files.
#[track_caller]
fn approximate(desk: &Desk, guess: &Guess, pack: &Pack) -> Vec<String> {
    let copies = guess.images().iter().filter_map(|(file, fate)| {
        let ImageUse::Shown(look @ Look { is_approximate: true, .. }) = fate else { return None };
        let (ours, theirs) = (
            worn(pack, &dressed(pack, look), &look.item, None),
            desk.picture(&format!("w/{file}")),
        );
        let pairs = ours.chunks(4).zip(theirs.chunks(4)).filter(|(a, b)| a[3] > 0 || b[3] > 0);
        let errors = Vec::from_iter(pairs.map(|(a, b)| {
            let first = if a[3].min(b[3]) == 0 { 3 } else { 0 };
            (first..4).map(|at| usize::from(a[at].abs_diff(b[at]))).max().unwrap()
        }));
        let (sum, large) =
            (errors.iter().sum::<usize>(), errors.iter().filter(|it| **it > 12).count());
        assert!(sum <= 2 * errors.len() && 100 * large <= errors.len(), "{file}: {sum}, {large}");
        Some(file.clone())
    });
    copies.collect()
}

#[test]
fn a_gradient_gives_painted_copies_whatever_their_colours_are_called() {
    let desk = with_body();
    desk.draw("coat/parka_snow.png", &coat([240.0, 235.0, 250.0], None));
    desk.draw("coat/parka_lagoon.png", &coat([20.0, 120.0, 160.0], None));
    desk.draw("coat/parka_merlot.png", &coat([130.0, 20.0, 50.0], None));
    let (guess, pack) = desk.init();
    assert_eq!(items(&pack).len(), 2);
    assert_eq!(
        approximate(&desk, &guess, &pack),
        ["coat/parka_lagoon.png", "coat/parka_merlot.png"]
    );
    assert!(says(&guess, "Keep 2 painted files") && !guess.manifest().contains("dye_mask"));
    assert!(desk.text("w/learned/copies.csv").contains("parka,merlot,approximate"));
    wearing(&pack, &["parka=lagoon", "parka=#3FA7D6"]);
}

#[test]
fn a_learned_mask_tells_a_coat_from_its_buttons_and_outlasts_updates_and_guesses() {
    let desk = with_body();
    desk.draw("coat/coat_white.png", &coat([240.0, 240.0, 240.0], Some([250.0, 200.0, 40.0])));
    desk.draw("coat/coat_red.png", &coat([200.0, 60.0, 60.0], Some([40.0, 130.0, 150.0])));
    desk.draw("coat/coat_blue.png", &coat([60.0, 80.0, 220.0], Some([110.0, 100.0, 20.0])));
    desk.write("w/CREDITS.csv", "filename,authors,licenses\ncoat/coat_white.png,Tailor,CC0\n");
    let without_files = guess(&desk.loader(), &Options::new(), |_, _| {}).unwrap();
    assert!(!without_files.manifest().contains("dye_mask") && says(&without_files, "4 items"));
    let (first, pack) = desk.init();
    assert_eq!(approximate(&desk, &first, &pack).len(), 2);
    let of_mask = pack.def().images.iter().find(|it| it.file().contains("masks")).unwrap();
    assert_eq!(pack.def().credits[of_mask.credits[0] as usize].authors, ["Tailor"]);
    let mask = desk.picture("w/learned/masks/coat/coat_white.png");
    let region = |x, y| (0..3).max_by_key(|&at| mask[(x, y)][at]);
    assert!(region(30, 82) != region(15, 82) && region(15, 82) == region(45, 82));

    let (again, _) = desk.update();
    assert_eq!(
        (again.notes(), again.manifest()),
        (&["Nothing is new.".to_owned()][..], first.manifest())
    );
    desk.draw("hat/cap.png", &disc(0, |_, light| [light * 200.0; 3]));
    let (grown, pack) = desk.update();
    assert_eq!((approximate(&desk, &grown, &pack).len(), items(&pack).len()), (2, 3));
    let answered = options().with_cell([60, 150]);
    let forced =
        spritedoll_guess::guess_again(&desk.loader(), &desk.loader(), &answered, |_, _| {});
    let (forced, pack) = desk.keep(forced.unwrap());
    assert_eq!(approximate(&desk, &forced, &pack).len(), 2);
}

#[test]
fn another_drawing_in_the_same_outline_stays_an_item() {
    let desk = with_body();
    let grey = [240.0; 3];
    desk.draw("coat/coat1.png", &coat(grey, None));
    desk.draw("coat/coat2.png", &coat(grey, Some([200.0, 0.0, 0.0])));
    desk.draw(
        "coat/coat3.png",
        &disc(60, |[x, y], _| [(x * 37 % 256) as f32, (y * 91 % 256) as f32, 90.0]),
    );
    let (guess, pack) = desk.init();
    assert_eq!((items(&pack).len(), approximate(&desk, &guess, &pack).len()), (4, 0));
}

#[test]
fn an_artists_masks_and_maps_go_with_their_items() {
    let desk = with_body();
    let art = coat([200.0; 3], Some([250.0, 200.0, 40.0]));
    let flat = |cloth: [u8; 3], buttons: [u8; 3]| {
        RgbaImage::from_fn(60, 150, |x, y| {
            let [r, g, b] = if art[(x, y)][0] == art[(x, y)][2] { cloth } else { buttons };
            Rgba([r, g, b, art[(x, y)][3]])
        })
    };
    for (name, cloth, buttons) in
        [("shares", [255, 0, 0], [0, 255, 0]), ("flat", [174, 134, 130], [252, 203, 10])]
    {
        desk.draw(&format!("coat/{name}.png"), &art);
        desk.draw(&format!("coat/{name}_c.png"), &flat(cloth, buttons));
    }
    desk.draw("coat/flat-Normal.PNG", &flat([90, 128, 240], [200, 128, 200]));
    let (guess, pack) = desk.init();
    assert!(says(&guess, "Found 2 dye masks") && says(&guess, "Found 1 normal map"));
    assert!(!says(&guess, "Left out") && desk.check().problems().is_empty(), "{:?}", desk.check());
    let pixel = |rgba: &[u8], x: usize| rgba[4 * (82 * 60 + x)..][..3].to_vec();
    for item in ["shares", "flat"] {
        let dyed = worn(&pack, &wearing(&pack, &[&format!("{item}=#00F")]), item, None);
        assert!(pixel(&dyed, 15)[2] > 200 && pixel(&dyed, 15)[0] < 60, "{item}");
        assert_eq!(pixel(&dyed, 30), pixel(&art, 30), "{item}");
        assert_eq!(pack.channels_of(item).unwrap().count(), 2);
    }
    let normals = worn(&pack, &wearing(&pack, &["flat"]), "flat", Some(LightMap::Normal));
    assert_eq!([15, 30].map(|x| pixel(&normals, x)), [[90, 128, 240], [200, 128, 200]]);
    assert_eq!(desk.update().0.notes(), ["Nothing is new."]);
}

#[test]
fn an_update_never_gives_old_saves_a_mask() {
    let desk = with_body();
    desk.draw("coat/parka.png", &coat([200.0; 3], None));
    desk.init();
    desk.draw("coat/parka_c.png", &disc(60, |_, _| [255.0, 0.0, 0.0]));
    let (guess, pack) = desk.update();
    assert!(says(&guess, "`dye_mask` lacks \"{file}_c.png\""), "{:?}", guess.notes());
    assert!(pack.def().sheets.iter().all(|it| it.companions.dye_mask.is_none()));
}

#[test]
fn an_update_takes_maps_that_are_drawn_later_unless_they_are_declined() {
    let desk = with_body();
    desk.draw("coat/parka.png", &coat([200.0; 3], None));
    let (_, before) = desk.init();
    desk.draw("coat/parka_n.png", &disc(60, |_, _| [90.0, 128.0, 240.0]));
    let (guess, pack) = desk.update();
    assert_eq!(guess.notes(), ["New normal maps: {file}_n.png."]);
    assert!(pack.has_map(LightMap::Normal) && items(&pack) == items(&before));

    desk.write("w/pack.toml", guess.manifest().replace("\"{file}_n.png\"", "[]"));
    assert!(!desk.update().1.has_map(LightMap::Normal));
}

#[test]
fn painted_boys_120_clothes_are_at_most_60_items() {
    let Some(art) = spritedoll_testkit::shared_art("painted-boy") else { return };
    let desk = Desk::new();
    for number in std::iter::once(1000).chain(2000..6000) {
        let file = art.join(format!("surface{number}.png"));
        if file.exists() {
            let mut padded = RgbaImage::new(251, 616);
            image::imageops::replace(&mut padded, &picture(&file), 0, 0);
            let folder = ["body", "accessory", "torso", "legs", "jacket"][number / 1000 - 1];
            desk.draw(&format!("{folder}/surface{number}.png"), &padded);
        }
    }
    let (guess, pack) = desk.init();
    let (clothes, copies) = (items(&pack).len() - 1, approximate(&desk, &guess, &pack).len());
    assert!(clothes <= 60 && clothes + copies == 120, "{clothes} items and {copies} copies");
}
