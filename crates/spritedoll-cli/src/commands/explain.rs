use anyhow::Result;
use clap::Args;
use serde_json::json;
use spritedoll_binding::{Doll, Moment};
use spritedoll_resolve::Verdict;

use crate::character::CharacterArguments;
use crate::console::Console;
use crate::pack::PackArguments;

/// Say why each layer of a character is drawn or not, back to front.
#[derive(Args)]
#[command(after_help = "\
Example:
  spritedoll explain art --wear helmet --wear ponytail --action walk --direction up --frame 2")]
pub(crate) struct Explain {
    #[command(flatten)]
    pack: PackArguments,
    /// By default idle, or else the first.
    #[arg(long, value_name = "NAME")]
    action: Option<String>,
    /// By default the one that faces the viewer.
    #[arg(long, value_name = "NAME")]
    direction: Option<String>,
    /// The frame, from 0.
    #[arg(long, default_value_t = 0)]
    frame: u16,
    /// One of the pack's expressions.
    #[arg(long, value_name = "NAME")]
    expression: Option<String>,
    #[command(flatten)]
    character: CharacterArguments,
}

impl Explain {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let pack = self.pack.open(console)?;
        let character = self.character.one(&pack, console)?;
        let (doll, frame) = (Doll::new(&pack, &character), self.frame);
        let (action, direction) = (self.action.as_deref(), self.direction.as_deref());
        let mut moment = Moment { action, direction, ..Moment::default() };
        (moment.frame, moment.expression) = (Some(frame.into()), self.expression.as_deref());
        let pose = doll.pose(moment)?;
        let (action, direction) =
            (doll.clip(action)?.name(), pose.direction(&pack).cloned().unwrap_or_default());
        console.say(format!("{action}, facing {direction}, frame {frame}, back to front:"));
        let mut layers = Vec::new();
        for why in character.explain(&pack, &pose) {
            console.say(format!("  {why}"));
            let mut entry =
                json!({ "item": why.item, "slot": why.slot, "layer": why.layer, "drawn": false });
            entry["reason"] = why.verdict.to_string().into();
            entry["filled"] = why.filled_from.is_some().into();
            if let Verdict::Drawn { layer, image, depth, .. } = why.verdict {
                (entry["drawn"], entry["image"], entry["depth"]) =
                    ((!layer.is_mask()).into(), image.into(), depth.into());
            }
            layers.push(entry);
        }
        console.set("pose", json!({ "action": action, "direction": direction, "frame": frame }));
        console.set("layers", layers.into());
        Ok(())
    }
}
