//! The part of the screen that no panel has taken yet.

/// Between panels, and round them.
pub(super) const GAP: i32 = 2;

#[derive(Clone, Copy)]
pub(super) enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) at: [i32; 2],
    pub(super) size: [i32; 2],
}

impl Room {
    /// Cuts a strip this thick from one edge, if there is that much left.
    pub(super) fn take(&mut self, edge: Edge, thickness: i32) -> Option<Self> {
        let axis = usize::from(matches!(edge, Edge::Top | Edge::Bottom));
        if thickness > self.size[axis] {
            return None;
        }
        let mut strip = *self;
        strip.size[axis] = thickness;
        match edge {
            Edge::Left | Edge::Top => self.at[axis] += thickness + GAP,
            Edge::Right | Edge::Bottom => strip.at[axis] += self.size[axis] - thickness,
        }
        self.size[axis] -= thickness + GAP;
        Some(strip)
    }
}
