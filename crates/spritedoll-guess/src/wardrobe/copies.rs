//! Gathers sheets into items: one set of masters, and the copies that come out of them exactly.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Copied, Item, Novelty, Wardrobe};
use crate::names::colors::{Family, family};
use crate::path::Meaning;
use crate::sheet::{Body, Layer, Sheet, suits};
use crate::tally::{counts, grouped};

/// What a sheet is within its item.
type Part = (Layer, [Option<String>; 3], Option<usize>);

/// The only colours that may change, if those are known.
type Source<'a> = Option<&'a [u32]>;
type Copies = Vec<Copied>;
/// Variants, each with its sheets.
type Derived = Vec<(usize, Copies)>;

/// One colour of one item, for one body.
struct Variant {
    /// The words that name it. Variants for other bodies have the same.
    words: Vec<String>,
    body: Body,
    sheets: BTreeMap<Part, usize>,
}

fn part(sheet: &Sheet) -> Part {
    let pose = [Meaning::Action, Meaning::Direction, Meaning::Frame].map(|it| sheet.named(it));
    (sheet.layer, pose, sheet.cut.contains)
}

/// `braid/Hair_braid_black` and `Hair_braid_black` have the same words.
fn words(sheet: &Sheet) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in sheet.path.words.iter().filter(|word| word.names_item()) {
        if word.meaning != Meaning::Plain || !words.contains(&word.text) {
            words.push(word.text.clone());
        }
    }
    words
}

fn variants(sheets: &[Sheet], bodies: &[Body], members: Vec<usize>) -> Vec<Variant> {
    let mut variants: Vec<Variant> = Vec::new();
    let named =
        grouped(members.into_iter().map(|at| ((words(&sheets[at]), sheets[at].body.clone()), at)));
    for ((words, body), members) in named {
        // Two files for the same pose, such as `cap.png` and `cap.gif`, are two variants.
        let by_part = grouped(members.into_iter().map(|at| (part(&sheets[at]), at)));
        for twin in 0..by_part.values().map(Vec::len).max().unwrap_or(0) {
            let own =
                by_part.iter().filter_map(|(part, all)| Some((part.clone(), *all.get(twin)?)));
            let words =
                words.iter().cloned().chain((twin > 0).then(|| format!("#twin {twin}"))).collect();
            variants.push(Variant { words, body: body.clone(), sheets: own.collect() });
        }
    }
    // Art for any body serves those that have none of their own. If all have, it is another item.
    for alike in variants.chunk_by_mut(|a, b| a.words == b.words) {
        let is_hidden = |own: &Variant| {
            let is_closer = |it: &Body| it.len() > own.body.len() && suits(&own.body, it);
            let closer = || alike.iter().filter(|other| is_closer(&other.body));
            let has = |body: &Body, part: &Part| {
                closer().any(|it| suits(&it.body, body) && it.sheets.contains_key(part))
            };
            let wearers = || bodies.iter().filter(|it| suits(&own.body, it));
            own.sheets.keys().any(|part| wearers().all(|it| has(it, part)))
        };
        let hidden: Vec<bool> = alike.iter().map(is_hidden).collect();
        let hidden = alike.iter_mut().zip(hidden).filter(|(_, is_hidden)| *is_hidden);
        hidden.for_each(|(it, _)| it.words.push("#any".to_owned()));
    }
    variants
}

/// A thousand hats of one shape make a million pairs, which are quicker to compare again than to keep.
const MOST_PAIRS_KEPT: usize = 1 << 14;

/// Remembers how recent pairs of patterns compare.
struct Comparer<'a> {
    sheets: &'a [Sheet],
    known: HashMap<[(usize, usize); 2], Option<Vec<u8>>>,
}

impl Comparer<'_> {
    /// Every sheet of `copy` from its counterpart in `master`, if one swap of colours gives them all.
    fn derive(&mut self, master: &Variant, copy: &Variant, source: Source<'_>) -> Option<Copies> {
        if self.known.len() > MOST_PAIRS_KEPT {
            self.known.clear();
        }
        let mut swapped: HashMap<u32, u32> = HashMap::new();
        let copies = copy.sheets.iter().map(|(part, &sheet)| {
            let master = *master.sheets.get(part)?;
            let [from, to] = [master, sheet].map(|at| &self.sheets[at].picture);
            (from.shape_id() == to.shape_id()).then_some(())?;
            let pair = [from.pattern_id(), to.pattern_id()];
            let swaps = self.known.entry(pair).or_insert_with(|| from.swaps_to(to)).clone()?;
            let agrees = from.colors.iter().zip(&swaps).all(|(&color, &at)| {
                let new = to.colors[usize::from(at)];
                let may_change = source.is_none_or(|source| source.contains(&color));
                *swapped.entry(color).or_insert(new) == new && (may_change || new == color)
            });
            agrees.then_some(Copied { sheet, master, swaps })
        });
        copies.collect()
    }

    /// The variants that some masters give, each with its sheets.
    fn copies(&mut self, masters: &[&Variant], all: &[Variant], source: Source<'_>) -> Derived {
        let is_other = |it: &Variant| masters.iter().all(|own| own.words != it.words);
        let others = all.iter().enumerate().filter(|(_, it)| is_other(it));
        let derived = others.filter_map(|(at, copy)| {
            let master = masters.iter().find(|master| master.body == copy.body)?;
            Some((at, self.derive(master, copy, source)?))
        });
        derived.collect()
    }
}

/// Removes some of them, by their positions in ascending order.
fn remove<T>(all: &mut Vec<T>, places: impl DoubleEndedIterator<Item = usize>) {
    places.rev().for_each(|at| drop(all.remove(at)));
}

impl Wardrobe {
    /// Makes items of the sheets that `self.items` does not hold yet, and adds to those that it does.
    /// Sheets of a [`Novelty::FoundByPattern`] item may turn out to be copies, which leaves it empty.
    pub(crate) fn gather_items(&mut self) {
        let owners: HashMap<usize, usize> = self.masters().map(|(item, at)| (at, item)).collect();
        let recorded: BTreeSet<usize> =
            self.items.iter().flat_map(|it| it.dyes.keys().copied()).collect();
        let open =
            (0..self.sheets.len()).filter(|at| owners.contains_key(at) || !recorded.contains(at));
        let families: BTreeMap<Family, Vec<usize>> =
            grouped(open.map(|at| (family(&self.sheets[at]), at)));
        // A master in the colour that most items have lets them share a source ramp.
        let color_of = |sheet: &Sheet| -> Vec<String> {
            let words = sheet.path.words.iter().filter(|word| word.meaning == Meaning::Color);
            words.map(|word| word.text.clone()).collect()
        };
        let popularity = counts(self.sheets.iter().map(color_of));
        let bodies = self.bodies();
        let mut comparer = Comparer { sheets: &self.sheets, known: HashMap::new() };
        for ((slot, _), members) in families {
            let mut left = variants(&self.sheets, &bodies, members);
            let owner =
                |variant: &Variant| variant.sheets.values().find_map(|at| owners.get(at)).copied();
            // Settled items go first, so that they keep their masters and gain the new copies.
            let mut settled: Vec<usize> = left.iter().filter_map(owner).collect();
            settled.retain(|&at| self.items[at].novelty == Novelty::Settled);
            settled.sort_by_key(|&at| (self.items[at].dyeing.is_none(), at));
            settled.dedup();
            let mut masters_of = Vec::new();
            for at in settled {
                let owned = left.iter().filter(|it| owner(it) == Some(at));
                let named: Vec<Vec<String>> = owned.map(|it| it.words.clone()).collect();
                let is_own =
                    |it: &mut Variant| owner(it).map_or(named.contains(&it.words), |own| own == at);
                masters_of.push((at, left.extract_if(.., is_own).collect::<Vec<_>>()));
            }
            for (at, masters) in masters_of {
                let source = self.items[at].dyeing.as_ref().map(|dyeing| dyeing.source.clone());
                let copies =
                    comparer.copies(&masters.iter().collect::<Vec<_>>(), &left, source.as_deref());
                remove(&mut left, copies.iter().map(|(at, _)| *at));
                let item = &mut self.items[at];
                let sheets = masters.iter().flat_map(|it| it.sheets.values());
                item.masters.extend(sheets.filter(|it| !owners.contains_key(it)));
                item.copies.extend(copies.into_iter().flat_map(|(_, copies)| copies));
            }
            let mut candidates = Candidates::new(&left, &mut comparer);
            while let Some((masters, copies)) = candidates.take_best(|variant| {
                let sheet = &self.sheets[*variant.sheets.values().next().unwrap_or(&0)];
                let color = color_of(sheet);
                let is_plain = color.is_empty() || color == ["default"];
                (owner(variant).is_some(), is_plain, sheet.picture.colors.len(), popularity[&color])
            }) {
                let found = masters.iter().find_map(|&at| owner(&left[at]));
                let sheets = masters.iter().flat_map(|&at| left[at].sheets.values().copied());
                let at = found.unwrap_or_else(|| {
                    self.items.push(Item { slot, ..Item::default() });
                    self.items.len() - 1
                });
                self.items[at].masters.extend(sheets.filter(|sheet| !owners.contains_key(sheet)));
                self.items[at].copies.extend(copies);
            }
        }
        let copies: BTreeSet<usize> =
            self.items.iter().flat_map(|it| &it.copies).map(|it| it.sheet).collect();
        self.items.iter_mut().for_each(|item| item.masters.retain(|at| !copies.contains(at)));
        self.layer_oversize_sheets();
    }

    /// An oversize sheet takes over its action from the item's ordinary sheet. Where both draw it,
    /// it becomes a layer of its own.
    fn layer_oversize_sheets(&mut self) {
        for item in self.items.iter().filter(|_| !self.layout.is_by_action) {
            let (oversize, ordinary): (Vec<usize>, Vec<usize>) =
                item.masters.iter().partition(|&&at| self.sheets[at].cut.contains.is_some());
            for at in ordinary.into_iter().filter(|_| !oversize.is_empty()) {
                let drawn = self.layout.actions_drawn(&self.sheets[at]);
                let own = (self.sheets[at].layer, self.sheets[at].body.clone());
                for &other in &oversize {
                    let other = &mut self.sheets[other];
                    let is_drawn = other.cut.contains.is_some_and(|it| drawn.contains(&it));
                    if is_drawn && (other.layer, &other.body) == (own.0, &own.1) {
                        other.layer = Layer::Oversize;
                    }
                }
                self.sheets[at].cut.actions = drawn.into_iter().collect();
            }
        }
    }
}

/// Some masters, and the variants that come out of them.
type Candidate = (Vec<usize>, Derived);

/// For each set of variants that could be the masters: what it would give.
struct Candidates<'a> {
    variants: &'a [Variant],
    all: Vec<Candidate>,
    is_taken: Vec<bool>,
}

impl<'a> Candidates<'a> {
    fn new(variants: &'a [Variant], comparer: &mut Comparer<'_>) -> Self {
        let named = grouped(variants.iter().enumerate().map(|(at, variant)| (&variant.words, at)));
        let all = named.into_values().map(|masters| {
            let own: Vec<&Variant> = masters.iter().map(|&at| &variants[at]).collect();
            let copies = comparer.copies(&own, variants, None);
            (masters, copies)
        });
        Self { variants, all: all.collect(), is_taken: vec![false; variants.len()] }
    }

    /// Takes the masters that give the most sheets, with their copies. `rank` settles ties.
    fn take_best<R: Ord>(&mut self, rank: impl Fn(&Variant) -> R) -> Option<(Vec<usize>, Copies)> {
        let (variants, is_taken) = (self.variants, &mut self.is_taken);
        for (masters, copies) in &mut self.all {
            masters.retain(|&at| !is_taken[at]);
            let has_master = |body: &Body| masters.iter().any(|&at| variants[at].body == *body);
            copies.retain(|(at, _)| !is_taken[*at] && has_master(&variants[*at].body));
        }
        self.all.retain(|(masters, _)| !masters.is_empty());
        let best = (0..self.all.len()).rev().max_by_key(|&at| {
            let (masters, copies) = &self.all[at];
            let all = masters.iter().chain(copies.iter().map(|(at, _)| at));
            (all.map(|&at| variants[at].sheets.len()).sum::<usize>(), rank(&variants[masters[0]]))
        })?;
        let (masters, copies) = self.all.remove(best);
        masters.iter().chain(copies.iter().map(|(at, _)| at)).for_each(|&at| is_taken[at] = true);
        Some((masters, copies.into_iter().flat_map(|(_, copies)| copies).collect()))
    }
}
