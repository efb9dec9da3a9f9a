//! What holds for any painting.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use spritedoll_pack::{Loader, MemoryFiles};
use spritedoll_testkit::seeded;

use super::*;

const WIDTH: u32 = 4;

fn pixel() -> impl Strategy<Value = Pixel> {
    let alpha = prop_oneof![Just(0), Just(255), Just(255), any::<u8>()];
    (any::<[u8; 3]>(), alpha).prop_map(|([r, g, b], a)| if a == 0 { CLEAR } else { [r, g, b, a] })
}

fn storage() -> impl Strategy<Value = Storage> {
    (any::<[bool; 3]>(), 0..4_u16).prop_map(|([is_big, is_deep, is_grey], compression)| Storage {
        is_big,
        is_deep,
        is_grey,
        compression,
    })
}

/// Each setting is rare enough that many paintings have nothing to report.
fn styled(plain: impl Strategy<Value = Layer>) -> impl Strategy<Value = Layer> {
    let mode = select(&[b"mul ", b"mul ", b"norm", b"scrn", b"dark"]);
    let settings = (0..4, 0..5, 0..5, 0..6, 0..8);
    (plain, settings, mode, any::<[u8; 3]>()).prop_map(|(mut layer, rolls, mode, values)| {
        layer = if rolls.0 == 0 { layer.mode(mode) } else { layer };
        layer = if rolls.1 == 0 { layer.hidden() } else { layer };
        layer = if rolls.2 == 0 { layer.clipped() } else { layer };
        layer = if rolls.3 == 0 { layer.opacity(values[0]) } else { layer };
        if rolls.4 == 0 { layer.masked(Mask::of(&values)) } else { layer }
    })
}

fn layers() -> impl Strategy<Value = Vec<Layer>> {
    let leaf = styled(vec(pixel(), 1..=WIDTH as usize).prop_map(|row| layer("layer", &row)));
    let nested = |inner| styled(vec(inner, 1..4).prop_map(|within| group("group", within)));
    vec(leaf.prop_recursive(3, 10, 3, nested), 1..4)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn pixels_come_back_however_they_are_stored(
        storage in storage(),
        rows in (1..6_usize).prop_flat_map(|width| vec(vec(pixel(), width), 1..4)),
        corner in [-3..4, -3..4],
    ) {
        let seen = |[r, g, b, a]: Pixel| if storage.is_grey { [r, r, r, a] } else { [r, g, b, a] };
        let at = |place: i32| {
            let [x, y] = [place % 4 - corner[0], place / 4 - corner[1]].map(usize::try_from);
            Some(seen(*rows.get(y.ok()?)?.get(x.ok()?)?))
        };
        let file = storage.file([4, 3], &[layer("a", &[]).placed(corner, rows.clone())]);
        prop_assert_eq!(merged(&file), Vec::from_iter((0..12).map(|it| at(it).unwrap_or(CLEAR))));
        let opaque = rows.concat().into_iter().map(|it| faint(seen(it), 255));
        prop_assert_eq!(merged(&storage.flat_file(&rows)), Vec::from_iter(opaque));
    }

    #[test]
    fn a_pack_gives_the_picture_that_was_saved_or_says_why_not(layers in layers()) {
        let file = psd(WIDTH, &layers);
        let (pixels, warnings) = Desk::of_file("a.psd", &file).baked_row("a.psd");
        let off = off_by(&pixels, &merged(&file));
        prop_assert!(off <= 2 || !warnings.is_empty(), "off by {}", off);
    }

    #[test]
    fn a_damaged_file_never_panics(
        (storage, layers) in (storage(), layers()),
        changes in vec(any::<(Index, u8)>(), 1..4),
    ) {
        let mut file = storage.file([WIDTH, 1], &layers);
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut file) = *byte);
        let mut limits = Limits::default();
        limits.decoded_bytes = 1 << 16;
        let loader = Loader::from_files(MemoryFiles::new().with("a.psd", file), "a.psd");
        let report = loader.with_limits(limits).check();
        prop_assert!(report.pack().is_some() || !report.problems().is_empty());
    }
}
