//! Templates and the portrait.

use spritedoll_model::def::Item;
use spritedoll_model::{Kind, Name, Rect, Worn, limits};

use super::Builder;
use super::base::take_named;
use super::dyes::{dye, dyes};
use super::words::name_map;

impl Builder<'_> {
    pub(super) fn add_templates(&mut self) {
        let inherited = self.out.def.templates.len();
        for (name, node) in self.root.table("templates") {
            let name = self.declare(Kind::Template, name, node);
            let (at, mut template) =
                take_named(&mut self.out.def.templates, inherited, |it| it.name == name);
            let state = &mut template.state;
            state.template = node.name("from").or(state.template.take());
            for (name, value) in name_map(node, "traits").iter() {
                state.traits.insert(name, value.clone());
            }
            for (channel, dye) in dyes(node.table("dyes")).iter() {
                state.dyes.insert(channel, dye.clone());
            }
            if node.get("bare").is_some() {
                state.bare = node.names("bare");
            }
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
            template.name = name;
            template.aliases.extend(node.names("aliases"));
            self.add_choices(&mut template.choices, node);
            self.out.def.templates[at] = template;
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
        portrait.action = node.name("action").or(portrait.action.take());
        portrait.direction = node.name("direction").or(portrait.direction.take());
        portrait.frame = node.whole("frame").unwrap_or(portrait.frame);
        if let Some(&[x, y, width, height]) =
            node.get("rect").map(|rect| rect.wholes::<i32>()).as_deref()
        {
            portrait.rect = Some(Rect::new(x, y, width.unsigned_abs(), height.unsigned_abs()));
        }
    }
}
