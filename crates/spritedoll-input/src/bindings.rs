use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Control;

/// The controls of each of one player's actions. `A` is the game's own type, usually an enum.
///
/// It is saved as a map from action to a list of control names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings<A: Ord>(BTreeMap<A, Vec<Control>>);

impl<A: Ord> Default for Bindings<A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A: Ord> Bindings<A> {
    /// No bindings.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Sets all the controls of an action.
    #[must_use]
    pub fn with(mut self, action: A, controls: impl IntoIterator<Item = Control>) -> Self {
        self.0.insert(action, controls.into_iter().collect());
        self
    }

    /// Adds a control to an action. One control may serve several actions.
    pub fn bind(&mut self, action: A, control: Control) {
        let controls = self.0.entry(action).or_default();
        if !controls.contains(&control) {
            controls.push(control);
        }
    }

    /// Takes a control from every action.
    pub fn unbind(&mut self, control: Control) {
        self.0.values_mut().for_each(|controls| controls.retain(|&other| other != control));
    }

    /// What a settings screen does: takes the control from other actions, and puts it in place
    /// of this action's controls on the same kind of device.
    pub fn rebind(&mut self, action: A, control: Control) {
        self.unbind(control);
        let controls = self.0.entry(action).or_default();
        controls.retain(|other| other.is_key() != control.is_key());
        controls.push(control);
    }

    /// The controls of an action.
    pub fn controls(&self, action: A) -> &[Control] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Every action and its controls.
    pub fn iter(&self) -> impl Iterator<Item = (&A, &[Control])> {
        self.0.iter().map(|(action, controls)| (action, controls.as_slice()))
    }

    /// The actions that a control serves, for finding conflicts.
    pub fn actions_of(&self, control: Control) -> impl Iterator<Item = &A> {
        self.iter().filter_map(move |(action, all)| all.contains(&control).then_some(action))
    }
}
