use spritedoll_model::{Effects, Layer, Layers, Name, Pack, Pose, Rect};
use spritedoll_resolve::Character;

/// What a sprite shows. Implement it for a game's own types.
pub trait Entity {
    /// How it looks now, while its sprite plays `action`. This is asked every frame, in view or not, so
    /// keep it cheap.
    fn look(&self, action: &Name) -> Look<'_>;

    /// Adds its layers, back to front. Override this to change or add to them.
    #[inline]
    fn layers(&self, pull: &Pull<'_>, layers: &mut Layers) {
        pull.layers(layers);
    }
}

/// An entity's answer: a character, or one plain animation.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Look<'a> {
    pub(crate) subject: Subject<'a>,
    pub(crate) pack: Option<&'a Pack>,
    pub(crate) effects: Effects,
    pub(crate) bounds: Option<Rect>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject<'a> {
    Character(&'a Character),
    Animation(&'a str),
    Empty,
}

impl<'a> Subject<'a> {
    pub(crate) fn character(self) -> Option<&'a Character> {
        if let Self::Character(character) = self { Some(character) } else { None }
    }
}

impl<'a> Look<'a> {
    /// A character, playing its sprite's action.
    #[inline]
    pub fn character(character: &'a Character) -> Self {
        Self { subject: Subject::Character(character), ..Self::empty() }
    }

    /// One of the pack's animations. When the answer changes, the new one plays from its start.
    #[inline]
    pub fn animation(name: &'a str) -> Self {
        Self { subject: Subject::Animation(name), ..Self::empty() }
    }

    /// Nothing but what [`Entity::layers`] adds, timed by its sprite's action.
    #[inline]
    pub fn empty() -> Self {
        Self { subject: Subject::Empty, pack: None, effects: Effects::NONE, bounds: None }
    }

    /// Applies effects to it as one image.
    #[inline]
    pub fn with_effects(self, effects: Effects) -> Self {
        Self { effects, ..self }
    }

    /// Takes it from this pack, in place of the one that the map is given.
    #[inline]
    pub fn with_pack(self, pack: &'a Pack) -> Self {
        Self { pack: Some(pack), ..self }
    }

    /// Promises that it always stays within this rectangle round its origin. By default the
    /// rectangle holds all the pack's art, so only layers moved beyond that need this.
    #[inline]
    pub fn with_bounds(self, bounds: Rect) -> Self {
        Self { bounds: Some(bounds), ..self }
    }
}

/// What a sprite asks its entity to draw.
#[derive(Clone, Copy, Debug)]
pub struct Pull<'a> {
    pub(crate) subject: Subject<'a>,
    pub(crate) pack: &'a Pack,
    pub(crate) pose: &'a Pose,
}

impl Pull<'_> {
    /// The pack to take layers from.
    pub fn pack(&self) -> &Pack {
        self.pack
    }

    /// The action, direction and frame.
    pub fn pose(&self) -> &Pose {
        self.pose
    }

    /// Adds the layers of the entity's [`Look`].
    #[inline]
    pub fn layers(&self, layers: &mut Layers) {
        match self.subject {
            Subject::Character(character) => character.layers(self.pack, self.pose, layers),
            Subject::Animation(_) => layers.extend(Layer::of_animation(self.pack, self.pose)),
            Subject::Empty => {}
        }
    }
}

impl Entity for Character {
    #[inline]
    fn look(&self, _: &Name) -> Look<'_> {
        Look::character(self)
    }
}

impl Entity for Look<'_> {
    #[inline]
    fn look(&self, _: &Name) -> Look<'_> {
        *self
    }
}

macro_rules! through {
    ($($pointer:ty),*) => {$(
        impl<E: Entity + ?Sized> Entity for $pointer {
            #[inline]
            fn look(&self, action: &Name) -> Look<'_> {
                (**self).look(action)
            }

            #[inline]
            fn layers(&self, pull: &Pull<'_>, layers: &mut Layers) {
                (**self).layers(pull, layers);
            }
        }
    )*};
}

through!(&E, Box<E>, std::rc::Rc<E>, std::sync::Arc<E>, std::cell::Ref<'_, E>);
