use super::{Art, CellRef, Choices, LayerChannel, Properties, Track};
use crate::{CharacterState, Dye, Name, NameMap};
use serde::{Deserialize, Serialize};

/// A parameter that selects art, such as species or gender.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Trait {
    /// The name.
    pub name: Name,
    /// Its values. The first is the default.
    pub values: Vec<TraitValue>,
}

impl Trait {
    /// A trait with these values.
    pub fn new(name: impl Into<Name>, values: impl IntoIterator<Item: Into<Name>>) -> Self {
        Self { name: name.into(), values: values.into_iter().map(TraitValue::new).collect() }
    }
}

/// One value of a trait.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TraitValue {
    /// The name.
    pub name: Name,
    /// Earlier names, which still find it.
    pub aliases: Vec<Name>,
    /// The value whose art serves where this one has none.
    pub fallback: Option<Name>,
    /// Its share of random characters; 1 by default.
    pub weight: Option<u32>,
}

impl TraitValue {
    /// A value with no fallback.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// A place to wear one thing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Slot {
    /// The name.
    pub name: Name,
    /// What a character creator shows in place of the name.
    pub label: Option<String>,
    /// Where its items lie, back to front.
    pub depth: Depth,
    /// Whether it is never empty: failing all else, it takes the first item that fits.
    pub required: bool,
    /// Items to wear when nothing else is; the first that fits is taken.
    pub defaults: Vec<Name>,
    /// The percentage of random characters that fill it: by default 100 if it is required or has
    /// defaults, and otherwise 50.
    pub chance: Option<u8>,
    /// Whether it lies on the ground, as a shadow does: under the character, and outside its
    /// elevation, effects, outline, bounds and picking.
    pub ground: bool,
}

impl Slot {
    /// An optional slot at depth 0.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// A place in the back-to-front order. Greater is nearer the viewer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Depth {
    /// The depth when no rule applies.
    pub base: i32,
    /// Exceptions; the first that applies wins.
    pub rules: Vec<DepthRule>,
}

impl From<i32> for Depth {
    fn from(base: i32) -> Self {
        Self { base, rules: Vec::new() }
    }
}

/// A depth for some poses. An empty list stands for all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DepthRule {
    /// The actions, and those that pick their frames from them.
    pub actions: Vec<Name>,
    /// The directions. Art from another direction also follows the rules of that one.
    pub directions: Vec<Name>,
    /// The frames, from 0.
    pub frames: Vec<u16>,
    /// The depth.
    pub depth: i32,
}

/// Something to wear, hair styles and bodies included.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Item {
    /// The name.
    pub name: Name,
    /// Earlier names, which still find it.
    pub aliases: Vec<Name>,
    /// What a character creator shows in place of the name.
    pub label: Option<String>,
    /// Words to search and filter by.
    pub tags: Vec<Name>,
    /// The game's own values.
    pub properties: Properties,
    /// Where it is worn.
    pub slot: Name,
    /// Its art.
    pub layers: Vec<ItemLayer>,
    /// For a preset, the item whose layers and tracks it shows in place of its own.
    pub from: Option<Name>,
    /// Dyes that it comes in. They override the character's, and a dye on the worn item overrides them.
    pub dyes: NameMap<Dye>,
    /// Further slots that it fills.
    pub occupies: Vec<Name>,
    /// Slots that are not drawn while it is worn.
    pub hides: Vec<Name>,
    /// Items that are drawn in place of others while it is worn.
    pub substitutes: Vec<Substitute>,
    /// For each trait listed, the values that may wear it.
    pub only: NameMap<Vec<Name>>,
    /// The action to play when another is asked for, such as `slash` for `attack`. Where worn items
    /// disagree, the one in the later slot wins.
    pub plays: NameMap<Name>,
    /// How many pixels it raises its wearer, as stilts do. A preset has that of its art.
    #[serde(skip_serializing_if = "super::is_default")]
    pub lift: i16,
    /// The sockets on which its wearer carries another character, and the action that one plays.
    #[serde(skip_serializing_if = "NameMap::is_empty")]
    pub seats: NameMap<Name>,
    /// For a clock, the item to draw on each step in place of what that clock says; with none, it
    /// stays still. A preset that says nothing of a clock follows the item whose art it shows.
    #[serde(skip_serializing_if = "NameMap::is_empty")]
    pub shows: NameMap<Vec<Name>>,
    /// Its own sockets and boxes, which override the pack's.
    pub tracks: Vec<Track>,
    /// Its icon. By default the icon is taken from its layers.
    pub icon: Option<CellRef>,
    /// Its share of random characters; 1 by default.
    pub weight: Option<u32>,
    /// Whether creators and random characters leave it out, as for a substitute.
    pub unlisted: bool,
    /// Art that it lacks on purpose.
    pub gaps: Vec<Gap>,
}

impl Item {
    /// An item with no art yet.
    pub fn new(name: impl Into<Name>, slot: impl Into<Name>) -> Self {
        Self { name: name.into(), slot: slot.into(), ..Self::default() }
    }
}

/// One layer of an item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ItemLayer {
    /// What messages call it, such as `behind`.
    pub name: Name,
    /// Its depth, in place of its mark's and its slot's.
    pub depth: Option<Depth>,
    /// The channels that dye it. Where their sources share a colour, the first wins.
    pub channels: Vec<LayerChannel>,
    /// Its opacity; 255 by default.
    pub opacity: Option<u8>,
    /// How it meets the layers behind it.
    pub blend: Blend,
    /// What it shows on the frames that its art is too short for.
    #[serde(skip_serializing_if = "super::is_default")]
    pub missing_frames: MissingFrames,
    /// Makes it a mask on other slots, not drawn itself.
    pub mask: Option<Mask>,
    /// Its art for each body, action and direction.
    pub art: Vec<Art>,
    /// Whether it is another form of the layer before it, such as one with the source ramp of
    /// another body. The best art among all the forms is shown, as its own form says.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub alternative: bool,
}

impl ItemLayer {
    /// An undyed layer of this art.
    pub fn new(art: impl IntoIterator<Item = Art>) -> Self {
        Self { art: art.into_iter().collect(), ..Self::default() }
    }
}

/// What a layer shows once its art has run out of frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MissingFrames {
    /// Nothing.
    #[default]
    Blank,
    /// Its last frame.
    Hold,
    /// Its frames again, from the first.
    Loop,
}

/// How a layer meets the layers behind it in the same character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blend {
    /// It covers them.
    #[default]
    Normal,
    /// It darkens them, as Aseprite's Multiply does.
    Multiply,
}

/// What a mask layer does. A mask's pixel is set where its alpha is not 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Mask {
    /// The slots that it masks.
    pub slots: Vec<Name>,
    /// Whether they show only where it is set, rather than only where it is not.
    pub keep: bool,
}

/// Draws one item in place of another, with the other's dyes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Substitute {
    /// The item to replace. By default, whatever is in the slot of the replacement.
    pub item: Option<Name>,
    /// The replacement.
    pub with: Name,
}

/// Art that is missing on purpose. An empty list stands for all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Gap {
    /// The actions.
    pub actions: Vec<Name>,
    /// The directions.
    pub directions: Vec<Name>,
    /// The value of each trait.
    pub when: NameMap<Name>,
    /// The name of the layer, or all layers.
    pub layer: Option<Name>,
}

impl Gap {
    /// Whether it speaks of a layer, an action and a direction. `None` asks about all of them.
    pub fn covers(
        &self,
        layer: Option<&Name>,
        action: Option<&Name>,
        direction: Option<&Name>,
    ) -> bool {
        let asked = [
            (self.layer.as_slice(), layer),
            (&self.actions, action),
            (&self.directions, direction),
        ];
        asked.iter().all(|(list, name)| list.is_empty() || name.is_some_and(|it| list.contains(it)))
    }
}

/// Parameters that many characters share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CharacterTemplate {
    /// The name.
    pub name: Name,
    /// Earlier names, which still find it.
    pub aliases: Vec<Name>,
    /// Its traits, dyes and items. It may itself fall back to another template.
    pub state: CharacterState,
    /// What its random characters choose among, which makes it a faction.
    #[serde(skip_serializing_if = "super::is_default")]
    pub choices: Choices,
}

impl CharacterTemplate {
    /// A template of this state.
    pub fn new(name: impl Into<Name>, state: CharacterState) -> Self {
        Self { name: name.into(), state, ..Self::default() }
    }
}
