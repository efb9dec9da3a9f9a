//! The reference's manifests for factions, any colour, uneven art and lifts, and what `check` says.

mod common;

use common::*;
use spritedoll_model::Color;
use spritedoll_pack::MemoryFiles;
use spritedoll_resolve::Character;

const HATS: [(&str, u32, u32); 4] = [
    ("body.png", 32, 32),
    ("hats/cap.png", 32, 32),
    ("hats/helm 1.png", 32, 32),
    ("hats/helm 2.png", 32, 32),
];

#[test]
fn the_references_faction_loads_and_passes_the_check() {
    let manifest = example("pack-reference", "[templates.watch]");
    let images =
        [&HATS[..], &[("weapons/sword.png", 32, 32), ("weapons/pike.png", 32, 32)]].concat();
    assert_eq!(problems(files(&manifest, &images)), [""; 0]);
    let pack = load(&manifest, &images);
    let crowd = Character::crowd(&pack, "watch", 40, 0).unwrap();
    let wearing = |item| crowd.iter().filter(|it| it.state().wear.get(item).is_some()).count();
    assert!(
        wearing("cap") == 0 && wearing("helm 2") > 0 && wearing("sword") + wearing("pike") == 40
    );
}

#[test]
fn a_pool_that_can_give_nothing_is_reported_on_its_line() {
    let start = "format = 1\ncell = 32\nactions = ['walk']\ntraits.age = ['young', 'old']\n\
        slots = { body = 'body.png', hat = 'hats/{item}.png' }\nitems.cap.only.age = 'old'\n\
        items.'helm 1'.occupies = 'body'\n[templates.a]\n";
    for (template, said) in [
        ("pools.slots.hat = 'tag:iron'", "\"tag:iron\", which finds nothing"),
        ("pools.slots.hat = ['cap', 'hemm*']", "\"hemm*\", which finds nothing"),
        ("pools.slots.hat = []", "can give nothing"),
        ("pools.traits.age = { '*' = 0 }", "can give nothing"),
        ("pools.slots.hat = 'cap'\ntraits.age = 'young'", "no item of it fits"),
        ("pools.slots.hat = 'cap'\npools.traits.age = 'y*'", "no item of it fits"),
        ("pools.slots.hat = 'helm 1'\nwear = 'body'", "needs a slot"),
        ("pools.slots.hat = 'cap'\nbare = 'hat'", "never used"),
    ] {
        let report = loader(files(&format!("{start}{template}"), &HATS)).check();
        let [problem] = report.problems() else { panic!("{template}: {report:?}") };
        assert_eq!((problem.code, problem.line), ("empty-pool", Some(9)), "{problem}");
        assert!(problem.message.contains(said), "{problem}");
    }
    assert_eq!(
        problems(files(&format!("{start}pools.slots.hat = '{{cap|helm ?}}'"), &HATS)),
        [""; 0]
    );
    let misspelt = problems(files(&format!("{start}pools.slots.hat = 'kap'"), &HATS));
    assert_eq!(misspelt, ["unknown-name: template \"a\": unknown item \"kap\""]);
}

#[test]
fn four_way_clothes_of_one_frame_dress_an_eight_way_body_of_two() {
    let manifest = example("pack-reference", "missing_frames");
    let images = [
        ("body/idle.png", 64, 256),
        ("tops/vest/idle.png", 32, 128),
        ("tops/coat/idle.png", 32, 128),
        ("stilts/idle.png", 64, 256),
    ];
    assert_eq!(problems(files(&manifest, &images)), [""; 0]);
    let pack = load(&manifest, &images);
    let hero = wearing(&pack, &["vest"]);
    assert_eq!(
        drawn(&pack, &hero, "idle", "down-right", 1),
        ["body/idle.png#3", "tops/vest/idle.png#1"]
    );
    assert_eq!(
        drawn(&pack, &hero, "idle", "left", 1),
        ["body/idle.png#13", "tops/vest/idle.png#3"]
    );
    assert_eq!(wearing(&pack, &["stilts"]).outfit(&pack).lift(), 12);
    let strict = manifest.replace("\"hold\"", "\"blank\"").replace("[\"idle\"]", "{ idle = 2 }");
    assert!(problems(files(&strict, &images))[0].starts_with("missing-frames"));
}

#[test]
fn a_tolerance_settles_what_check_calls_a_slip_and_any_colour_needs_no_palette() {
    let manifest = example("pack-reference", "tolerance");
    let shifted = png_from(32, 32, |x, _| {
        [[0xFB, 0xD1, 0x84, 255], [0xD1, 0x94, 0x28, 255], [0x79, 0x41, 0x17, 255]][x as usize % 3]
    });
    let with = |manifest: String| {
        MemoryFiles::new()
            .with("pack.toml", manifest)
            .with("hair/bob.png", shifted.clone())
            .with("cape.png", png(32, 32))
    };
    assert_eq!(problems(with(manifest.clone())), [""; 0]);
    assert!(
        problems(with(manifest.replace("tolerance = 3", "tolerance = 1")))[0]
            .starts_with("off-ramp")
    );
    let pack = loader(with(manifest)).load().unwrap();
    let bob = pack.def().images.iter().find(|image| image.path == "hair/bob.png").unwrap();
    assert_eq!(pack.source().load(bob).unwrap().unwrap()[..3], [0xFD, 0xD0, 0x82]);
    wearing(&pack, &["cape"]).dye(&pack, "cloth", Color::hex(0x3FA7D6)).unwrap();
}
