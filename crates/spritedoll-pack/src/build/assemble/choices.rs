//! The pools, chances and schemes that make a template a faction.

use spritedoll_manifest::{Content, Node};
use spritedoll_model::def::{Choices, Pool, Scheme};
use spritedoll_model::{Kind, NameMap};

use crate::build::declare::{Declared, dyes};
use crate::log::Log;

/// Each `{a|b}` doubles a pattern, so there has to be an end.
const MOST_ALTERNATIVES: usize = 256;

/// A pattern with each `{a|b}` written out, since a pack's own patterns have only `*` and `?`.
fn alternatives(pattern: &str) -> Option<Vec<String>> {
    let (mut all, mut rest) = (vec![String::new()], pattern);
    while let Some((before, after)) = rest.split_once('{')
        && let Some((inside, after)) = after.split_once('}').filter(|it| it.0.contains('|'))
    {
        (all.len() * inside.split('|').count() <= MOST_ALTERNATIVES).then_some(())?;
        let ends = || inside.split('|');
        all =
            all.iter().flat_map(|it| ends().map(move |end| format!("{it}{before}{end}"))).collect();
        rest = after;
    }
    Some(all.into_iter().map(|start| start + rest).collect())
}

/// Lays what a template's table says over the choices that it has already.
pub(crate) fn add_choices(choices: &mut Choices, template: &Node, declared: &Declared<'_>) {
    if let Some(pools) = template.get("pools") {
        add_pools(&mut choices.traits, pools, "traits", declared.log);
        add_pools(&mut choices.slots, pools, "slots", declared.log);
        add_pools(&mut choices.dyes, pools, "dyes", declared.log);
    }
    for (key, node) in template.table("chances") {
        let written = node.replaced(Content::Text(key.to_owned()));
        for slot in declared.words.slots.select(Kind::Slot, &written, declared.log) {
            choices.chances.insert(slot, node.as_whole().unwrap_or(0) as u32);
        }
    }
    for (name, node) in template.table("schemes") {
        let mut scheme = Scheme::default();
        (scheme.dyes, scheme.weight) = (dyes(node.table("dyes")), node.whole("weight"));
        choices.schemes.insert(name, scheme);
    }
}

fn add_pools(all: &mut NameMap<Pool>, pools: &Node, key: &str, log: &Log) {
    for (name, node) in pools.table(key) {
        let weighted = node.entries().map(|(key, it)| (key.to_owned(), it.as_whole()));
        let listed = node.items().iter().filter_map(|it| Some((it.as_dye()?.to_string(), None)));
        let mut pool = all.remove(name).filter(|_| node.is_table()).unwrap_or_default();
        for (pattern, weight) in weighted.chain(listed) {
            let keys = alternatives(&pattern).ok_or_else(|| {
                let remedy = format!("give it at most {MOST_ALTERNATIVES} alternatives");
                node.error("bad-pattern", format!("\"{pattern}\" is too wide"), remedy)
            });
            for key in log.ok(keys).unwrap_or_default() {
                pool.insert(key, weight.unwrap_or(1) as u32);
            }
        }
        all.insert(name, pool);
    }
}
