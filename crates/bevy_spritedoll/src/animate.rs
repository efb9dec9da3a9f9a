use crate::{Animator, Doll, DollPack, DollSocket};
use bevy::prelude::*;
use spritedoll::EventKind;

/// A frame event, or the end of an action. Observe it on the doll, or read it as a message.
#[derive(EntityEvent, Message, Clone, Debug, Deref)]
#[non_exhaustive]
pub struct DollEvent {
    /// The doll.
    pub entity: Entity,
    /// What happened.
    #[deref]
    pub event: spritedoll::Event,
}

pub(crate) fn advance(
    time: Res<Time>,
    packs: Res<Assets<DollPack>>,
    mut dolls: Query<(Entity, &Doll, &mut Animator)>,
    mut events: Local<Vec<spritedoll::Event>>,
    mut messages: MessageWriter<DollEvent>,
    mut commands: Commands,
) {
    for (entity, doll, mut animator) in &mut dolls {
        let Some(pack) = packs.get(&doll.pack) else { continue };
        let sprite = &mut animator.bypass_change_detection().0;
        if sprite.face_seed() == 0 {
            // The low half is the entity's index, which is never 0 there.
            sprite.set_face_seed(entity.to_bits() as u32);
        }
        sprite.advance(time.delta(), pack, &doll.character, &mut events);
        for event in events.drain(..) {
            if let EventKind::Unknown(unknown) = &event.kind {
                warn!("doll {entity}: {unknown}");
            }
            messages.write(DollEvent { entity, event: event.clone() });
            commands.trigger(DollEvent { entity, event });
        }
    }
}

pub(crate) fn follow_sockets(
    packs: Res<Assets<DollPack>>,
    mut dolls: Query<(&Doll, &mut Animator)>,
    mut followers: Query<(&DollSocket, &ChildOf, &mut Transform, &mut Visibility)>,
) {
    for (name, child_of, mut transform, mut visibility) in &mut followers {
        let socket = dolls.get_mut(child_of.parent()).ok().and_then(|(doll, mut animator)| {
            let sprite = &mut animator.bypass_change_detection().0;
            sprite.socket(packs.get(&doll.pack)?, &doll.character, &name.0)
        });
        let wanted = if socket.is_some() { Visibility::Inherited } else { Visibility::Hidden };
        visibility.set_if_neq(wanted);
        let Some(socket) = socket else { continue };
        let centre =
            IVec2::from(socket.position).as_vec2() + UVec2::from(socket.size).as_vec2() / 2.0;
        let [x, y] = socket.flip.map(|flipped| if flipped { -1.0 } else { 1.0 });
        let translation = Vec3::new(centre.x, -centre.y, transform.translation.z);
        let scale = transform.scale.copysign(Vec3::new(x, y, transform.scale.z));
        transform.set_if_neq(Transform { translation, scale, rotation: transform.rotation });
    }
}
