use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;
use spritedoll_model::Name;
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
    #[command(flatten)]
    character: CharacterArguments,
}

impl Explain {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let pack = self.pack.open(console)?;
        let character = self.character.one(&pack, console)?;
        let action = self.action.map(Name::from).or(pack.default_action().cloned());
        let clip =
            character.clip(&pack, action.context("the pack has no actions; declare one")?)?;
        let (action, frame) = (clip.name(), self.frame);
        let direction =
            self.direction.map_or_else(|| pack.direction_toward([0.0, 1.0]).clone(), Name::from);
        let pose = pack.pose_of(clip, &direction)?.with_frame(frame);
        let last = pose.clip(&pack).unwrap_or(clip).frame_count() - 1;
        ensure!(frame <= last, "action \"{action}\" has no frame {frame}; use 0 to {last}");
        let direction = pose.direction(&pack).unwrap_or(&direction);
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
