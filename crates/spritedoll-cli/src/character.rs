//! The arguments that describe a character.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use spritedoll_binding::Dress;
use spritedoll_import::{Limits, decode_text};
use spritedoll_model::{Name, Pack};
use spritedoll_resolve::{Character, Misfit};

use crate::console::Console;
use crate::output::file_name;
use crate::pack::pair;

/// How the name of a save ends.
pub(crate) const SAVE_ENDING: &str = ".save.json";

#[derive(Args)]
#[command(next_help_heading = "Character")]
pub(crate) struct CharacterArguments {
    /// Start from a saved character. `bake` and `credits` take several, or a folder of them.
    #[arg(long, value_name = "FILE", conflicts_with = "template")]
    character: Vec<PathBuf>,
    /// Start from one of the pack's templates. `bake` and `credits` take several.
    #[arg(long, value_name = "NAME")]
    template: Vec<String>,
    /// Set a trait, as in gender=feminine.
    #[arg(long = "trait", value_name = "NAME=VALUE", value_parser = pair)]
    traits: Vec<(String, String)>,
    /// Dye a channel, by the name or position of a palette's entry, or as #3FA7D6 if it takes any.
    #[arg(long, value_name = "CHANNEL=NAME", value_parser = pair)]
    dye: Vec<(String, String)>,
    /// Wear an item. A dye colours its first channel, for that item alone.
    #[arg(long, value_name = "ITEM[=DYE]")]
    wear: Vec<String>,
    /// Leave a slot empty, even in random characters.
    #[arg(long, value_name = "SLOT")]
    bare: Vec<String>,
    /// Choose everything else at random, from this seed.
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,
}

/// One of the characters that a command line describes.
pub(crate) struct Member {
    pub character: Character,
    /// The save that it starts from.
    pub save: Option<PathBuf>,
}

impl CharacterArguments {
    /// The saves that it names, those in folders included.
    pub(crate) fn inputs(&self) -> Result<Vec<PathBuf>> {
        Ok(self.character.iter().map(|path| saves_at(path)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Whether it names several saves, or a folder, however few that holds now.
    pub(crate) fn names_a_crowd(&self) -> bool {
        self.character.len() > 1 || self.character.iter().any(|path| path.is_dir())
    }

    /// Whether the command line says anything about a character.
    pub(crate) fn is_given(&self) -> bool {
        let lists = self.traits.len() + self.dye.len() + self.wear.len() + self.bare.len();
        lists + self.template.len() + self.character.len() > 0 || self.seed.is_some()
    }

    pub(crate) fn one(&self, pack: &Pack, console: &mut Console) -> Result<Character> {
        let mut all = self.many(None, pack, console)?;
        ensure!(all.len() == 1, "this command shows one character; give only one");
        Ok(all.remove(0).character)
    }

    /// Each character given, or `random` variations on each from consecutive seeds. A faction
    /// gives a crowd with no two alike, if it can.
    pub(crate) fn many(
        &self,
        random: Option<u32>,
        pack: &Pack,
        console: &mut Console,
    ) -> Result<Vec<Member>> {
        let templates =
            self.template.iter().map(|name| Ok((Character::from_template(pack, name)?, None)));
        let read = |path: &Path| read_save(path).with_context(|| path.display().to_string());
        let saves = self.inputs()?.into_iter().map(|path| Ok((read(&path)?, Some(path))));
        let mut starts = templates.chain(saves).collect::<Result<Vec<_>>>()?;
        starts.resize_with(starts.len().max(1), || (Character::new(), None));
        let mut all = Vec::new();
        for (start, save) in starts {
            let varied = self.vary(self.dress(start, pack, console)?, random, pack, console);
            let member = |character| Member { character, save: save.clone() };
            all.extend(varied.into_iter().map(member));
        }
        Ok(all)
    }

    fn vary(
        &self,
        base: Character,
        random: Option<u32>,
        pack: &Pack,
        console: &mut Console,
    ) -> Vec<Character> {
        let seed = self.seed.unwrap_or(0);
        if let Some(count) = random.filter(|_| base.has_faction(pack)) {
            match base.variations(pack, count as usize, seed) {
                Ok(crowd) => return crowd,
                Err(error) => console.warn(format!("some will be alike: {error}")),
            }
        }
        let seeds = (0..random.unwrap_or(1)).map(|at| seed.wrapping_add(at.into()));
        match random.is_some() || self.seed.is_some() {
            true => seeds.map(|seed| base.randomized(pack, seed)).collect(),
            false => vec![base],
        }
    }

    fn dress(&self, mut base: Character, pack: &Pack, console: &mut Console) -> Result<Character> {
        // An item's own name may hold an equals sign.
        let worn = |text: &String| match text.rsplit_once('=').filter(|_| pack.item(text).is_err())
        {
            Some((item, dye)) => (item.trim().into(), Some(dye.trim().into())),
            None => (text.into(), None),
        };
        let dress = Dress {
            traits: self.traits.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            dyes: self.dye.iter().map(|(name, dye)| (name.into(), dye.as_str().into())).collect(),
            bare: self.bare.iter().map(Name::from).collect(),
            wear: self.wear.iter().map(worn).collect(),
        };
        dress.put_on(pack, &mut base)?.into_iter().for_each(|clash| console.warn(clash));
        report_misfits(pack, &base, console)?;
        Ok(base)
    }
}

/// Warns of what is left undrawn, and refuses what would be drawn wrongly.
pub(crate) fn report_misfits(pack: &Pack, wearer: &Character, console: &mut Console) -> Result<()> {
    for misfit in wearer.misfits(pack) {
        match misfit {
            Misfit::TooManyMaps { .. } => bail!(misfit),
            _ => console.warn(misfit),
        }
    }
    Ok(())
}

/// A file, or the saves in a folder in the order of their names.
fn saves_at(path: &Path) -> Result<Vec<PathBuf>> {
    let Ok(entries) = path.read_dir() else { return Ok(vec![path.to_owned()]) };
    let mut all = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    let is_save = |name: &str| name.to_lowercase().ends_with(SAVE_ENDING) && !name.starts_with('.');
    all.retain(|path| is_save(&file_name(path)));
    let (shown, remedy) = (path.display(), "write some with `bake --save`");
    ensure!(!all.is_empty(), "\"{shown}\" has no {SAVE_ENDING} files; {remedy}");
    all.sort();
    Ok(all)
}

pub(crate) fn read_save(path: &Path) -> Result<Character> {
    let mut limits = Limits::default();
    limits.text_bytes = spritedoll_save::MOST_BYTES as u64;
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limits.text_bytes + 1).read_to_end(&mut bytes)?;
    let is_small = bytes.len() as u64 <= limits.text_bytes;
    ensure!(is_small, "it is too large to be a save; check the path");
    Ok(spritedoll_save::from_json(&decode_text(&bytes, &limits)?)?)
}

/// Warns of the art that a character lacks in these actions.
pub(crate) fn warn_of_gaps(
    pack: &Pack,
    character: &Character,
    actions: &[Name],
    console: &mut Console,
) -> Result<()> {
    let outfit = character.outfit(pack);
    let clips: Vec<_> = actions.iter().map(|it| outfit.clip(it)).collect::<Result<_, _>>()?;
    if !clips.is_empty() && outfit.sheets_in(clips.iter().copied()).is_empty() {
        console.warn("a character draws nothing in these actions; wear something with `--wear`");
    }
    let mut played = Vec::new();
    for clip in clips {
        let action = pack.action(clip.name())?;
        played.push(action.from.as_ref().unwrap_or(&action.name));
    }
    for gap in outfit.items().flat_map(|item| spritedoll_pack::gaps(pack, &item.name)) {
        let Some(subject) = &gap.subject else { continue };
        let has = |(name, value): (&String, &String)| {
            outfit.traits().any(|(n, v)| *n == name.as_str() && *v == value.as_str())
        };
        let is_played = played.iter().any(|name| **name == subject.action.as_str());
        if is_played && subject.body.iter().all(has) {
            console.warn(&gap.message);
        }
    }
    Ok(())
}
