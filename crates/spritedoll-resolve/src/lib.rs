//! Turns what a character is and wears into the layers to draw, by the pack's wardrobe rules.
//!
//! It needs no pixels and no clock, so a server can dress characters and place hit boxes with it.
//!
//! ```
//! use spritedoll_model::def::{Action, Art, Cut, Frames, Image, Item, ItemLayer, PackDef, Slot, With};
//! use spritedoll_model::{Layers, MemoryImages, Pack};
//! use spritedoll_resolve::Character;
//!
//! let mut def = PackDef::default();
//! let sheet = def.add_sheet(Image::new("hat.png", [64, 16]), Cut::grid([16, 16]));
//! let art = Art::new(sheet, Frames::Run { first: 0, count: 4 }, [8, 16]);
//! def.actions.push(Action::new("walk", 4));
//! def.slots.push(Slot::new("head"));
//! def.items.push(Item::new("hat", "head").with(|hat| hat.layers.push(ItemLayer::new([art]))));
//! let pack = Pack::new(def, MemoryImages::new())?;
//!
//! let mut hero = Character::new();
//! hero.wear(&pack, "hat")?;
//! let mut layers = Layers::new();
//! hero.layers(&pack, &pack.pose("walk", "down")?.with_frame(2), &mut layers);
//! assert_eq!(layers[0].cell().cell, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod chain;
mod character;
mod crowd;
mod explain;
mod face;
mod faction;
mod fit;
mod group;
mod luck;
mod outfit;
mod place;
mod random;
mod ride;
mod slots;
mod socket;
mod wardrobe;

pub use character::Character;
pub use crowd::CrowdError;
pub use explain::{Explanation, Verdict};
pub use fit::Misfit;
pub use group::Group;
pub use outfit::Outfit;
pub use ride::Ride;
pub use socket::Socket;
pub use wardrobe::WardrobeError;

/// What the other spritedoll crates need of this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::character::chosen_clip;
}

type Result<T, E = spritedoll_model::UnknownName> = std::result::Result<T, E>;
