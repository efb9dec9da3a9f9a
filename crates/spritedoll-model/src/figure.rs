use crate::{Effects, Layer, Pack};

/// Where a figure stands, and what is done to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Placement {
    pub(crate) position: [i32; 2],
    pub(crate) elevation: i32,
    pub(crate) sort_layer: i16,
    pub(crate) effects: Effects,
    pub(crate) id: u64,
}

impl Placement {
    /// With its origin on this world position.
    #[inline]
    pub fn at(position: impl Into<[i32; 2]>) -> Self {
        let (position, effects) = (position.into(), Effects::NONE);
        Self { position, elevation: 0, sort_layer: 0, effects, id: 0 }
    }

    /// Lifts it off the ground, without changing its place in the order.
    #[inline]
    pub fn with_elevation(self, elevation: i32) -> Self {
        Self { elevation, ..self }
    }

    /// Puts it in front of all figures of lower sort layers.
    #[inline]
    pub fn with_sort_layer(self, sort_layer: i16) -> Self {
        Self { sort_layer, ..self }
    }

    /// Sets its effects.
    #[inline]
    pub fn with_effects(self, effects: Effects) -> Self {
        Self { effects, ..self }
    }

    /// Sets the number by which picking and draw lists name it.
    #[inline]
    pub fn with_id(self, id: u64) -> Self {
        Self { id, ..self }
    }
}

/// One character, prop or shadow in a frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Figure<'a> {
    /// The number that it was placed with.
    pub id: u64,
    /// The pack of its layers.
    pub pack: &'a Pack,
    /// Its layers, back to front; at least one.
    pub layers: &'a [Layer],
    /// The world position of its origin, elevation included.
    pub position: [i32; 2],
    /// Its effects.
    pub effects: &'a Effects,
}

impl<'a> Figure<'a> {
    /// A figure outside any frame, on the world's origin.
    pub fn new(pack: &'a Pack, layers: &'a [Layer], effects: &'a Effects) -> Self {
        Self { id: 0, pack, layers, position: [0, 0], effects }
    }

    /// Whether it is what a character leaves on the ground, such as its shadow.
    pub fn is_ground(&self) -> bool {
        self.layers.first().is_some_and(Layer::is_ground)
    }
}
