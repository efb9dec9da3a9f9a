//! What a file of moves holds, and its text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use spritedoll_model::internal::mix_all;
use spritedoll_model::{Name, NameMap, Pack};

use crate::Score;
use crate::bodies::meets;
use crate::chart::Chart;
use crate::timeline::Timeline;

/// Starts the last line of a file, which tells whether anyone has edited the rest.
const SEAL: &str = "# `fill` replaces this file only while it is unedited. Checksum:";

/// Ways to fill the frames that items lack.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// An item takes the first whose frames it has.
    pub recipes: Vec<Recipe>,
    /// Items known to have no blank actions, whose images need not be decoded to find any.
    pub no_blanks: BTreeSet<Name>,
}

/// How one slot's items get one action from their other frames.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// A position in the pack's slots.
    pub slot: usize,
    /// The value that each trait must have.
    pub when: NameMap<Name>,
    /// A position in the pack's actions.
    pub action: u16,
    /// By frame of the timeline. The frames left out stay as they are.
    pub moves: BTreeMap<usize, Move>,
    /// How it did on the items that have the action, if it was learned just now.
    pub score: Option<Score>,
}

/// A frame of the timeline, and how far to move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The frame.
    pub from: usize,
    /// Rightward and downward.
    pub by: [i32; 2],
}

impl Moves {
    /// The recipe that fills these frames of a layer.
    pub(crate) fn recipe_for(
        &self,
        slot: usize,
        when: &NameMap<Name>,
        chart: &Chart,
        gaps: &[usize],
    ) -> Option<&Recipe> {
        self.recipes.iter().find(|recipe| {
            let mut used = gaps.iter().filter_map(|frame| recipe.moves.get(frame)).peekable();
            recipe.slot == slot
                && meets(when, &recipe.when)
                && used.peek().is_some()
                && used.all(|it| chart.entries[it.from].is_source())
        })
    }

    /// The file.
    pub fn to_toml(&self, pack: &Pack) -> String {
        let (def, timeline) = (pack.def(), Timeline::new(pack));
        let mut text = String::from(
            "# Written by `spritedoll fill`. A frame that an item lacks is one that it has, moved:\n\
             # [action, frame, right, down], with a direction after the action if that differs;\n\
             # or [right, down], for the first frame of `from`.\n\
             format = 1\n\n\
             # Other items are searched for blank rows as the pack opens.\n\
             no_blanks = [\n",
        );
        self.no_blanks.iter().for_each(|item| _ = writeln!(text, "  {},", quoted(item)));
        text += "]\n";
        let direction = |at: u16| quoted(&def.directions[usize::from(at)].name);
        let action = |at: u16| quoted(&def.actions[usize::from(at)].name);
        for recipe in &self.recipes {
            let score = recipe.score.map(|score| format!(" # {score}")).unwrap_or_default();
            let slot = quoted(&def.slots[recipe.slot].name);
            _ = writeln!(
                text,
                "\n[[moves]]{score}\nslot = {slot}\naction = {}",
                action(recipe.action)
            );
            let usual = recipe.usual_source(&timeline);
            usual.iter().for_each(|&from| _ = writeln!(text, "from = {}", action(from)));
            for (name, value) in recipe.when.iter() {
                _ = writeln!(text, "when.{} = {}", key(name), quoted(value));
            }
            for row in timeline.rows_of(recipe.action) {
                let entry = |frame| {
                    let Some(&Move { from, by: [x, y] }) = recipe.moves.get(&frame) else {
                        return "[]".to_owned();
                    };
                    let (source, at) = timeline.locate(from);
                    if (Some(source.action), source.direction, at) == (usual, row.direction, 0) {
                        return format!("[{x}, {y}]");
                    }
                    let turned = (source.direction != row.direction).then_some(source.direction);
                    let turned =
                        turned.map(|it| format!("{}, ", direction(it))).unwrap_or_default();
                    format!("[{}, {turned}{at}, {x}, {y}]", action(source.action))
                };
                let entries = Vec::from_iter(row.frames.clone().map(entry)).join(", ");
                let name = key(&def.directions[usize::from(row.direction)].name);
                _ = writeln!(text, "frames.{name} = [{entries}]");
            }
        }
        sealed(&text)
    }
}

/// Checkouts and editors change line endings, which is no edit.
fn checksum(text: &str) -> u64 {
    mix_all(0, text.bytes().filter(|byte| !byte.is_ascii_whitespace()).map(u64::from))
}

fn sealed(text: &str) -> String {
    format!("{text}\n{SEAL} {:016x}\n", checksum(text))
}

/// Whether a file of moves can be replaced by `new` with no loss: it is as `fill` wrote it. Without
/// a checksum, that is known only if it says the same.
pub fn is_unedited(file: &str, new: &str) -> bool {
    match file.rsplit_once(SEAL) {
        Some((body, _)) => checksum(&sealed(body)) == checksum(file),
        None => checksum(&sealed(file)) == checksum(new),
    }
}

/// Whether a file of moves began as one that `fill` wrote.
pub fn was_learned(file: &str) -> bool {
    file.starts_with("# Written by `spritedoll fill`")
}

impl Recipe {
    /// The action whose first frames it moves most often.
    fn usual_source(&self, timeline: &Timeline) -> Option<u16> {
        let mut uses = BTreeMap::new();
        for (row, at) in self.moves.values().map(|it| timeline.locate(it.from)) {
            *uses.entry(row.action).or_insert(0) += usize::from(at == 0);
        }
        uses.into_iter().filter(|(_, uses)| *uses > 0).max_by_key(|(_, uses)| *uses).map(|it| it.0)
    }
}

fn quoted(name: &str) -> String {
    let letters = name.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("\"{}\"", String::from_iter(letters))
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric());
    if is_bare { name.to_owned() } else { quoted(name) }
}
