//! The pools, chances and schemes that make a template a faction.

use spritedoll_model::def::{Choices, Pool, Scheme};
use spritedoll_model::{Kind, NameMap};

use super::Builder;
use super::dyes::{dye, dyes};
use crate::manifest::Node;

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

impl Builder<'_> {
    /// Lays what a template's table says over the choices that it has already.
    pub(super) fn add_choices(&mut self, choices: &mut Choices, template: &Node) {
        if let Some(pools) = template.get("pools") {
            self.add_pools(&mut choices.traits, pools, "traits");
            self.add_pools(&mut choices.slots, pools, "slots");
            self.add_pools(&mut choices.dyes, pools, "dyes");
        }
        for (key, node) in template.table("chances") {
            let written = node.replaced(crate::manifest::Value::Text(key.to_owned()));
            for slot in self.note(self.words.slots.select(Kind::Slot, &written)).unwrap_or_default()
            {
                choices.chances.insert(slot, node.as_whole().unwrap_or(0) as u32);
            }
        }
        for (name, node) in template.table("schemes") {
            let mut scheme = Scheme::default();
            (scheme.dyes, scheme.weight) = (dyes(node.table("dyes")), node.whole("weight"));
            choices.schemes.insert(name, scheme);
        }
    }

    fn add_pools(&mut self, all: &mut NameMap<Pool>, pools: &Node, key: &str) {
        for (name, node) in pools.table(key) {
            let weighted = node.entries().map(|(key, it)| (key.to_owned(), it.as_whole()));
            let listed = node.items().iter().filter_map(|it| Some((dye(it)?.to_string(), None)));
            let mut pool = all.remove(name).filter(|_| node.is_table()).unwrap_or_default();
            for (pattern, weight) in weighted.chain(listed) {
                let keys = alternatives(&pattern).ok_or_else(|| {
                    let remedy = format!("give it at most {MOST_ALTERNATIVES} alternatives");
                    node.error("bad-pattern", format!("\"{pattern}\" is too wide"), remedy)
                });
                for key in self.note(keys).unwrap_or_default() {
                    pool.insert(key, weight.unwrap_or(1) as u32);
                }
            }
            all.insert(name, pool);
        }
    }
}
