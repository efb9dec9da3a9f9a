//! The fourth pass: gathers art into items, and adds all that refers to those.

mod animations;
mod choices;
mod credit_files;
mod credits;
mod faces;
mod item_rules;
mod items;
mod templates;
mod timing;

pub(super) use animations::animations;
pub(super) use credits::add_credits;
pub(super) use faces::{clocks, expressions};
pub(super) use item_rules::items;
pub(super) use templates::{set_portrait, templates};
pub(super) use timing::timed_actions;
