use spritedoll_model::def::Blend;
use spritedoll_model::{Effects, Layer, Name};
use spritedoll_resolve::{Character, Explanation, Verdict};

use crate::baker::Plan;
use crate::sheet::Apart;
use crate::{BakeError, Baker, Result, Sheet};

/// One layer of one item, baked by itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LayerSheet {
    /// The item.
    pub item: Name,
    /// The item's slot.
    pub slot: Name,
    /// The layer's name; empty for an item's main layer.
    pub layer: Name,
    /// Its grid. Depth may change from frame to frame, so its JSON gives each frame an `order`.
    pub sheet: Sheet,
}

impl LayerSheet {
    /// Its names as part of a file's name, with nothing that could lead to another folder.
    pub fn file_stem(&self) -> String {
        file_stem(&format!("{} {}", self.item, self.layer), "")
    }
}

/// The letters and digits of a name from a pack, as part of a file's name; or `otherwise`, if it
/// has none.
pub fn file_stem(name: &str, otherwise: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(48).collect();
    if stem.is_empty() { otherwise.to_owned() } else { stem }
}

/// Lays out the frames of a plan, as a grid or as an atlas.
type LayOut = fn(&mut Baker, &Plan) -> Result<Sheet>;

/// An item, and one of its layers.
type LayerName = (Name, Name);

/// What lies on the ground goes under everything else, whatever its depth.
fn apart(frame: &[(LayerName, Layer)], name: &LayerName) -> Option<Apart> {
    let (ground, above): (Vec<_>, Vec<_>) = frame.iter().partition(|it| it.1.is_ground());
    let mut all = ground.into_iter().chain(above).enumerate();
    let (order, (_, layer)) = all.find(|(_, it)| it.0 == *name && !it.1.is_mask())?;
    let (depth, multiplies) = (layer.depth().unwrap_or(0), layer.blend() == Blend::Multiply);
    Some(Apart { order, depth, is_ground: layer.is_ground(), multiplies })
}

impl Baker {
    /// Each layer on a grid of its own, dyed and masked but not outlined. All are laid out as
    /// [`Self::grid`] is, and listed roughly from back to front.
    pub fn layers(&mut self, character: &Character) -> Result<Vec<LayerSheet>> {
        self.layer_sheets(character, self.plan(character)?, Self::grid_of)
    }

    pub(crate) fn layer_sheets(
        &mut self,
        character: &Character,
        plan: Plan,
        lay_out: LayOut,
    ) -> Result<Vec<LayerSheet>> {
        if self.mount.is_some() {
            return Err(BakeError::LayersOfTwo);
        }
        let mut plan = Plan { effects: Effects::NONE, ..plan };
        let shots = plan.rows.iter().flat_map(|row| &row.frames);
        let drawn = |why: Explanation| match why.verdict {
            Verdict::Drawn { layer, .. } => Some(((why.item, why.layer), *layer)),
            _ => None,
        };
        let explained = shots.map(|shot| character.explain(&self.pack, &shot.pose).into_iter());
        let frames: Vec<Vec<_>> = explained.map(|all| all.filter_map(drawn).collect()).collect();
        let mut names: Vec<&LayerName> = Vec::new();
        for frame in &frames {
            let mut next = 0;
            for (name, _) in frame.iter().filter(|(_, layer)| !layer.is_mask()) {
                next = 1 + names.iter().position(|known| *known == name).unwrap_or_else(|| {
                    names.insert(next, name);
                    next
                });
            }
        }
        let mut sheets = Vec::new();
        for name in names {
            for (shot, frame) in plan.rows.iter_mut().flat_map(|row| &mut row.frames).zip(&frames) {
                let kept = frame.iter().filter(|(other, layer)| other == name || layer.is_mask());
                shot.layers.clear();
                shot.layers.extend(kept.map(|(_, layer)| *layer));
            }
            let mut sheet = lay_out(self, &plan)?;
            for (baked, frame) in sheet.frames.iter_mut().zip(&frames) {
                baked.apart = apart(frame, name);
            }
            let slot = self.pack.item(&name.0)?.slot.clone();
            sheets.push(LayerSheet { item: name.0.clone(), slot, layer: name.1.clone(), sheet });
        }
        Ok(sheets)
    }
}
