//! `Doll2D`: its properties and signals. Its other methods are in the files beside this one.

mod act;
mod blending;
mod drawing;
mod face;
mod playing;
mod riding;
pub(crate) mod ticker;
mod weak;
mod wearing;

use godot::classes::Engine;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use spritedoll::{Character, Pose};
use spritedoll_binding::check_direction;
use spritedoll_binding::creator::Setting;

use crate::look::DollLook;
use crate::wearer::parts::{self, DollParts};
use crate::wearer::{Dressing, Wearer, listen_to_instead, read_save, wearer_methods};
use crate::{DollPack, convert, pictures};
use act::SharedAct;
pub(crate) use face::fresh_seed;
pub(crate) use riding::Mark;
pub(crate) use weak::WeakDoll;

/// A character that is composed as the game runs, and drawn as one picture.
///
/// Its origin is between its feet. It stands still until it is told to [method play].
///
/// Each part of its look has a path that an [AnimationPlayer] can key, such as `items:hat`.
#[derive(GodotClass)]
#[class(base = Node2D, tool)]
pub(crate) struct Doll2D {
    /// The pack that it is dressed from.
    #[export]
    #[var(get, set, usage_flags = [STORAGE, EDITOR, NEVER_DUPLICATE])]
    pack: PhantomVar<Option<Gd<DollPack>>>,
    /// A look to share with other dolls. The doll takes its pack and its clothes, and follows it until
    /// the doll itself is dressed otherwise. Dressing the doll never changes the look.
    #[export]
    #[var(set)]
    look: Option<Gd<DollLook>>,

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

    /// What it does, such as `walk`. A new one starts on its first frame.
    #[export_group(name = "Animation")]
    #[export]
    #[var(get, set)]
    action: PhantomVar<StringName>,
    /// The way that it faces, such as `down`. Turning keeps the frame.
    #[export]
    #[var(get, set)]
    direction: PhantomVar<StringName>,
    /// The frame of the action, from 0. One past the end is the last.
    #[export]
    #[var(get, set, usage_flags = [STORAGE, EDITOR, KEYING_INCREMENTS])]
    frame: PhantomVar<i64>,
    /// Whether it plays as soon as it is ready.
    #[export]
    autoplay: bool,
    /// How fast it plays. Below 0 it plays backwards.
    #[export]
    #[var(set)]
    speed_scale: f64,
    /// One of the pack's plain animations, such as a tree, to show in place of the character.
    #[export]
    #[var(set)]
    prop: StringName,

    /// One of the pack's expressions, or empty for none. It is no part of [member look_data].
    #[export_group(name = "Face")]
    #[export]
    #[var(get, set)]
    expression: PhantomVar<StringName>,
    /// Whether its mouth moves. It talks, as it blinks, only while it plays.
    #[export]
    #[var(get, set)]
    talking: PhantomVar<bool>,
    /// Decides when it blinks. With 0, each doll that is made has other times.
    #[export]
    #[var(set)]
    face_seed: u32,

    /// Moves the picture, its sockets and its boxes.
    #[export_group(name = "Picture")]
    #[export]
    #[var(set)]
    offset: Vector2,
    /// Mirrors it left to right, about its feet.
    #[export]
    #[var(set)]
    flip_h: bool,
    /// Mirrors it top to bottom, about its feet.
    #[export]
    #[var(set)]
    flip_v: bool,
    /// Draws a line of one pixel round the figure, but not round its shadow.
    #[export]
    #[var(set)]
    outlined: bool,
    /// The colour of that line.
    #[export(color_no_alpha)]
    #[var(set)]
    outline_color: Color,
    /// The clear pixels round the figure, which a shader of your own can draw in.
    #[export(range = (0.0, 64.0))]
    #[var(set)]
    padding: i32,
    /// Draws the shadow by itself at [member shadow_z_index], so that it never lies over a character.
    #[export]
    #[var(set)]
    shadow_apart: bool,
    /// Where a shadow that is apart lies, from the doll's own `z_index`. Put the ground below that.
    #[export(range = (-4096.0, 4096.0))]
    #[var(set)]
    shadow_z_index: i32,

    /// What it rides, as the text of a save; empty while it is on foot.
    #[export_group(name = "Data")]
    #[export]
    #[var(set)]
    mount_data: GString,
    /// Its whole look, as the text of a save, to store or to send. Text that is no save is refused
    /// with an error. Names that the pack lacks are kept undrawn, with a warning.
    #[export(multiline)]
    #[var(get, set, usage_flags = [EDITOR])]
    look_data: PhantomVar<GString>,
    /// What a scene stores: [member look_data], or nothing while the doll follows its [member look].
    #[var(get, set, usage_flags = [STORAGE])]
    own_look_data: PhantomVar<GString>,

    dressing: Dressing,
    /// What `look` held when it last changed.
    shared: Option<Character>,
    steed: Option<Character>,
    /// The speed that `play` was given.
    play_speed: f64,
    /// Whether it is in the tree and not paused.
    can_run: bool,
    ticket: Option<ticker::Ticket>,
    act: SharedAct,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for Doll2D {
    fn init(base: Base<Node2D>) -> Self {
        base.to_init_gd().set_texture_filter(TextureFilter::NEAREST);
        let act = SharedAct::default();
        act.lock().playhead.live_face_mut().set_seed(face::fresh_seed());
        Self {
            pack: Default::default(),
            look: Default::default(),
            template: Default::default(),
            faction: Default::default(),
            traits: Default::default(),
            items: Default::default(),
            dyes: Default::default(),
            item_dyes: Default::default(),
            action: Default::default(),
            direction: Default::default(),
            frame: Default::default(),
            autoplay: Default::default(),
            speed_scale: 1.0,
            prop: Default::default(),
            expression: Default::default(),
            talking: Default::default(),
            face_seed: 0,
            offset: Default::default(),
            flip_h: Default::default(),
            flip_v: Default::default(),
            outlined: Default::default(),
            outline_color: Color::BLACK,
            padding: pictures::PADDING as i32,
            shadow_apart: Default::default(),
            shadow_z_index: -1,
            mount_data: Default::default(),
            look_data: Default::default(),
            own_look_data: Default::default(),
            dressing: Default::default(),
            shared: Default::default(),
            steed: Default::default(),
            play_speed: 1.0,
            can_run: Default::default(),
            ticket: Default::default(),
            act,
            base,
        }
    }

    // Notifications reach us even if a script has a `_ready`, `_process` or `_draw` of its own.
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            // Those that Godot 4.3 lacks include the debugger's suspending of a game.
            CanvasItemNotification::ENTER_TREE
            | CanvasItemNotification::PAUSED
            | CanvasItemNotification::UNPAUSED
            | CanvasItemNotification::Unknown(_) => {
                self.let_run(self.base().is_inside_tree() && self.base().can_process());
            }
            CanvasItemNotification::EXIT_TREE => self.let_run(false),
            CanvasItemNotification::DRAW => self.draw_pictures(),
            CanvasItemNotification::READY if self.autoplay && !is_in_editor() => {
                self.play(StringName::default(), 1.0);
            }
            CanvasItemNotification::VISIBILITY_CHANGED if self.base().is_visible_in_tree() => {}
            CanvasItemNotification::VISIBILITY_CHANGED | CanvasItemNotification::EXIT_CANVAS => {
                self.drop_pictures();
            }
            _ => {}
        }
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        if self.prop.is_empty() { parts::properties(self) } else { Vec::new() }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning = match (&self.dressing.resource, self.dressing.pack()) {
            (None, _) => {
                "Give it a Pack. To make one, choose Project > Tools > Create Pack from Folder."
            }
            (_, None) => "Its pack has errors, which are in the Output panel.",
            _ => return self.get_misfits(),
        };
        [warning.into()].into()
    }
}

#[godot_api]
impl Doll2D {
    /// A frame that carries an event began, on either track. The pack names the events.
    #[signal]
    fn event_fired(event: StringName);

    /// An action that does not loop reached its end, on either track.
    #[signal]
    fn action_finished(action: StringName);

    /// Its [member action] is another.
    #[signal]
    fn action_changed();

    /// Its [member frame] is another.
    #[signal]
    fn frame_changed();

    /// Its character, its mount or its pack is another.
    #[signal]
    fn look_changed();

    #[func]
    pub(crate) fn get_pack(&self) -> Option<Gd<DollPack>> {
        self.dressing.resource.clone()
    }

    #[func]
    fn set_pack(&mut self, pack: Option<Gd<DollPack>>) {
        if pack != self.dressing.resource {
            self.take_pack(pack, &self.base().callable("_on_pack_changed"));
            self.report_unknown_names();
        }
    }

    #[func]
    fn _on_pack_changed(&mut self) {
        self.take_up_pack();
        self.report_unknown_names();
    }

    #[func]
    fn set_look(&mut self, look: Option<Gd<DollLook>>) {
        let old = std::mem::replace(&mut self.look, look.clone());
        listen_to_instead("changed", old, look, &self.base().callable("_on_look_changed"));
        self.shared = self.look.as_ref().map(|_| self.dressing.character().clone());
        self._on_look_changed();
    }

    #[func]
    fn _on_look_changed(&mut self) {
        let (Some(look), follows) = (self.look.clone(), self.follows_look()) else { return };
        let (pack, text) = (look.bind().get_pack(), look.bind().get_look_data());
        self.shared = Some(look.bind().dressing().character().clone());
        if follows {
            // It is the look that warns of what does not fit.
            let is_new = self.dressing.set_text(text) == Ok(true);
            match pack.filter(|pack| Some(pack) != self.dressing.resource.as_ref()) {
                Some(pack) => self.set_pack(Some(pack)),
                None if is_new => self.announce(),
                None => {}
            }
        }
    }

    #[func]
    fn get_look_data(&self) -> GString {
        self.dressing.text()
    }

    #[func]
    fn set_look_data(&mut self, text: GString) {
        self.take_save(text);
    }

    #[func]
    fn get_own_look_data(&self) -> GString {
        let plain = Character::new();
        let is_own = self.shared.as_ref().unwrap_or(&plain) != self.dressing.character();
        if is_own { self.dressing.text() } else { GString::new() }
    }

    #[func]
    fn set_own_look_data(&mut self, text: GString) {
        let shared = self.look.as_ref().filter(|_| text.is_empty());
        self.take_save(shared.map_or(text, |look| look.bind().get_look_data()));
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
    fn set_mount_data(&mut self, text: GString) {
        if text != self.mount_data
            && let Some(steed) =
                self.reported_for("mount_data", &text, self.checked_steed(read_save(&text)))
        {
            (self.steed, self.mount_data) = (steed, text);
            self.announce();
        }
    }

    #[func]
    fn get_action(&self) -> StringName {
        convert::string_name(self.act.lock().action())
    }

    #[func]
    fn set_action(&mut self, action: StringName) {
        if let Some(action) = self.checked("action", &action, playing::action_name) {
            self.direct(|playhead, _| playhead.set_action(action));
        }
    }

    #[func]
    fn get_direction(&self) -> StringName {
        let act = self.act.lock();
        act.playhead.direction(self.dressing.pack()).map(convert::string_name).unwrap_or_default()
    }

    #[func]
    fn set_direction(&mut self, direction: StringName) {
        let checked = self
            .checked("direction", &direction, |pack, name| check_direction(pack, name).cloned());
        if let Some(direction) = checked {
            self.direct(|playhead, _| playhead.face(direction));
        }
    }

    #[func]
    fn get_frame(&self) -> i64 {
        let act = self.act.lock();
        act.pose.as_ref().map(Pose::frame).or(act.playhead.frame_put_on()).unwrap_or(0).into()
    }

    #[func]
    fn set_frame(&mut self, frame: i64) {
        self.direct(|playhead, _| playhead.put_on_frame(frame.clamp(0, u16::MAX.into()) as u16));
    }

    #[func]
    fn set_speed_scale(&mut self, speed_scale: f64) {
        self.speed_scale = speed_scale;
        self.direct(|_, _| {});
    }

    #[func]
    fn set_prop(&mut self, prop: StringName) {
        let checked =
            self.checked("prop", &prop, |pack, name| Ok(pack.animation(name)?.name().clone()));
        if let Some(prop) = checked.as_ref().map(convert::string_name).filter(|it| *it != self.prop)
        {
            self.prop = prop;
            self.direct(|playhead, _| playhead.put_on_frame(0));
            self.announce();
        }
    }

    #[func]
    fn get_expression(&self) -> StringName {
        self.live_face().expression().map(convert::string_name).unwrap_or_default()
    }

    #[func]
    fn set_expression(&mut self, expression: StringName) {
        let checked = self.checked("expression", &expression, |pack, name| {
            Ok(pack.expression(name)?.name.clone())
        });
        if let Some(expression) = checked {
            self.direct(|playhead, _| playhead.live_face_mut().set_expression(expression));
        }
    }

    #[func]
    fn get_talking(&self) -> bool {
        self.live_face().is_talking()
    }

    #[func]
    fn set_talking(&mut self, talking: bool) {
        self.direct(|playhead, _| playhead.live_face_mut().set_talking(talking));
    }

    #[func]
    fn set_face_seed(&mut self, seed: u32) {
        if seed != std::mem::replace(&mut self.face_seed, seed) {
            let seed = if seed == 0 { face::fresh_seed() } else { seed };
            self.direct(|playhead, _| playhead.live_face_mut().set_seed(seed));
        }
    }

    #[func]
    fn set_offset(&mut self, offset: Vector2) {
        self.restyle(|doll| &mut doll.offset, offset);
    }

    #[func]
    fn set_flip_h(&mut self, flip_h: bool) {
        self.restyle(|doll| &mut doll.flip_h, flip_h);
    }

    #[func]
    fn set_flip_v(&mut self, flip_v: bool) {
        self.restyle(|doll| &mut doll.flip_v, flip_v);
    }

    #[func]
    fn set_outlined(&mut self, outlined: bool) {
        self.restyle(|doll| &mut doll.outlined, outlined);
    }

    #[func]
    fn set_outline_color(&mut self, color: Color) {
        self.restyle(|doll| &mut doll.outline_color, color);
    }

    #[func]
    fn set_padding(&mut self, pixels: i32) {
        self.restyle(|doll| &mut doll.padding, pixels.clamp(0, 1024));
    }

    #[func]
    fn set_shadow_apart(&mut self, is_apart: bool) {
        self.restyle(|doll| &mut doll.shadow_apart, is_apart);
    }

    #[func]
    fn set_shadow_z_index(&mut self, z_index: i32) {
        self.restyle(|doll| &mut doll.shadow_z_index, z_index.clamp(-4096, 4096));
    }
}

wearer_methods!(Doll2D);

fn is_in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

impl Doll2D {
    fn follows_look(&self) -> bool {
        self.shared.as_ref() == Some(self.dressing.character())
    }

    fn restyle<T: PartialEq>(&mut self, field: fn(&mut Self) -> &mut T, value: T) {
        if *field(self) != value {
            *field(self) = value;
            self.show_anew(|_| {});
        }
    }
}
