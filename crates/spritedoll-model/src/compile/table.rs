use super::{Compiled, CompiledArt, CompiledLayer, CompiledTrack, Report};
use crate::{Name, NameMap, limits};

/// The value of each trait.
pub type Body = [u16; limits::TRAITS];

/// A clip, a direction and a frame.
pub type Moment = (u32, u16, u16);

pub(super) const ANY: u16 = u16::MAX;

/// Things that each suit some body, action and direction: the art of a layer, or tracks of one name.
#[derive(Debug)]
pub struct Table<T> {
    /// Action and direction, ascending.
    keys: Vec<u32>,
    /// Pairs of trait and value, and the thing.
    rows: Vec<(Vec<(u16, u16)>, T)>,
    has_any_action: bool,
}

/// What a table holds for a pose.
#[derive(Debug)]
pub struct Choice<'a, T> {
    pub value: &'a T,
    /// The frame of it to show.
    pub frame: u16,
    /// The frame of it that the clip ends on, if the clip shows its frames one after another.
    pub run_end: Option<u16>,
    pub mirrored: bool,
    pub any_direction: bool,
    /// The directions that were tried for it, its own last.
    pub directions: &'a [(u16, bool)],
    /// The action that it belongs to, if it is a fallback.
    pub fallback: Option<u16>,
}

pub(super) type Row<T> = (u32, Vec<(u16, u16)>, T);

fn key(action: u16, direction: u16) -> u32 {
    u32::from(action) << 16 | u32::from(direction)
}

impl<T> Table<T> {
    pub(super) fn new(mut rows: Vec<Row<T>>) -> Self {
        crate::order::sort_by_number(&mut rows, |row| row.0.into());
        let keys = rows.iter().map(|row| row.0).collect();
        let has_any_action = rows.last().is_some_and(|last| (last.0 >> 16) as u16 == ANY);
        Self { keys, has_any_action, rows: rows.into_iter().map(|it| (it.1, it.2)).collect() }
    }

    /// All that suit this body, in any pose.
    pub fn suiting<'a>(
        &'a self,
        compiled: &'a Compiled,
        body: &'a Body,
    ) -> impl Iterator<Item = &'a T> {
        let suiting = self.rows.iter().filter(|(when, _)| compiled.distance(when, body).is_some());
        suiting.map(|(_, value)| value)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().map(|(_, value)| value)
    }

    /// The best that is `usable` for a clip, direction and frame: by action, then direction, then body.
    #[inline]
    pub fn choose<'a>(
        &'a self,
        compiled: &'a Compiled,
        body: &Body,
        (clip, direction, frame): Moment,
        usable: impl Fn(&T) -> bool,
    ) -> Option<Choice<'a, T>> {
        let chain = &compiled.clips.get(clip as usize)?.chain;
        let stand_ins = &compiled.directions.get(usize::from(direction))?.stand_ins;
        let own = chain.iter().take_while(|link| !link.is_fallback).count();
        // Art for any action comes after the action's own and before its fallbacks'.
        let any = chain[..own].last().filter(|_| self.has_any_action).map(|link| (link, ANY));
        let named =
            |range: std::ops::Range<usize>| chain[range].iter().map(|link| (link, link.action));
        for (link, action) in named(0..own).chain(any).chain(named(own..chain.len())) {
            for (at, &(wanted, mirrored)) in stand_ins.iter().enumerate() {
                if let Some(value) = self.closest(compiled, body, key(action, wanted), &usable) {
                    return Some(Choice {
                        value,
                        frame: *link.frames.get(usize::from(frame))?,
                        run_end: link.frames.last().copied().filter(|_| link.is_consecutive),
                        mirrored,
                        directions: &stand_ins[..=at],
                        any_direction: wanted == ANY,
                        fallback: link.is_fallback.then_some(link.action),
                    });
                }
            }
        }
        None
    }

    #[inline]
    fn closest(
        &self,
        compiled: &Compiled,
        body: &Body,
        key: u32,
        usable: &impl Fn(&T) -> bool,
    ) -> Option<&T> {
        let mut best = None;
        let first = self.keys.partition_point(|&other| other < key);
        for (_, (when, value)) in
            self.keys[first..].iter().zip(&self.rows[first..]).take_while(|(k, _)| **k == key)
        {
            if let Some(distance) = compiled.distance(when, body)
                && best.is_none_or(|(least, _)| distance < least)
                && usable(value)
            {
                best = Some((distance, value));
            }
        }
        best.map(|(_, value)| value)
    }
}

impl Compiled {
    /// How far a body must fall back to meet `when`: a byte for each trait, the first the highest.
    /// A trait that `when` leaves open counts as furthest.
    #[inline]
    pub fn distance(&self, when: &[(u16, u16)], body: &Body) -> Option<u128> {
        let mut bytes = [u8::MAX; limits::TRAITS];
        for &(at, value) in when {
            let at = usize::from(at);
            let chain = &self.traits[at].chains[usize::from(body[at])];
            bytes[at] = chain.iter().position(|&link| link == value)? as u8;
        }
        Some(u128::from_be_bytes(bytes))
    }

    /// The art that a layer shows. Art that a track places is passed over where there is no such track.
    #[inline]
    pub fn art<'a>(
        &'a self,
        layer: &'a CompiledLayer,
        body: &Body,
        moment: Moment,
    ) -> Option<Choice<'a, CompiledArt>> {
        let is_placed = |at: u32| self.track(at, body, moment).is_some();
        layer.art.choose(self, body, moment, |art| art.at.is_none_or(is_placed))
    }

    /// One of the pack's tracks.
    #[inline]
    pub fn track(&self, at: u32, body: &Body, moment: Moment) -> Option<Choice<'_, CompiledTrack>> {
        self.tracks.tables[at as usize].1.choose(self, body, moment, |_| true)
    }

    /// Each combination of the values that `values` gives each trait, to one past [`limits::BODIES`].
    pub fn bodies(&self, values: impl Fn(usize) -> Vec<u16>) -> Vec<Body> {
        let mut bodies = vec![Body::default()];
        for (at, values) in (0..self.traits.len()).map(|at| (at, values(at))) {
            let pairs = bodies.iter().flat_map(|&body| values.iter().map(move |&it| (body, it)));
            let with = |(mut body, value): (Body, u16)| {
                body[at] = value;
                body
            };
            bodies = pairs.map(with).take(limits::BODIES + 1).collect();
        }
        bodies
    }

    pub(super) fn checked_when(&self, all: &NameMap<Name>, report: &mut Report) -> Vec<(u16, u16)> {
        let pairs = all.iter().filter_map(|(name, value)| {
            let at = report.find(&self.trait_names, name)?;
            Some((at as u16, report.find(&self.traits[at].names, value)? as u16))
        });
        pairs.collect()
    }

    pub(super) fn row<T>(
        &self,
        when: &NameMap<Name>,
        [action, direction]: [&Option<Name>; 2],
        value: T,
        report: &mut Report,
    ) -> Row<T> {
        let mut find = |names, name: &Option<Name>| {
            name.as_ref().and_then(|name| report.find(names, name)).map_or(ANY, |at| at as u16)
        };
        let key = key(find(&self.action_names, action), find(&self.direction_names, direction));
        (key, self.checked_when(when, report), value)
    }
}
