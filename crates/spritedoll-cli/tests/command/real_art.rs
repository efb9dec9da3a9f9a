//! Third-party art against pictures made without spritedoll.

use std::collections::BTreeSet;

use spritedoll_import::{AtlasPage, Limits};
use spritedoll_kernels::Image;
use spritedoll_model::{Frame, Layers, Pack, Placement, View};
use spritedoll_pack::Loader;
use spritedoll_render::{Method, Renderer};
use spritedoll_resolve::Character;
use spritedoll_testkit::{repository, shared_art};

use super::*;

/// The pack, its art folder, and the arguments that name both.
fn example(name: &str) -> Option<(Pack, PathBuf, String)> {
    let (art, manifest) = (shared_art(name)?, repository().join("examples/packs").join(name));
    let arguments = format!("{} --art {}", quoted(&manifest), quoted(&art));
    Some((Loader::new(manifest).with_art(&art).load().unwrap(), art, arguments))
}

fn outfits(art: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(art.join("outfits.json")).unwrap()).unwrap()
}

/// A grid drawn as a game draws: one frame of many figures.
fn drawn(
    pack: &Pack,
    character: &Character,
    actions: &[&str],
    size: (u32, u32),
    method: Method,
) -> RgbaImage {
    let clips = actions.iter().map(|action| pack.clip(*action).unwrap());
    let rows: Vec<_> = clips
        .flat_map(|clip| pack.directions_of(clip).map(move |direction| (clip, direction)))
        .collect();
    let side = (size.1 / rows.len() as u32) as i32;
    let mut frame = Frame::new();
    frame.begin(View::new(size.0, size.1));
    for (y, (clip, direction)) in (0..).zip(rows) {
        for x in 0..clip.frame_count() {
            let pose = pack.pose_of(clip, direction).unwrap().with_frame(x);
            let origin = [i32::from(x) * side + side / 2, y * side + side / 2 + 30];
            frame.push(pack, Placement::at(origin), |layers| character.layers(pack, &pose, layers));
        }
    }
    let mut image = Image::new(size.0, size.1);
    Renderer::new().with_method(method).draw(&frame, &mut image.surface()).unwrap();
    RgbaImage::from_raw(size.0, size.1, image.to_rgba()).unwrap()
}

const METHODS: [Method; 3] = [Method::Reference, Method::Atlas, Method::Direct];

#[test]
fn every_revised_outfit_is_exact_when_baked_and_in_all_three_ways_to_draw() {
    let Some((pack, art, arguments)) = example("lpc-revised") else { return };
    let (desk, outfits) = (Desk::new(), outfits(&art));
    assert_eq!(list(&outfits).len(), 21);
    for outfit in list(&outfits) {
        let [body, skin, action, name] =
            ["body", "skin", "action", "expected"].map(|key| text(&outfit[key]));
        let mut line =
            format!("bake {arguments} --trait gender={body} --dye skin={skin} --action '{action}'");
        let mut character = Character::new();
        character.set_trait(&pack, "gender", body).unwrap();
        character.dye(&pack, "skin", skin).unwrap();
        for (item, dye) in outfit["wear"].as_object().unwrap() {
            line += &format!(" --wear '{item}={}'", text(dye));
            character.wear_dyed(&pack, item, text(dye)).unwrap();
        }
        desk.ok(&format!("{line} --layout grid -o out.png"));
        let expected = picture(&art.join(name));
        assert!(desk.picture("out.png") == expected, "{name}");
        for method in METHODS {
            assert!(
                drawn(&pack, &character, &[action], expected.dimensions(), method) == expected,
                "{name} {method:?}"
            );
        }
    }
}

#[test]
fn every_revised_slot_is_drawn_in_the_artists_order() {
    let Some((pack, ..)) = example("lpc-revised") else { return };
    let mut character = Character::new();
    for slot in &pack.def().slots {
        let first = pack.def().items.iter().find(|item| item.slot == slot.name).unwrap();
        character.wear(&pack, &first.name).unwrap();
    }
    let order = |action| {
        let drawn = character.explain(&pack, &pack.pose(action, "down").unwrap()).into_iter();
        let drawn =
            drawn.filter(|why| matches!(why.verdict, spritedoll_resolve::Verdict::Drawn { .. }));
        drawn
            .map(|why| format!("{} {}", why.slot.unwrap(), why.layer).trim().to_owned())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let middle = "legs, shoes, torso, torso 2, neckwear, head, eyes, eyebrows, facial hair, hair, helm, plumage";
    assert_eq!(order("Walk"), format!("wings behind, hair behind, body, socks, {middle}, wings"));
    assert_eq!(
        order("Legacy - Swing"),
        format!("sword behind, hair behind, body, {}, sword", middle.replace(" torso 2,", ""))
    );
}

#[test]
fn the_classic_outfits_match_when_baked_and_in_all_three_ways_to_draw() {
    let Some((pack, art, arguments)) = example("lpc-classic") else { return };
    let desk = Desk::new();
    let actions: Vec<&str> = pack.def().actions.iter().map(|action| action.name.as_str()).collect();
    for name in ["ranger", "orc", "knight"] {
        desk.ok(&format!("bake {arguments} --template {name} --layout grid -o out.png"));
        let baked = desk.picture("out.png");
        assert!(
            difference(&baked, &picture(&art.join(format!("expected/{name}.png")))) <= 2,
            "{name}"
        );
        for method in METHODS {
            let character = Character::from_template(&pack, name).unwrap();
            assert!(
                drawn(&pack, &character, &actions, baked.dimensions(), method) == baked,
                "{name} {method:?}"
            );
        }
    }
}

#[test]
fn hair_placed_from_parts_equals_the_real_sheets() {
    let Some((pack, art, _)) = example("lpc-classic") else { return };
    let pack =
        pack.edit(|def| def.slots.iter_mut().for_each(|slot| slot.required = false)).unwrap();
    let actions: Vec<&str> = pack.def().actions.iter().map(|action| action.name.as_str()).collect();
    for (sex, style) in ["male", "female"]
        .into_iter()
        .flat_map(|sex| ["bangs", "long", "mohawk", "page"].map(|style| (sex, style)))
    {
        let mut character = Character::new();
        character.set_trait(&pack, "sex", sex).unwrap();
        character.wear(&pack, style).unwrap();
        for (action, folder) in
            actions.iter().zip(["parts", "parts", "parts", "parts", "hair", "hair"])
        {
            let mut layers = Layers::new();
            character.layers(&pack, &pack.pose(*action, "down").unwrap(), &mut layers);
            assert!(
                pack.images_of(layers[0].sheet()).all(|image| image.file().starts_with(folder))
            );
        }
        let sheet = picture(&art.join(format!("hair/{sex}/{style}.png")));
        let placed = drawn(&pack, &character, &actions, sheet.dimensions(), Method::Direct);
        assert_eq!(difference(&placed, &sheet), 0, "{sex} {style}");
    }
}

#[test]
fn drawing_one_character_decodes_only_its_sheets() {
    let Some((pack, ..)) = example("lpc-revised") else { return };
    let mut character = Character::new();
    character.wear(&pack, "Medium 01 - Page").unwrap();
    let mut renderer = Renderer::new();
    renderer.portrait(&pack, &character).unwrap();
    assert_eq!(renderer.store().sheets_decoded(), 3, "the body, the hair and the hair behind");
}

#[test]
fn check_finds_the_revised_sets_real_gaps_and_no_others() {
    let Some((pack, _, arguments)) = example("lpc-revised") else { return };
    let report = Desk::new().json(&format!("check {arguments}"));
    assert_eq!(report["errors"], 0);
    let of = |code: &'static str| {
        list(&report["problems"]).iter().filter(move |problem| problem["code"] == code)
    };
    let gap = |p: &Value| {
        [&p["item"], &p["layer"], &p["body"]["gender"], &p["action"]]
            .map(|value| text(value).to_owned())
    };
    let mut expected = BTreeSet::new();
    for item in &pack.def().items {
        let has = |words: &[&str]| words.iter().any(|word| item.name.contains(word));
        let bodies: &[&str] =
            if item.layers[0].art[0].when.is_empty() { &[""] } else { &["feminine", "masculine"] };
        for (action, body) in pack
            .def()
            .actions
            .iter()
            .flat_map(|action| bodies.iter().map(move |body| (&action.name, body)))
        {
            let is_combat = action.starts_with("Combat") || action.starts_with("Legacy");
            let layer = if has(&["Medium 01", "Medium 02"]) { "behind" } else { "" };
            let lacks_climb =
                !layer.is_empty() || has(&["Bowtie", "Eyebrows", "Facial Hair", "Overlay"]);
            if is_combat && has(&["Boots", "Socks", "Shorts", "Overalls", "Suspenders"])
                || action == "Climb" && lacks_climb
            {
                expected.insert([item.name.as_str(), layer, body, action].map(str::to_owned));
            }
        }
    }
    assert_eq!(of("missing-art").map(gap).collect::<BTreeSet<_>>(), expected);
    let ends = |code, ends: &[&str]| {
        assert!(
            of(code).all(|problem| ends.iter().any(|end| text(&problem["file"]).ends_with(end))),
            "{code}"
        );
        of(code).count()
    };
    assert_eq!(
        ends("extra-frames", &["Sword/Legacy - Swing.png", "Sword/_Behind/Legacy - Swing.png"]),
        2
    );
    assert_eq!(ends("extra-rows", &["Climb.png"]), 8);
    assert_eq!(ends("unused-file", &["Expressions.png", "_Base.png"]), 20);
    assert_eq!(of("missing-frames").chain(of("idle-channel")).count(), 0);
}

#[test]
fn the_manifest_that_init_guesses_for_the_revised_set_bakes_its_outfits_unedited() {
    let Some(art) = shared_art("lpc-revised") else { return };
    let desk = Desk::new();
    desk.ok(&format!("init {} -o guessed.toml", quoted(&art)));
    for outfit in list(&outfits(&art)).iter().step_by(5) {
        let [body, skin, action, name] =
            ["body", "skin", "action", "expected"].map(|key| text(&outfit[key]));
        let worn = outfit["wear"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(item, dye)| format!(" --wear '{item}={}'", text(dye)));
        let (folder, worn) = (quoted(&art), worn.collect::<String>());
        desk.ok(&format!("bake guessed.toml --art {folder} --trait gender={body} --dye skin={skin} --action '{action}'{worn} -o out.png"));
        assert!(desk.picture("out.png") == picture(&art.join(name)), "{name}");
    }
}

#[test]
fn aseprite_files_match_their_own_exports() {
    let Some(art) = shared_art("aseprite") else { return };
    let desk = Desk::new();
    let names = "background basic-16x16 big blend_normal blend_multiply grayscale indexed layers_and_tags linked_cels \
        transparency tilemap tilemap_indexed tilemap_grayscale tilemap_multi 256_color_old_palette_chunk";
    for name in names.split(' ') {
        desk.ok(&format!(
            "bake {} --layout grid -o out.png",
            quoted(&art.join(format!("{name}.aseprite")))
        ));
        let numbered = (1..)
            .map(|frame| art.join(format!("{name}_{frame:02}.png")))
            .take_while(|path| path.exists());
        let mut frames: Vec<PathBuf> = numbered.collect();
        frames.extend(frames.is_empty().then(|| art.join(format!("{name}.png"))));
        let baked = desk.picture("out.png");
        for (at, expected) in (0..).zip(frames.iter().map(|path| picture(path))) {
            let (width, height) = expected.dimensions();
            assert_eq!(baked.height(), height, "{name}");
            let off = difference(&crop(&baked, [at * width, 0, width, height]), &expected);
            assert!(off <= 1, "{name}, frame {at}, is off by {off}");
        }
    }
}

#[test]
fn packed_frames_come_out_upright_and_in_place() {
    use image::imageops::{overlay, rotate270};
    let Some(art) = shared_art("atlas-json") else { return };
    for name in ["0123456789", "boonga", "building1", "monsters", "multi-pack-0", "multi-pack-1"] {
        let json = art.join(format!("{name}.json"));
        let pack = spritedoll_pack::open(&json).unwrap();
        assert_eq!(pack.def().images.len(), if name.starts_with("multi") { 2 } else { 1 });
        let page = picture(&json.with_extension("png"));
        let frames = AtlasPage::read(&std::fs::read(&json).unwrap(), &Limits::default())
            .unwrap()
            .remove(0)
            .frames;
        for (at, frame) in (0..).zip(frames) {
            let ([x, y], [width, height]) = (frame.position, frame.size);
            let upright = if frame.rotated {
                rotate270(&crop(&page, [x, y, height, width]))
            } else {
                crop(&page, [x, y, width, height])
            };
            let mut expected = RgbaImage::new(frame.source_size[0], frame.source_size[1]);
            overlay(&mut expected, &upright, frame.offset[0].into(), frame.offset[1].into());
            let mut layers = Layers::new();
            Character::new().layers(
                &pack,
                &pack.pose("timeline", "down").unwrap().with_frame(at),
                &mut layers,
            );
            let figure =
                spritedoll_model::Figure::new(&pack, &layers, &spritedoll_model::Effects::NONE);
            let image = Renderer::new().image(&figure, layers.rect()).unwrap();
            let image =
                RgbaImage::from_raw(image.width(), image.height(), image.to_rgba()).unwrap();
            assert!(difference(&image, &expected) <= 1, "{name}: {}", frame.name);
        }
    }
}

#[test]
fn the_painted_boy_uses_all_his_art_and_has_every_face_in_all_three_ways_to_draw() {
    let Some((pack, art, arguments)) = example("painted-boy") else { return };
    let desk = Desk::new();
    desk.ok(&format!("check {arguments} --deny-warnings"));
    let dressed = "--wear \"black T-shirt\" --wear \"purple hoodie\" --action idle";
    desk.ok(&format!("bake {arguments} {dressed} -o out.png"));
    let artists = image::load_from_memory(&std::fs::read(art.join("surface0.apng")).unwrap());
    assert!(difference(&desk.picture("out.png"), &artists.unwrap().into_rgba8()) <= 4);

    let (boy, mut face) = (Character::new(), spritedoll_scene::Face::new(1));
    let mut pictures = std::collections::HashSet::new();
    face.set_expression("uneasy");
    face.set_talking(true);
    for _ in 0..60 {
        let (pose, mut frame) = (face.on(&pack, pack.portrait_pose().unwrap()), Frame::new());
        frame.begin(View::new(251, 200));
        frame.push(&pack, Placement::at([125, 616]), |layers| boy.layers(&pack, &pose, layers));
        let [reference, others @ ..] = METHODS.map(|method| {
            let mut image = Image::new(251, 200);
            Renderer::new().with_method(method).draw(&frame, &mut image.surface()).unwrap();
            image.to_rgba()
        });
        assert!(others.iter().all(|other| *other == reference));
        pictures.insert(reference);
        face.advance(face.quiet_time(&pack));
    }
    assert!(pictures.len() >= 7, "four mouths, and three more states of the eyes");
}
