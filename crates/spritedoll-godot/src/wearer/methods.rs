//! The methods that scripts dress with. Godot's classes cannot share a parent here, since one is a
//! node and the other a resource, so a macro gives them to each.

use godot::prelude::*;
use spritedoll::{Character, Dye, Name};
use spritedoll_binding::Dress;

use super::{Failure, Wearer};
use crate::convert::{dye, name};
use crate::report;

macro_rules! wearer_methods {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Wears an item, perhaps with its first channel dyed, in place of whatever is in its
            /// way. Returns `false`, after an error, if it cannot.
            #[func]
            fn wear(&mut self, item: StringName, #[opt(default = "")] dye: GString) -> bool {
                let (item, dye) = (convert::name(&item), convert::name(&dye));
                self.change(|pack, character| match dye.is_empty() {
                    true => Ok(character.wear(pack, item)?),
                    false => Ok(character.wear_dyed(pack, item, dye)?),
                })
            }

            /// Empties a slot, or takes off the item of this name.
            #[func]
            fn take_off(&mut self, slot: StringName) -> bool {
                self.change(|pack, character| Ok(character.take_off(pack, convert::name(&slot))?))
            }

            /// Dyes a channel of the whole character, or of one item, which is then worn. The dye
            /// is a name, a position in the palette, or a [Color] if the channel takes any.
            #[func]
            fn dye(
                &mut self,
                channel: StringName,
                dye: Variant,
                #[opt(default = "")] item: StringName,
            ) -> bool {
                let (channel, item) = (convert::name(&channel), convert::name(&item));
                self.change(|pack, it| match item.is_empty() {
                    true => Ok(it.dye(pack, channel, convert::dye(&dye)?)?),
                    false => Ok(it.dye_item(pack, item, channel, convert::dye(&dye)?).map(drop)?),
                })
            }

            /// Sets a trait, such as the species. Items that no longer fit are left undrawn, and
            /// come back if the trait does.
            #[func]
            fn set_trait(&mut self, name: StringName, value: StringName) -> bool {
                let (name, value) = (convert::name(&name), convert::name(&value));
                self.change(|pack, character| Ok(character.set_trait(pack, name, value)?))
            }

            /// Makes several changes, or none if one fails. The keys are `template`, `traits`,
            /// `dyes`, `bare` and `wear`, and they apply in that order. Each entry of `wear` is an
            /// item, or an array of an item and its dye.
            #[func]
            fn dress(&mut self, options: AnyDictionary) -> bool {
                $crate::wearer::dress(self, &options)
            }

            /// Becomes a random character of the same faction. A seed from 0 always gives the same
            /// one. What is in the kept slots stays, and so do the traits if any slot is kept.
            #[func]
            fn randomize_look(
                &mut self,
                #[opt(default = -1)] seed: i64,
                #[opt(default = &PackedStringArray::new())] kept_slots: PackedStringArray,
            ) -> bool {
                let seed = if seed < 0 { godot::global::randi() } else { seed } as u64;
                let kept = convert::names(&kept_slots);
                self.change(|pack, character| {
                    kept.iter().try_for_each(|slot| pack.slot(slot).map(drop))?;
                    *character = spritedoll_binding::creator::reroll(pack, character, &kept, seed)?;
                    Ok(())
                })
            }

            /// The item that fills a slot; empty if none does.
            #[func]
            fn get_item(&self, slot: StringName) -> StringName {
                let item = self.read(|pack, character| {
                    let (slot, outfit) = (pack.slot(convert::name(&slot))?, character.outfit(pack));
                    Ok(outfit.item_in(&slot.name).map(|item| convert::string_name(&item.name)))
                });
                item.flatten().unwrap_or_default()
            }

            /// The items worn, from back to front.
            #[func]
            fn get_worn(&self) -> PackedStringArray {
                self.read(|pack, it| Ok(convert::texts(it.outfit(pack).items().map(|it| &it.name))))
                    .unwrap_or_default()
            }

            /// What the pack cannot show of the look, in sentences. It is empty for a valid look.
            #[func]
            fn get_misfits(&self) -> PackedStringArray {
                self.dressing().misfits().iter().map(GString::from).collect()
            }

            /// What a creator can offer now. Each has its `path` for [method Object.set_indexed],
            /// such as `items:hat`, a `label`, and `any_color` if it also takes a [Color].
            #[func]
            fn get_settings(&self) -> Array<VarDictionary> {
                let described = self.offered_settings().into_iter().map(|(pack, setting)| {
                    vdict! {
                        "path" => parts::path_of(&setting),
                        "label" => setting.label(pack),
                        "any_color" => setting.takes_any_color(pack),
                    }
                });
                described.collect()
            }

            /// The values that a setting or a property can take now. Each has its `value`, a
            /// `label`, and for a dye a `color`.
            #[func]
            fn get_choices(&self, path: GString) -> Array<VarDictionary> {
                convert::choices(self.choices(&path.to_string()))
            }

            /// The character in the pack's portrait pose and crop, as a new texture.
            #[func]
            fn make_portrait(&self) -> Option<Gd<godot::classes::Texture2D>> {
                let image = self.read(|pack, it| Ok(pictures::renderer().portrait(pack, it)?))?;
                convert::texture(&image)
            }

            /// An item by itself, as this character would wear it, as a new texture.
            #[func]
            fn make_icon(&self, item: StringName) -> Option<Gd<godot::classes::Texture2D>> {
                let item = convert::name(&item);
                convert::texture(
                    &self.read(|pack, it| Ok(pictures::renderer().icon(pack, it, item)?))?,
                )
            }

            /// Bakes some actions, or all, for an [AnimatedSprite2D] or an [AnimatedSprite3D]. They
            /// have names such as `walk_down`, and the feet at their centre.
            #[func]
            fn make_sprite_frames(
                &self,
                #[opt(default = &PackedStringArray::new())] actions: PackedStringArray,
            ) -> Option<Gd<godot::classes::SpriteFrames>> {
                let baker = |pack: &_| self.baker(pack).with_actions(convert::names(&actions));
                convert::sprite_frames(&self.read(|pack, it| Ok(baker(pack).flipbook(it)?))?)
            }

            /// Who made the art that it wears, and under which licences, as plain text.
            #[func]
            fn get_credits(&self) -> GString {
                self.read(|pack, it| Ok((&self.baker(pack).credits([it])?.text()).into()))
                    .unwrap_or_default()
            }
        }
    };
}
pub(crate) use wearer_methods;

pub(crate) fn dress(wearer: &mut impl Wearer, options: &AnyDictionary) -> bool {
    let mut clashes = Vec::new();
    let is_done = wearer.change(|pack, character| {
        let (template, dress) = read_options(options)?;
        if let Some(template) = template {
            *character = Character::from_template(pack, template)?;
        }
        Ok(dress.put_on(pack, character).map(|found| clashes = found)?)
    });
    clashes.iter().for_each(|clash| report::warning(&wearer.title(), clash));
    is_done
}

fn read_options(options: &AnyDictionary) -> Result<(Option<Name>, Dress), Failure> {
    let (mut template, mut dress) = (None, Dress::default());
    for (key, value) in options.iter_shared() {
        let list =
            || value.try_to_relaxed::<AnyArray>().map_err(|_| format!("`{key}` is an array"));
        let map =
            || value.try_to::<AnyDictionary>().map_err(|_| format!("`{key}` is a dictionary"));
        match key.to_string().as_str() {
            "template" => template = Some(name(&value)),
            "traits" => {
                dress.traits.extend(map()?.iter_shared().map(|it| (name(&it.0), name(&it.1))))
            }
            "dyes" => {
                for (channel, value) in map()?.iter_shared() {
                    dress.dyes.push((name(&channel), dye(&value)?));
                }
            }
            "bare" => dress.bare.extend(list()?.iter_shared().map(|slot| name(&slot))),
            "wear" => dress.wear = list()?.iter_shared().map(worn).collect::<Result<_, _>>()?,
            _ => Err(format!("`dress` has no `{key}`; use template, traits, dyes, bare or wear"))?,
        }
    }
    Ok((template, dress))
}

fn worn(entry: Variant) -> Result<(Name, Option<Dye>), Failure> {
    let Ok(pair) = entry.try_to::<AnyArray>() else { return Ok((name(&entry), None)) };
    Ok((name(&pair.get(0).unwrap_or_default()), pair.get(1).as_ref().map(dye).transpose()?))
}
