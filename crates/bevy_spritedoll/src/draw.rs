//! Composes each doll into one cell of an atlas page, and points its sprite at that.

use crate::riders::Riding;
use crate::sight::Sight;
use crate::upload::{Patches, update_pages};
use crate::{Animator, Doll, DollEffects, DollPack};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use spritedoll::atlas::AtlasOptions;
use spritedoll::{ArtError, Draw, Frame, Look, PassOptions, Renderer, View};
use spritedoll_binding::MisfitLog;

/// Every doll is pulled at the origin, in a view that holds any cell.
const VIEW_REACH: u32 = 1 << 15;
/// How far a shadow lies behind its doll.
const SHADOW_DEPTH: f32 = -0.001;

#[derive(Resource)]
pub(crate) struct Atlas {
    options: AtlasOptions,
    pub(crate) renderer: Renderer,
    frame: Frame,
    pages: Vec<Handle<Image>>,
    reported: Option<ArtError>,
}

impl Atlas {
    pub(crate) fn new(options: AtlasOptions) -> Self {
        let renderer = Renderer::new().with_atlas(options);
        Self { options, renderer, frame: Frame::new(), pages: Vec::new(), reported: None }
    }
}

/// What a doll shows this frame.
#[derive(Component, Default)]
pub(crate) struct Shown {
    figure: Option<Draw>,
    ground: Option<Draw>,
    shadow: Option<Entity>,
    /// How far the opacity effect last faded the sprite.
    faded_by: u8,
    misfits: MisfitLog,
}

type DollToDraw = (
    Entity,
    Ref<'static, Doll>,
    &'static mut Animator,
    &'static DollEffects,
    &'static Visibility,
    Has<NoFrustumCulling>,
    &'static mut Shown,
);

pub(crate) fn fill_atlas(
    mut atlas: ResMut<Atlas>,
    packs: Res<Assets<DollPack>>,
    mut images: ResMut<Assets<Image>>,
    mut patches: Option<ResMut<Patches>>,
    mut dolls: Query<DollToDraw>,
    sight: Sight,
    riding: Res<Riding>,
) {
    if dolls.is_empty() {
        if !atlas.pages.is_empty() {
            *atlas = Atlas::new(atlas.options);
        }
        return;
    }
    let Atlas { renderer, frame, pages, reported, .. } = &mut *atlas;
    frame.begin(View::new(2 * VIEW_REACH, 2 * VIEW_REACH).with_origin([-(VIEW_REACH as i32); 2]));
    let frusta = sight.frusta();
    let mut seen = Vec::new();
    for (entity, doll, animator, _, visibility, is_always_drawn, mut shown) in &mut dolls {
        (shown.figure, shown.ground) = (None, None);
        let Some(pack) = packs.get(&doll.pack) else { continue };
        if doll.is_changed() || packs.is_changed() {
            shown.misfits.new_ones(pack, &doll).iter().for_each(|it| warn!("doll {entity}: {it}"));
        }
        let is_unseen =
            |frusta: &Vec<_>| sight.misses(frusta, entity, pack, animator.0.elevation());
        let is_in_view = is_always_drawn || !frusta.as_ref().is_some_and(is_unseen);
        if visibility != Visibility::Hidden && is_in_view {
            seen.push(riding.figure_of(entity));
        }
    }
    seen.sort_unstable();
    seen.dedup();
    seen.into_iter().for_each(|doll| _ = pull(doll, &mut dolls, &packs, &riding, frame));

    let options = PassOptions::new().with_single_pass(true).with_whole_figures(true);
    let drawn = renderer.passes(frame, options, |pass| {
        update_pages(pass, pages, &mut images, patches.as_deref_mut());
        for draw in pass.draws() {
            let Ok((.., mut shown)) = dolls.get_mut(Entity::from_bits(draw.id())) else { continue };
            let place = if draw.is_ground() { &mut shown.ground } else { &mut shown.figure };
            if place.replace(*draw).is_some() {
                warn_once!("a doll is larger than an atlas page; give the plugin larger pages");
            }
        }
    });
    if let Some(error) = drawn.as_ref().err().filter(|&it| reported.as_ref() != Some(it)) {
        error!("{error}");
    }
    *reported = drawn.err();
}

/// Adds a doll's figure to a frame, with any riders.
fn pull(
    entity: Entity,
    dolls: &mut Query<DollToDraw>,
    packs: &Assets<DollPack>,
    riding: &Riding,
    frame: &mut Frame,
) -> Option<()> {
    let mut own = |entity| {
        let (_, doll, mut animator, _, visibility, ..) = dolls.get_mut(entity).ok()?;
        let pack = packs.get(&doll.pack).filter(|_| visibility != Visibility::Hidden)?;
        animator.bypass_change_detection().0.group(pack, &doll.character)
    };
    let group = riding.carries(entity).then(|| riding.group(entity, &mut own));
    let (_, doll, mut animator, effects, ..) = dolls.get_mut(entity).ok()?;
    let (pack, sprite) = (packs.get(&doll.pack)?, &mut animator.bypass_change_detection().0);
    let look = Look::character(&doll.character).with_effects(effects.0);
    match group {
        Some(group) => sprite.pull_group(pack, &look, &group?, entity.to_bits(), frame),
        None => sprite.pull(pack, &look, entity.to_bits(), frame),
    }
    Some(())
}

pub(crate) fn show(
    atlas: Res<Atlas>,
    mut dolls: Query<(Entity, &mut Shown)>,
    mut sprites: Query<(&mut Sprite, &mut Anchor)>,
    mut commands: Commands,
) {
    for (entity, mut shown) in &mut dolls {
        if let Ok((mut sprite, _)) = sprites.get_mut(entity)
            && let Some(draw) = shown.figure.filter(|draw| !draw.opacity() != shown.faded_by)
        {
            shown.faded_by = !draw.opacity();
            sprite.color.set_alpha(f32::from(draw.opacity()) / 255.0);
        }
        if shown.shadow.is_none() && shown.ground.is_some() {
            let (image, rect, anchor) = cell(&atlas, shown.ground);
            let sprite = Sprite { image, rect: Some(rect), ..default() };
            let behind = Transform::from_xyz(0.0, 0.0, SHADOW_DEPTH);
            shown.shadow = Some(commands.spawn((sprite, anchor, behind, ChildOf(entity))).id());
        }
        for (entity, draw) in [(Some(entity), shown.figure), (shown.shadow, shown.ground)] {
            let found = entity.and_then(|entity| sprites.get_mut(entity).ok());
            let Some((mut sprite, mut anchor)) = found else { continue };
            let (image, rect, pivot) = cell(&atlas, draw);
            if sprite.image != image || sprite.rect != Some(rect) {
                (sprite.image, sprite.rect) = (image, Some(rect));
            }
            // Bevy mirrors a sprite's picture but not its anchor.
            let mirror =
                Vec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), Vec2::NEG_ONE, Vec2::ONE);
            anchor.set_if_neq(Anchor(pivot.0 * mirror));
        }
    }
}

/// The page, rectangle and anchor for a draw, or those of an empty sprite.
fn cell(atlas: &Atlas, draw: Option<Draw>) -> (Handle<Image>, Rect, Anchor) {
    let Some(draw) = draw else { return (Handle::default(), Rect::default(), Anchor::CENTER) };
    let (source, world) = (draw.source(), draw.world());
    let rect = IRect::new(source.x, source.y, source.right(), source.bottom()).as_rect();
    let anchor = Vec2::new(-world.x as f32, world.y as f32) / rect.size() + Vec2::new(-0.5, 0.5);
    (atlas.pages[draw.page()].clone(), rect, Anchor(anchor))
}

/// An entity that stops being a doll gives up its page and its shadow.
pub(crate) fn release(removed: On<Remove, Doll>, dolls: Query<&Shown>, mut commands: Commands) {
    if let Some(shadow) = dolls.get(removed.entity).ok().and_then(|shown| shown.shadow) {
        commands.entity(shadow).try_despawn();
    }
    commands.entity(removed.entity).try_remove::<(Shown, Sprite)>();
}
