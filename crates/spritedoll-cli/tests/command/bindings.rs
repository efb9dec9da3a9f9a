//! The cases that every binding runs.

use super::*;
use crate::cases::{assert_gives, cases, pairs};

#[test]
fn the_command_gives_what_every_binding_does() {
    let (desk, art) = (Desk::new(), spritedoll_testkit::repository().join("tests/bindings/art"));
    for case in cases() {
        let mut bake =
            desk.command(&format!("bake {} --action walk --metadata -o out.png", quoted(&art)));
        let character = &case["character"];
        for (key, option) in
            [("wear", "wear"), ("bare", "bare"), ("dyes", "dye"), ("traits", "trait")]
        {
            for (name, value) in pairs(&character[key]) {
                bake.arg(format!(
                    "--{option}={name}{}",
                    value.map_or(String::new(), |it| format!("={it}"))
                ));
            }
        }
        for (option, value) in [
            ("template", &character["template"]),
            ("mount", &case["mount"]),
            ("expression", &case["expression"]),
            ("direction", &case["direction"]),
        ] {
            bake.args(value.as_str().map(|value| format!("--{option}={value}")));
        }
        let output = bake.output().unwrap();
        let frame = || {
            let data: Value = serde_json::from_slice(&desk.read("out.json")).unwrap();
            let frame = &data["frames"][case["frame"].as_u64().unwrap() as usize]["frame"];
            let rect = ["x", "y", "w", "h"].map(|it| frame[it].as_u64().unwrap() as u32);
            let pivot = ["x", "y"].map(|it| {
                data["meta"]["slices"][0]["keys"][0]["pivot"][it].as_i64().unwrap() as i32
            });
            (crop(&desk.picture("out.png"), rect).into_raw(), rect[2] as i32, pivot)
        };
        let error = || String::from_utf8_lossy(&output.stderr).into_owned();
        assert_gives(&case, output.status.success().then(frame).ok_or_else(error));
    }
}

#[test]
fn wearing_in_a_bare_slot_is_said() {
    let (desk, art) = (Desk::new(), spritedoll_testkit::repository().join("tests/bindings/art"));
    let (_, warnings) =
        desk.ok(&format!("bake {} --wear helmet --bare hat -o out.png", quoted(&art)));
    assert!(warnings.contains("slot \"hat\" is not bare"), "{warnings}");
}
