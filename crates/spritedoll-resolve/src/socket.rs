use crate::Outfit;
use crate::outfit::lift_of;

use spritedoll_model::internal::{Choice, CompiledTrack, Moment, PackExt, PoseExt};
use spritedoll_model::{Name, Pose, Rect};

/// A named point or box on one frame, mirrored with the character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Socket {
    /// The point, or the box's top-left corner.
    pub position: [i32; 2],
    /// The box's size; 0 by 0 for a point.
    pub size: [u32; 2],
    /// Whether what is held here is flipped left to right, and top to bottom.
    pub flip: [bool; 2],
    /// The depth of what is held here, if its mark gives one.
    pub depth: Option<i32>,
}

impl Socket {
    /// The box.
    pub fn rect(&self) -> Rect {
        Rect::new(self.position[0], self.position[1], self.size[0], self.size[1])
    }

    /// Moved by `[x, y]`: from the character's origin to the world's, for one.
    #[must_use]
    pub fn moved(self, by: [i32; 2]) -> Self {
        let rect = self.rect().moved(by);
        Self { position: [rect.x, rect.y], ..self }
    }

    /// The mark of a track, flipped about the origin.
    fn of(track: &Choice<'_, CompiledTrack>, flip: [bool; 2]) -> Option<Self> {
        let mark = track.value.mark(track.frame)?;
        let socket =
            Self { position: mark.position, size: mark.size, flip: mark.flip, depth: mark.depth };
        let rect = socket.rect().flipped(flip);
        let flip = [mark.flip[0] != flip[0], mark.flip[1] != flip[1]];
        Some(Self { position: [rect.x, rect.y], flip, ..socket })
    }
}

impl Outfit {
    /// Where a socket or box is in a pose, from the character's origin. A worn item's overrides the
    /// pack's. The pack's follows a second track that lists its name among the slots.
    pub fn socket(&self, pose: &Pose, name: impl Into<Name>) -> Option<Socket> {
        let (compiled, name) = (self.pack.compiled(), name.into());
        let of_item = self.pieces.iter().rev().find_map(|piece| {
            let tracks = &compiled.art_of(piece.shown? as usize).tracks;
            let moment = self.moment(compiled.items[piece.item as usize].slot, pose);
            let (_, table) = &tracks.tables[tracks.names.get(&name)?];
            let track = table.choose(compiled, &self.body, moment, |_| true)?;
            let lift = i32::from(lift_of(compiled, &self.pieces, Some(piece)));
            Some(self.item_socket(&track, moment).map(|socket| socket.moved([0, -lift])))
        });
        of_item.unwrap_or_else(|| {
            let track = compiled.tracks.names.get(&name)? as u32;
            let track = compiled.track(track, &self.body, pose.indexes(Some(&name)))?;
            Some(Socket::of(&track, [track.mirrored, false])?.moved([0, -self.lift()]))
        })
    }

    /// Every socket and box of a pose.
    pub fn sockets(&self, pose: &Pose) -> Vec<(Name, Socket)> {
        let compiled = self.pack.compiled();
        let shown = self.pieces.iter().filter_map(|piece| piece.shown);
        let of_items = shown.map(|item| &compiled.art_of(item as usize).tracks);
        let tables = of_items.chain([&compiled.tracks]).flat_map(|tracks| &tracks.tables);
        let mut names: Vec<_> = tables.map(|(name, _)| name.clone()).collect();
        names.sort();
        names.dedup();
        names.into_iter().filter_map(|it| Some((it.clone(), self.socket(pose, it)?))).collect()
    }

    /// An item's track is flipped and moved just as art at the same place would be.
    fn item_socket(&self, track: &Choice<'_, CompiledTrack>, moment: Moment) -> Option<Socket> {
        let Some(parent) = track.value.at else {
            return Socket::of(track, [track.mirrored, false]);
        };
        let parent = self.pack.compiled().track(parent, &self.body, moment)?;
        let mirrored = if track.any_direction { parent.mirrored } else { track.mirrored };
        let flip = parent.value.mark(parent.frame)?.flip;
        let origin = Socket::of(&parent, [parent.mirrored, false])?.position;
        Some(Socket::of(track, [flip[0] != mirrored, flip[1]])?.moved(origin))
    }
}
