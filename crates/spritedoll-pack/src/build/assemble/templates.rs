//! Templates and the portrait.

use std::collections::HashMap;

use spritedoll_manifest::Node;
use spritedoll_model::def::{CharacterTemplate, Item, Portrait};
use spritedoll_model::{Kind, Name, Rect, Worn, limits};

use super::choices::add_choices;
use crate::build::declare::{Declared, dyes};
use crate::build::names::take_named;

pub(crate) fn templates(declared: &Declared<'_>) -> Vec<CharacterTemplate> {
    let (mut all, log) = (declared.def.templates.clone(), declared.log);
    let items: HashMap<&Name, &Item> = declared.def.items.iter().map(|it| (&it.name, it)).collect();
    for (name, node) in declared.manifest.table("templates") {
        let name = log.declare(Kind::Template, name, node);
        let (at, mut template) =
            take_named(&mut all, declared.def.templates.len(), |it| it.name == name);
        let state = &mut template.state;
        state.template = node.name("from").or(state.template.take());
        state.traits.extend(node.name_map("traits"));
        state.dyes.extend(dyes(node.table("dyes")));
        if node.has("bare") {
            state.bare = node.names("bare");
        }
        for (item, written) in node.table("wear") {
            let (mut worn, known) = (Worn::default(), items.get(&Name::new(item)));
            worn.dyes = dyes(written.entries());
            match (written.as_dye().zip(known), known.and_then(|it| first_channel(it, &items))) {
                (Some((dye, _)), Some(channel)) => drop(worn.dyes.insert(channel, dye)),
                (Some((dye, _)), None) => {
                    let message = format!("item \"{item}\" has no channel to dye \"{dye}\"");
                    log.error(written, "bad-value", message, "give it `channels`, or write `{}`");
                }
                _ => {}
            }
            state.wear.insert(item, worn);
        }
        template.name = name;
        template.aliases.extend(node.names("aliases"));
        add_choices(&mut template.choices, node, declared);
        all[at] = template;
    }
    all
}

fn first_channel<'a>(item: &'a Item, items: &HashMap<&Name, &'a Item>) -> Option<&'a Name> {
    let chain = std::iter::successors(Some(item), |item| items.get(item.from.as_ref()?).copied());
    let layers = chain.take(limits::CHAIN).last()?.layers.iter();
    layers.flat_map(|layer| &layer.channels).map(|used| &used.channel).next()
}

pub(crate) fn set_portrait(portrait: &mut Portrait, manifest: &Node) {
    let Some(node) = manifest.get("portrait") else { return };

    portrait.action = node.name("action").or(portrait.action.take());
    portrait.direction = node.name("direction").or(portrait.direction.take());
    portrait.frame = node.whole("frame").unwrap_or(portrait.frame);
    if let Some(&[x, y, width, height]) =
        node.get("rect").map(|rect| rect.wholes::<i32>()).as_deref()
    {
        portrait.rect = Some(Rect::new(x, y, width.unsigned_abs(), height.unsigned_abs()));
    }
}
