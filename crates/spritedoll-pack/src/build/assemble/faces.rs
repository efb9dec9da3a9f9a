//! Clocks and expressions.

use spritedoll_model::Kind;
use spritedoll_model::def::{Expression, SlotClock};

use crate::build::declare::Declared;
use crate::build::names::{name_lists, take_named};

/// How long a step lasts if its clock does not say.
const USUAL_MILLIS: u32 = 100;

pub(crate) fn clocks(declared: &Declared<'_>) -> Vec<SlotClock> {
    let mut all = declared.def.clocks.clone();
    for (name, node) in declared.manifest.table("clocks") {
        let name = declared.log.declare(Kind::Clock, name, node);
        let (at, mut clock) = take_named(&mut all, declared.def.clocks.len(), |it| it.name == name);
        clock.name = name;
        clock.shows.extend(name_lists(node.table("shows")));
        match node.get("ms") {
            Some(written) => clock.millis = written.wholes(),
            None if clock.millis.is_empty() => clock.millis.push(USUAL_MILLIS),
            None => {}
        }
        clock.every = node.pair("every").or(clock.every);
        clock.while_talking |= node.has("while");
        all[at] = clock;
    }
    all
}

pub(crate) fn expressions(declared: &Declared<'_>) -> Vec<Expression> {
    let mut all = declared.def.expressions.clone();
    for (name, node) in declared.manifest.table("expressions") {
        let name = declared.log.declare(Kind::Expression, name, node);
        let (at, mut expression) =
            take_named(&mut all, declared.def.expressions.len(), |it| it.name == name);
        expression.name = name;
        expression.shows.extend(name_lists(node.entries()));
        all[at] = expression;
    }
    all
}
