use std::time::Duration;

use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::MouseFilter;
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, IControl, Texture2D};
use godot::prelude::*;
use spritedoll::{Face, Pack, Pose};
use spritedoll_model::internal::PackExt;
use spritedoll_render::internal::{Sitting, sitting_image};

use crate::doll::{Doll2D, WeakDoll, fresh_seed};
use crate::look::DollLook;
use crate::wearer::{Dressing, Wearer, listen_to_instead};
use crate::{convert, pictures, report};

/// Enough for each step of a blink with each of a mouth.
const MOST_TEXTURES: usize = 48;

/// Shows a character's portrait in an interface, and keeps it up to date.
///
/// The picture is centred, at the largest size that fits. It blinks while it or its doll plays, and
/// has its doll's expression and talk unless it is given its own.
#[derive(GodotClass)]
#[class(base = Control, tool)]
struct DollPortrait {
    /// The doll to show.
    #[export]
    #[var(get, set)]
    doll: PhantomVar<Option<Gd<Doll2D>>>,
    /// The look to show, if there is no doll.
    #[export]
    #[var(set)]
    look: Option<Gd<DollLook>>,
    /// Shows the whole figure, in place of the pack's portrait crop.
    #[export]
    #[var(set)]
    whole_figure: bool,
    /// Enlarges only by whole numbers, which keeps pixel art even.
    #[export]
    #[var(set)]
    integer_scale: bool,
    /// Scales it smoothly to the pixels of the screen, for painted art, in place of [member integer_scale].
    #[export]
    #[var(set)]
    smooth: bool,
    /// Mirrors it left to right.
    #[export]
    #[var(set)]
    flip_h: bool,
    /// Whether it blinks and can talk, even with no doll that plays.
    #[export_group(name = "Face")]
    #[export]
    playing: bool,
    /// One of the pack's expressions; if it is empty, that of its doll.
    #[export]
    #[var(set)]
    expression: StringName,
    /// Whether its mouth moves, even if its doll's does not.
    #[export]
    talking: bool,
    face: Face,
    /// What was last drawn.
    shown: Option<(Pose, Gd<Texture2D>)>,
    /// Those of the faces that this look has had, and the room that they were scaled for.
    textures: Vec<(Pose, Gd<Texture2D>)>,
    room: Option<[u32; 2]>,
    given: WeakDoll,
    base: Base<Control>,
}

#[godot_api]
impl IControl for DollPortrait {
    fn init(base: Base<Control>) -> Self {
        base.to_init_gd().set_texture_filter(TextureFilter::NEAREST);
        base.to_init_gd().set_mouse_filter(MouseFilter::PASS);
        let (doll, look, whole_figure, smooth, flip_h, given) = Default::default();
        let (playing, expression, talking, shown, textures, room) = Default::default();
        let (integer_scale, face) = (true, Face::new(fresh_seed()));
        Self {
            doll,
            look,
            whole_figure,
            integer_scale,
            smooth,
            flip_h,
            playing,
            expression,
            talking,
            face,
            shown,
            textures,
            room,
            given,
            base,
        }
    }

    fn on_notification(&mut self, what: ControlNotification) {
        match what {
            ControlNotification::DRAW => self.draw_picture(),
            ControlNotification::INTERNAL_PROCESS => self.live(),
            _ => {}
        }
    }

    fn get_minimum_size(&self) -> Vector2 {
        let whole = self.shown.as_ref().filter(|_| self.integer_scale && !self.smooth);
        whole.map(|(_, texture)| texture.get_size()).unwrap_or_default()
    }
}

#[godot_api]
impl DollPortrait {
    #[func]
    fn get_doll(&self) -> Option<Gd<Doll2D>> {
        self.given.get()
    }

    #[func]
    fn set_doll(&mut self, doll: Option<Gd<Doll2D>>) {
        let old = std::mem::replace(&mut self.given, WeakDoll::new(doll.clone())).get();
        listen_to_instead("look_changed", old, doll, &self.base().callable("_refresh"));
        self._refresh();
    }

    #[func]
    fn set_look(&mut self, look: Option<Gd<DollLook>>) {
        let old = std::mem::replace(&mut self.look, look.clone());
        listen_to_instead("changed", old, look, &self.base().callable("_refresh"));
        self._refresh();
    }

    #[func]
    fn set_whole_figure(&mut self, whole_figure: bool) {
        self.whole_figure = whole_figure;
        self._refresh();
    }

    #[func]
    fn set_integer_scale(&mut self, integer_scale: bool) {
        self.integer_scale = integer_scale;
        self._refresh();
    }

    #[func]
    fn set_smooth(&mut self, smooth: bool) {
        if smooth != std::mem::replace(&mut self.smooth, smooth) {
            let filter = if smooth { TextureFilter::LINEAR } else { TextureFilter::NEAREST };
            self.base_mut().set_texture_filter(filter);
            self._refresh();
        }
    }

    #[func]
    fn set_expression(&mut self, expression: StringName) {
        let name = convert::name(&expression);
        let pack = self.pack().filter(|_| !name.is_empty());
        match pack.and_then(|pack| pack.expression(&name).err()) {
            Some(unknown) => report::error(&report::node_title(&self.base()), unknown),
            None => self.expression = expression,
        }
        self.base_mut().queue_redraw();
    }

    #[func]
    fn set_flip_h(&mut self, flip_h: bool) {
        self.flip_h = flip_h;
        self.base_mut().queue_redraw();
    }

    #[func]
    fn _refresh(&mut self) {
        self.textures.clear();
        self.base_mut().queue_redraw();
    }
}

impl DollPortrait {
    fn with_dressing<T>(&self, read: impl FnOnce(&Dressing) -> Option<T>) -> Option<T> {
        match self.given.get() {
            Some(doll) => read(doll.bind().dressing()),
            None => read(self.look.as_ref()?.bind().dressing()),
        }
    }

    fn pack(&self) -> Option<Pack> {
        self.with_dressing(|dressing| dressing.pack().cloned())
    }

    /// Runs its face on by one of Godot's frames.
    fn live(&mut self) {
        let seconds = self.base().get_process_delta_time();
        self.face.advance(Duration::try_from_secs_f64(seconds).unwrap_or_default());
        let pose = self.pack().and_then(|pack| self.pose(&pack));
        if pose.as_ref() != self.shown.as_ref().map(|(shown, _)| shown) {
            self.base_mut().queue_redraw();
        }
    }

    fn pose(&mut self, pack: &Pack) -> Option<Pose> {
        let of_doll = self.given.get().map(|it| (it.bind().live_face(), it.bind().is_playing()));
        let (dolls_face, doll_plays) = of_doll.unwrap_or_default();
        let own = Some(convert::name(&self.expression)).filter(|name| !name.is_empty());
        self.face.set_expression(own.or(dolls_face.expression().cloned()).unwrap_or_default());
        self.face.set_talking(self.talking || dolls_face.is_talking());
        let put = if self.playing || doll_plays { Face::on } else { Face::resting_on };
        Some(put(&self.face, pack, pack.portrait_pose()?))
    }

    fn draw_picture(&mut self) {
        let pack = self.pack().filter(|_| pictures::are_seen());
        let has_face = pack.as_ref().is_some_and(|pack| !pack.compiled().faces.is_empty());
        self.base_mut().set_process_internal(has_face);
        self.shown = pack.and_then(|pack| self.picture(&pack));
        self.base_mut().update_minimum_size();
        let Some((_, texture)) = self.shown.clone() else { return };
        let (room, size) = (self.base().get_size(), texture.get_size());
        let scale = (room.x / size.x).min(room.y / size.y);
        let is_whole = self.integer_scale && !self.smooth;
        let size = size * if is_whole { scale.floor().max(1.0) } else { scale };
        let mirror = Vector2::new(if self.flip_h { -1.0 } else { 1.0 }, 1.0);
        let rect = Rect2::new(((room - size) / 2.0).floor(), size * mirror);
        self.base_mut().draw_texture_rect(&texture, rect, false);
    }

    fn picture(&mut self, pack: &Pack) -> Option<(Pose, Gd<Texture2D>)> {
        let (pose, room) = (self.pose(pack)?, self.smooth.then(|| self.size_on_screen()));
        if room != std::mem::replace(&mut self.room, room) || self.textures.len() > MOST_TEXTURES {
            self.textures.clear();
        }
        if let Some(known) = self.textures.iter().find(|(known, _)| *known == pose) {
            return Some(known.clone());
        }
        self.face.check(pack).unwrap_or_else(report::error_once);
        let sitting = Sitting { is_whole: self.whole_figure, room, ..Sitting::default() };
        let image = self.with_dressing(|it| {
            let image =
                sitting_image(&mut pictures::renderer(), pack, it.character(), &pose, sitting);
            image.map_err(report::error_once).ok()
        })?;
        self.textures.push((pose, convert::texture(&image)?));
        self.textures.last().cloned()
    }

    /// In the screen's own pixels, up to a size that any GPU takes.
    fn size_on_screen(&self) -> [u32; 2] {
        let stretch = self.base().get_viewport().map(|it| it.get_final_transform());
        let placed = stretch.unwrap_or_default() * self.base().get_global_transform_with_canvas();
        let size = self.base().get_size() * placed.a.length().max(placed.b.length());
        [size.x, size.y].map(|side| (side.round() as u32).clamp(1, 4096))
    }
}
