//! Templates that name items which cannot all be worn.

use spritedoll_model::def::{CharacterTemplate, Item, PackDef};
use spritedoll_model::{Kind, Name, limits};

use crate::log::Log;

fn is_called(name: &Name, aliases: &[Name], wanted: &Name) -> bool {
    name == wanted || aliases.contains(wanted)
}

fn fills(item: &Item) -> impl Iterator<Item = &Name> {
    std::iter::once(&item.slot).chain(&item.occupies)
}

/// The value that a template, or one that it falls back to, gives a trait.
fn value<'a>(def: &'a PackDef, template: &'a CharacterTemplate, of: &Name) -> Option<&'a Name> {
    let chain = std::iter::successors(Some(template), |own| {
        let from = own.state.template.as_ref()?;
        def.templates.iter().find(|it| is_called(&it.name, &it.aliases, from))
    });
    let given = chain.take(limits::CHAIN).find_map(|own| own.state.traits.get(of))?;
    let values = &def.traits.iter().find(|known| known.name == *of)?.values;
    values.iter().find(|it| is_called(&it.name, &it.aliases, given)).map(|it| &it.name)
}

/// A template's own items are meant to replace those that it falls back to, so only its own can clash.
pub(super) fn check(def: &PackDef, log: &Log) {
    for template in &def.templates {
        let warn = |message: String, remedy: &str| {
            let message = format!("template \"{}\": {message}", template.name);
            let node = log.place(Kind::Template, &template.name, None);
            log.warn(&node, "template-clash", message, remedy);
        };
        let find =
            |(name, _)| def.items.iter().find(|item| is_called(&item.name, &item.aliases, name));
        let worn: Vec<&Item> = template.state.wear.iter().filter_map(find).collect();
        for (at, item) in worn.iter().enumerate() {
            for other in &worn[at + 1..] {
                if let Some(slot) = fills(item).find(|slot| fills(other).any(|own| own == *slot)) {
                    let both = format!("\"{}\" and \"{}\" both", item.name, other.name);
                    let message = format!("{both} need slot \"{slot}\", so only one is worn");
                    warn(message, "remove one from its `wear`");
                }
            }
            for (of, allowed) in item.only.iter() {
                if let Some(value) = value(def, template, of).filter(|it| !allowed.contains(it)) {
                    let message =
                        format!("\"{}\" cannot be worn when {of} is \"{value}\"", item.name);
                    warn(message, "change the template's `traits` or `wear`, or the item's `only`");
                }
            }
        }
    }
}
