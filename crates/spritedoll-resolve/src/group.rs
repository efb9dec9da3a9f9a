//! Several characters as one figure.

use crate::{Character, Ride, Socket};

use spritedoll_model::internal::LayerExt;
use spritedoll_model::{Layer, Layers, Pack, Pose};

/// A character in one pose, and any others that it carries, all of one pack.
///
/// A map makes these for the sprites that are attached to one another. Make one yourself to fill a
/// frame without a map.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Back to front, each with a depth.
    layers: Vec<Layer>,
}

impl Group {
    /// One character.
    pub fn new(pack: &Pack, character: &Character, pose: &Pose) -> Self {
        let mut layers = Layers::new();
        character.layers(pack, pose, &mut layers);
        Self::of_layers(&layers)
    }

    /// Layers, back to front. One that has no [depth](Layer::depth) lies at that of the one before.
    pub fn of_layers(layers: &[Layer]) -> Self {
        let mut depth = layers.iter().find_map(Layer::depth).unwrap_or(0);
        let deepened = layers.iter().map(|layer| {
            depth = layer.depth().map_or(depth, |own| own.max(depth));
            layer.with_depth(depth)
        });
        Self { layers: deepened.collect() }
    }

    /// A mount with a rider on its first seat, each posed as [`Ride::new`] says; `None` if the
    /// mount has no seats.
    pub fn riding(pack: &Pack, mount: &Character, pose: &Pose, rider: &Character) -> Option<Self> {
        let ride = Ride::new(&mount.outfit(pack), pose, &rider.outfit(pack))?;
        let whole = |character: &Character, pose| {
            let mut layers = Layers::new();
            character.layers_on(pack, None, pose, &mut layers);
            Self::of_layers(&layers)
        };
        let mut group = whole(mount, &ride.mount);
        group.attach(ride.seat, &whole(rider, &ride.rider));
        Some(group)
    }

    /// Puts a rider's origin on a socket. Its layers go between these by their depths, in front
    /// where those are equal; or all at the socket's depth, if that has one. Its shadow is left out.
    pub fn attach(&mut self, socket: Socket, rider: &Self) {
        let owners = self.layers.iter().map(Layer::mask_owners).max().unwrap_or(0);
        for layer in rider.layers.iter().filter(|layer| !layer.is_ground()) {
            let layer = layer.after_mask_owners(owners).flipped([false, socket.flip[1]]);
            let layer = socket.depth.map_or(layer, |depth| layer.with_depth(depth));
            let behind = self.layers.partition_point(|it| it.depth() <= layer.depth());
            self.layers.insert(behind, layer.moved(socket.position));
        }
    }

    /// Adds its layers to a list, back to front.
    pub fn layers(&self, layers: &mut Layers) {
        layers.extend_from_slice(&self.layers);
    }
}

impl Character {
    /// Adds its layers to a list as they are to look, whether or not their art has arrived. On a mount
    /// that has a seat, they are those of [`Group::riding`].
    pub fn layers_on(&self, pack: &Pack, mount: Option<&Self>, pose: &Pose, layers: &mut Layers) {
        match mount.and_then(|mount| Group::riding(pack, mount, pose, self)) {
            Some(both) => both.layers(layers),
            None => self.with_outfit(pack, |outfit| outfit.layers(pose, layers)),
        }
    }
}
