//! Several characters as one figure.

use crate::{Character, Ride, Socket};
use smallvec::SmallVec;
use spritedoll_model::internal::LayerExt;
use spritedoll_model::{Layer, Layers, Pack, Pose};

/// A character in one pose, and any others that it carries, all of one pack.
///
/// A map makes these for the sprites that are attached to one another. Make one yourself to fill a
/// frame without a map.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Each layer and its depth, back to front.
    layers: SmallVec<[(i32, Layer); 64]>,
}

impl Group {
    /// One character.
    pub fn new(pack: &Pack, character: &Character, pose: &Pose) -> Self {
        let mut layers = Layers::new();
        character.layers(pack, pose, &mut layers);
        group_of(pack, Some(character), pose, &layers)
    }

    /// A mount with a rider on its first seat, each posed as [`Ride::new`] says; `None` if the
    /// mount has no seats.
    pub fn riding(pack: &Pack, mount: &Character, pose: &Pose, rider: &Character) -> Option<Self> {
        let ride = Ride::new(&mount.outfit(pack), pose, &rider.outfit(pack))?;
        // As they are to look, whether or not their art has arrived.
        let whole = |character: &Character, pose| {
            let mut layers = Layers::new();
            character.with_outfit(pack, |outfit| outfit.layers(pose, &mut layers));
            group_of(pack, Some(character), pose, &layers)
        };
        let mut group = whole(mount, &ride.mount);
        group.attach(ride.seat, &whole(rider, &ride.rider));
        Some(group)
    }

    /// Puts a rider's origin on a socket. Its layers go between these by their depths, in front
    /// where those are equal; or all at the socket's depth, if that has one. Its shadow is left out.
    pub fn attach(&mut self, socket: Socket, rider: &Self) {
        let owners = self.layers.iter().map(|(_, layer)| layer.mask_owners()).max().unwrap_or(0);
        for &(depth, layer) in rider.layers.iter().filter(|(_, layer)| !layer.is_ground()) {
            let layer = layer.after_mask_owners(owners).flipped([false, socket.flip[1]]);
            let depth = socket.depth.unwrap_or(depth);
            let at = self.layers.iter().rposition(|it| it.0 <= depth).map_or(0, |at| at + 1);
            self.layers.insert(at, (depth, layer.moved(socket.position)));
        }
    }

    /// Adds its layers to a list, back to front.
    pub fn layers(&self, layers: &mut Layers) {
        layers.extend(self.layers.iter().map(|&(_, layer)| layer));
    }
}

/// The layers that an entity gave. One that is not its character's lies at the depth of the last.
pub fn group_of(
    pack: &Pack,
    character: Option<&Character>,
    pose: &Pose,
    layers: &[Layer],
) -> Group {
    let mut group = Group::default();
    if let Some(character) = character {
        character.with_outfit(pack, |outfit| {
            let parts = outfit.parts.iter();
            let placed = parts.filter_map(|it| outfit.place(it, outfit.moment(it.slot, pose)).ok());
            group.layers.extend(placed.map(|placed| (placed.depth, placed.layer)));
        });
    }
    let placed = std::mem::take(&mut group.layers);
    let mut depth = placed.iter().map(|it| it.0).min().unwrap_or(0);
    for &layer in layers {
        let same = placed.iter().filter(|it| it.1.cell() == layer.cell() && it.0 >= depth);
        depth = same.min_by_key(|it| (it.1 != layer, it.0)).map_or(depth, |it| it.0);
        group.layers.push((depth, layer));
    }
    group
}
