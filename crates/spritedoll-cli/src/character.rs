//! The arguments that describe a character.

use anyhow::Result;
use clap::Args;
use spritedoll_model::{Name, Pack};
use spritedoll_resolve::Character;

use crate::console::Console;
use crate::pack::pair;

#[derive(Args)]
#[command(next_help_heading = "Character")]
pub(crate) struct CharacterArguments {
    /// Start from one of the pack's templates.
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Set a trait, as in gender=feminine.
    #[arg(long = "trait", value_name = "NAME=VALUE", value_parser = pair)]
    traits: Vec<(String, String)>,
    /// Dye a channel, by the name or position of a palette's entry.
    #[arg(long, value_name = "CHANNEL=NAME", value_parser = pair)]
    dye: Vec<(String, String)>,
    /// Wear an item. A dye colours its first channel, for that item alone.
    #[arg(long, value_name = "ITEM[=DYE]")]
    wear: Vec<String>,
    /// Leave a slot empty.
    #[arg(long, value_name = "SLOT")]
    bare: Vec<String>,
    /// Choose everything else at random, from this seed.
    #[arg(long, value_name = "NUMBER")]
    pub seed: Option<u64>,
}

impl CharacterArguments {
    /// Whether the command line says anything about a character.
    pub(crate) fn is_given(&self) -> bool {
        let lists = self.traits.len() + self.dye.len() + self.wear.len() + self.bare.len();
        lists > 0 || self.template.is_some() || self.seed.is_some()
    }

    /// The character, before anything is chosen at random.
    pub(crate) fn base(&self, pack: &Pack, console: &mut Console) -> Result<Character> {
        let start = match &self.template {
            Some(template) => Character::from_template(pack, template)?,
            None => Character::new(),
        };
        self.dress(start, pack, console)
    }

    pub(crate) fn one(&self, pack: &Pack, console: &mut Console) -> Result<Character> {
        let base = self.base(pack, console)?;
        Ok(self.seed.map(|seed| base.randomized(pack, seed)).unwrap_or(base))
    }

    /// One character, or `random` of them from consecutive seeds.
    pub(crate) fn many(
        &self,
        random: Option<u32>,
        pack: &Pack,
        console: &mut Console,
    ) -> Result<Vec<Character>> {
        let Some(count) = random else { return Ok(vec![self.one(pack, console)?]) };
        let (base, first) = (self.base(pack, console)?, self.seed.unwrap_or(0));
        Ok((0..count).map(|at| base.randomized(pack, first.wrapping_add(at.into()))).collect())
    }

    pub(crate) fn dress(
        &self,
        mut character: Character,
        pack: &Pack,
        console: &mut Console,
    ) -> Result<Character> {
        for (name, value) in &self.traits {
            character.set_trait(pack, name, value)?;
        }
        for (channel, dye) in &self.dye {
            character.dye(pack, channel, dye.as_str())?;
        }
        for slot in &self.bare {
            character.take_off(pack, slot)?;
        }
        let mut asked: Vec<&Name> = Vec::new();
        for text in &self.wear {
            // An item's own name may hold an equals sign.
            let dyed = text.rsplit_once('=').filter(|_| pack.item(text).is_err());
            let item = &pack.item(dyed.map_or(text.as_str(), |(item, _)| item.trim()))?.name;
            let displaced = match dyed {
                Some((_, dye)) => character.wear_dyed(pack, item, dye.trim())?,
                None => character.wear(pack, item)?,
            };
            for other in displaced.iter().filter(|other| asked.contains(other)) {
                console.warn(format!("\"{item}\" takes the place of \"{other}\""));
            }
            asked.push(item);
        }
        character.misfits(pack).iter().for_each(|misfit| console.warn(misfit));
        Ok(character)
    }
}

/// Warns of the art that a character lacks in these actions.
pub(crate) fn warn_of_gaps(
    pack: &Pack,
    character: &Character,
    actions: &[Name],
    console: &mut Console,
) -> Result<()> {
    let outfit = character.outfit(pack);
    let mut played = Vec::new();
    for action in actions {
        let action = pack.action(outfit.clip(action)?.name())?;
        played.push(action.source.as_ref().unwrap_or(&action.name));
    }
    for gap in outfit.items().flat_map(|item| spritedoll_pack::gaps(pack, &item.name)) {
        let Some(subject) = &gap.subject else { continue };
        let has = |(name, value): (&String, &String)| {
            outfit.traits().any(|(n, v)| *n == name.as_str() && *v == value.as_str())
        };
        if subject.body.iter().all(has)
            && played.iter().any(|name| **name == subject.action.as_str())
        {
            console.warn(&gap.message);
        }
    }
    Ok(())
}
