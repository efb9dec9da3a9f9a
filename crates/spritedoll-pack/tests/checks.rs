//! What `check` finds in pixels.

mod common;

use common::*;

const DYES: &str = "format = 1\n\
    palettes.cloth.colors = { grey = ['808080', 'C0C0C0'], red = ['800000', 'C00000'] }\n\
    channels.cloth.source = 'grey'\n";

/// The problems of a pack whose one image has a grey of the ramp, then a grey just off it.
fn problems(manifest: &str) -> Vec<String> {
    let sheet = png_from(2, 1, |x, _| [[128, 128, 128, 255], [130, 130, 130, 255]][x as usize]);
    let frame =
        |name, x| format!(r#""{name}": {{ "frame": {{ "x": {x}, "y": 0, "w": 1, "h": 1 }} }}"#);
    let atlas = format!(r#"{{ "frames": {{ {}, {} }} }}"#, frame("coat", 0), frame("cap", 1));
    let files =
        files(&format!("{DYES}{manifest}"), &[]).with("all.png", sheet).with("all.json", atlas);
    let report = loader(files).check();
    let whose = |message: &str| if message.contains("\"cap\"") { "cap" } else { "coat" };
    report.problems().iter().map(|it| format!("{} {}", it.code, whose(&it.message))).collect()
}

#[test]
fn an_item_answers_only_for_its_own_pixels_in_a_shared_sheet() {
    let posed = "poses.rest = [{ at = 'chest', part = 'coat' }, { at = 'head', part = 'cap' }]\n\
        actions.idle.poses = 'rest'\nparts.all = { coat = [0, 0, 1, 1], cap = [1, 0, 1, 1] }\n\
        slots.coat = { files = 'all.png', item = 'coat', parts = 'all', at = 'chest', channels = 'cloth' }\n\
        slots.cap = { files = 'all.png', item = 'cap', parts = 'all', at = 'head', channels = 'cloth' }";
    let packed = "actions.idle = 1\n\
        slots.top = { files = 'all.json', inside = '{item}', channels = 'cloth' }";
    for manifest in [posed, packed] {
        assert_eq!(problems(manifest), ["off-ramp cap", "idle-channel cap"], "{manifest}");
    }
}

#[test]
fn an_outline_key_near_a_ramp_is_no_slip() {
    let whole = "actions.idle = 1\n\
        slots.coat = { files = 'all.png', item = 'coat', still = true, channels = 'cloth' }\n";
    assert_eq!(problems(whole), ["off-ramp coat"]);
    assert_eq!(problems(&format!("{whole}outline = '#828282'")), [""; 0]);
}
