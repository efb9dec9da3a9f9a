//! Learns each slot's moves from the items that have an action, and scores them on those.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use spritedoll_model::internal::PackExt;
use spritedoll_model::{Name, NameMap, Pack, Problem};
use spritedoll_reuse::internal::{
    Chart, Entry, Pictures, Recipe, Row, Stamp, Timeline, bodies, charts, conditions, find_blanks,
    items_in, span,
};

use crate::overlap::{Comparer, Overlap};
use crate::search::{Stamps, search};

/// How well some moves give the frames of the items that have them already. Each item is judged by
/// the moves learned from the others, unless it is the only one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The percentage of the pixels drawn in either picture that are the same in both.
    pub pixels: f64,
    /// The percentage of those that are drawn in both.
    pub silhouette: f64,
    /// How many items it was checked on.
    pub items: usize,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounding down, so that nothing declined seems to have reached the threshold.
        write!(f, "{}% of the pixels of ", (self.pixels * 10.0).floor() / 10.0)?;
        match self.items {
            1 => f.write_str("the only item that has it"),
            items => write!(f, "{items} items"),
        }
    }
}

/// An action that one layer of an item lacks, and that was not filled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unfilled {
    /// The item's slot.
    pub slot: Name,
    /// The item.
    pub item: Name,
    /// Its layer; empty for the main one.
    pub layer: Name,
    /// The value of each trait that matters to the slot.
    pub body: NameMap<Name>,
    /// The action.
    pub action: Name,
    /// How the best moves did; `None` if there was nothing to learn them from.
    pub score: Option<Score>,
}

impl Unfilled {
    /// Why, in words.
    pub fn reason(&self) -> String {
        match self.score {
            Some(score) => format!("moves match only {score}"),
            None => "no comparable item in the slot has it".to_owned(),
        }
    }
}

/// Moves, and how they did on the items that have their action.
type Scored = (Recipe, Score);

/// The moves that reached the threshold, and the gaps that they leave.
#[derive(Debug, Default)]
pub(crate) struct Learned {
    pub recipes: Vec<Scored>,
    /// The items that have no blank actions.
    pub no_blanks: BTreeSet<Name>,
    /// Each gap that is filled now, with the score of its moves.
    pub closed: Vec<(Unfilled, Score)>,
    pub unfilled: Vec<Unfilled>,
}

/// `threshold` is the least percentage of pixels. `progress` is told of each slot that is done.
pub(crate) fn learn(
    pack: &Pack,
    threshold: f64,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Learned, Problem> {
    let (timeline, mut learned) = (Timeline::new(pack), Learned::default());
    for slot in 0..pack.def().slots.len() {
        let mut comparer = Comparer::new(Pictures::new(pack));
        let (mut with_blanks, known) = (BTreeSet::new(), learned.recipes.len());
        let layers = items_in(pack, slot).flat_map(|(_, item)| &item.layers);
        for when in bodies(pack, conditions(pack, layers)) {
            let mut all = Vec::new();
            for (item, _) in items_in(pack, slot) {
                let mut own = charts(pack, &timeline, item, &when);
                if find_blanks(&mut own, &timeline, &mut comparer.pictures)? {
                    with_blanks.insert(item);
                }
                // A layer with nothing drawn has no frames to give, and none to move.
                own.retain(|chart| chart.entries.iter().any(|it| it.is_source()));
                all.append(&mut own);
            }
            let siblings = all.iter().map(|chart| stamps(chart, &mut comparer.pictures));
            let siblings = siblings.collect::<Result<_, _>>()?;
            let group = Group { pack, timeline: &timeline, slot, when, charts: all, siblings };
            for rows in timeline.actions() {
                group.learn(rows, threshold, &mut comparer, &mut learned);
            }
        }
        let whole = items_in(pack, slot).filter(|(at, _)| !with_blanks.contains(at));
        if learned.recipes.len() > known {
            learned.no_blanks.extend(whole.map(|(_, item)| item.name.clone()));
        }
        progress(slot + 1, pack.def().slots.len());
    }
    Ok(learned)
}

fn stamps(chart: &Chart, pictures: &mut Pictures<'_>) -> Result<Stamps, Problem> {
    let stamp = |entry: &Entry| match entry {
        Entry::Art(place, _) => pictures.stamp(place).map(Some),
        _ => Ok(entry.is_source().then(Stamp::default)),
    };
    chart.entries.iter().map(stamp).collect()
}

/// The layers in one slot that one body shows.
struct Group<'a> {
    pack: &'a Pack,
    timeline: &'a Timeline,
    slot: usize,
    when: NameMap<Name>,
    charts: Vec<Chart>,
    /// For each chart.
    siblings: Vec<Stamps>,
}

impl Group<'_> {
    /// Learns one action, for each set of frames that some item has to make it from.
    fn learn(&self, rows: &[Row], threshold: f64, comparer: &mut Comparer<'_>, out: &mut Learned) {
        let sources = |chart: &Chart| {
            Vec::from_iter(
                (0..self.timeline.frame_count()).filter(|&at| chart.entries[at].is_source()),
            )
        };
        let lacking = self.charts.iter().map(|it| (it, it.gaps(self.pack, rows, &self.when)));
        let lacking = Vec::from_iter(lacking.filter(|(_, gaps)| !gaps.is_empty()));
        let mut tried = HashMap::new();
        let mut good = Vec::new();
        for has in self.first_frames().into_iter().chain(lacking.iter().map(|it| sources(it.0))) {
            tried.entry(has).or_insert_with_key(|has| {
                let (recipe, score) = self.recipe(rows, has, comparer)?;
                good.extend((score.pixels >= threshold).then_some((recipe, score)));
                Some(score)
            });
        }
        // The sort is stable, so a tie goes to the moves that need only first frames.
        good.sort_by(|(_, a), (_, b)| b.pixels.total_cmp(&a.pixels));
        let mut is_used = Vec::from_iter(good.iter().map(|(recipe, _)| self.needs_little(recipe)));
        for (chart, gaps) in lacking {
            let (def, item) = (self.pack.def(), &self.pack.def().items[chart.item]);
            let gap = Unfilled {
                slot: item.slot.clone(),
                item: item.name.clone(),
                layer: item.layers[chart.layer].name.clone(),
                body: self.when.clone(),
                action: def.actions[usize::from(rows[0].action)].name.clone(),
                score: tried[&sources(chart)],
            };
            match good.iter().position(|(it, _)| it.fills(self.slot, &self.when, chart, &gaps)) {
                Some(at) => {
                    is_used[at] = true;
                    out.closed.push((gap, good[at].1));
                }
                None => out.unfilled.push(gap),
            }
        }
        out.recipes.extend(good.into_iter().zip(is_used).filter(|it| it.1).map(|it| it.0));
    }

    /// What an item has that is drawn once for each direction: the first frames of the pack's
    /// default action, or of the action at the top of a sheet.
    fn first_frames(&self) -> Vec<Vec<usize>> {
        let (def, compiled) = (self.pack.def(), self.pack.compiled());
        let default = def.actions.get(compiled.default_action);
        let drawn_as = default.and_then(|it| compiled.action_names.get(it.from.as_ref()?));
        let default = self.timeline.rows_of(drawn_as.unwrap_or(compiled.default_action) as u16);
        let both = [default].into_iter().chain(self.timeline.actions().next());
        both.map(|rows| rows.iter().map(|row| row.frames.start).collect()).collect()
    }

    /// Whether a recipe is worth keeping for items that are yet to be drawn.
    fn needs_little(&self, recipe: &Recipe) -> bool {
        let serves = |has: &Vec<usize>| recipe.moves.values().all(|it| has.contains(&it.from));
        self.first_frames().iter().any(serves)
    }

    /// The best moves from some frames to the rest of an action.
    fn recipe(&self, rows: &[Row], has: &[usize], comparer: &mut Comparer<'_>) -> Option<Scored> {
        let (slot, when, action) = (self.slot, self.when.clone(), rows[0].action);
        let mut recipe = Recipe { slot, when, action, ..Recipe::default() };
        let mut checks = Vec::new();
        for target in span(rows).filter(|frame| has.binary_search(frame).is_err()) {
            let direction = |frame| self.timeline.locate(frame).0.direction;
            let mut sources = has.to_vec();
            sources.sort_by_key(|&source| direction(source) != direction(target));
            let Some(found) = search(target, &sources, &self.siblings, comparer) else { continue };
            recipe.moves.insert(target, found.best);
            checks.extend(found.checks);
        }
        let total: Overlap = checks.iter().map(|&(_, overlap)| overlap).sum();
        let items = BTreeSet::from_iter(checks.iter().map(|&(at, _)| self.charts[at].item)).len();
        let share = |part: u64| 100.0 * part as f64 / total.in_either as f64;
        let score = Score { pixels: share(total.same), silhouette: share(total.in_both), items };
        (total.in_either > 0).then_some((recipe, score))
    }
}
