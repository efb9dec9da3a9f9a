use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use spritedoll_manifest::count;
use spritedoll_model::Pack;
use spritedoll_resolve::Character;

use crate::console::Console;
use crate::pack::PackArguments;

/// List what a pack holds.
#[derive(Args)]
#[command(after_help = "\
Examples:
  spritedoll list art
  spritedoll list art items --json")]
pub(crate) struct List {
    #[command(flatten)]
    pack: PackArguments,
    /// What to list; everything by default.
    #[arg(ignore_case = true)]
    what: Vec<Section>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Section {
    Directions,
    Traits,
    Actions,
    Channels,
    Slots,
    Items,
    Templates,
    Animations,
    Tracks,
    Clocks,
    Expressions,
}

fn joined(names: impl IntoIterator<Item: std::fmt::Display>) -> String {
    names.into_iter().map(|name| name.to_string()).collect::<Vec<_>>().join(", ")
}

impl List {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let pack = self.pack.open(console)?;
        for section in if self.what.is_empty() { Section::value_variants() } else { &self.what } {
            let title = format!("{section:?}").to_lowercase();
            let (lines, values): (Vec<_>, Vec<_>) = section.entries(&pack)?.into_iter().unzip();
            if !lines.is_empty() {
                console.say(format!("{title}:\n  {}", lines.join("\n  ")));
            }
            console.set(&title, values.into());
        }
        Ok(())
    }
}

impl Section {
    /// Each entry as a line and as JSON.
    fn entries(self, pack: &Pack) -> Result<Vec<(String, Value)>> {
        let def = pack.def();
        let named = |name: &spritedoll_model::Name| (name.to_string(), json!({ "name": name }));
        let timed = |clip: &spritedoll_model::Clip| {
            let (name, frames) = (clip.name(), clip.frame_count());
            let (ms, loops) = (clip.duration().as_millis() as u64, clip.end().is_none());
            let ways: Vec<_> = pack.directions_of(clip).collect();
            let length = count(frames.into(), "frame");
            let json = json!({ "name": name, "frames": frames, "ms": ms, "loops": loops, "directions": ways });
            (format!("{name}: {length}, {ms} ms, facing {}", joined(&ways)), json)
        };
        let mut entries = Vec::new();
        match self {
            Self::Directions => entries.extend(def.directions.iter().map(|direction| named(&direction.name))),
            Self::Templates => entries.extend(def.templates.iter().map(|template| {
                let is_faction = Character::from_template(pack, &template.name).is_ok_and(|it| it.has_faction(pack));
                let line = format!("{}{}", template.name, if is_faction { " (a faction)" } else { "" });
                (line, json!({ "name": template.name, "faction": is_faction }))
            })),
            Self::Tracks => {
                let names: std::collections::BTreeSet<_> = def.tracks.iter().map(|track| &track.name).collect();
                entries.extend(names.into_iter().map(named));
            }
            Self::Clocks => entries.extend(def.clocks.iter().map(|clock| {
                let every = clock.every.map(|[least, most]| format!(", every {least} to {most} ms"));
                let when = if clock.while_talking { ", while talking" } else { "" };
                let line = format!("{}: {}{}{when}", clock.name, joined(clock.shows.iter().map(|it| it.0)), every.unwrap_or_default());
                (line, json!({ "name": clock.name, "shows": clock.shows, "ms": clock.millis, "every": clock.every, "while_talking": clock.while_talking }))
            })),
            Self::Expressions => entries.extend(def.expressions.iter().map(|it| {
                (format!("{}: {}", it.name, joined(it.shows.iter().map(|it| it.0))), json!({ "name": it.name, "shows": it.shows }))
            })),
            Self::Traits => entries.extend(def.traits.iter().map(|known| {
                let values: Vec<_> = known.values.iter().map(|value| &value.name).collect();
                (format!("{}: {}", known.name, joined(&values)), json!({ "name": known.name, "values": values }))
            })),
            Self::Slots => entries.extend(def.slots.iter().map(|slot| {
                let line = format!("{} at depth {}{}", slot.name, slot.depth.base, if slot.required { ", required" } else { "" });
                (line, json!({ "name": slot.name, "depth": slot.depth.base, "required": slot.required, "default": slot.defaults }))
            })),
            Self::Actions => def.actions.iter().try_for_each(|action| pack.clip(&action.name).map(|clip| entries.push(timed(clip))))?,
            Self::Animations => def.animations.iter().try_for_each(|own| pack.animation(&own.name).map(|clip| entries.push(timed(clip))))?,
            Self::Channels => {
                for channel in &def.channels {
                    let palette = pack.palette_of(&channel.name)?;
                    let dyes: Vec<_> = (0..palette.entries.len()).map(|at| palette.dye(at)).collect();
                    let any = channel.any_color.then(|| "any colour".to_owned());
                    let line = format!("{}: {}", channel.name, joined(dyes.iter().map(ToString::to_string).chain(any)));
                    entries.push((line, json!({ "name": channel.name, "palette": palette.name, "dyes": dyes, "any_color": channel.any_color })));
                }
            }
            Self::Items => {
                for item in &def.items {
                    let channels = Vec::from_iter(pack.channels_of(&item.name)?.map(|it| &it.name));
                    let mut line = format!("{}: {}", item.slot, item.name);
                    line.extend(channels.first().map(|_| format!(" (dyed by {})", joined(&channels))));
                    let value = json!({
                        "name": item.name, "slot": item.slot, "label": item.label, "channels": channels,
                        "only": item.only, "tags": item.tags, "properties": item.properties,
                    });
                    entries.push((line, value));
                }
            }
        }
        Ok(entries)
    }
}
