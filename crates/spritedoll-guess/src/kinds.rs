//! The usual kinds of slot, and the words that name each.

use crate::path::is_among;

/// Back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Shadow,
    Body,
    /// Wounds and the like, which lie among the bodies but are not one.
    Marks,
    Socks,
    Legs,
    Feet,
    Torso,
    Coat,
    Belt,
    Arms,
    Hands,
    Shoulders,
    Tail,
    Cape,
    Back,
    Neck,
    Head,
    Ears,
    Nose,
    Mouth,
    Eyes,
    Eyebrows,
    Beard,
    Face,
    Hair,
    Hat,
    Plume,
    Accessories,
    Wings,
    Offhand,
    Weapon,
}

use Kind::*;

/// Each kind's name, the percentage of random characters that wear one, and its words. `+` joins
/// words that stand side by side.
const KINDS: [(Kind, &str, u8, &str); 31] = [
    (Shadow, "shadow", 100, "shadow shadows"),
    (Body, "body", 100, "body bodies base bases skin skins race races"),
    (Marks, "marks", 0, "wounds scars tattoo tattoos"),
    (Socks, "socks", 15, "socks stockings"),
    (
        Legs,
        "legs",
        100,
        "legs leg pants trousers shorts skirt skirts leggings greaves bottom bottoms",
    ),
    (Feet, "feet", 100, "feet foot footwear shoe shoes boot boots sandals slippers"),
    (
        Torso,
        "torso",
        100,
        "torso shirt shirts top tops tunic tunics dress dresses robe robes armor armour armors armours cuirass chest outfit outfits suit",
    ),
    (
        Coat,
        "coat",
        15,
        "coat coats jacket jackets sweater vest vests suspenders apron aprons tabard overwear",
    ),
    (Belt, "belt", 20, "belt belts waist sash"),
    (Arms, "arms", 5, "arms arm bracers sleeves wrists"),
    (Hands, "hands", 12, "hands gloves glove gauntlets"),
    (Shoulders, "shoulders", 8, "shoulders shoulder pauldrons"),
    (Tail, "tail", 0, "tail tails"),
    (Cape, "cape", 12, "cape capes cloak cloaks"),
    (Back, "back", 5, "back quiver quivers backpack backpacks"),
    (Neck, "neck", 8, "neck neckwear necklace necklaces scarf scarves ties"),
    (Head, "head", 100, "head heads"),
    (Ears, "ears", 0, "ears"),
    (Nose, "nose", 0, "nose noses"),
    (Mouth, "mouth", 100, "mouth mouths"),
    (Eyes, "eyes", 100, "eyes"),
    (Eyebrows, "eyebrows", 40, "eyebrows brows"),
    (Beard, "beard", 12, "facial+hair beard beards mustache mustaches moustache moustaches"),
    (Face, "face", 4, "face faces facial glasses eyewear mask masks"),
    (Hair, "hair", 100, "hair hairs hairstyle hairstyles"),
    (
        Hat,
        "hat",
        20,
        "head+accessories headwear headgear hat hats helm helms helmet helmets hood hoods coif cap caps crown crowns",
    ),
    (Plume, "plume", 0, "plumage"),
    (Accessories, "accessories", 10, "accessories accessory"),
    (Wings, "wings", 0, "wings wing"),
    (Offhand, "offhand", 12, "left+hand off+hand hand+2 offhand shield shields buckler"),
    (
        Weapon,
        "weapon",
        25,
        "right+hand main+hand hand+1 mainhand weapon weapons tool tools sword swords bow bows spear spears staff axe axes dagger daggers mace club wand",
    ),
];

/// Folders that only gather others.
const CONTAINERS: &str = "art assets images img gfx graphics png sprites sheets spritesheet \
    spritesheets character characters chars player paperdoll paperdolls layers parts clothes \
    clothing equipment gear items props";

pub(crate) fn is_container(word: &str) -> bool {
    is_among(word, CONTAINERS)
}

pub(crate) fn is_slot_word(word: &str) -> bool {
    is_container(word) || KINDS.iter().any(|(.., words)| is_among(word, words))
}

/// The kinds that some words name: those of two words first, then in the words' order.
pub(crate) fn named_by(words: &[&str]) -> Vec<Kind> {
    let pairs = words.windows(2).map(|pair| pair.join("+"));
    let all = pairs.chain(words.iter().map(|word| (*word).to_owned()));
    let kind = |word: String| KINDS.iter().find(|(.., own)| is_among(&word, own)).map(|it| it.0);
    all.filter_map(|word| if word.ends_with("stache") { Some(Beard) } else { kind(word) }).collect()
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    pub(crate) fn chance(self) -> u8 {
        KINDS[self as usize].2
    }

    /// Whether a file of another kind is often kept in a folder of this kind.
    pub(crate) fn holds_file(self, other: Self) -> bool {
        let kinds: &[Self] = match self {
            Body => &[Shadow, Marks, Tail, Ears, Nose, Eyes, Wings],
            Head => &[Ears, Nose, Mouth, Eyes, Eyebrows, Beard],
            Hair => &[Eyebrows, Beard],
            Face => &[Mouth, Eyes, Eyebrows, Beard],
            Feet => &[Socks],
            Hat => &[Plume],
            Back => &[Tail, Cape, Wings],
            _ => &[],
        };
        kinds.contains(&other)
    }

    /// The same for a folder, which is more deliberate.
    pub(crate) fn holds_folder(self, other: Self) -> bool {
        self.holds_file(other)
            || match self {
                Body | Accessories => !matches!(other, Body | Accessories),
                Head | Face => matches!(other, Ears | Nose | Face | Hair | Hat),
                Hat => matches!(other, Ears | Nose | Eyes | Beard | Face | Hair),
                Torso => matches!(other, Coat | Belt | Arms | Shoulders | Cape | Back | Wings),
                Hands | Arms => matches!(other, Arms | Hands | Shoulders),
                Weapon => other == Offhand,
                _ => false,
            }
    }

    /// Whether it is drawn in the colours of skin.
    pub(crate) fn is_skin(self) -> bool {
        matches!(self, Body | Head | Ears | Nose)
    }

    pub(crate) fn is_hair(self) -> bool {
        matches!(self, Hair | Beard | Eyebrows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_kinds() {
        assert!(KINDS.iter().enumerate().all(|(at, row)| row.0 as usize == at));
    }
}
