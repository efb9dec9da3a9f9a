use smallvec::SmallVec;
use spritedoll_model::internal::{Body, Compiled, CompiledDye, PackExt};
use spritedoll_model::{CharacterState, Dye, NameMap, Pack, Worn};

/// A state and the templates that it falls back to, nearest first.
pub(crate) struct StateChain<'a> {
    pack: &'a Pack,
    compiled: &'a Compiled,
    pub(crate) states: SmallVec<[&'a CharacterState; 4]>,
}

impl<'a> StateChain<'a> {
    pub(crate) fn new(pack: &'a Pack, state: &'a CharacterState) -> Self {
        let compiled = pack.compiled();
        let parent = |state: &&CharacterState| {
            let at = compiled.template_names.get(state.template.as_ref()?)?;
            Some(&pack.def().templates[at].state)
        };
        Self { pack, compiled, states: std::iter::successors(Some(state), parent).collect() }
    }

    /// The value that some state of the chain gives a trait.
    pub(crate) fn value(&self, at: usize) -> Option<u16> {
        self.states.iter().find_map(|state| self.value_in(state, at))
    }

    pub(crate) fn value_in(&self, state: &CharacterState, at: usize) -> Option<u16> {
        state.traits.iter().find_map(|(name, value)| {
            self.compiled.trait_names.get(name).filter(|&found| found == at)?;
            Some(self.compiled.traits[at].names.get(value)? as u16)
        })
    }

    pub(crate) fn body(&self) -> Body {
        let mut body = Body::default();
        for (at, value) in body.iter_mut().enumerate().take(self.compiled.traits.len()) {
            *value = self.value(at).unwrap_or(0);
        }
        body
    }

    /// The dye that a channel takes on one item, or on the whole character.
    pub(crate) fn dye_on(&self, item: Option<usize>, channel: u16) -> Option<CompiledDye> {
        let of_leader = |leader| self.dye_on(item, leader);
        item.and_then(|item| self.item_dye(item, channel))
            .or_else(|| self.states.iter().find_map(|state| self.dye(&state.dyes, channel)))
            .or_else(|| self.compiled.followed_dye(self.pack.def(), channel, of_leader))
            .or(self.compiled.channels[usize::from(channel)].default)
    }

    fn item_dye(&self, item: usize, channel: u16) -> Option<CompiledDye> {
        let preset =
            || self.compiled.items[item].dyes.iter().find(|dye| dye.0 == channel).map(|dye| dye.1);
        self.worn(item).find_map(|worn| self.dye(&worn.dyes, channel)).or_else(preset)
    }

    fn worn(&self, item: usize) -> impl Iterator<Item = &'a Worn> {
        let all = self.states.iter().flat_map(|state| state.wear.iter());
        all.filter(move |(name, _)| self.compiled.item_names.get(name) == Some(item))
            .map(|(_, worn)| worn)
    }

    pub(crate) fn dye(&self, dyes: &NameMap<Dye>, channel: u16) -> Option<CompiledDye> {
        dyes.iter().find_map(|(name, dye)| {
            self.compiled.channel_names.get(name).filter(|&found| found == usize::from(channel))?;
            self.compiled.dye(channel.into(), dye)
        })
    }
}
