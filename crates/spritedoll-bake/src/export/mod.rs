//! A character as the files that one engine loads with its own standard call.

mod edits;
mod godot;
mod steps;
mod tiled;
mod web;

use std::fmt;
use std::str::FromStr;

use spritedoll_kernels::Image;
use spritedoll_model::{Kind, Name, UnknownName};
use spritedoll_resolve::Character;

pub use edits::keep_edits;
pub use godot::flipbook::{Flipbook, FlipbookAnimation, FlipbookStep};

use crate::sheet::page_name;
use crate::{BakeError, Baker, Result, Sheet};

type Files = Result<Vec<BakedFile>>;

/// An engine or an editor to bake for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A `SpriteFrames` resource, and a scene that plays it, with scripts for events and sockets.
    Godot4,
    /// The resource and the scene, with the import settings that keep their pixels sharp.
    Godot3,
    /// One JSON file that is both an atlas and its animations.
    Phaser,
    /// A sprite sheet with anchors and animations.
    Pixi,
    /// A tileset with an animated tile for each action and direction.
    Tiled,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Godot4, Self::Godot3, Self::Phaser, Self::Pixi, Self::Tiled];

    /// What the command line calls it, such as `godot4`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Godot4 => "godot4",
            Self::Godot3 => "godot3",
            Self::Phaser => "phaser",
            Self::Pixi => "pixi",
            Self::Tiled => "tiled",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Engine {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let all = || Self::ALL.iter().copied();
        let found = all().find(|engine| engine.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownName::new(Kind::Value, name, all().map(Self::name)))
    }
}

/// One file of an export. They find one another by name, so keep them in one folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BakedFile {
    /// Its name, which starts with the export's.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

impl BakedFile {
    pub(crate) fn new(name: String, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name, bytes: bytes.into() }
    }
}

impl Baker {
    /// A character for an engine: each action and direction by a name such as `walk_down`, with its
    /// timing, and its feet on the origin. Each file's name starts with `name`. No image is past 4096
    /// on a side, so there may be several.
    pub fn export(&mut self, character: &Character, engine: Engine, name: &str) -> Files {
        check_name(name)?;
        let mut sheet =
            if engine == Engine::Tiled { self.tiles(character) } else { self.pages(character) }?;
        orient_normals(engine, &mut sheet);
        let animations = steps::animations(&sheet)?;
        let one = |extension, text| vec![BakedFile::new(format!("{name}.{extension}"), text)];
        let files = match engine {
            Engine::Phaser => one("json", web::phaser(&sheet, &animations, name)),
            Engine::Pixi => web::pixi(&sheet, &animations, name)?,
            Engine::Tiled => one("tsx", tiled::tileset(&sheet, &animations, name)),
            Engine::Godot4 | Engine::Godot3 => {
                godot::whole(engine, &sheet, name, self.first_shown(&sheet))?
            }
        };
        Ok([images(&sheet, name)?, files].concat())
    }

    /// For Godot, a scene with a node and a `SpriteFrames` for each layer, so that a game can swap
    /// one. They are named for their slots, and take no effects.
    pub fn export_layers(&mut self, character: &Character, engine: Engine, name: &str) -> Files {
        check_name(name)?;
        if !matches!(engine, Engine::Godot4 | Engine::Godot3) {
            return Err(BakeError::NoLayers(engine));
        }
        let (played, outfit) = (self.plan(character)?, character.outfit(&self.pack));
        let timeline = played.timeline();
        // Layers must suit any item that is swapped in, whichever clips that one chooses.
        let plan = match engine {
            Engine::Godot4 => {
                let is_baked = |action: &Name| timeline.tags.iter().any(|it| it.action == *action);
                let rules = outfit.items().flat_map(|item| item.plays.iter());
                let chosen = rules.filter(|rule| is_baked(rule.0)).map(|rule| rule.1);
                self.plan_of_own_clips(character, &played, chosen)?
            }
            _ => played,
        };
        let mut layers = self.layer_sheets(character, plan, Self::atlas_of)?;
        layers.iter_mut().for_each(|it| orient_normals(engine, &mut it.sheet));
        if layers.is_empty() {
            return Err(BakeError::NothingDrawn);
        }
        godot::layered(engine, &outfit, &timeline, &layers, name, self.first_shown(&timeline))
    }

    /// The row that a scene starts on: the default action facing the viewer, or the nearest baked.
    fn first_shown(&self, sheet: &Sheet) -> usize {
        let (action, facing) = (self.pack.default_action(), self.pack.direction_toward([0.0, 1.0]));
        let rank = |at: &usize| {
            (Some(&sheet.tags[*at].action) != action, sheet.tags[*at].facing != *facing)
        };
        (0..sheet.tags.len()).min_by_key(rank).unwrap_or(0)
    }
}

/// Godot 3 alone takes green for downward.
fn orient_normals(engine: Engine, sheet: &mut Sheet) {
    if engine != Engine::Godot3 {
        return;
    }
    for (map, pages) in &mut sheet.maps {
        let drawn = pages.iter_mut().flat_map(Image::pixels_mut).filter(|it| **it != 0);
        drawn.for_each(|it| *it ^= map.inverted_by([false, true]));
    }
}

fn images(sheet: &Sheet, stem: &str) -> Files {
    let pages = (0..sheet.pages.len()).map(|at| sheet.page_files(at, &page_name(stem, at, "png")));
    Ok(pages.collect::<Result<Vec<_>>>()?.concat())
}

/// The name becomes part of paths, within files as well as of them.
fn check_name(name: &str) -> Result<()> {
    let is_barred = |letter: char| letter.is_control() || "/\\:*?\"<>|".contains(letter);
    match name.is_empty() || name.starts_with('.') || name.contains(is_barred) {
        true => Err(BakeError::BadName(name.to_owned())),
        false => Ok(()),
    }
}

/// `wanted`, or that with a number if it has been given out already in any letter case.
pub fn unique_stem(wanted: String, taken: &mut std::collections::HashSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{wanted}-{number}"));
    let mut names = std::iter::once(wanted.clone()).chain(numbered);
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}
