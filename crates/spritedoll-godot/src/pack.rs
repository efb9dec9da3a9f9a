use godot::classes::Texture2D;
use godot::prelude::*;
use spritedoll::bake::Credits;
use spritedoll::{Character, Effects, Figure, Layer, Pack, PictureError};

use crate::convert::{name, texts, texture};
use crate::{pictures, report};

/// The art and the rules that characters are made from.
///
/// Load a `pack.toml` or a `.sdoll` bundle as any other resource. In the editor, and in a game that
/// is run from it, saving one of its files updates it. An exported game carries it as a bundle.
#[derive(GodotClass)]
#[class(base = Resource, tool, no_init)]
pub struct DollPack {
    /// `None` while its manifest needs mending.
    pack: Option<Pack>,
    base: Base<Resource>,
}

impl DollPack {
    /// The resource for a pack, or for a manifest that has yet to load.
    pub fn holding(pack: Option<Pack>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { pack, base })
    }

    /// Its pack now.
    pub fn pack(&self) -> Option<&Pack> {
        self.pack.as_ref()
    }

    /// Has everything that uses it show another pack.
    pub fn replace(&mut self, pack: Pack) {
        self.pack = Some(pack);
        self.base_mut().emit_changed();
    }

    fn reported<T>(&self, result: Result<T, impl std::fmt::Display>) -> Option<T> {
        result.inspect_err(|error| report::error(&self.base().get_path().to_string(), error)).ok()
    }
}

/// The templates that have a seat, each as a character.
pub(crate) fn mounts(pack: &Pack) -> impl Iterator<Item = Character> {
    let all = pack.def().templates.iter().flat_map(|it| Character::from_template(pack, &it.name));
    all.filter(|it| it.outfit(pack).seats().next().is_some())
}

#[godot_api]
impl DollPack {
    /// Whether it has loaded. A manifest with errors has not, and loads as soon as it is mended.
    #[func]
    fn is_loaded(&self) -> bool {
        self.pack.is_some()
    }

    /// The names of its actions.
    #[func]
    fn get_actions(&self) -> PackedStringArray {
        texts(self.pack().iter().flat_map(|it| &it.def().actions).map(|it| &it.name))
    }

    /// The names of its directions.
    #[func]
    fn get_directions(&self) -> PackedStringArray {
        texts(self.pack().iter().flat_map(|it| &it.def().directions).map(|it| &it.name))
    }

    /// The names of its expressions.
    #[func]
    fn get_expressions(&self) -> PackedStringArray {
        texts(self.pack().iter().flat_map(|it| &it.def().expressions).map(|it| &it.name))
    }

    /// The names of its slots, from back to front.
    #[func]
    fn get_slots(&self) -> PackedStringArray {
        texts(self.pack().iter().flat_map(|it| &it.def().slots).map(|it| &it.name))
    }

    /// The names of its items: those of one slot, or all.
    #[func]
    fn get_items(&self, #[opt(default = "")] slot: StringName) -> PackedStringArray {
        let Some(pack) = self.pack() else { return PackedStringArray::new() };
        let (slot, items) = (name(&slot), pack.def().items.iter());
        if !slot.is_empty() {
            self.reported(pack.slot(&slot));
        }
        texts(items.filter(|it| slot.is_empty() || it.slot == slot).map(|it| &it.name))
    }

    /// An item's `name`, `label`, `slot` and `tags`, and the `properties` that the manifest gives it.
    #[func]
    fn get_item_info(&self, item: StringName) -> VarDictionary {
        let Some(item) = self.pack().and_then(|pack| self.reported(pack.item(name(&item)))) else {
            return VarDictionary::new();
        };
        let properties = serde_json::Value::from(item.properties.clone()).to_string();
        vdict! {
            "name" => item.name.as_str(),
            "label" => spritedoll_binding::creator::label(item),
            "slot" => item.slot.as_str(),
            "tags" => &texts(&item.tags),
            "properties" => &godot::classes::Json::parse_string(&properties),
        }
    }

    /// The names of its templates that have a seat.
    #[func]
    fn get_mounts(&self) -> PackedStringArray {
        let all = Vec::from_iter(self.pack().into_iter().flat_map(mounts));
        texts(all.iter().flat_map(|mount| &mount.state().template))
    }

    /// The names of its sockets and boxes, those of its items included.
    #[func]
    pub(crate) fn get_sockets(&self) -> PackedStringArray {
        let Some(def) = self.pack().map(Pack::def) else { return PackedStringArray::new() };
        let tracks = def.items.iter().flat_map(|item| &item.tracks).chain(&def.tracks);
        texts(std::collections::BTreeSet::from_iter(tracks.map(|track| &track.name)))
    }

    /// The names of its plain animations, which a [Doll2D] shows as a `prop`.
    #[func]
    fn get_props(&self) -> PackedStringArray {
        texts(self.pack().iter().flat_map(|it| &it.def().animations).map(|it| &it.name))
    }

    /// One frame of a plain animation, untrimmed, as a new texture.
    #[func]
    fn make_prop_texture(&self, prop: StringName, frame: u16) -> Option<Gd<Texture2D>> {
        let picture = |pack: &Pack| -> Result<_, PictureError> {
            let (clip, viewer) = (pack.animation(name(&prop))?, pack.direction_toward([0.0, 1.0]));
            let pose = pack.pose_of(clip, viewer)?.with_frame(frame.min(clip.frame_count() - 1));
            let layer = Layer::of_animation(pack, &pose);
            let figure = Figure::new(pack, layer.as_slice(), &Effects::NONE);
            pictures::renderer().image(&figure, layer.map(|it| it.rect()).unwrap_or_default())
        };
        texture(&self.reported(picture(self.pack()?))?)
    }

    /// Who made all of its art, and under which licences, as plain text.
    #[func]
    fn get_credits(&self) -> GString {
        self.pack().map(|pack| (&Credits::of_pack(pack).text()).into()).unwrap_or_default()
    }

    /// A new pack with a mod's bundle laid over this one; `null` if the mod does not fit.
    #[func]
    fn with_mod(&self, over: Gd<DollPack>) -> Option<Gd<DollPack>> {
        let both = self.pack()?.with_mod(over.bind().pack()?);
        Some(Self::holding(Some(self.reported(both)?)))
    }
}
