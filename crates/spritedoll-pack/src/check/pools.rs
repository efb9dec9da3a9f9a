//! Pools of factions that can give nothing.

use spritedoll_model::def::{CharacterTemplate, Pool};
use spritedoll_model::internal::{Body, CompiledChoices, PackExt, is_pool_pattern, pool_key_finds};
use spritedoll_model::{Kind, Name, Pack};

use crate::log::Log;

/// What is wrong with a pool, and the remedy.
type Fault = (String, &'static str);

pub(super) fn check(pack: &Pack, log: &Log) {
    for (at, template) in pack.def().templates.iter().enumerate() {
        let Some(choices) = &pack.compiled().choices[at] else { continue };
        let warn = |what: &str, name: &Name, fault: Option<Fault>| {
            let Some((fault, remedy)) = fault else { return };
            let message = format!("template \"{}\": {what} \"{name}\" {fault}", template.name);
            let node = log.place(Kind::Template, &template.name, None);
            let node = node.get("pools").and_then(|it| it.search(name)).unwrap_or(&node);
            log.warn(node, "empty-pool", message, remedy);
        };
        let (def, state) = (pack.def(), &template.state);
        for ((name, pool), (of, options)) in template.choices.traits.iter().zip(&choices.traits) {
            let values = def.traits[*of].values.iter().map(|it| (&it.name, &[][..]));
            let is_settled = state.traits.get(name).is_some();
            warn("the pool of trait", name, fault(pool, options.len(), is_settled, values));
        }
        for ((name, pool), (_, options)) in template.choices.dyes.iter().zip(&choices.dyes) {
            let entries = pack.palette_of(name).map_or(&[][..], |palette| &palette.entries);
            let entries = entries.iter().filter_map(|it| Some((it.name.as_ref()?, &[][..])));
            let mut schemes = template.choices.schemes.iter();
            let is_settled = state.dyes.get(name).is_some()
                || schemes.len() > 0 && schemes.all(|(_, it)| it.dyes.get(name).is_some());
            warn("the pool of channel", name, fault(pool, options.len(), is_settled, entries));
        }
        let bodies = bodies(pack, at);
        for ((name, pool), (slot, options)) in template.choices.slots.iter().zip(&choices.slots) {
            let items = def.items.iter().filter(|item| item.slot == *name && !item.unlisted);
            let items = items.map(|item| (&item.name, &item.tags[..]));
            let found = fault(pool, options.len(), settles(pack, template, *slot), items);
            let unworn = || unworn(pack, template, choices, *slot, &bodies);
            warn("the pool of slot", name, found.or_else(unworn));
        }
        let mut schemes = template.choices.schemes.iter();
        let first = schemes.clone().next();
        if let Some((name, _)) = first.filter(|_| schemes.all(|(_, it)| it.weight == Some(0))) {
            let fault = ("and any others have no weight".into(), "give one a weight");
            warn("scheme", name, Some(fault));
        }
    }
}

fn fault<'a>(
    pool: &Pool,
    options: usize,
    is_settled: bool,
    known: impl Iterator<Item = (&'a Name, &'a [Name])> + Clone,
) -> Option<Fault> {
    let finds = |key: &Name| known.clone().any(|it| it.0 == key || pool_key_finds(key, it.0, it.1));
    let idle = pool.iter().map(|(key, _)| key).find(|key| is_pool_pattern(key) && !finds(key));
    let (fault, remedy) = match (idle, options) {
        _ if is_settled => {
            ("is never used, as the template settles that itself", "remove one of them")
        }
        (Some(key), _) => (&*format!("has \"{key}\", which finds nothing"), "correct or remove it"),
        (None, 0) => ("can give nothing", "give it something with a weight above 0"),
        (None, _) => return None,
    };
    Some((fault.to_owned(), remedy))
}

/// Whether a template's own state fills a slot or keeps it bare.
fn settles(pack: &Pack, template: &CharacterTemplate, slot: usize) -> bool {
    let compiled = pack.compiled();
    let mut worn = template.state.wear.iter().filter_map(|(it, _)| compiled.item_names.get(it));
    template.state.bare.contains(&pack.def().slots[slot].name)
        || worn.any(|item| compiled.items[item].fills.contains(&(slot as u16)))
}

/// Whether nothing in a slot's pool can ever be put on.
fn unworn(
    pack: &Pack,
    template: &CharacterTemplate,
    choices: &CompiledChoices,
    slot: usize,
    bodies: &[Body],
) -> Option<Fault> {
    let compiled = pack.compiled();
    let pool = choices.slots.iter().filter(|it| it.0 == slot).flat_map(|it| &it.1);
    let mut fitting = Vec::from_iter(pool.map(|&(item, _)| item as usize));
    fitting.retain(|&item| bodies.iter().any(|body| compiled.fits(item, body)));
    if fitting.is_empty() {
        let message = "can give nothing, as no item of it fits the template's bodies";
        let remedy = "add an item for those bodies, or change the template's traits";
        return Some((message.into(), remedy));
    }
    let is_blocked = |item: usize| {
        compiled.items[item].fills.iter().any(|&it| settles(pack, template, it.into()))
    };
    let message = "can give nothing, as each item of it needs a slot that the template settles";
    let remedy = "free that slot, or add another item";
    fitting.into_iter().all(is_blocked).then(|| (message.into(), remedy))
}

/// The bodies that a template's random characters can have.
fn bodies(pack: &Pack, template: usize) -> Vec<Body> {
    let (compiled, def) = (pack.compiled(), pack.def());
    let parent =
        |&at: &usize| compiled.template_names.get(def.templates[at].state.template.as_ref()?);
    compiled.bodies(|of| {
        let known = &def.traits[of];
        let said = std::iter::successors(Some(template), parent).find_map(|at| {
            let settled = def.templates[at].state.traits.get(&known.name);
            let settled = settled.and_then(|value| compiled.traits[of].names.get(value));
            let pools = compiled.choices[at].iter().flat_map(|choices| &choices.traits);
            let mut pools = pools.filter(|it| it.0 == of && !it.1.is_empty());
            let pool = pools.next().map(|it| it.1.iter().map(|it| it.0 as u16).collect());
            settled.map(|value| vec![value as u16]).or(pool)
        });
        said.unwrap_or_else(|| (0..known.values.len() as u16).collect())
    })
}
