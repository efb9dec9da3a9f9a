//! A dress-up game: walk about, change clothes, and hit the townsfolk to steal their hats.

use bevy::prelude::*;
use bevy_spritedoll::spritedoll::{Character, Effects, Outline};
use bevy_spritedoll::*;

const HELP: &str =
    "Arrows walk   Space steals a hat\n1 hair   2 top   3 hat   4 weapon   R someone new";
const SLOTS: [(KeyCode, &str); 4] = [
    (KeyCode::Digit1, "hair"),
    (KeyCode::Digit2, "torso"),
    (KeyCode::Digit3, "hat"),
    (KeyCode::Digit4, "weapon"),
];

#[derive(Component)]
struct Player;

fn main() {
    let assets = AssetPlugin { file_path: "../../examples/packs".into(), ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), SpritedollPlugin::default()))
        .insert_resource(ClearColor(Color::srgb_u8(104, 160, 92)))
        .add_systems(Startup, setup)
        .add_systems(Update, (invite_townsfolk, walk, dress, show_portrait))
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Transform::from_scale(Vec3::new(0.25, 0.25, 1.0))));
    let hero = Doll::new(assets.load("town/pack.toml")).with_template("squire");
    let outline = DollEffects(Effects::NONE.with_outline(Outline::BLACK));
    commands.spawn((Player, hero, outline)).observe(steal_hat);
    commands.spawn((
        Node {
            margin: px(12).all(),
            column_gap: px(12),
            align_items: AlignItems::Center,
            ..default()
        },
        children![
            (ImageNode::default(), Node { width: px(112), height: px(112), ..default() }),
            Text::new(HELP)
        ],
    ));
}

fn invite_townsfolk(
    mut commands: Commands,
    mut loads: MessageReader<AssetEvent<DollPack>>,
    player: Single<&Doll, With<Player>>,
    packs: Res<Assets<DollPack>>,
) {
    let is_new = loads.read().any(|load| load.is_added(&player.pack));
    let Some(pack) = packs.get(&player.pack).filter(|_| is_new) else { return };
    for seed in 0..12 {
        let place = (Vec2::from_angle(seed as f32 * 0.524) * Vec2::new(120.0, 52.0)).round()
            - Vec2::Y * 25.0;
        let doll = Doll::new(player.pack.clone()).with_character(Character::random(pack, seed));
        let mut animator = Animator::default();
        animator.face_toward(-place);
        commands.spawn((doll, animator, Transform::from_translation(place.extend(-place.y))));
    }
}

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    player: Single<(&mut Animator, &mut Transform), With<Player>>,
) {
    let (mut animator, mut transform) = player.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let heading = Vec2::new(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    if keys.just_pressed(KeyCode::Space) {
        animator.play("attack");
    }
    if *animator.clock().action() != "attack" || animator.clock().is_finished() {
        animator.play(if heading == Vec2::ZERO { "idle" } else { "walk" });
        animator.face_toward(heading);
        let place =
            transform.translation.xy() + heading.normalize_or_zero() * 70.0 * time.delta_secs();
        transform.translation = place.extend(-place.y);
    }
}

fn dress(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    packs: Res<Assets<DollPack>>,
    mut doll: Single<&mut Doll, With<Player>>,
) -> Result {
    let Some(pack) = packs.get(&doll.pack) else { return Ok(()) };
    for (_, slot) in SLOTS.into_iter().filter(|(key, _)| keys.just_pressed(*key)) {
        let outfit = doll.outfit(pack);
        let choices: Vec<_> = outfit.choices(slot)?.collect();
        let worn = choices.iter().position(|&item| Some(item) == outfit.item_in(slot));
        match choices.get(worn.map_or(0, |at| at + 1)) {
            Some(next) => _ = doll.wear(pack, &next.name)?,
            None => _ = doll.take_off(pack, slot)?,
        }
    }
    if keys.just_pressed(KeyCode::KeyR) {
        doll.character = Character::random(pack, time.elapsed().as_micros() as u64);
    }
    Ok(())
}

fn steal_hat(
    event: On<DollEvent>,
    packs: Res<Assets<DollPack>>,
    mut player: Single<(&mut Doll, &Transform), With<Player>>,
    mut townsfolk: Query<(&mut Doll, &Transform), Without<Player>>,
) -> Result {
    let Some(pack) = packs.get(&player.0.pack).filter(|_| event.is("hit")) else { return Ok(()) };
    for (mut victim, place) in &mut townsfolk {
        if place.translation.xy().distance(player.1.translation.xy()) < 30.0
            && let Some(hat) = victim.take_off(pack, "hat")?
        {
            player.0.wear(pack, hat)?;
        }
    }
    Ok(())
}

fn show_portrait(
    mut loads: MessageReader<AssetEvent<DollPack>>,
    doll: Single<Ref<Doll>, With<Player>>,
    mut node: Single<&mut ImageNode>,
    mut pictures: DollPictures,
) {
    if (loads.read().count() > 0 || doll.is_changed())
        && let Ok(portrait) = pictures.portrait(&doll)
    {
        node.image = portrait;
    }
}
