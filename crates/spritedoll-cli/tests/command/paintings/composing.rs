//! What each of a layer's settings does to the picture.

use super::*;

/// The reader's picture and the pack's must both be this, with nothing reported.
#[track_caller]
fn draws(layers: &[Layer], expected: &[Pixel]) {
    let file = psd(expected.len() as u32, layers);
    assert_eq!(merged(&file), expected);
    let (pixels, warnings) = Desk::of_file("a.psd", file).baked_row("a.psd");
    assert!(off_by(&pixels, expected) <= 1, "{pixels:?}");
    assert_eq!(warnings, "");
}

#[test]
fn opacity_and_fill_both_fade_a_layer() {
    draws(&[layer("a", &[RED]).opacity(128).with(b"iOpa", &[128, 0, 0, 0])], &[faint(RED, 64)]);
}

#[test]
fn fill_weakens_the_colour_of_a_layer_that_adds() {
    let lit = |light: Layer| [layer("a", &[[200, 0, 0, 255]]), light.mode(b"lddg").clipped()];
    draws(&lit(layer("b", &[WHITE]).opacity(51)), &[[211, 51, 51, 255]]);
    draws(&lit(layer("b", &[WHITE]).with(b"iOpa", &[51])), &[[251, 51, 51, 255]]);
    draws(&lit(layer("b", &[faint(WHITE, 51)]).with(b"tsly", &[0])), &[[251, 51, 51, 255]]);
}

#[test]
fn a_mask_has_a_colour_beyond_its_edges_a_density_and_a_switch() {
    let mask = Mask { left: 1, ..Mask::of(&[0, 100]) };
    let masked = |mask| [layer("a", &[RED; 3]).masked(mask)];
    draws(&masked(mask.clone()), &[CLEAR, CLEAR, faint(RED, 100)]);
    draws(&masked(Mask { outside: 255, ..mask.clone() }), &[RED, CLEAR, faint(RED, 100)]);
    draws(&masked(Mask { density: 51, ..mask.clone() }), &[204, 204, 224].map(|it| faint(RED, it)));
    draws(&masked(Mask { is_disabled: true, ..mask }), &[RED; 3]);
}

#[test]
fn a_group_is_faded_and_masked_as_one_picture() {
    for mode in [b"pass", b"norm"] {
        let both = group("g", [layer("a", &[RED; 2]), layer("b", &[BLUE; 2])]).mode(mode);
        draws(&[both.clone().opacity(100)], &[faint(BLUE, 100); 2]);
        draws(&[both.masked(Mask::of(&[60]))], &[faint(BLUE, 60), CLEAR]);
    }
}

#[test]
fn a_clipped_layer_keeps_the_alpha_of_its_layer_or_group() {
    let (base, paint) =
        (layer("a", &[RED, faint(RED, 90), CLEAR]), layer("b", &[BLUE; 3]).clipped());
    let expected = [BLUE, faint(BLUE, 90), CLEAR];
    draws(&[base.clone(), paint.clone()], &expected);
    draws(&[group("g", [base.clone()]), paint.clone()], &expected);
    draws(&[base.clone(), group("g", [layer("b", &[BLUE; 3])]).clipped()], &expected);
    draws(&[layer("back", &[GREY; 3]), base.hidden(), paint], &[GREY; 3]);
}

#[test]
fn only_a_group_that_passes_through_blends_with_what_is_behind_it() {
    let (back, shade) = (layer("a", &[RED]), group("g", [layer("b", &[GREY]).mode(b"mul ")]));
    draws(&[back.clone(), shade.clone()], &[[128, 0, 0, 255]]);
    draws(&[back.clone(), shade.clone().opacity(51)], &[[230, 0, 0, 255]]);
    draws(&[back, shade.mode(b"norm")], &[GREY]);
}

#[test]
fn each_mode_gives_its_colour() {
    let (back, front) = ([200, 100, 40, 255], [60, 180, 220, 255]);
    for (key, [r, g, b]) in [
        (b"scrn", [213, 209, 225]),
        (b"over", [171, 141, 69]),
        (b"dark", [60, 100, 40]),
        (b"diff", [140, 80, 180]),
        (b"lbrn", [5, 25, 5]),
        (b"lLit", [64, 204, 224]),
        (b"pLit", [120, 104, 184]),
        (b"vLit", [138, 170, 146]),
        (b"hMix", [255, 255, 255]),
        (b"dkCl", [200, 100, 40]),
        (b"lgCl", [60, 180, 220]),
    ] {
        draws(&[layer("a", &[back]), layer("b", &[front]).mode(key).clipped()], &[[r, g, b, 255]]);
    }
}

#[test]
fn multiply_counts_for_as_much_as_the_back_is_opaque() {
    let layers = [layer("a", &[faint(RED, 128), RED]), layer("b", &[GREEN; 2]).mode(b"mul ")];
    draws(&layers, &[[0, 127, 0, 255], [0, 0, 0, 255]]);
}

#[test]
fn what_is_not_drawn_is_reported_by_the_layers_name() {
    let plain = |name| layer(name, &[RED]);
    let mut layers = vec![
        layer("Warmer", &[]).with(b"curv", &[0; 4]),
        plain("Glowing").with(b"lfx2", b"masterFXSwitchbool\x01 enabbool\x01"),
        plain("Cut out").with(b"vmsk", &[0, 0, 0, 3, 0, 0, 0, 0]),
        plain("Only darks").blending_if([0, 0, 90, 90]),
        plain("Punched").with(b"knko", &[1, 0, 0, 0]),
        plain("No red").with(b"brst", &[0; 4]),
        plain("Grainy").mode(b"diss"),
        plain("Caption").with(b"TySh", &[0; 4]),
        layer("Flat colour", &[]).with(b"SoCo", &[0; 4]),
        group("Page", [plain("quiet")]).with(b"artb", &[0; 4]),
        plain("quiet style").with(b"lfx2", b"masterFXSwitchbool\x01 enabbool\x00"),
        plain("quiet path").with(b"vmsk", &[0, 0, 0, 3, 0, 0, 0, 4]),
    ];
    layers.extend((0..9).map(|at| layer(&format!("Levels {at}"), &[]).with(b"levl", &[0; 4])));
    let (_, warnings) = Desk::of_file("a.psd", psd(1, &layers)).baked_row("a.psd");
    let names =
        "Warmer,Glowing,Cut out,Only darks,Punched,No red,Grainy,Caption,Flat colour,Page,Levels 8";
    for name in names.split(',') {
        assert!(warnings.contains(&format!("`{name}`")), "{name}: {warnings}");
    }
    assert!(!warnings.contains("quiet"), "{warnings}");
}
