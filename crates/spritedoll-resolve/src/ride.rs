//! What a mount and its rider each play, and where the rider sits.

use crate::{Outfit, Socket};
use spritedoll_model::internal::{FaceKey, PoseExt};
use spritedoll_model::{Clip, Layers, Pose};

/// One moment of a rider on a mount's first seat.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ride {
    /// The mount's pose.
    pub mount: Pose,
    /// The rider's pose.
    pub rider: Pose,
    /// Where the rider's origin is. On a frame that lacks the seat, it is the mount's.
    pub seat: Socket,
}

impl Ride {
    /// Both at one moment of an action; `None` if the mount has no seats.
    ///
    /// In an action that the mount [carries in](Outfit::carries_in), the pose is the mount's, and
    /// the rider plays the seat's action in time with it. In any other the pose is the rider's, and
    /// the mount stands under it, so that a knight can strike from a horse that has no attack.
    /// A second track and a face are always the rider's.
    pub fn new(mount: &Outfit, pose: &Pose, rider: &Outfit) -> Option<Self> {
        let (pack, (socket, seated)) = (mount.pack(), mount.seats().next()?);
        let (clip, direction) = (pose.clip(pack)?, pose.direction(pack)?);
        let start = clip.start_of(pose.frame());
        let in_time = |clip: &Clip| Some(pack.pose_of(clip, direction).ok()?.at_time(pack, start));
        let [mut of_mount, mut of_rider] = if mount.carries_in_clip(clip) {
            [None, rider.clip(seated).ok().and_then(in_time)]
        } else {
            let all = pack.def().actions.iter().map(|action| &action.name);
            let clips = pack.default_action().into_iter().chain(all).flat_map(|it| mount.clip(it));
            [clips.filter(|it| mount.carries_in_clip(it)).find_map(in_time), None]
        }
        .map(|own| own.unwrap_or_else(|| pose.clone()));
        of_mount.hand_overlay_to(&mut of_rider);
        let (of_mount, of_rider) =
            (of_mount.with_face_key(FaceKey::REST), of_rider.with_face_key(pose.face_key()));
        let seat = mount.socket(&of_mount, socket).unwrap_or_default();
        Some(Self { mount: of_mount, rider: of_rider, seat })
    }

    /// Where one of the rider's sockets or boxes is, from the mount's origin.
    pub fn seated(&self, mut socket: Socket) -> Socket {
        socket.position[1] = socket.rect().flipped([false, self.seat.flip[1]]).y;
        socket.flip[1] ^= self.seat.flip[1];
        socket.moved(self.seat.position)
    }
}

impl Outfit {
    /// Whether it is drawn, with its first seat, on some frame of an action. Such an action takes
    /// its timing from the mount, and any other from the rider.
    pub fn carries_in(&self, action: &str) -> bool {
        self.clip(action).is_ok_and(|clip| self.carries_in_clip(clip))
    }

    fn carries_in_clip(&self, clip: &Clip) -> bool {
        let (pack, Some((seat, _))) = (self.pack(), self.seats().next()) else { return false };
        let carries = |pose: Pose| {
            let mut layers = Layers::new();
            self.layers(&pose, &mut layers);
            self.socket(&pose, seat).is_some() && layers.iter().any(|it| !it.is_ground())
        };
        pack.directions_of(clip).flat_map(|way| pack.pose_of(clip, way)).any(|pose| {
            let frames = pose.clip(pack).map_or(0, Clip::frame_count);
            (0..frames).any(|frame| carries(pose.clone().with_frame(frame)))
        })
    }
}
