//! Time: playing, turning, and telling of what has changed.

use godot::prelude::*;
use spritedoll::{Name, Pack, UnknownName};
use spritedoll_binding::{Played, Playhead};

use super::Doll2D;
use super::act::{Act, News, Signals};
use super::ticker::{self, Ticket};
use crate::wearer::Wearer;
use crate::{convert, report};

/// Finds one kind of name in a pack, in any letter case.
type Finder = fn(&Pack, &Name) -> Result<Name, UnknownName>;

pub(super) fn action_name(pack: &Pack, name: &Name) -> Result<Name, UnknownName> {
    Ok(pack.action(name)?.name.clone())
}

#[godot_api(secondary)]
impl Doll2D {
    /// Plays an action, or with no name its present one. One that is under way goes on, and one that
    /// has finished starts again. `custom_speed` multiplies [member speed_scale].
    #[func]
    pub(super) fn play(
        &mut self,
        #[opt(default = "")] action: StringName,
        #[opt(default = 1.0)] custom_speed: f64,
    ) {
        let Some(action) = self.reported(self.spelled(&action, action_name)) else { return };
        let speed = self.speed_scale * custom_speed;
        self.play_speed = custom_speed;
        self.direct(|playhead, played| {
            if !action.is_empty() {
                playhead.set_action(action);
            }
            playhead.play(played, speed < 0.0);
        });
    }

    /// Plays an action from its end to its start.
    #[func]
    fn play_backwards(&mut self, #[opt(default = "")] action: StringName) {
        self.play(action, -1.0);
    }

    /// Stays on its frame, until [method play] is called.
    #[func]
    fn pause(&mut self) {
        self.direct(|playhead, _| playhead.pause());
    }

    /// Goes back to the first frame and stays there, with no second track.
    #[func]
    fn stop(&mut self) {
        self.direct(|playhead, _| playhead.stop());
    }

    /// Whether its main track is playing.
    #[func]
    pub(crate) fn is_playing(&self) -> bool {
        self.act.lock().playhead.is_playing()
    }

    /// Turns to the direction nearest a vector. A zero vector leaves it as it is.
    #[func]
    fn face(&mut self, vector: Vector2) {
        self.direct(|playhead, _| playhead.face_toward([vector.x, vector.y]));
    }

    /// Has some slots play another action on a second track, until that ends or is stopped.
    #[func]
    fn play_overlay(&mut self, action: StringName, slots: PackedStringArray) {
        let slots = convert::names(&slots);
        // A socket's name among them has that socket follow the second track.
        let is_socket =
            |pack: &Pack, name: &Name| pack.def().tracks.iter().any(|it| it.name == *name);
        let checked = self.read(|pack, _| {
            slots
                .iter()
                .filter(|it| !is_socket(pack, it))
                .try_for_each(|it| pack.slot(it).map(drop))?;
            Ok(action_name(pack, &convert::name(&action))?)
        });
        if let Some(action) = checked {
            self.direct(|playhead, _| playhead.play_overlay(action, &slots));
        }
    }

    /// Returns every slot to the main track.
    #[func]
    fn stop_overlay(&mut self) {
        self.direct(|playhead, _| playhead.stop_overlay());
    }

    /// How many frames its action has, in the direction that it faces.
    #[func]
    fn get_frame_count(&self) -> i64 {
        self.act.lock().frame_count().into()
    }
}

impl Doll2D {
    /// A name as the pack spells it. With no pack it is taken on trust, until there is one.
    fn spelled(&self, name: &StringName, find: Finder) -> Result<Name, UnknownName> {
        match (convert::name(name), self.dressing.pack()) {
            (name, Some(pack)) if !name.is_empty() => find(pack, &name),
            (name, _) => Ok(name),
        }
    }

    /// The name that a property is given, or an error in Godot's output.
    pub(super) fn checked(&self, property: &str, name: &StringName, find: Finder) -> Option<Name> {
        self.reported_for(property, name, self.spelled(name, find))
    }

    pub(super) fn report_unknown_names(&self) {
        let Some(pack) = self.dressing.pack() else { return };
        let prop =
            pack.animation(convert::name(&self.prop)).err().filter(|_| !self.prop.is_empty());
        let unknown = self.act.lock().playhead.unknown_names(pack);
        unknown.chain(prop).for_each(|unknown| report::error(&self.title(), unknown));
    }

    pub(super) fn let_run(&mut self, can_run: bool) {
        if can_run {
            ticker::start(self.base().get_tree());
        }
        self.can_run = can_run;
        self.perform(|_| News::default());
    }

    /// Changes the playhead, and then shows and tells of what came of it.
    pub(super) fn direct(&mut self, change: impl FnOnce(&mut Playhead, Option<Played<'_>>)) {
        self.perform(|act| {
            change(&mut act.playhead, act.cast.as_ref().map(|cast| cast.played()));
            act.repose()
        });
    }

    /// After a change to anything but the playhead.
    pub(super) fn show_anew(&mut self, change: impl FnOnce(&mut Act)) {
        self.perform(|act| {
            change(act);
            let needs_redraw = act.drawn.outdate();
            let mut news = act.repose();
            (news.needs_redraw, news.followers) = (needs_redraw, act.followers.clone());
            news
        });
    }

    /// Every change to the act goes through here, since the ticker may be holding back some time.
    pub(super) fn perform(&mut self, change: impl FnOnce(&mut Act) -> News) {
        let (owed, mut act) = (self.ticket.take().map_or(0.0, Ticket::hand_in), self.act.lock());
        if owed > 0.0 {
            act.advance(owed);
        }
        let (news, is_moving) = (change(&mut act), act.is_moving());
        drop(act);
        if is_moving && self.can_run {
            let speed = self.speed_scale * self.play_speed;
            self.ticket = Some(Ticket::new(self.base().instance_id(), self.act.clone(), speed));
        }
        if !news.is_empty() {
            news.tell(&mut self.base_mut(), &Signals::default());
        }
    }
}
