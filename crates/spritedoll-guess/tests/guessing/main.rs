//! Guessing wardrobes that come with no manifest.

mod costs;
mod credits;
mod cycles;
mod dice;
mod dyes;
#[path = "../../../../tests/support/folder.rs"]
mod folder;
mod growing;
mod layouts;
mod old_saves;
mod painted;
#[path = "../../../../tests/support/people.rs"]
mod people;
mod real_art;
mod reshelving;
mod slots;
mod stated;

use std::collections::HashSet;
use std::path::Path;

use folder::{Folder as Desk, picture};
use image::{Rgba, RgbaImage};
use people::*;
use spritedoll_bake::{Baker, Credits};
use spritedoll_guess::{Guess, ImageUse, Look, Options, guess, update};
use spritedoll_model::Pack;
use spritedoll_pack::{Loader, Report};
use spritedoll_resolve::Character;

fn options() -> Options {
    Options::new().with_data_folder("learned")
}

/// The art is in the folder `w`.
impl Desk {
    fn draw(&self, name: &str, image: &RgbaImage) {
        self.save(&format!("w/{name}"), image);
    }

    fn loader(&self) -> Loader {
        Loader::new(self.path("w"))
    }

    fn check(&self) -> Report {
        self.loader().check()
    }

    #[track_caller]
    fn init(&self) -> (Guess, Pack) {
        self.keep(guess(&self.loader(), &options(), |_, _| {}).unwrap())
    }

    #[track_caller]
    fn update(&self) -> (Guess, Pack) {
        self.keep(update(&self.loader(), &options(), |_, _| {}).unwrap())
    }

    /// Writes a guess, and proves that its pack is clean and draws what it says.
    #[track_caller]
    fn keep(&self, guess: Guess) -> (Guess, Pack) {
        self.write("w/pack.toml", guess.manifest());
        guess.data_files().iter().for_each(|(name, text)| self.write(&format!("w/{name}"), text));
        let report = self.check();
        let pack = report.pack().unwrap_or_else(|| panic!("{report:#?}\n{}", guess.manifest()));
        let wrong = wrongly_drawn(pack, &self.path("w"), &guess, |_| {});
        assert!(wrong.is_empty(), "{wrong:?}\n{}", guess.manifest());
        (guess, pack.clone())
    }
}

fn names<'a>(all: impl IntoIterator<Item = &'a spritedoll_model::Name>) -> Vec<&'a str> {
    all.into_iter().map(|name| name.as_str()).collect()
}

fn items(pack: &Pack) -> Vec<&str> {
    names(pack.def().items.iter().filter(|item| !item.unlisted).map(|item| &item.name))
}

fn fate<'a>(guess: &'a Guess, file: &str) -> &'a ImageUse {
    &guess.images().iter().find(|(own, _)| own == file).unwrap().1
}

fn says(guess: &Guess, words: &str) -> bool {
    guess.notes().iter().any(|note| note.contains(words))
}

/// A character in some items, each perhaps written as `item=dye`.
fn wearing(pack: &Pack, items: &[&str]) -> Character {
    putting_on(Character::new(), pack, items)
}

fn putting_on(mut character: Character, pack: &Pack, items: &[&str]) -> Character {
    for written in items {
        match written.split_once('=') {
            Some((item, dye)) => character.wear_dyed(pack, item, dye).unwrap(),
            None => character.wear(pack, *written).unwrap(),
        };
    }
    character
}

fn dressed(pack: &Pack, look: &Look) -> Character {
    let mut character = Character::new();
    look.traits
        .iter()
        .for_each(|(name, value)| _ = character.set_trait(pack, name, value).unwrap());
    match &look.dye {
        Some(dye) => character.wear_dyed(pack, &look.item, dye.as_str()).unwrap(),
        None => character.wear(pack, &look.item).unwrap(),
    };
    character
}

/// Each cell that is not blank, as its pixels and their distances from its centre.
fn frames(width: u32, pixels: &[u32], cell: [u32; 2]) -> HashSet<Vec<(i32, i32, u32)>> {
    let [wide, tall] = cell.map(|side| side as usize);
    let from_centre = |at: usize, side: usize| 2 * at as i32 - side as i32;
    let blank = vec![0; wide];
    let mut cells = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (y, row) in pixels.chunks(width as usize).enumerate() {
        for (column, part) in row.chunks(wide).enumerate().filter(|(_, part)| *part != blank) {
            let drawn = part.iter().enumerate().filter(|(_, pixel)| *pixel >> 24 != 0);
            let down = from_centre(y % tall, tall);
            let drawn = drawn.map(|(x, &pixel)| (from_centre(x, wide), down, pixel));
            cells.entry((y / tall, column)).or_default().extend(drawn);
        }
    }
    cells.into_values().filter(|cell| !cell.is_empty()).collect()
}

/// The files that have a frame which no layer of their item shows, when baked with their looks.
/// Painted copies are not tried. `keep_frames` clears what is no frame from an artist's sheet.
fn wrongly_drawn(
    pack: &Pack,
    art: &Path,
    guess: &Guess,
    keep_frames: fn(&mut RgbaImage),
) -> Vec<String> {
    let mut baker = Some(Baker::new(pack));
    let shown = guess.images().iter().filter_map(|(path, fate)| match fate {
        ImageUse::Shown(look) if !look.is_approximate => Some((path, look)),
        _ => None,
    });
    let wrong = shown.filter(|(path, look)| {
        let (mut character, own) = (dressed(pack, look), pack.item(&look.item).unwrap());

        // Only its own layers are compared, so the others need not be drawn.
        for slot in pack.def().slots.iter().filter(|slot| slot.name != own.slot && !slot.required) {
            character.take_off(pack, &slot.name).unwrap();
        }
        let next = baker.take().unwrap().with_actions(&look.actions);
        let layers = baker.insert(next).layers(&character).unwrap();
        let mut file = picture(&art.join(path));
        keep_frames(&mut file);
        let key = file.pixels().all(|it| it[3] == 255).then_some(0xFFFF_00FF);
        let pixels = file.as_chunks().0.iter().map(|&it| u32::from_be_bytes(it).rotate_right(8));
        let pixels: Vec<u32> = pixels.map(|it| if Some(it) == key { 0 } else { it }).collect();
        let mut cells: Vec<[u32; 2]> = Vec::new();
        for art in own.layers.iter().flat_map(|layer| &layer.art) {
            if let spritedoll_model::def::Cut::Grid(grid) =
                &pack.def().sheets[art.sheet as usize].cut
            {
                cells.extend(Some(grid.cell).filter(|cell| !cells.contains(cell)));
            }
        }
        let baked = layers.iter().filter(|layer| layer.item == own.name).map(|layer| {
            let (image, cell) = (layer.sheet.image(), layer.sheet.cell());
            frames(image.width(), image.pixels(), [cell.width, cell.height])
        });
        let baked: Vec<_> = baked.collect();
        let is_shown = |cell: &[u32; 2]| {
            let wanted = frames(file.width(), &pixels, *cell);
            wanted.is_empty() || baked.iter().any(|layer| wanted.is_subset(layer))
        };
        !cells.iter().any(is_shown)
    });
    wrong.map(|(path, _)| path.clone()).collect()
}
