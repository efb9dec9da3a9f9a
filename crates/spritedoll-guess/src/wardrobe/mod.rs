//! From slots to items, and who wears them.

mod chances;
mod copies;
mod defaults;
mod fit;
mod model;
mod naming;
mod order;
mod pool;
pub(crate) mod variants;
mod weights;

pub(crate) use model::{Copied, Dyeing, Gradients, Item, Novelty, Slot, Wardrobe};
