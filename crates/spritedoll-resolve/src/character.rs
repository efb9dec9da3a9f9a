use crate::cache::LayerCache;
use crate::{Misfit, Outfit, Result, Socket};
use serde::{Deserialize, Serialize};
use spritedoll_model::internal::PackExt;
use spritedoll_model::{CharacterState, Clip, Layers, Name, Pack, Pose};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A [`CharacterState`] that is quick to ask for its layers every frame.
///
/// It holds no pack of its own: pass the current one to each call, and an edit or reload shows at
/// once. It serialises as its state.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Character {
    state: CharacterState,
    #[serde(skip)]
    cache: Mutex<LayerCache>,
}

impl Character {
    /// A character with nothing but the pack's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// A character that falls back to one of the pack's templates.
    pub fn from_template(pack: &Pack, template: impl Into<Name>) -> Result<Self> {
        let template = pack.compiled().template_names.find(&template.into())?;
        let mut state = CharacterState::default();
        state.template = Some(pack.def().templates[template].name.clone());
        Ok(state.into())
    }

    /// Its state.
    pub fn state(&self) -> &CharacterState {
        &self.state
    }

    /// Its state, to change with no checks.
    pub fn state_mut(&mut self) -> &mut CharacterState {
        self.cache.get_mut().unwrap_or_else(PoisonError::into_inner).outdate();
        &mut self.state
    }

    /// Adds the layers of a pose to a list, back to front.
    ///
    /// If the pack's art is fetched on demand, this asks for what the pose needs, and shows the
    /// previous look until the new one has arrived whole.
    #[inline]
    pub fn layers(&self, pack: &Pack, pose: &Pose, layers: &mut Layers) {
        self.cache().layers(pack, &self.state, pose, layers);
    }

    /// What its state comes to in a pack.
    pub fn outfit(&self, pack: &Pack) -> Outfit {
        self.with_outfit(pack, Outfit::clone)
    }

    /// Everything in its state that the pack cannot show.
    pub fn misfits(&self, pack: &Pack) -> Vec<Misfit> {
        Outfit::misfits(pack, &self.state)
    }

    /// The clip that plays when `action` is asked for, which a worn item may choose.
    pub fn clip<'a>(&self, pack: &'a Pack, action: impl Into<Name>) -> Result<&'a Clip> {
        let action = action.into();
        chosen_clip(self, pack, &action).map_or_else(|| pack.clip(action), Ok)
    }

    /// Where a socket or box is in a pose, from its origin.
    pub fn socket(&self, pack: &Pack, pose: &Pose, name: impl Into<Name>) -> Option<Socket> {
        let name = name.into();
        self.with_outfit(pack, |outfit| outfit.socket(pose, name))
    }

    /// Adds the layers of an item's icon, for this body and in the dyes that it would be worn in.
    pub fn icon_layers(
        &self,
        pack: &Pack,
        item: impl Into<Name>,
        layers: &mut Layers,
    ) -> Result<()> {
        let item = pack.compiled().item_names.find(&item.into())?;
        let chain = crate::chain::StateChain::new(pack, &self.state);
        Outfit::of_one(pack, &chain, item).icon_layers(item, layers);
        Ok(())
    }

    pub(crate) fn with_outfit<R>(&self, pack: &Pack, read: impl FnOnce(&Outfit) -> R) -> R {
        read(self.cache().outfit(pack, &self.state))
    }

    #[inline]
    fn cache(&self) -> MutexGuard<'_, LayerCache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The clip that a worn item plays in place of `action`, if any does.
#[inline]
pub fn chosen_clip<'a>(character: &Character, pack: &'a Pack, action: &Name) -> Option<&'a Clip> {
    pack.compiled().has_plays.then_some(())?;
    let clip = character.with_outfit(pack, |outfit| outfit.chosen_clip(action))?;
    Some(&pack.compiled().clips[clip].clip)
}

impl From<CharacterState> for Character {
    fn from(state: CharacterState) -> Self {
        Self { state, cache: Mutex::default() }
    }
}

impl From<Character> for CharacterState {
    fn from(character: Character) -> Self {
        character.state
    }
}

impl Clone for Character {
    fn clone(&self) -> Self {
        self.state.clone().into()
    }
}

impl PartialEq for Character {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Eq for Character {}

impl std::fmt::Debug for Character {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Character").field(&self.state).finish()
    }
}
