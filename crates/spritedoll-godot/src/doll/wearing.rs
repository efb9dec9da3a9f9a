//! What dressing means for a doll, beyond what it shares with a look.

use godot::prelude::*;
use spritedoll::Pack;
use spritedoll::bake::Baker;
use spritedoll_binding::creator::Choice;

use super::act::Cast;
use super::{Doll2D, blending, is_in_editor};
use crate::wearer::{Dressing, Wearer};
use crate::{convert, report};

impl Wearer for Doll2D {
    fn dressing(&self) -> &Dressing {
        &self.dressing
    }

    fn dressing_mut(&mut self) -> &mut Dressing {
        &mut self.dressing
    }

    fn title(&self) -> String {
        report::node_title(&self.base())
    }

    fn announce(&mut self) {
        let cast = self.dressing.pack().map(|pack| Cast {
            pack: pack.clone(),
            character: self.dressing.character().clone(),
            steed: self.steed.clone(),
            prop: convert::name(&self.prop),
        });
        self.show_anew(|act| act.cast = cast);
        if is_in_editor() {
            if self.has_new_list(self.dressing.resource.is_some() && self.prop.is_empty()) {
                self.base_mut().notify_property_list_changed();
            }
            self.base_mut().update_configuration_warnings();
        }
        self.signals().look_changed().emit();
    }

    fn is_blended(&self, path: &str, value: &str) -> bool {
        blending::is_blended(&self.base().clone().upcast(), path, value)
    }

    fn baker(&self, pack: &Pack) -> Baker {
        let face = self.live_face();
        let expression = face.expression().filter(|_| face.check(pack).is_ok());
        let baker = Baker::new(pack).with_expression(expression.cloned().unwrap_or_default());
        baker.with_mount(self.steed.clone()).with_effects(self.effects())
    }

    fn own_choices(&self, property: &str) -> Vec<Choice> {
        let Some(pack) = self.dressing.pack() else { return Vec::new() };
        let def = pack.def();
        match property {
            "action" => def.actions.iter().map(|it| Choice::named(&it.name)).collect(),
            "direction" => def.directions.iter().map(|it| Choice::named(&it.name)).collect(),
            "prop" => {
                let props = def.animations.iter().map(|it| Choice::named(&it.name));
                [Choice::labelled("", "none")].into_iter().chain(props).collect()
            }
            "expression" => {
                let expressions = def.expressions.iter().map(|it| Choice::named(&it.name));
                [Choice::labelled("", "none")].into_iter().chain(expressions).collect()
            }
            "mount_data" => self.mount_choices(pack),
            _ => Vec::new(),
        }
    }
}
