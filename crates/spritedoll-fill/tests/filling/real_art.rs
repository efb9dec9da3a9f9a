//! `fill` against the artists' own frames, with each item's art for one action hidden in turn.

use std::collections::BTreeMap;
use std::path::PathBuf;

use spritedoll_model::def::PackDef;
use spritedoll_model::{Effects, Figure, Layers, Name, Rect};

use spritedoll_pack::MemoryFiles;
use spritedoll_render::Renderer;

use spritedoll_testkit::{repository, shared_art};

use super::*;

/// Cases, those declined, and pixels that are the same, in both pictures and in either.
type Tally = [u64; 5];

struct Wardrobe {
    art: PathBuf,
    manifest: String,
    files: Vec<String>,
}

impl Wardrobe {
    /// An example pack's directions and actions, with one slot.
    fn new(set: &str, slot: &str) -> Option<Self> {
        let example = repository().join("examples/packs").join(set).join("pack.toml");
        let example = std::fs::read_to_string(example).unwrap();
        let [top, actions] = [0, 1].map(|at| example.split("[actions]").nth(at).unwrap());
        let (top, actions) = (top.split("[palettes]").next()?, actions.split("[slots]").next()?);
        let (art, manifest) = (shared_art(set)?, format!("{top}[actions]{actions}{slot}"));
        let desk = Desk::new();
        desk.write("pack.toml", &manifest);
        let pack = Loader::new(desk.path("pack.toml")).with_art(&art).load().unwrap();
        let files = pack.def().images.iter().map(|image| image.file().to_owned()).collect();
        Some(Self { art, manifest, files })
    }

    fn loader(&self, change: impl Fn(&str, Vec<u8>) -> Option<Vec<u8>>) -> Loader {
        let files = self
            .files
            .iter()
            .filter_map(|it| Some((it, change(it, std::fs::read(self.art.join(it)).unwrap())?)));
        let manifest = MemoryFiles::new().with("pack.toml", self.manifest.clone());
        Loader::from_files(files.fold(manifest, |all, (path, bytes)| all.with(path, bytes)), "")
    }
}

/// The files that hold an item's art for an action.
fn files_of(def: &PackDef, item: usize, action: &Name) -> Vec<String> {
    let art = def.items[item].layers.iter().flat_map(|layer| &layer.art);
    let art = art.filter(|art| art.action.as_ref() == Some(action));
    art.map(|art| def.images[def.sheets[art.sheet as usize].image as usize].file().to_owned())
        .collect()
}

/// A universal sheet with one action's rows cleared.
fn without_rows(bytes: &[u8], action: usize) -> Vec<u8> {
    let mut sheet = image::load_from_memory(bytes).unwrap().into_rgba8();
    sheet.chunks_mut(4 * 832 * 256).nth(action).unwrap().fill(0);
    let mut png = std::io::Cursor::new(Vec::new());
    sheet.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

fn frames(pack: &Pack, character: &Character, action: &Name) -> Vec<u32> {
    let (clip, mut renderer) = (pack.clip(action).unwrap(), Renderer::new());
    let poses = pack.directions_of(clip).map(|direction| pack.pose_of(clip, direction).unwrap());
    let poses =
        poses.flat_map(|pose| (0..clip.frame_count()).map(move |at| pose.clone().with_frame(at)));
    let pictures = poses.flat_map(|pose| {
        let mut layers = Layers::new();
        character.layers(pack, &pose, &mut layers);
        let figure = Figure::new(pack, &layers, &Effects::NONE);
        renderer.image(&figure, Rect::new(-32, -62, 64, 64)).unwrap().pixels().to_vec()
    });
    pictures.collect()
}

/// Tries one case in every `step`, and says how many items there are.
fn try_hiding(wardrobe: &Wardrobe, step: usize, tallies: &mut BTreeMap<String, Tally>) -> usize {
    let whole = wardrobe.loader(|_, bytes| Some(bytes)).load().unwrap();
    let def = whole.def();
    let cases =
        (0..def.items.len()).flat_map(|item| (0..def.actions.len()).map(move |it| (item, it)));
    for (item, at) in cases.step_by(step) {
        let (name, action) = (&def.items[item].name, &def.actions[at].name);
        let hidden = files_of(def, item, action);
        let loader = wardrobe.loader(|path, bytes| match hidden.iter().any(|it| it == path) {
            true if path.contains(action.as_str()) => None,
            true => Some(without_rows(&bytes, at)),
            false => Some(bytes),
        });
        let fill = fill(&loader, Fill::THRESHOLD, |_, _| {}).unwrap();
        let tally = tallies.entry(format!("{}: {action}", def.name)).or_default();
        tally[0] += 1;
        if !fill.filled().iter().any(|(it, _)| it.item == *name && it.action == *action) {
            tally[1] += 1;
            continue;
        }
        let values =
            def.traits[0].values.iter().take(if def.traits[0].name == "sex" { 2 } else { 1 });
        for value in values {
            let mut character = Character::new();
            character.set_trait(&whole, &def.traits[0].name, &value.name).unwrap();
            character.wear(&whole, name).unwrap();
            for (a, b) in frames(&whole, &character, action).into_iter().zip(frames(
                fill.after(),
                &character,
                action,
            )) {
                tally[2] += u64::from(a != 0 && a == b);
                tally[3] += u64::from(a != 0 && b != 0);
                tally[4] += u64::from(a != 0 || b != 0);
            }
        }
    }
    def.items.len()
}

fn hair_and_helms(step: usize) {
    let hair = "[slots]\n\
        hair = ['Hair/{item:Short *}/{action}.png', 'Hair/{item:Medium *}/{action}.png']\n\
        [[layers]]\nslot = 'hair'\nname = 'behind'\ndepth = -1\n\
        files = 'Hair/{item}/_Behind/{action}.png'";
    let slots = [
        ("lpc-revised", hair, 18),
        ("lpc-revised", "[slots]\nhelm = 'Head Accessories/{item:Helm 0*}/{action}.png'", 6),
        ("lpc-classic", "[slots]\nhair = 'hair/{sex}/{item}.png'", 4),
    ];
    let mut tallies = BTreeMap::new();
    for (set, slot, items) in slots {
        let Some(wardrobe) = Wardrobe::new(set, slot) else { return };
        assert_eq!(try_hiding(&wardrobe, step, &mut tallies), items);
    }
    let total = std::array::from_fn(|at| tallies.values().map(|tally: &Tally| tally[at]).sum());
    for (name, [cases, declined, same, both, either]) in
        tallies.into_iter().chain([("All".into(), total)])
    {
        let [pixels, silhouette] =
            [same, both].map(|part| 100.0 * part as f64 / either.max(1) as f64);
        println!("| {name} | {cases} | {declined} | {pixels:.1} | {silhouette:.1} |");
    }
    let [cases, declined, same, both, either]: Tally = total;
    assert!(cases >= 8 && either > 0, "{cases} cases compared {either} pixels");
    assert!(declined * 5 <= cases && same * 100 >= either * 92 && both * 100 >= either * 97);
}

#[test]
fn a_sample_of_hidden_hair_and_helms_is_filled_as_the_artists_drew_it() {
    hair_and_helms(23);
}

#[test]
#[ignore = "takes minutes; it prints the manual's table"]
fn all_hidden_hair_and_helms_are_filled_as_the_artists_drew_them() {
    hair_and_helms(1);
}
