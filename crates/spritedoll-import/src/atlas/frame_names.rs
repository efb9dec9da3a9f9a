//! What the names of packed frames say about where they came from.

use std::collections::{HashMap, HashSet};

use super::AtlasFrame;
use crate::Tag;

/// A name without an extension such as `.png`.
fn stem(name: &str) -> &str {
    let split = name.rsplit_once('.').filter(|(_, end)| end.chars().all(char::is_alphabetic));
    split.map_or(name, |(stem, _)| stem)
}

/// `walk` and 12, for `walk_0012.png`.
pub(super) fn numbered(name: &str) -> (&str, Option<usize>) {
    let name = stem(name);
    let rest = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match name[rest.len()..].parse() {
        Ok(number) => (rest.trim_end_matches([' ', '_', '-', '.', '/']), Some(number)),
        Err(_) => (name, None),
    }
}

/// How many digits Adobe Animate adds to a symbol's name, which may itself end in a digit.
const COUNTER_DIGITS: usize = 4;

/// For each of Sparrow's names, its animation and its number there.
pub(super) fn counted<'a>(names: &[&'a str]) -> Vec<(&'a str, Option<usize>)> {
    // `slash1` and 3, for `slash10003`.
    let by_counter = |name: &'a str| {
        let name = stem(name);
        let (symbol, counter) = name.split_at_checked(name.len().checked_sub(COUNTER_DIGITS)?)?;
        let is_counter = counter.bytes().all(|byte| byte.is_ascii_digit());
        Some((symbol, counter.parse::<usize>().ok().filter(|_| is_counter)?))
    };
    let mut families: HashMap<&str, Vec<(&str, usize)>> = HashMap::new();
    for name in names {
        families.entry(numbered(name).0).or_default().extend(by_counter(name));
    }
    // Other tools write longer counters, as in `walk_00001`, or count on from 9999.
    families.retain(|_, frames| {
        let starts_symbol = |&(symbol, counter): &(&str, usize)| {
            counter <= 1 && numbered(symbol).1.is_some_and(|number| number > 0)
        };
        frames.iter().any(starts_symbol) && frames.iter().all(|&(_, counter)| counter < 9999)
    });
    let place = |name: &&'a str| {
        let is_family = families.contains_key(numbered(name).0);
        let of_symbol = by_counter(name).filter(|it| is_family && numbered(it.0).1.is_some());
        of_symbol.map_or(numbered(name), |(symbol, counter)| (symbol, Some(counter)))
    };
    names.iter().map(place).collect()
}

/// The frames of each animation by their numbers. Those with equal numbers keep the file's order.
pub(super) fn animations<'a, N: Ord>(
    frames: impl Iterator<Item = ((&'a str, N), &'a AtlasFrame)>,
) -> Vec<(String, Vec<String>)> {
    let (mut all, mut places) = (Vec::<(&str, Vec<_>)>::new(), HashMap::new());
    for ((name, number), frame) in frames {
        let at = *places.entry(name).or_insert(all.len());
        all.resize_with(all.len().max(at + 1), || (name, Vec::new()));
        all[at].1.push((number, frame.name.clone()));
    }
    let sorted = |(name, mut frames): (&str, Vec<(N, String)>)| {
        frames.sort_by(|a, b| a.0.cmp(&b.0));
        (name.to_owned(), frames.into_iter().map(|(_, frame)| frame).collect())
    };
    all.into_iter().filter(|(name, _)| !name.is_empty()).map(sorted).collect()
}

/// Makes a name that `uses` has seen before into `NAME (2)`, and so on.
pub(super) fn name_apart(name: &mut String, uses: &mut HashMap<String, u32>) {
    let uses = uses.entry(name.clone()).or_insert(0);
    *uses += 1;
    if *uses > 1 {
        *name = format!("{name} ({uses})");
    }
}

/// Where one of Aseprite's frames came from.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin<'a> {
    pub sprite: &'a str,
    pub layer: Option<&'a str>,
    pub tag: Option<&'a str>,
    /// Counted within the tag, if there is one.
    pub number: Option<usize>,
}

/// Reads the names that Aseprite gives by default, or else looks for layers and tags in them.
pub(super) fn origins<'a>(
    names: &[&'a str],
    layers: &[&'a str],
    tags: &'a [Tag],
) -> Vec<Origin<'a>> {
    let tag_names: Vec<&str> = tags.iter().map(|tag| tag.name.as_str()).collect();
    let known = [layers, &tag_names].map(|names| names.iter().copied().collect::<HashSet<_>>());
    let mut usual: Vec<Origin<'_>> = names.iter().map(|name| usual_origin(name, &known)).collect();
    let is_marked = usual.iter().all(|it| it.layer.is_some() || it.tag.is_some());
    let is_one_sprite = usual.iter().all(|it| it.sprite == usual[0].sprite);
    if is_marked || is_one_sprite {
        return usual;
    }
    let in_layers = words_in(names, layers).filter(|all| all.iter().any(|it| *it != all[0]));
    let layer = |at: usize| in_layers.as_ref().map(|all| all[at]);
    let lengths: HashMap<&str, usize> =
        tags.iter().map(|it| (&*it.name, it.frames.len())).collect();
    let in_tags = words_in(names, &tag_names).filter(|all| {
        let mut counts: HashMap<_, usize> = HashMap::new();
        (0..).zip(all).for_each(|(at, tag)| *counts.entry((layer(at), *tag)).or_default() += 1);
        counts.iter().all(|((_, tag), count)| lengths[tag] == *count)
    });
    if in_layers.is_some() || in_tags.is_some() {
        let origin = |(at, name): (usize, &&'a str)| {
            let tag = in_tags.as_ref().map(|all| all[at]);
            let number = numbered(name).1.filter(|_| tag.is_none());
            Origin { sprite: "", layer: layer(at), tag, number }
        };
        return names.iter().enumerate().map(origin).collect();
    }
    let longest = usual.chunk_by(|a, b| a.sprite == b.sprite).map(<[_]>::len).max();
    if tags.iter().any(|tag| tag.frames.last().copied() >= longest)
        || usual.iter().all(|it| it.number.is_none())
    {
        // It is one sprite after all. `hero_0`, `hero_1` count its frames, but other names may not.
        let is_counted = names.iter().all(|name| numbered(name).0 == numbered(names[0]).0);
        let number = |name| numbered(name).1.filter(|_| is_counted);
        usual =
            names.iter().map(|name| Origin { number: number(name), ..Origin::default() }).collect();
    }
    usual
}

/// `SPRITE (LAYER) #TAG NUMBER.aseprite`, of which only the sprite is always there.
fn usual_origin<'a>(name: &'a str, [layers, tags]: &[HashSet<&str>; 2]) -> Origin<'a> {
    let split = |text: &'a str, mark: &str, known: &HashSet<&str>| {
        let splits =
            text.match_indices(mark).map(|(at, _)| (&text[..at], &text[at + mark.len()..]));
        splits.take(8).find(|(_, name)| known.is_empty() || known.contains(name))
    };
    let name = stem(name);
    let ends_in_tag = !tags.is_empty() && split(name, " #", tags).is_some();
    let counted = name.rsplit_once(' ').and_then(|(rest, it)| Some((rest, it.parse().ok()?)));
    let (name, number) =
        counted.filter(|_| !ends_in_tag).map_or((name, None), |(a, b)| (a, Some(b)));
    let (name, tag) = split(name, " #", tags).map_or((name, None), |(a, b)| (a, Some(b)));
    let layer = name.strip_suffix(')').and_then(|name| split(name, " (", layers));
    let (sprite, layer) = layer.map_or((name, None), |(a, b)| (a, Some(b)));
    Origin { sprite, layer, tag, number }
}

/// The longest of `words` in each name, past what all the names start with; if each has one.
fn words_in<'a>(names: &[&str], words: &[&'a str]) -> Option<Vec<&'a str>> {
    let is_edge = |c: char| !c.is_alphabetic();
    let starts = names.first()?.match_indices(|c: char| !c.is_alphanumeric()).take(32);
    let shared = starts.map(|(at, mark)| &names[0][..at + mark.len()]);
    let shared = shared.take_while(|start| names.iter().all(|name| name.starts_with(start))).last();
    let longest = |name: &&str| {
        let name = &name[shared.map_or(0, str::len)..];
        let starts_at = |at: usize| name[..at].chars().next_back().is_none_or(is_edge);
        let ends_at = |at: usize| name[at..].chars().next().is_none_or(is_edge);
        let is_in = |word: &&str| {
            name.match_indices(*word).any(|(at, _)| starts_at(at) && ends_at(at + word.len()))
        };
        words.iter().copied().filter(|it| !it.is_empty() && is_in(it)).max_by_key(|it| it.len())
    };
    names.iter().map(longest).collect()
}
