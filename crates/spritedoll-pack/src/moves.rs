//! Reads the files of moves that `spritedoll fill` writes.

use spritedoll_manifest::Node;
use spritedoll_model::internal::{Names, PackExt};
use spritedoll_model::{Pack, Problem};
use spritedoll_reuse::internal::{Move, Moves, Recipe, Timeline};

use crate::files::Tree;

type Result<T, E = Problem> = std::result::Result<T, E>;

/// The moves in the files that these entries of a manifest name, less any that are wrong.
pub fn read_moves(named: &[Node], pack: &Pack, tree: &Tree, problems: &mut Vec<Problem>) -> Moves {
    let again = |mut problem: Problem| {
        problem.remedy += "; or run `spritedoll fill` again";
        problem
    };
    let mut moves = Moves::default();
    for written in named {
        let read = |path: String| Ok((tree.reader.text(&path)?, path));
        let text = tree.beside(written).map_err(again).and_then(read);
        let text = text.map_err(|problem| problems.push(problem)).ok();
        let file =
            text.and_then(|(it, path)| spritedoll_manifest::read_moves(&it, &path, problems));
        let Some(file) = file else { continue };
        let reader = Reader { pack, timeline: Timeline::new(pack) };
        moves.no_blanks.extend(file.names("no_blanks"));
        for node in file.list("moves") {
            moves.recipes.extend(reader.recipe(node).map_err(|it| problems.push(again(it))));
        }
    }
    moves
}

struct Reader<'a> {
    pack: &'a Pack,
    timeline: Timeline,
}

fn find(names: &Names, name: &str, node: &Node) -> Result<usize> {
    names.find(&name.into()).map_err(|unknown| node.blame(unknown.into()))
}

impl Reader<'_> {
    fn recipe(&self, node: &Node) -> Result<Recipe> {
        let (def, compiled) = (self.pack.def(), self.pack.compiled());
        let named = |key: &str, names: &Names| {
            let message = format!("these moves name no {key}");
            let lacks = || node.error("missing-key", message, format!("give them `{key}`"));
            let value = node.get(key).ok_or_else(lacks)?;
            find(names, value.as_str(), value)
        };
        let (slot, action) =
            (named("slot", &compiled.slot_names)?, named("action", &compiled.action_names)?);
        let mut recipe = Recipe { slot, action: action as u16, ..Recipe::default() };
        let from = node.get("from").map(|_| named("from", &compiled.action_names)).transpose()?;
        for (name, value) in node.table("when") {
            let at = find(&compiled.trait_names, name, value)?;
            let chosen = find(&compiled.traits[at].names, value.as_str(), value)?;
            recipe.when.insert(&def.traits[at].name, def.traits[at].values[chosen].name.clone());
        }
        for (direction, row) in node.table("frames") {
            let direction = find(&compiled.direction_names, direction, row)?;
            for (at, entry) in (0..).zip(row.items()).filter(|(_, it)| !it.items().is_empty()) {
                let target = self.frame([action, direction], at, entry)?;
                recipe.moves.insert(target, self.step(entry, from, direction)?);
            }
        }
        Ok(recipe)
    }

    /// `[action, frame, right, down]`, perhaps with a direction after the action; or
    /// `[right, down]`, for the first frame of `from`.
    fn step(&self, entry: &Node, from: Option<usize>, usual: usize) -> Result<Move> {
        let compiled = self.pack.compiled();
        if let (Some(action), 2, &[x, y]) = (from, entry.items().len(), &entry.wholes()[..]) {
            return Ok(Move { from: self.frame([action, usual], 0, entry)?, by: [x, y] });
        }
        let (names, numbers) = entry.items().split_at(entry.items().len().saturating_sub(3));
        let names: Option<Vec<&str>> = names.iter().map(Node::as_text).collect();
        let numbers: Option<Vec<i64>> = numbers.iter().map(Node::as_whole).collect();
        let (Some([action, direction @ ..]), Some(&[frame, x, y])) =
            (names.as_deref(), numbers.as_deref())
        else {
            let remedy = "write [\"action\", frame, right, down], or give `from`";
            let message = format!("a move cannot be {}", entry.shown());
            return Err(entry.error("bad-value", message, remedy));
        };
        let direction =
            direction.first().map_or(Ok(usual), |it| find(&compiled.direction_names, it, entry))?;
        let from =
            self.frame([find(&compiled.action_names, action, entry)?, direction], frame, entry)?;
        Ok(Move { from, by: [x as i32, y as i32] })
    }

    fn frame(&self, [action, direction]: [usize; 2], frame: i64, node: &Node) -> Result<usize> {
        let frames = self.timeline.frames(action, direction);
        usize::try_from(frame).ok().and_then(|at| frames.clone().nth(at)).ok_or_else(|| {
            let def = self.pack.def();
            let (action, direction) = (&def.actions[action].name, &def.directions[direction].name);
            let message = format!("action \"{action}\" has no frame {frame} facing {direction}");
            let remedy = match frames.len() {
                0 => "name an action and a direction that have art of their own".to_owned(),
                count => format!("use frames 0 to {}", count - 1),
            };
            node.error("out-of-bounds", message, remedy)
        })
    }
}
