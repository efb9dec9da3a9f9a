//! `clocks` and `expressions` in a manifest.

mod common;

use common::{example, files, load, loader};
use spritedoll_model::Pack;

const START: &str = r#"format = 1
actions = ["idle"]
slots.eyes = { files = "eyes/{item}.png", still = true }
slots.mouth = { files = "mouth/{item}.png", still = true }
"#;
const ART: [(&str, u32, u32); 4] = [
    ("eyes/round.png", 2, 2),
    ("eyes/round half.png", 2, 2),
    ("eyes/shut.png", 2, 2),
    ("mouth/open.png", 2, 2),
];

#[test]
fn a_faulty_face_is_reported_on_its_line_with_a_remedy() {
    let blink = "clocks.blink = { shows.eyes = [\"{item} half\", \"shut\"]";
    let seven = String::from_iter((0..7).map(|at| format!("clocks.c{at}.shows.eyes = \"shut\"\n")));
    for (text, line, wanted) in [
        ("clocks.blink.shows.eyes = \"shot\"", 5, "unknown item \"shot\"; did you mean \"shut\"?"),
        ("clocks.blink.shows.eys = \"shut\"", 5, "unknown slot \"eys\"; did you mean \"eyes\"?"),
        (
            "clocks.blink.shows.eyes = \"open\"",
            5,
            "\"open\" is worn in \"mouth\", not \"eyes\"; name an",
        ),
        (
            "clocks.blink.shows.eyes = \"{item} haf\"",
            5,
            "\"{item} haf\" gives no item of slot \"eyes\"; add",
        ),
        ("clocks.blink.ms = 50", 5, "it shows nothing; give it `shows"),
        (
            &format!("{blink}, ms = [1, 2, 3] }}"),
            5,
            "it has 2 steps, and its `ms` is [1, 2, 3]; give one",
        ),
        (
            &format!("{blink}, every = [150, 900] }}"),
            5,
            "[150, 900], and its steps take 200 ms; give the least",
        ),
        (&format!("{blink}, every = [900, 800] }}"), 5, "its `every` is [900, 800]"),
        (&format!("{blink}, while = \"walking\" }}"), 5, "talking"),
        (
            &format!("{blink}, shows.mouth = \"open\" }}"),
            5,
            "\"mouth\" has 1 step, and another 2; give each",
        ),
        (
            &format!("{blink} }}\nitems.shut.shows.blink = \"round\""),
            6,
            "it shows 1 step, and \"blink\" has 2",
        ),
        (
            &format!("{blink} }}\nitems.shut.shows.blnk = []"),
            6,
            "unknown clock \"blnk\"; did you mean",
        ),
        (
            &format!("{blink} }}\nitems.open.shows.blink = []"),
            6,
            "shows nothing in \"mouth\"; add that slot",
        ),
        ("[expressions.glad]\neyes = \"shut\"\nmouth = \"opn\"", 7, "unknown item \"opn\""),
        (&seven, 11, "a pack can have only 6 clocks; have slots"),
    ] {
        let error = loader(files(&format!("{START}{text}"), &ART)).load().unwrap_err().to_string();
        let error = error.replace("\n    ", "; ");
        assert!(
            error.contains(&format!("pack.toml:{line}")) && error.contains(wanted),
            "{text}: {error}"
        );
    }
}

#[test]
fn a_bundle_keeps_faces_and_a_mod_can_add_to_them() {
    let reread = |pack: &Pack| {
        spritedoll_bundle::Bundle::read(spritedoll_bundle::write(pack).unwrap())
            .unwrap()
            .pack()
            .clone()
    };
    let blink = format!("{START}clocks.blink.shows.eyes = \"shut\"\nitems.shut.shows.blink = []\n");
    let game = load(&blink, &ART);
    assert_eq!(reread(&game).def(), game.def());

    let modded = load(&format!("{blink}expressions.sleepy.eyes = \"{{item}} half\""), &ART);
    let addition = reread(&spritedoll_bundle::changes(&modded, &game).unwrap());
    let slower = game.edit(|def| def.clocks[0].millis = vec![500]).unwrap();
    let both = slower.with_mod(&addition).unwrap();
    assert_eq!(both.def().expressions, modded.def().expressions);
    assert_eq!(both.def().clocks, slower.def().clocks, "the mod leaves the clock to the game");
}

#[test]
fn the_manuals_manifests_load() {
    let eyes = ["round", "round half", "shut", "glad"].map(|it| format!("eyes/{it}.png"));
    let rest = [
        "body.png",
        "mouths/closed.png",
        "mouths/open.png",
        "mouths/smile.png",
        "cheeks/blush.png",
    ];
    let art = Vec::from_iter(eyes.iter().map(String::as_str).chain(rest).map(|it| (it, 4, 4)));
    let painted = load(&example("faces", "[expressions]"), &art);
    assert_eq!((painted.def().clocks.len(), painted.def().expressions.len()), (2, 2));

    let sheets = ["elf", "elf blink"].map(|it| format!("bodies/{it}/walk.png"));
    let pixels =
        load(&example("faces", "bodies/"), &sheets.each_ref().map(|it| (it.as_str(), 128, 32)));
    assert_eq!(pixels.def().clocks[0].every, Some([2000, 6000]));
}
