//! Tables of credits whose rows are typed by hand.

use super::*;

/// The folder's row and the manifest both say CC0, which a shifted row must not fall back on.
fn desk(header: &str, body: &str, cap: &str) -> Desk {
    let desk = Desk::new();
    let manifest = "format = 1\ncell = 2\nactions = ['idle']\nslots.hat = 'hats/{item}.png'\n\
        credits = [{ from = 'CREDITS.csv', licenses = 'CC0' }]";
    desk.write("w/pack.toml", manifest);
    desk.save("w/hats/cap.png", &RgbaImage::from_pixel(2, 2, [1, 2, 3, 255].into()));
    desk.write("w/CREDITS.csv", format!("{header}\r\n{body}\r\n\r\n{cap}\r\n{body}\r\n"));
    desk
}

const HEADER: &str = "filename,notes,authors,licenses,urls";
const FOLDER: &str = "\"hats\",first,One,CC0,https://example.org/a";

#[test]
fn a_row_that_does_not_line_up_is_named_by_its_line_and_allows_nothing() {
    let rows = [
        "hats/cap.png,redrawn, then shaded,Two,GPL 3.0,https://example.org/b",
        "hats/cap.png,redrawn, then shaded,Two,Ours only,",
        "hats/cap.png,redrawn, then shaded,Two,GPL 3.0",
        "hats/cap.png,once CC0,Two, CC0,GPL 3.0",
        "hats/cap.png,Two,GPL 3.0",
        "hats/cap.png,Two,Ours only",
        "hats/cap.png,Two,Ours only,https://example.org/b",
        "hats/cap.png,\"redrawn,Two,GPL 3.0,",
    ];
    let padded =
        (&*format!("{HEADER},"), FOLDER, "hats/cap.png,a,b,Two,Ours only,https://example.org/b");
    let path_last = ("authors,licenses,file", "One,CC0,hats", "Two, Three,GPL 3.0,hats/cap.png");
    for (header, folder, row) in
        rows.map(|row| (HEADER, FOLDER, row)).into_iter().chain([padded, path_last])
    {
        let desk = desk(header, folder, row);
        let (credits, warnings) = desk.ok("credits w");
        assert!(
            warnings.contains("CREDITS.csv") && warnings.contains("line 4 do not line up"),
            "{row}: {warnings}"
        );
        assert!(credits.contains("line 4 of CREDITS.csv") && !credits.contains("CC0"), "{credits}");
        desk.fails("credits w --allow CC0 --allow Two", &["hats/cap.png: no licence"]);
    }
}

#[test]
fn spaces_before_quotes_and_values_left_off_the_end_shift_nothing() {
    for (row, authors, licenses) in [
        (
            r#""hats/cap.png", "a, b", "Three, Four", "CC-BY 4.0, GPL 3.0", "https://example.org""#,
            "Three+Four",
            "CC-BY 4.0+GPL 3.0",
        ),
        ("hats/cap.png,\"two\nlines, \"\"quoted\"\"\",Two,Ours only", "Two", "Ours only"),
        ("hats/cap.png,a 5\" brim,   \"Two, \"\"Duo\"\"\", Ours only", "Two+\"Duo\"", "Ours only"),
        ("hats/cap.png,CC0,MIT Media Lab,GPL 3.0,,,", "MIT Media Lab", "GPL 3.0"),
    ] {
        let desk = desk(HEADER, FOLDER, row);
        assert_eq!(desk.ok("credits w").1, "");
        let file = &desk.json("credits w")["files"][0];
        let joined = |key: &str| Vec::from_iter(list(&file[key]).iter().map(text)).join("+");
        assert_eq!([joined("authors"), joined("licenses")], [authors, licenses]);
    }
}

#[test]
fn a_shifted_row_of_copies_is_named_by_its_line() {
    let desk = desk(HEADER, FOLDER, "");
    desk.write("w/pack.toml", format!("copies = 'copies.csv'\n{}", desk.text("w/pack.toml")));
    desk.write(
        "w/copies.csv",
        "file,master,channel,dye\nhats/cap, red.png,hats/cap.png,cloth,red\n",
    );
    desk.fails("credits w", &["copies.csv", "line 2"]);
}
