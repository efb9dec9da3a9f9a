//! The variants of one family that no item has taken yet, and which of them are copies of which.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::model::Copied;
use super::variants::Variant;
use crate::sheet::Sheet;
use crate::tally::grouped;

/// A master is compared with this many variants that have its very pattern, and as many again that
/// have only its shape. That keeps a folder of thousands from taking millions of comparisons.
const MOST_COMPARED: usize = 256;
/// A thousand hats of one shape make a million pairs, which are quicker to compare again than to keep.
const MOST_PAIRS_KEPT: usize = 1 << 14;

/// The only colours that may change, if those are known.
type Source<'a> = Option<&'a [u32]>;
/// A shape, and perhaps a pattern of colours in it.
type Look = (usize, Option<usize>);

/// Variants that could be one item: its masters, and its copies, each with its sheets.
#[derive(Default)]
pub(super) struct Bundle {
    pub masters: Vec<usize>,
    pub copies: Vec<(usize, Vec<Copied>)>,
}

impl Bundle {
    pub(super) fn variants(&self) -> impl Iterator<Item = usize> {
        self.masters.iter().chain(self.copies.iter().map(|(at, _)| at)).copied()
    }
}

pub(super) struct Pool<'a> {
    pub variants: &'a [Variant],
    sheets: &'a [Sheet],
    named: BTreeMap<&'a [String], Vec<usize>>,
    /// A copy may lack some of its master's sheets, so it is filed under its first and sought under any.
    untaken: HashMap<Look, BTreeSet<usize>>,
    /// How recent pairs of patterns compare.
    known: HashMap<[(usize, usize); 2], Option<Vec<u8>>>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(variants: &'a [Variant], sheets: &'a [Sheet]) -> Self {
        let named = grouped(variants.iter().map(|it| &it.words[..]).zip(0..));
        let mut pool =
            Self { variants, sheets, named, untaken: HashMap::new(), known: HashMap::new() };
        for at in 0..variants.len() {
            for look in pool.filed_under(at) {
                pool.untaken.entry(look).or_default().insert(at);
            }
        }
        pool
    }

    fn looks(&self, sheet: usize) -> [Look; 2] {
        let (shape, pattern) = self.sheets[sheet].picture.pattern_id();
        [(shape, None), (shape, Some(pattern))]
    }

    fn filed_under(&self, at: usize) -> [Look; 2] {
        self.looks(self.variants[at].first_sheet())
    }

    pub(super) fn has(&self, at: usize) -> bool {
        self.untaken[&self.filed_under(at)[0]].contains(&at)
    }

    pub(super) fn take(&mut self, all: impl IntoIterator<Item = usize>) {
        for at in all {
            for look in self.filed_under(at) {
                self.untaken.entry(look).or_default().remove(&at);
            }
        }
    }

    /// A variant and those of its name for other bodies, whether or not they are taken.
    pub(super) fn namesakes(&self, at: usize) -> &[usize] {
        &self.named[&self.variants[at].words[..]]
    }

    /// Some masters, with all that they give of what is not taken.
    pub(super) fn bundle(&mut self, masters: Vec<usize>, source: Source<'_>) -> Bundle {
        let all = self.variants;
        let own = || masters.iter().map(|&at| &all[at]);
        let looks = own().flat_map(|it| it.sheets.values()).flat_map(|&it| self.looks(it));
        let alike = looks.filter_map(|look| self.untaken.get(&look));
        let alike =
            BTreeSet::from_iter(alike.flat_map(|it| it.iter().take(MOST_COMPARED)).copied());
        let others = alike.into_iter().filter(|&at| own().all(|it| it.words != all[at].words));
        let copies = others.filter_map(|at| {
            let master = own().find(|master| master.body == all[at].body)?;
            Some((at, self.derive(master, &all[at], source)?))
        });
        Bundle { copies: copies.collect(), masters }
    }

    /// Every sheet of `copy` from its counterpart in `master`, if one swap of colours gives them all.
    fn derive(
        &mut self,
        master: &Variant,
        copy: &Variant,
        source: Source<'_>,
    ) -> Option<Vec<Copied>> {
        if self.known.len() > MOST_PAIRS_KEPT {
            self.known.clear();
        }
        let mut swapped: HashMap<u32, u32> = HashMap::new();
        let copies = copy.sheets.iter().map(|(part, &sheet)| {
            let master = *master.sheets.get(part)?;
            let [from, to] = [master, sheet].map(|at| &self.sheets[at].picture);
            // A mask would keep the swaps from some of the pixels.
            let is_masked = self.sheets[master].dye_mask.is_some();
            (from.shape_id() == to.shape_id() && !is_masked).then_some(())?;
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
}
