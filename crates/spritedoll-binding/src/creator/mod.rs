//! What a character creator offers, what each of its controls means, and what it keeps when it
//! randomises.

mod controls;
mod keeping;
mod kept;
mod rows;
mod settings;

pub use controls::{dye, faction_of, set_trait, swap_in};
pub use keeping::{reroll, start_from};
pub use rows::{Row, Topic, label, rows};
pub use settings::{Choice, Setting};
