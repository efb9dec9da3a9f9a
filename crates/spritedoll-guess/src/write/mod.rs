//! Writes what was found as a manifest that a person can read through.

mod dyes;
pub(crate) mod items;
pub(crate) mod learned;
pub(crate) mod manifest;
mod masks;
pub(crate) mod motion;
mod patterns;
mod rules;
