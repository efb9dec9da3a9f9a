//! File patterns: `Clothing/{gender}/Torso/{item}/{action}.png`.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use regex::{Regex, RegexBuilder, escape};
use spritedoll_model::internal::{fold, folded_key};

use crate::path;

/// Says what a placeholder may match, or why there is no such placeholder.
type Accepting<'a> = &'a dyn Fn(&str) -> Result<Accepts, String>;

/// What a placeholder may match.
#[derive(Clone, Debug)]
pub enum Accepts {
    /// Any text.
    Anything,
    /// A number.
    Digits,
    /// One of these spellings.
    OneOf(Vec<String>),
}

/// The text that each placeholder matched.
pub type Captures = Vec<(String, String)>;

/// Patterns for single names, by their text. Most rules end in the same `{action}.png`.
pub type PatternCache = HashMap<String, Rc<NamePattern>>;

/// A pattern, split at its slashes so that only folders that can match are ever listed.
#[derive(Debug)]
pub struct Pattern {
    /// One for each folder, then one for the file.
    pub segments: Vec<Segment>,
}

/// What stands between two slashes of a [`Pattern`].
#[derive(Debug)]
pub enum Segment {
    /// `**`: any number of folders.
    Folders,
    /// One folder or file.
    Name(Rc<NamePattern>),
}

/// A pattern for one name. Letter case is ignored, and matching takes linear time.
#[derive(Debug)]
pub struct NamePattern {
    /// `None` for a plain name, which is cheaper to compare than to compile.
    regex: Option<Regex>,
    text: String,
    /// The same, minding letter case.
    exact: OnceCell<Option<Regex>>,
    placeholders: Vec<String>,
    /// The folded key of the one name that it can match, if there is only one.
    pub only_key: Option<u64>,
    /// Names such as `Walk.png` come up in every folder, and are taken apart only once. Those that
    /// do not match are not kept, or a rule for each item would hold every other item's name.
    seen: RefCell<HashMap<String, Rc<Match>>>,
}

#[derive(Debug)]
struct Match {
    texts: Vec<String>,
    same_case: OnceCell<bool>,
}

impl Pattern {
    /// `accepts` is asked about each placeholder, and `compiled` must have been filled with the same
    /// one. An error is the remedy.
    pub fn parse(
        text: &str,
        accepts: Accepting<'_>,
        compiled: &mut PatternCache,
    ) -> Result<Self, String> {
        let parts = path::names(text);
        if path::is_absolute(text) || parts.clone().any(|p| p == "..") {
            Err("a pattern stays inside the art folder; move that with `art` or `--art`")?;
        }
        if parts.clone().count() > 64 || text.matches("**").count() > 3 {
            return Err("use at most 64 names, and `**` at most three times".into());
        }
        let mut segments = Vec::new();
        for part in parts {
            match (part, segments.last()) {
                ("**", Some(Segment::Folders)) => {}
                ("**", _) => segments.push(Segment::Folders),
                _ => {
                    if !compiled.contains_key(part) {
                        compiled.insert(part.to_owned(), NamePattern::parse(part, accepts)?.into());
                    }
                    segments.push(Segment::Name(compiled[part].clone()));
                }
            }
        }
        if matches!(segments.last(), None | Some(Segment::Folders)) {
            segments.push(Segment::Name(NamePattern::parse("*", accepts)?.into()));
        }
        Ok(Self { segments })
    }

    /// A pattern with wildcards and choices but no placeholders.
    pub fn glob(text: &str) -> Result<Self, String> {
        Self::parse(text, &no_placeholders, &mut PatternCache::new())
    }

    /// Text as a pattern that matches it, although it may hold the marks that patterns use.
    pub fn literal(text: &str) -> String {
        text.replace(['{', '}', '*', '|', ':', '\\'], "?")
    }

    /// Whether it holds a placeholder.
    pub fn has(&self, placeholder: &str) -> bool {
        self.segments.iter().any(|segment| match segment {
            Segment::Name(name) => name.placeholders.iter().any(|own| own == placeholder),
            Segment::Folders => false,
        })
    }

    /// Matches the names of a whole path, such as that of a layer in its groups.
    pub fn capture(&self, names: &[&str], so_far: &Captures) -> Option<Captures> {
        fn rest(segments: &[Segment], names: &[&str], so_far: &Captures) -> Option<Captures> {
            match segments.split_first() {
                None => names.is_empty().then(|| so_far.clone()),
                Some((Segment::Folders, after)) => {
                    (0..names.len()).find_map(|skip| rest(after, &names[skip..], so_far))
                }
                Some((Segment::Name(pattern), after)) => {
                    rest(after, names.get(1..)?, &pattern.capture(names[0], so_far)?)
                }
            }
        }
        rest(&self.segments, names.get(..names.len().min(64))?, so_far)
    }

    /// What it captures from a path with either slash, if it matches.
    pub fn capture_path(&self, path: &str) -> Option<Captures> {
        self.capture(&Vec::from_iter(path::names(path)), &Vec::new())
    }

    /// Whether the pattern matches this path or a folder above it. As in `.gitignore`, a pattern
    /// of one name matches at any depth.
    pub fn covers(&self, path: &str) -> bool {
        let names: Vec<&str> = path.split('/').collect();
        // `reached[n]` says whether the segments so far can have used up exactly n names.
        let mut reached = vec![self.segments.len() == 1; names.len() + 1];
        reached[0] = true;
        for segment in &self.segments {
            match segment {
                Segment::Folders => (1..=names.len()).for_each(|n| reached[n] |= reached[n - 1]),
                Segment::Name(pattern) => {
                    for n in (1..=names.len()).rev() {
                        reached[n] = reached[n - 1] && pattern.is_match(names[n - 1]);
                    }
                    reached[0] = false;
                }
            }
        }
        reached.contains(&true)
    }
}

fn no_placeholders(name: &str) -> Result<Accepts, String> {
    Err(format!("`{{{name}}}` means nothing here; use `*`"))
}

impl NamePattern {
    /// A pattern for the name of an item or an action.
    pub fn glob(text: &str) -> Result<Self, String> {
        Self::parse(text, &no_placeholders)
    }

    fn parse(text: &str, accepts: Accepting<'_>) -> Result<Self, String> {
        let mut source = String::from("^");
        let mut placeholders = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('{') {
            let (inside, after) = after.split_once('}').ok_or("close each `{` with a `}`")?;
            source += &wildcards(before);
            rest = after;
            let (name, choices) = match inside.split_once(':') {
                Some((name, choices)) => (name, Some(choices)),
                None if inside.contains('|') => ("", Some(inside)),
                None => (inside, None),
            };
            let mut body = choices.map(|all| all.split('|').map(wildcards).collect::<Vec<_>>());
            if name.is_empty() {
                source += &format!("(?:{})", body.unwrap_or_default().join("|"));
                continue;
            }
            let name = fold(name.trim());
            match (accepts(&name)?, &body) {
                (Accepts::OneOf(mut names), None) => {
                    // `walk-fast` must be tried before `walk`.
                    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
                    body = Some(names.iter().map(|it| format!("(?i:{})", escape(it))).collect());
                }
                (Accepts::Digits, None) => body = Some(vec!["[0-9]+".into()]),
                _ => {}
            }
            source += &format!("({})", body.map_or(".+".into(), |choices| choices.join("|")));
            placeholders.push(name);
        }
        source += &wildcards(rest);
        source.push('$');
        let compile = || RegexBuilder::new(&source).case_insensitive(true).swap_greed(true).build();
        let regex = text.contains(['{', '*', '?']).then(compile).transpose();
        let regex = regex.map_err(|_| "it is too long; split it in two")?;
        let only_key = only_name(text).map(|name| folded_key(&name));
        let (exact, seen) = Default::default();
        Ok(Self { regex, text: text.to_owned(), only_key, exact, placeholders, seen })
    }

    /// Whether it matches, in any letter case.
    pub fn is_match(&self, name: &str) -> bool {
        self.matched(name).is_some()
    }

    fn matched(&self, name: &str) -> Option<Rc<Match>> {
        if let Some(known) = self.seen.borrow().get(name) {
            return Some(known.clone());
        }
        let texts = match &self.regex {
            None => (fold(name) == fold(&self.text)).then(Vec::new),
            Some(regex) if !regex.is_match(name) => None,
            Some(regex) => regex.captures(name).map(|found| {
                let texts = found.iter().skip(1).map(|text| text.map_or("", |text| text.as_str()));
                texts.map(str::to_owned).collect()
            }),
        };
        let found = Rc::new(Match { texts: texts?, same_case: OnceCell::new() });
        self.seen.borrow_mut().insert(name.to_owned(), found.clone());
        Some(found)
    }

    /// Whether a name would match if letter case counted, outside its extension.
    pub fn matches_case(&self, name: &str) -> bool {
        let is_exact = |name: &str| match &self.regex {
            None => name == self.text,
            Some(regex) => {
                let exact = self.exact.get_or_init(|| Regex::new(regex.as_str()).ok());
                exact.as_ref().is_none_or(|exact| exact.is_match(name))
            }
        };
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let same_case =
            || is_exact(name) || is_exact(&format!("{stem}{}", extension.to_ascii_lowercase()));
        self.matched(name).is_some_and(|found| *found.same_case.get_or_init(same_case))
    }

    /// `so_far` with this name's captures added. A placeholder used twice must match the same text.
    pub fn capture(&self, name: &str, so_far: &Captures) -> Option<Captures> {
        let found = self.matched(name)?;
        let mut captures = so_far.clone();
        for (placeholder, text) in self.placeholders.iter().zip(&found.texts) {
            match captured(&captures, placeholder) {
                Some(earlier) if fold(earlier) != fold(text) => return None,
                Some(_) => {}
                None => captures.push((placeholder.clone(), text.to_owned())),
            }
        }
        Some(captures)
    }
}

/// `cap.png`, for that or for `{item:cap}.png`. Past ASCII, a regex has its own idea of letter case.
fn only_name(text: &str) -> Option<String> {
    let mut parts = text.split('{');
    let mut name = parts.next()?.to_owned();
    for part in parts {
        let (inside, after) = part.split_once('}')?;
        name.extend([inside.split_once(':')?.1, after]);
    }
    (name.is_ascii() && !name.contains(['*', '?', '|'])).then_some(name)
}

fn wildcards(text: &str) -> String {
    escape(text).replace(r"\*", ".*").replace(r"\?", ".")
}

/// The text that a placeholder matched.
pub fn captured<'a>(captures: &'a Captures, placeholder: &str) -> Option<&'a str> {
    captures.iter().find(|(name, _)| name == placeholder).map(|(_, text)| text.as_str())
}

/// `template` with each placeholder replaced by what it matched.
pub fn fill(template: &str, captures: &Captures) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let placeholder = part.split_once('}');
        match placeholder.and_then(|(it, rest)| Some((captured(captures, &fold(it))?, rest))) {
            Some((text, rest)) => filled.extend([text, rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}
