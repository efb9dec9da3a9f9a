//! Templates and the portrait.

use spritedoll_model::def::{CharacterTemplate, Item};
use spritedoll_model::{CharacterState, Kind, Name, Rect, Worn, limits};

use super::Builder;
use super::dyes::{dye, dyes};
use super::words::name_map;

impl Builder<'_> {
    pub(super) fn add_templates(&mut self) {
        for (name, node) in self.root.table("templates") {
            let mut state = CharacterState::default();
            state.template = node.name("from");
            state.traits = name_map(node, "traits");
            state.dyes = dyes(node.table("dyes"));
            state.bare = node.names("bare");
            for (item, written) in node.table("wear") {
                let mut worn = Worn::default();
                worn.dyes = dyes(written.entries());
                match (dye(written), self.first_channel(&item.into())) {
                    (Some(dye), Some(channel)) => drop(worn.dyes.insert(channel, dye)),
                    (Some(dye), None) if self.items.contains_key(&item.into()) => {
                        let message = format!("item \"{item}\" has no channel to dye \"{dye}\"");
                        self.report(written.error(
                            "bad-value",
                            message,
                            "give it `channels`, or write `{}`",
                        ));
                    }
                    _ => {}
                }
                state.wear.insert(item, worn);
            }
            let mut template =
                CharacterTemplate::new(self.declare(Kind::Template, name, node), state);
            template.aliases = node.names("aliases");
            self.out.def.templates.push(template);
        }
    }

    fn first_channel(&self, item: &Name) -> Option<Name> {
        let find =
            |name: &Name| -> Option<&Item> { self.out.def.items.get(*self.items.get(name)?) };
        let chain = std::iter::successors(find(item), |item| find(item.from.as_ref()?));
        let mut channels =
            chain.take(limits::CHAIN).last()?.layers.iter().flat_map(|layer| &layer.channels);
        Some(channels.next()?.channel.clone())
    }

    pub(super) fn add_portrait(&mut self) {
        let Some(node) = self.root.get("portrait") else { return };
        let portrait = &mut self.out.def.portrait;
        (portrait.action, portrait.direction) = (node.name("action"), node.name("direction"));
        portrait.frame = node.whole("frame").unwrap_or(0);
        if let Some(&[x, y, width, height]) =
            node.get("rect").map(|rect| rect.wholes::<i32>()).as_deref()
        {
            portrait.rect = Some(Rect::new(x, y, width.unsigned_abs(), height.unsigned_abs()));
        }
    }
}
