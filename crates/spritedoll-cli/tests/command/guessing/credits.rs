use std::collections::BTreeSet;

use super::*;

fn wardrobe() -> Desk {
    let desk = Desk::new();
    desk.draw("sheets/body/plain.png", &walk(Part::Body, FAIR));
    desk.draw("sheets/hat/Top Hat.png", &walk(Part::Hat, FAIR));
    desk.draw("sheets/hat/cap.png", &walk(Part::Hair(0), FAIR));
    desk.draw("sheets/hair/bob.png", &walk(Part::Hair(4), RAMPS[0].1));
    RAMPS[1..].iter().for_each(|(name, ramp)| {
        desk.draw(&format!("sheets/hair/bob_{name}.png"), &walk(Part::Hair(4), *ramp))
    });
    desk
}

fn authors(desk: &Desk, arguments: &str) -> String {
    let report = desk.json(&format!("credits {arguments}"));
    let all = list(&report["files"]).iter().flat_map(|file| list(&file["authors"])).map(text);
    all.collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>().join("+")
}

#[test]
fn a_table_credits_what_is_worn_and_the_copy_that_its_dye_stands_for() {
    let rows = "Filename,Notes,Authors,Licence,URL 1\nbody,,Body Artist,CC0,\nhair/bob.png,,\"Hair Artist, Studio, Inc.\",CC0,https://example.org/a\n\
        hair/bob_blue.png,,Blue Painter,\"GPL 3.0, CC-BY 4.0\",\nhair/bob_green.png,,Green Painter,CC0,\nhat/cap.png,,Hatter,CC0,\n";
    let saved_by_a_spreadsheet = format!(
        "\u{feff}Our credits;;\r\n{}",
        rows.replace(",,", ";;")
            .replace("e,N", "e;N")
            .replace("s,A", "s;A")
            .replace("s,L", "s;L")
            .replace(",U", ";U")
            .replace(",CC0,", ";CC0;")
            .replace("r,\"", "r;\"")
            .replace("0\",", "0\";")
            .replace("r/b", "R\\B")
            .replace('\n', "\r\n")
    );
    for table in [rows, &saved_by_a_spreadsheet] {
        let desk = wardrobe();
        desk.write("w/CREDITS.csv", table);
        desk.init("");
        assert!(!desk.text("w/pack.toml").contains("Artist"));
        desk.ok("bundle w -o w.sdoll");
        for pack in ["w", "w.sdoll"] {
            assert_eq!(
                authors(&desk, &format!("{pack} --wear bob")),
                "Body Artist+Hair Artist+Studio, Inc."
            );
            assert_eq!(
                authors(&desk, &format!("{pack} --wear bob=blue")),
                "Blue Painter+Body Artist+Hair Artist+Studio, Inc."
            );
            assert!(
                authors(&desk, &format!("{pack} --wear bob --dye hair=green --action walk"))
                    .contains("Green Painter")
            );
        }
        desk.fails(
            "credits w --wear bob=blue --allow CC0",
            &["bob_blue.png", "GPL 3.0 or CC-BY 4.0"],
        );
    }
}

#[test]
fn json_beside_the_art_and_text_in_each_folder_are_read_where_they_lie() {
    let desk = wardrobe();
    desk.write(
        "w/sheets/body/meta.json",
        r#"{ "license": "CC-BY-SA-3.0", "copyright": "Drawn by Body Artist, for a game" }"#,
    );
    desk.write(
        "w/sheets/hair/credits.txt",
        "Hair by Hair Artist. Released as CC0 (https://example.org/hair).\n",
    );
    desk.write("w/sheets/hat/Credits.txt", "Top Hat\r\n-------\r\n  ARTIST(S): Tall Hatter\r\n  LICENSE: OGA-BY 3.0\r\n\r\nCap\r\n---\r\nAuthor: Flat Hatter\r\n");
    desk.init("");
    assert_eq!(
        authors(&desk, "w --wear 'Top Hat' --wear bob"),
        "Drawn by Body Artist, for a game+Hair Artist+Tall Hatter"
    );
    desk.ok("credits w --wear bob --wear 'Top Hat' --allow CC0 --allow CC-BY-SA-3.0 --allow 'OGA-BY 3.0'");
    desk.write(
        "w/sheets/hat/Credits.txt",
        "Cap\n---\nAuthor: Another\n\nTop Hat\n---\nAuthor: Tall Hatter\n",
    );
    assert!(authors(&desk, "w --wear cap").starts_with("Another+Drawn"));
}
