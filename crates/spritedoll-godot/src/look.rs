use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use spritedoll_binding::creator::Setting;

use crate::wearer::parts::{self, DollParts};
use crate::wearer::{Dressing, Wearer, wearer_methods};
use crate::{DollPack, convert, pictures};

/// How one character is dressed, to share among dolls or to save as a file.
#[derive(GodotClass)]
#[class(base = Resource, tool, init)]
pub(crate) struct DollLook {
    /// The pack that it is dressed from.
    #[export]
    #[var(get, set, usage_flags = [STORAGE, EDITOR, NEVER_DUPLICATE])]
    pack: PhantomVar<Option<Gd<DollPack>>>,
    /// The template that it starts from. Setting it replaces the whole look.
    #[var(get, set, usage_flags = [EDITOR])]
    template: PhantomVar<GString>,
    /// The faction that it belongs to. Setting it gives one member, and [method randomize_look] others.
    #[var(get, set, usage_flags = [EDITOR])]
    faction: PhantomVar<GString>,
    /// The value of each trait, as in `traits.species = "fox"`.
    #[var(get, set = _keep_parts)]
    traits: PhantomVar<Option<Gd<DollParts>>>,
    /// The item in each slot, as in `items.hat = "helmet"`. The empty name is none.
    #[var(get, set = _keep_parts)]
    items: PhantomVar<Option<Gd<DollParts>>>,
    /// The dye of each channel, as in `dyes.hair = "silver"`.
    #[var(get, set = _keep_parts)]
    dyes: PhantomVar<Option<Gd<DollParts>>>,
    /// The dyes that the pack keeps apart for each item, as in `item_dyes["torso/cloth"] = "red"`.
    #[var(get, set = _keep_parts)]
    item_dyes: PhantomVar<Option<Gd<DollParts>>>,
    /// The whole look, as the text of a save. Text that is no save is refused with an error.
    #[export_group(name = "Data")]
    #[export(multiline)]
    #[var(get, set)]
    look_data: PhantomVar<GString>,
    dressing: Dressing,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for DollLook {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        parts::properties(self)
    }
}

#[godot_api]
impl DollLook {
    #[func]
    pub(crate) fn get_pack(&self) -> Option<Gd<DollPack>> {
        self.dressing.resource.clone()
    }

    #[func]
    fn set_pack(&mut self, pack: Option<Gd<DollPack>>) {
        self.take_pack(pack, &self.base().callable("_on_pack_changed"));
    }

    #[func]
    pub(crate) fn get_look_data(&self) -> GString {
        self.dressing.text()
    }

    #[func]
    fn set_look_data(&mut self, text: GString) {
        self.take_save(text);
    }

    #[func]
    fn get_template(&self) -> GString {
        self.get_setting(&Setting::Template)
    }

    #[func]
    fn set_template(&mut self, template: GString) {
        self.set_setting(&Setting::Template, &template.to_variant());
    }

    #[func]
    fn get_faction(&self) -> GString {
        self.get_setting(&Setting::Faction)
    }

    #[func]
    fn set_faction(&mut self, faction: GString) {
        self.set_setting(&Setting::Faction, &faction.to_variant());
    }

    #[func]
    fn get_traits(&self) -> Option<Gd<DollParts>> {
        DollParts::of(self.base().instance_id(), "traits")
    }

    #[func]
    fn get_items(&self) -> Option<Gd<DollParts>> {
        DollParts::of(self.base().instance_id(), "items")
    }

    #[func]
    fn get_dyes(&self) -> Option<Gd<DollParts>> {
        DollParts::of(self.base().instance_id(), "dyes")
    }

    #[func]
    fn get_item_dyes(&self) -> Option<Gd<DollParts>> {
        DollParts::of(self.base().instance_id(), "item_dyes")
    }

    #[func]
    fn _keep_parts(&mut self, parts: Option<Gd<DollParts>>) {
        DollParts::take_back(parts, self, self.base().instance_id());
    }

    #[func]
    fn _on_pack_changed(&mut self) {
        self.take_up_pack();
    }
}

wearer_methods!(DollLook);

impl Wearer for DollLook {
    fn dressing(&self) -> &Dressing {
        &self.dressing
    }

    fn dressing_mut(&mut self) -> &mut Dressing {
        &mut self.dressing
    }

    fn title(&self) -> String {
        format!("DollLook {}", self.base().get_path()).trim_end().to_owned()
    }

    fn announce(&mut self) {
        if Engine::singleton().is_editor_hint()
            && self.has_new_list(self.dressing.resource.is_some())
        {
            self.base_mut().notify_property_list_changed();
        }
        self.base_mut().emit_changed();
    }
}
