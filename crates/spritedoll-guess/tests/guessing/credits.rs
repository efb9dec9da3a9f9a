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

fn authors(pack: &Pack, character: &Character) -> String {
    let credits = Credits::of_characters(pack, [character]);
    let all = credits.files().iter().flat_map(|file| file.authors.clone());
    Vec::from_iter(BTreeSet::from_iter(all)).join("+")
}

fn offenders(pack: &Pack, items: &[&str], allowed: &[&str]) -> Vec<String> {
    let credits = Credits::of_characters(pack, [&wearing(pack, items)]);
    credits.offenders(allowed).iter().map(|it| it.file.clone()).collect()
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
        let (guess, pack) = desk.init();
        assert!(!guess.manifest().contains("Artist"));
        let bundle =
            spritedoll_bundle::Bundle::read(spritedoll_bundle::write(&pack).unwrap()).unwrap();
        for pack in [&pack, bundle.pack()] {
            let mut bobbed = wearing(pack, &["bob"]);
            assert_eq!(authors(pack, &bobbed), "Body Artist+Hair Artist+Studio, Inc.");
            assert_eq!(
                authors(pack, &wearing(pack, &["bob=blue"])),
                "Blue Painter+Body Artist+Hair Artist+Studio, Inc."
            );
            bobbed.dye(pack, "hair", "green").unwrap();
            assert!(authors(pack, &bobbed).contains("Green Painter"));
        }
        assert_eq!(offenders(&pack, &["bob=blue"], &["CC0"]), ["sheets/hair/bob_blue.png"]);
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
    let (_, pack) = desk.init();
    assert_eq!(
        authors(&pack, &wearing(&pack, &["Top Hat", "bob"])),
        "Drawn by Body Artist, for a game+Hair Artist+Tall Hatter"
    );
    let allowed = ["CC0", "CC-BY-SA-3.0", "OGA-BY 3.0"];
    assert_eq!(offenders(&pack, &["Top Hat", "bob"], &allowed), [""; 0]);

    desk.write(
        "w/sheets/hat/Credits.txt",
        "Cap\n---\nAuthor: Another\n\nTop Hat\n---\nAuthor: Tall Hatter\n",
    );
    let pack = desk.loader().load().unwrap();
    assert!(authors(&pack, &wearing(&pack, &["cap"])).starts_with("Another+Drawn"));
}
