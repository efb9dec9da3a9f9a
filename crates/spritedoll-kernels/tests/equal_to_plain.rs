//! Every kernel, at every instruction-set level that this processor has, against the plain one.

use proptest::prelude::*;
use spritedoll_kernels::internal::{Cell, Composite, Picture, Recipe};
use spritedoll_kernels::{Image, Kernels, Surface, plain};
use spritedoll_testkit::seeded;

fn pixel() -> impl Strategy<Value = u32> {
    let alpha = prop_oneof![Just(0u32), Just(255), 0..256u32];
    (alpha, prop_oneof![0..4u32, 0..1u32 << 24])
        .prop_map(|(alpha, color)| if alpha == 0 { 0 } else { alpha << 24 | color })
}

#[test]
fn all_65536_multiplies_round_to_nearest() {
    for (kernels, by) in
        Kernels::available().into_iter().flat_map(|kernels| (0..256).map(move |by| (kernels, by)))
    {
        let mut greys: Vec<u32> = (0..256).map(|grey| grey * 0x0101_0101).collect();
        kernels.tint(&mut greys, by * 0x01_0101);
        for (grey, tinted) in (0..).zip(greys) {
            let exact = (f64::from(grey * by) / 255.0).round() as u32;
            assert_eq!(
                (tinted, plain::mul(grey as u8, by as u8).into()),
                (grey << 24 | (exact * 0x01_0101), exact)
            );
        }
    }
}

#[test]
fn the_levels_are_distinct_and_start_with_the_best() {
    let names: Vec<_> = Kernels::available().into_iter().map(Kernels::name).collect();
    assert_eq!(names[0], Kernels::detect().name());
    assert!(!cfg!(target_arch = "x86_64") || names.last().unwrap() == "Sse2", "{names:?}");
    assert!(!cfg!(target_arch = "aarch64") || names[0] == "Neon", "{names:?}");
}

#[test]
fn a_cell_lands_right_at_every_width_and_clip() {
    let recipe = Recipe::default();
    for (kernels, width) in Kernels::available()
        .into_iter()
        .flat_map(|kernels| (1..70).map(move |width| (kernels, width)))
    {
        let image = Image::from_fn(width, 2, |x, y| 0xFF00_0000 | (1 + x + y * (width % 3) * 100));
        let (cell, mut composite) = (Cell::new(&image, [0, 0]), Composite::new(kernels));
        for (left, flip) in (-70..70).flat_map(|left| [(left, false), (left, true)]) {
            composite.reset(67, 2);
            composite.stamp(&cell, [left, 0], [0, 2], [flip, false], &recipe);
            let mut screen = [7; 2 * 66];
            composite.blit(&mut Surface::new(&mut screen, 66, 2).unwrap(), [left % 3, 0]);
            for (at, &seen) in (0..).zip(&screen) {
                let column = at % 66 - left % 3;
                let x = if flip { width as i32 - 1 - (column - left) } else { column - left };
                let front = if (0..67).contains(&column) { image.get(x, at / 66) } else { 0 };
                assert_eq!(
                    seen,
                    plain::over_opaque(7, front),
                    "{kernels:?}, {width} wide at {left}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn rows_of_every_width_and_offset(
        all in prop::collection::vec((pixel(), pixel()), 80),
        color in any::<u32>(),
        pairs in prop::collection::vec((0..5u32, any::<u32>()), 0..8),
        start in 0..8usize,
    ) {
        for (kernels, end) in Kernels::available().into_iter().flat_map(|kernels| (start..=80).map(move |end| (kernels, end))) {
            let (back, front): (Vec<u32>, Vec<u32>) = all[start..end].iter().copied().unzip();
            let check = |fast: &dyn Fn(&mut [u32]), slow: &dyn Fn(u32, u32) -> u32| {
                let mut pixels = back.clone();
                fast(&mut pixels);
                assert_eq!(pixels, back.iter().zip(&front).map(|(&b, &f)| slow(b, f)).collect::<Vec<_>>(), "{kernels:?}");
            };
            check(&|pixels| kernels.tint(pixels, color), &|pixel, _| plain::tint(pixel, color));
            check(&|pixels| kernels.swap(pixels, &pairs), &|pixel, _| plain::swap(pixel, &pairs));
            check(&|pixels| kernels.over(pixels, &front), &plain::over);
            check(&|pixels| kernels.over_opaque(pixels, &front), &plain::over_opaque);
        }
    }

    #[test]
    fn a_packed_picture_lands_as_its_pixels_would(
        size in [1..100u32, 1..30],
        patches in prop::collection::vec(([0..100u32, 0..30], [1..100u32, 1..30], pixel()), 0..6),
        position in prop_oneof![[0..4i32, 0..4], [-90..130i32, -25..35]],
        back in pixel(),
    ) {
        let image = Image::from_fn(size[0], size[1], |x, y| {
            let is_in = |[left, top]: [u32; 2], [width, height]: [u32; 2]| x.abs_diff(left) < width && y.abs_diff(top) < height;
            let patch = patches.iter().find(|patch| is_in(patch.0, patch.1));
            patch.map_or(0, |patch| patch.2 ^ (x << 8 | y))
        });
        let expected = |over: fn(u32, u32) -> u32, back| {
            Image::from_fn(132, 34, |x, y| over(back, image.get(x as i32 - position[0], y as i32 - position[1])))
        };
        for kernels in Kernels::available() {
            let (cell, mut composite) = (Cell::new(&image, [0, 0]), Composite::new(kernels));
            composite.reset(size[0], size[1]);
            composite.stamp(&cell, cell.offset().map(i32::from), [0, u16::MAX], [false; 2], &Recipe::default());
            let mut picture = Picture::with_room(Picture::room_for(size));
            picture.pack(&composite);

            let mut screen = [back >> 8; 132 * 34];
            picture.blit(kernels, &mut Surface::new(&mut screen, 132, 34).unwrap(), position, &picture);
            prop_assert!(screen == expected(plain::over_opaque, back >> 8).pixels(), "{:?}", kernels);
            let mut with_alpha = Image::from_fn(132, 34, |_, _| back);
            picture.blit(kernels, &mut with_alpha.surface(), position, &picture);
            prop_assert!(with_alpha == expected(plain::over, back), "{:?}, with alpha", kernels);
        }
    }

    #[test]
    fn images_of_every_width(all in prop::collection::vec(pixel(), 300), height in 0..4u32, factor in 1..11u32, diagonals: bool) {
        for (kernels, width) in Kernels::available().into_iter().flat_map(|kernels| (0..70).map(move |width| (kernels, width))) {
            let image = Image::from_fn(width, height, |x, y| all[(y * 70 + x) as usize]);
            let mut flipped = image.clone();
            kernels.flip(&mut flipped);
            prop_assert_eq!(flipped, Image::from_fn(width, height, |x, y| image.row(y)[(width - 1 - x) as usize]));
            let zoomed = Image::from_fn(width * factor, height * factor, |x, y| image.row(y / factor)[(x / factor) as usize]);
            prop_assert_eq!(kernels.zoom(&image, factor), zoomed);
            prop_assert_eq!(kernels.outline(&image, 9, diagonals), plain::outline(&image, 9, diagonals));
        }
    }
}
