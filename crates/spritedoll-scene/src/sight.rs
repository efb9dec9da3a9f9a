use crate::{Look, Sprite};
use spritedoll_model::internal::PackExt;
use spritedoll_model::{Pack, Rect};

/// Tells which sprites may draw within a view, by the bounds of their looks.
pub(crate) struct Sight {
    view: Rect,
    pack: u64,
    /// For a look of the map's pack that has no bounds of its own.
    usual: Edges,
}

/// Left, top, right and bottom of the places from which some bounds meet the view.
type Edges = [f32; 4];

fn edges(view: Rect, bounds: Rect) -> Edges {
    // One pixel for an outline and one for rounding.
    let bounds = bounds.grown(2);
    let differences = [
        (view.x, bounds.right()),
        (view.y, bounds.bottom()),
        (view.right(), bounds.x),
        (view.bottom(), bounds.y),
    ];
    differences.map(|(view, bounds)| view.saturating_sub(bounds) as f32)
}

fn bounds_of(pack: &Pack) -> Rect {
    pack.character_bounds().union(pack.compiled().animation_bounds)
}

impl Sight {
    pub(crate) fn new(view: Rect, pack: &Pack) -> Self {
        Self { view, pack: pack.id(), usual: edges(view, bounds_of(pack)) }
    }

    #[inline]
    pub(crate) fn may_see(&self, sprite: &Sprite, look: &Look<'_>) -> bool {
        let own =
            look.bounds.or_else(|| look.pack.filter(|own| own.id() != self.pack).map(bounds_of));
        let [left, top, right, bottom] = own.map_or(self.usual, |own| edges(self.view, own));
        let [x, y] = sprite.position().into();
        let lifted = y - sprite.elevation();
        (left < x) & (x < right) && (top < y || top < lifted) && (y < bottom || lifted < bottom)
    }
}
