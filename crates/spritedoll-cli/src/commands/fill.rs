use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::{Value, json};
use spritedoll_bake::encode_png;
use spritedoll_fill::{self as fill, Filled, Score, Unfilled};
use spritedoll_kernels::Image;
use spritedoll_manifest::{count, some_of};
use spritedoll_model::{Name, NameMap};

use crate::before_and_after;
use crate::console::Console;
use crate::output::{Output, present};
use crate::pack::PackArguments;

/// This many declined gaps, or fewer, are listed one by one.
const FEW: usize = 12;

/// A slot, a body, an action and a reason; and an item of which they are true.
type Gap<'a> = ((&'a Name, &'a NameMap<Name>, &'a Name, String), &'a Name);

/// Fill the frames that items lack with frames that they have, moved.
///
/// The moves are learned from the other items of each slot, and scored on them. They are written to
/// moves.toml, which the manifest is made to name. The art is never changed.
#[derive(Args)]
#[command(after_help = "\
Examples:
  spritedoll fill art --preview filled.png
  spritedoll fill art --threshold 95 --dry-run --all
  spritedoll fill art --export touch-up")]
pub(crate) struct Fill {
    #[command(flatten)]
    pack: PackArguments,
    /// Decline moves that match less of the other items' pixels than this.
    #[arg(long, value_name = "PERCENT", default_value_t = fill::Fill::THRESHOLD, value_parser = percentage)]
    threshold: f64,
    /// Write the filled frames as sheets in this folder, named and laid out as the art is.
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// Draw the filled actions before and after.
    #[arg(long, value_name = "FILE.png")]
    preview: Option<PathBuf>,
    /// Leave the manifest and its moves as they are.
    #[arg(long)]
    dry_run: bool,
    /// List every item and score, rather than summing up each slot.
    #[arg(long)]
    all: bool,
}

fn percentage(text: &str) -> Result<f64, String> {
    let number: Option<f64> = text.trim().trim_end_matches('%').trim().parse().ok();
    match number {
        Some(number) if number > 0.0 && number < 1.0 => {
            Err(format!("it is a percentage; write {}", (number * 1000.0).round() / 10.0))
        }
        Some(number @ 0.0..=100.0) => Ok(number),
        _ => Err("write a percentage from 0 to 100".to_owned()),
    }
}

impl Fill {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let fill =
            fill::fill(&self.pack.loader(), self.threshold, console.reporter("learning slots"))?;
        let mut output = Output::default();
        self.export.iter().try_for_each(|folder| export(&fill, folder, &mut output))?;
        if self.preview.is_some() && fill.filled().is_empty() {
            console.warn("nothing is filled, so there is no preview");
        } else if let Some(path) = &self.preview {
            let picture = before_and_after::draw(&fill).context("cannot draw the preview")?;
            output.add(path, encode_png(&picture)?)?;
        }
        for (name, text) in fill.files().iter().filter(|_| !self.dry_run) {
            output.edit(&Path::new(fill.manifest_path()).with_file_name(name), text)?;
        }
        self.report(&fill, console);
        output.commit(&self.pack.inputs(), console)
    }

    fn report(&self, fill: &fill::Fill, console: &mut Console) {
        let filled = fill.filled().iter().map(|(it, score)| (it, format!("moves match {score}")));
        let filled = filled.map(|(it, why)| ((&it.slot, &it.body, &it.action, why), &it.item));
        self.list("filled", filled, console);
        let declined = fill.unfilled().iter();
        let declined = declined.map(|it| ((&it.slot, &it.body, &it.action, it.reason()), &it.item));
        match self.all || fill.unfilled().len() <= FEW {
            true => self.list("declined", declined, console),
            false => sum_up(fill.unfilled(), console),
        }
        let frames = fill.filled().iter().map(|(it, _)| it.frame_count()).sum();
        let items = BTreeSet::from_iter(fill.filled().iter().map(|(it, _)| &it.item)).len();
        let filled = format!("filled {} of {}", count(frames, "frame"), count(items, "item"));
        let (gaps, threshold) = (count(fill.unfilled().len(), "gap"), self.threshold);
        console.say(format!("{filled}, and declined {gaps} at a threshold of {threshold}%"));
        for file in fill.kept() {
            console.say(format!("kept {file}, which may hold moves written by hand"));
        }
        console.set("kept", json!(fill.kept()));
        let filled = fill.filled().iter().map(|(it, score)| {
            let mut entry = filled_json(it);
            entry["score"] = score_json(score);
            entry
        });
        console.set("filled", filled.collect());
        let declined = fill.unfilled().iter().map(|it| {
            json!({
                "slot": it.slot, "item": it.item, "layer": it.layer, "body": it.body, "action": it.action,
                "score": it.score.as_ref().map(score_json), "reason": it.reason(),
            })
        });
        console.set("declined", declined.collect());
    }

    /// A line for each slot, body and reason, with the actions that the same items share.
    fn list<'a>(&self, title: &str, gaps: impl Iterator<Item = Gap<'a>>, console: &Console) {
        let mut items: BTreeMap<_, BTreeSet<&str>> = BTreeMap::new();
        for ((slot, body, action, why), item) in gaps {
            let values = body.iter().map(|(_, value)| value);
            let whose = Vec::from_iter([slot].into_iter().chain(values).map(Name::as_str));
            items.entry((whose.join(", "), action.as_str(), why)).or_default().insert(item);
        }
        let mut lines: BTreeMap<_, BTreeMap<String, Vec<&str>>> = BTreeMap::new();
        for ((whose, action, why), items) in items {
            lines.entry((whose, items)).or_default().entry(why).or_default().push(action);
        }
        for ((whose, items), reasons) in lines {
            let most = if self.all { usize::MAX } else { 4 };
            console.say(format!("{title} in {whose}: {}", some_of(items, most)));
            reasons
                .iter()
                .for_each(|(why, actions)| console.say(format!("  {}: {why}", actions.join(", "))));
        }
    }
}

/// A line for each slot, with the nearest that any of its moves came.
fn sum_up(declined: &[Unfilled], console: &Console) {
    for slot in declined.chunk_by(|a, b| a.slot == b.slot) {
        let names = |of: fn(&Unfilled) -> &Name, most| {
            some_of(BTreeSet::from_iter(slot.iter().map(|it| of(it).as_str())), most)
        };
        console.say(format!("declined in {}: {}", slot[0].slot, names(|it| &it.item, 3)));
        let pixels = |it: &&Unfilled| it.score.map_or(-1.0, |score| score.pixels);
        let best = slot.iter().max_by(|a, b| pixels(a).total_cmp(&pixels(b))).unwrap_or(&slot[0]);
        let at_best = if best.score.is_some() && slot.len() > 1 { "at best, " } else { "" };
        console.say(format!("  {}: {at_best}{}", names(|it| &it.action, 6), best.reason()));
    }
}

pub(crate) fn filled_json(it: &Filled) -> Value {
    let frames: Value =
        it.frames.iter().map(|(direction, frames)| (direction.as_str(), json!(frames))).collect();
    json!({ "slot": it.slot, "item": it.item, "layer": it.layer, "body": it.body, "action": it.action, "frames": frames })
}

fn score_json(score: &Score) -> Value {
    json!({ "pixels": score.pixels, "silhouette": score.silhouette, "items": score.items })
}

fn export(fill: &fill::Fill, folder: &Path, output: &mut Output) -> Result<()> {
    ensure!(!folder.is_file(), "\"{}\" is a file; give `--export` a folder", folder.display());
    for sheet in fill.sheets()? {
        let png = encode_png(&Image::from_rgba(sheet.size[0], sheet.size[1], &sheet.rgba)?)?;
        // It may be the art itself, or a sheet that someone has begun to touch up.
        let path = folder.join(&sheet.path);
        let is_free = present(&path).is_none_or(|there| there == png);
        let remedy = "move it, or export to another folder";
        ensure!(is_free, "\"{}\" exists already, and differs; {remedy}", path.display());
        output.add(&path, png)?;
    }
    Ok(())
}
