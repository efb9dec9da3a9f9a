//! A look's traits, items and dyes as properties, by paths such as `items:hat`.
//!
//! They are on objects of their own. If a doll answered for them itself, Godot would ask it about
//! every property that a script touches, `position` too, and that costs more than drawing it.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use spritedoll::{Kind, Pack, UnknownName};
use spritedoll_binding::creator::Setting;

use super::Wearer;
use crate::convert;
use crate::doll::Doll2D;
use crate::look::DollLook;

/// Each kind of part: its property, its heading in the inspector, and what its names name.
const GROUPS: [(&str, &str, Kind); 4] = [
    ("traits", "Traits", Kind::Trait),
    ("items", "Items", Kind::Slot),
    ("dyes", "Dyes", Kind::Channel),
    ("item_dyes", "Item Dyes", Kind::Channel),
];

pub(crate) fn path_of(setting: &Setting) -> String {
    match setting {
        Setting::Template => "template".to_owned(),
        Setting::Faction => "faction".to_owned(),
        Setting::Trait(name) => format!("traits:{name}"),
        Setting::Slot(slot) => format!("items:{slot}"),
        Setting::Dye(channel) => format!("dyes:{channel}"),
        Setting::ItemDye { slot, channel } => format!("item_dyes:{slot}/{channel}"),
    }
}

pub(crate) fn setting_at(pack: &Pack, path: &str) -> Option<Setting> {
    let setting = match path.split_once(':') {
        None if path == "template" => Setting::Template,
        None if path == "faction" => Setting::Faction,
        Some(("traits", name)) => Setting::Trait(name.into()),
        Some(("items", slot)) => Setting::Slot(slot.into()),
        Some(("dyes", channel)) => Setting::Dye(channel.into()),
        Some(("item_dyes", both)) => {
            let (slot, channel) = both.rsplit_once('/')?;
            Setting::ItemDye { slot: slot.into(), channel: channel.into() }
        }
        _ => return None,
    };
    setting.is_in(pack).then_some(setting)
}

/// What the inspector lists, and a track can be added for. A scene stores none of them.
pub(crate) fn properties(wearer: &impl Wearer) -> Vec<PropertyInfo> {
    let (offered, mut all) = (wearer.offered_settings(), Vec::new());
    for (group, heading, _) in GROUPS {
        let prefix = format!("{group}:");
        all.push(PropertyInfo::new_group(heading, &prefix));
        let paths = offered.iter().map(|(_, setting)| path_of(setting));
        all.extend(paths.filter(|path| path.starts_with(&prefix)).map(|path| PropertyInfo {
            hint_info: convert::hint(&wearer.choices(&path)),
            usage: PropertyUsageFlags::EDITOR,
            ..PropertyInfo::new_var::<GString>(&path)
        }));
    }
    all.push(PropertyInfo::new_group("", ""));
    all
}

/// The traits, the items or the dyes of a [Doll2D] or a [DollLook], each as a property.
///
/// Write `doll.items.hat = "helmet"`, or key the path `Doll2D:items:hat`. It holds nothing itself.
#[derive(GodotClass)]
#[class(base = RefCounted, tool, no_init)]
pub(crate) struct DollParts {
    wearer: InstanceId,
    group: &'static str,
}

impl DollParts {
    pub(crate) fn of(wearer: InstanceId, group: &'static str) -> Option<Gd<Self>> {
        Some(Gd::from_object(Self { wearer, group }))
    }

    /// Godot assigns the parts back to their property after it has changed one of them.
    pub(crate) fn take_back(parts: Option<Gd<Self>>, wearer: &impl Wearer, id: InstanceId) {
        let is_own = parts.is_some_and(|parts| parts.bind().wearer == id);
        wearer.reported(is_own.then_some(()).ok_or("set one part at a time, or copy `look_data`"));
    }

    fn setting(&self, wearer: &impl Wearer, name: &StringName) -> Option<Setting> {
        setting_at(wearer.dressing().pack()?, &format!("{}:{name}", self.group))
    }

    fn get_from(&self, wearer: &impl Wearer, name: &StringName) -> Option<Variant> {
        Some(wearer.get_setting(&self.setting(wearer, name)?).to_variant())
    }

    fn set_on(&self, wearer: &mut impl Wearer, name: &StringName, value: &Variant) {
        match self.setting(wearer, name) {
            Some(setting) => wearer.set_setting(&setting, value),
            None => _ = wearer.read::<()>(|pack, _| Err(self.unknown(pack, name).into())),
        }
    }

    /// The editor of a keyframe finds its list here.
    fn list_of(&self, wearer: &impl Wearer) -> Vec<PropertyInfo> {
        let prefix = format!("{}:", self.group);
        let own = properties(wearer).into_iter().filter_map(|property| {
            let name = property.property_name.to_string();
            Some(PropertyInfo { property_name: name.strip_prefix(&prefix)?.into(), ..property })
        });
        own.collect()
    }

    fn unknown(&self, pack: &Pack, name: &StringName) -> UnknownName {
        let paths = Vec::from_iter(Setting::all(pack).iter().map(path_of));
        let own = paths.iter().filter_map(|path| path.strip_prefix(self.group)?.strip_prefix(':'));
        let kind = GROUPS.iter().find(|it| it.0 == self.group).map(|it| it.2).unwrap_or_default();
        UnknownName::new(kind, &name.to_string(), own)
    }
}

#[godot_api]
impl IRefCounted for DollParts {
    fn on_get(&self, name: StringName) -> Option<Variant> {
        match Gd::<Doll2D>::try_from_instance_id(self.wearer) {
            Ok(doll) => self.get_from(&*doll.bind(), &name),
            _ => self
                .get_from(&*Gd::<DollLook>::try_from_instance_id(self.wearer).ok()?.bind(), &name),
        }
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let of_doll =
            Gd::<Doll2D>::try_from_instance_id(self.wearer).map(|it| self.list_of(&*it.bind()));
        let of_look = |_| {
            Gd::<DollLook>::try_from_instance_id(self.wearer).map(|it| self.list_of(&*it.bind()))
        };
        of_doll.or_else(of_look).unwrap_or_default()
    }

    fn on_set(&mut self, name: StringName, value: Variant) -> bool {
        if let Ok(mut doll) = Gd::<Doll2D>::try_from_instance_id(self.wearer) {
            self.set_on(&mut *doll.bind_mut(), &name, &value);
        } else if let Ok(mut look) = Gd::<DollLook>::try_from_instance_id(self.wearer) {
            self.set_on(&mut *look.bind_mut(), &name, &value);
        }
        true
    }
}
