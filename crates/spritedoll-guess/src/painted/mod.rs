//! Finds the painted items that are one another in other colours, and the gradients and masks that
//! give them.

mod copies;
mod fit;
mod likeness;
mod solve;

pub(crate) use copies::gather;
