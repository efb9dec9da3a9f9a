//! Colour words in paths: the well-known ones, and those that the pixels show to be colours.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::LazyLock;

use crate::path::Meaning;
use crate::sheet::Sheet;
use crate::tally::{counts, grouped};

const COLORS: &str = "black white gray grey red orange yellow green blue purple violet pink brown \
    cyan magenta teal aqua turquoise navy indigo lavender lilac maroon crimson scarlet burgundy \
    rose coral salmon peach amber beige cream ivory khaki olive lime mint forest emerald jade sky \
    azure cobalt sapphire ruby plum mauve fuchsia charcoal slate ash tan tanned taupe sienna umber \
    ochre rust mustard chestnut walnut chocolate coffee hazel honey sand blond blonde brunette \
    redhead ginger auburn raven platinum gold golden silver bronze copper brass iron steel leather \
    default original";
const SHADES: &str = "dark darker light lighter pale bright deep dim";
/// Words that stand before a number in names such as `shirt_color2` and `shirt_v02`.
const COUNTERS: &str = "color colour col variant var v alt skin tone recolor recolour";

pub(crate) fn is_color(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| COLORS.split(' ').chain(SHADES.split(' ')).collect());
    let is_compound = || {
        let mut halves = word.char_indices().skip(1).map(|(at, _)| word.split_at(at));
        halves.any(|(first, rest)| WORDS.contains(first) && WORDS.contains(rest))
    };
    WORDS.contains(word) || is_compound()
}

/// What a sheet is a colour of: its slot, and its words that are neither colours nor numbers.
pub(crate) type Family = (usize, BTreeSet<String>);

pub(crate) fn family(sheet: &Sheet) -> Family {
    let plain = sheet.path.words.iter().filter(|word| word.meaning == Meaning::Plain);
    (sheet.slot, plain.map(|word| word.text.clone()).collect())
}

pub(crate) fn mark(sheets: &mut [Sheet]) {
    for words in sheets.iter_mut().map(|sheet| &mut sheet.path.words) {
        for at in 0..words.len() {
            let is_counter = COUNTERS.split(' ').any(|own| own == words[at].text)
                && words.get(at + 1).is_some_and(|next| next.meaning == Meaning::Number);
            if words[at].meaning == Meaning::Plain && (is_color(&words[at].text) || is_counter) {
                words[at].meaning = Meaning::Color;
            }
        }
    }
    // What is a colour on one sheet of an item is one on its others, which may be blank, and what
    // is a colour of several items is one throughout their slot.
    let found: BTreeSet<(String, Family)> =
        learned(sheets).into_iter().map(|(at, word)| (word, family(&sheets[at]))).collect();
    let spread = counts(found.iter().map(|(word, (slot, _))| (word.as_str(), *slot)));
    for sheet in sheets {
        let own = family(sheet);
        for word in sheet.path.words.iter_mut().filter(|word| word.meaning == Meaning::Plain) {
            let families = spread.get(&(word.text.as_str(), own.0));
            let is_own = || found.contains(&(word.text.clone(), own.clone()));
            if families.is_some_and(|it| *it >= 3 || is_own()) {
                word.meaning = Meaning::Color;
            }
        }
    }
}

/// An unknown word is a colour if leaving it out puts a sheet among recolourings of itself: beside
/// two with known colours, or beside others in more than one family.
fn learned(sheets: &[Sheet]) -> Vec<(usize, String)> {
    let has_color = |sheet: &&Sheet| sheet.path.run_of(Meaning::Color).is_some();
    let drawn = || sheets.iter().enumerate().filter(|(_, sheet)| sheet.picture.area() > 0);
    let named = drawn().map(|it| it.1).filter(has_color);
    let known = counts(named.map(|it| (family(it), it.picture.pattern_id())));
    let alike = grouped(drawn().flat_map(|(at, sheet)| {
        let (slot, words) = family(sheet);
        words.clone().into_iter().map(move |word| {
            let others = words.iter().filter(|own| **own != word).cloned().collect();
            (((slot, others), sheet.picture.pattern_id()), (at, word))
        })
    }));
    let is_varied = |group: &[(usize, String)]| {
        let colorings: BTreeSet<_> = group.iter().map(|it| &sheets[it.0].picture.colors).collect();
        colorings.len() > 1 && group.iter().any(|(_, word)| *word != group[0].1)
    };
    let mut families: BTreeMap<&str, BTreeSet<&Family>> = BTreeMap::new();
    for ((family, _), group) in alike.iter().filter(|(_, group)| is_varied(group)) {
        group.iter().for_each(|(_, word)| _ = families.entry(word).or_default().insert(family));
    }
    let mut found = Vec::new();
    for (key, group) in &alike {
        let is_among_colors = known.get(key).is_some_and(|count| *count >= 2);
        let recurs = |word: &str| is_varied(group) && families[word].len() >= 2;
        found.extend(group.iter().filter(|(_, word)| is_among_colors || recurs(word)).cloned());
    }
    found
}
