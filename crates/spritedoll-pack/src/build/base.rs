//! The bundle that a manifest extends, which the rest is built on top of.

use spritedoll_fill::internal::undisplace;
use spritedoll_model::Name;
use spritedoll_model::def::{Art, Image, ItemLayer, LayerChannel, PackDef};
use spritedoll_model::internal::displaced_in_version_3;

use super::Builder;
use super::actions::Layout;
use super::slots::STEP;
use super::words::{Scope, Vocabulary};
use crate::source::Picture;

/// Takes the thing of this name out of a list, or else adds room for one. Returns its position too.
pub(super) fn take_named<T: Default>(
    all: &mut Vec<T>,
    inherited: usize,
    is_it: impl Fn(&T) -> bool,
) -> (usize, T) {
    let at = all[..inherited].iter().position(is_it).unwrap_or(all.len());
    all.resize_with(all.len().max(at + 1), T::default);
    (at, std::mem::take(&mut all[at]))
}

fn scope(art: &Art) -> Scope {
    Scope { when: art.when.clone(), action: art.action.clone(), direction: art.direction.clone() }
}

impl Builder<'_> {
    pub(super) fn add_base(&mut self) {
        let Some(base) = self.out.source.base.clone() else { return };
        let own = std::mem::replace(&mut self.out.def, base.def().clone());
        let def = &mut self.out.def;
        def.name = if own.name.is_empty() { def.name.clone() } else { own.name };
        // It is made again once the mod's own art is in.
        undisplace(def, |image| !image.maps.is_empty());
        def.directions.iter().for_each(|it| self.words.directions.add(&it.name, Vec::new()));
        for known in &def.traits {
            let mut words = Vocabulary::default();
            known.values.iter().for_each(|value| words.add(&value.name, Vec::new()));
            self.words.traits.push((known.name.clone(), words));
        }
        for (at, slot) in def.slots.iter().enumerate() {
            self.words.slots.add(&slot.name, Vec::new());
            self.slot_places.insert(slot.name.clone(), at);
            self.next_depth = self.next_depth.max(slot.depth.base.saturating_add(STEP));
        }
        self.items.extend(def.items.iter().map(|item| item.name.clone()).zip(0..));
        for action in std::mem::take(&mut def.actions) {
            self.out.places.counted_actions.insert(action.name.clone());
            self.push_action(
                action,
                Layout { has_frames: true, is_settled: true, ..Layout::default() },
            );
        }
        self.drop_stale_displacements(base.def());
        (0..self.out.def.images.len()).for_each(|at| _ = self.replace_image(at));
    }

    /// An old bundle has displaced art but not its maps, so a mod that redraws that art must name them.
    fn drop_stale_displacements(&mut self, def: &PackDef) {
        let mut stale = Vec::new();
        for image in &def.images {
            let Some(value) = displaced_in_version_3(def, image) else { continue };
            let is_replaceable = def.images.iter().any(|it| it.path == image.file());
            let Some(file) = self.try_file(image.file()).filter(|_| is_replaceable) else {
                continue;
            };
            let mut values = self.root.table("traits").flat_map(|(_, values)| values.entries());
            if !values.any(|(own, node)| *value == own && node.get("displace").is_some()) {
                let message = format!(
                    "\"{value}\" wears the image that it replaces through a map, which the game's bundle is too old to hold"
                );
                let remedy =
                    format!("bundle the game again, or give \"{value}\" its `displace` here");
                self.report(crate::Problem::error("invalid", &file.path, message, remedy));
            }
            stale.push(&image.path);
        }
        undisplace(&mut self.out.def, |image: &Image| stale.contains(&&image.path));
    }

    /// Has a file of the mod stand in for the bundle's image of the same path.
    fn replace_image(&mut self, at: usize) -> Option<()> {
        let image = self.out.def.images[at].clone();
        let file = self.try_file(&image.path).filter(|_| image.file() == image.path)?;
        let size = self.image_size(&file, self.root)?;
        if size != image.size {
            let [width, height] = image.size;
            let message = format!(
                "it is {}x{}, and cannot replace the bundle's image of {width}x{height}",
                size[0], size[1]
            );
            let remedy = "resize it, or give it another name and a rule of its own";
            self.report(crate::Problem::error("bad-grid", &file.path, message, remedy));
            return None;
        }
        let marking = self.marking(&[self.root]);
        self.images.insert((image.path.clone(), size, marking.transparent, Vec::new()), at as u32);
        let version = spritedoll_model::unique_version();
        let picture = Picture { version, ..marking.picture(&file, size) };
        self.out.source.pictures.insert(image.path, picture);
        self.out.def.images[at].credits.clear();
        Some(())
    }

    /// The channels that most of the bundle's items in a slot have, for a rule that names none.
    pub(super) fn base_channels(&self, slot: Option<&Name>) -> Vec<LayerChannel> {
        let items = self.out.source.base.iter().flat_map(|base| &base.def().items);
        let layers = items.filter(|it| Some(&it.slot) == slot).filter_map(|it| it.layers.first());
        let mut uses: Vec<(&[LayerChannel], usize)> = Vec::new();
        for layer in layers {
            match uses.iter_mut().find(|(channels, _)| *channels == layer.channels) {
                Some((_, count)) => *count += 1,
                None => uses.push((&layer.channels, 1)),
            }
        }
        let commonest = uses.into_iter().rev().max_by_key(|&(_, count)| count);
        commonest.map_or(Vec::new(), |(channels, _)| channels.to_vec())
    }

    /// Finds the manifest's art, which for an item of the bundle goes ahead of what that has.
    pub(super) fn add_art_over_base(&mut self) {
        let count = self.out.source.base.as_ref().map_or(0, |base| base.def().items.len());
        let items = self.out.def.items.iter_mut().take(count);
        let old: Vec<_> = items.map(|item| std::mem::take(&mut item.layers)).collect();
        self.add_art();
        for (item, old) in self.out.def.items.iter_mut().zip(old) {
            let mut new = std::mem::take(&mut item.layers);
            for forms in old.chunk_by(|_, next| next.alternative) {
                let over: Vec<_> = new.extract_if(.., |it| it.name == forms[0].name).collect();
                item.layers.extend(joined(over, forms));
            }
            item.layers.append(&mut new);
        }
    }
}

/// The forms of one layer: the mod's, then the bundle's less the art that those replace.
fn joined(mut over: Vec<ItemLayer>, forms: &[ItemLayer]) -> Vec<ItemLayer> {
    let drawn: Vec<Scope> = over.iter().flat_map(|layer| &layer.art).map(scope).collect();
    for layer in over.iter_mut().filter(|layer| layer.depth.is_none()) {
        layer.depth.clone_from(&forms[0].depth);
    }
    for mut form in forms.iter().cloned() {
        form.art.retain(|art| !drawn.iter().any(|new| new.holds(&scope(art))));
        form.alternative = !over.is_empty();
        over.extend((!form.art.is_empty() || drawn.is_empty()).then_some(form));
    }
    over
}
