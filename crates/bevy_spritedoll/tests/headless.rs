//! The plugin with no renderer.

use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_spritedoll::spritedoll::{self, Effects, Figure, Layers, Renderer};
use bevy_spritedoll::*;
use std::path::Path;
use std::time::{Duration, Instant};

#[path = "../../../tests/support/cases.rs"]
mod cases;

const PACKS: &str = "../../examples/packs";

fn app(assets: impl AsRef<Path>, watch: bool) -> App {
    let file_path = assets.as_ref().to_str().unwrap().into();
    let assets = AssetPlugin { file_path, watch_for_changes_override: Some(watch), ..default() };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, ImagePlugin::default(), SpritedollPlugin::default()));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app
}

fn until(app: &mut App, is_done: impl Fn(&mut App) -> bool) {
    let start = Instant::now();
    while !is_done(app) {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        app.update();
    }
}

fn spawn(
    app: &mut App,
    path: &'static str,
    dress: impl FnOnce(Doll) -> Doll,
) -> (Entity, spritedoll::Pack) {
    let handle: Handle<DollPack> = app.world().resource::<AssetServer>().load(path);
    let doll = app.world_mut().spawn(dress(Doll::new(handle.clone()))).id();
    until(app, |app| app.world().resource::<Assets<DollPack>>().contains(&handle));
    app.update();
    (doll, (**app.world().resource::<Assets<DollPack>>().get(&handle).unwrap()).clone())
}

fn squire(app: &mut App) -> (Entity, spritedoll::Pack) {
    spawn(app, "town/pack.toml", |doll| doll.with_template("squire"))
}

/// The RGBA bytes of the rectangle that an entity's sprite points at.
fn shown(app: &App, entity: Entity) -> Vec<u8> {
    let sprite = app.world().get::<Sprite>(entity).unwrap();
    let (page, rect) = (
        app.world().resource::<Assets<Image>>().get(&sprite.image).unwrap(),
        sprite.rect.unwrap().as_urect(),
    );
    let rows = page
        .data
        .as_ref()
        .unwrap()
        .chunks(4 * page.width() as usize)
        .take(rect.max.y as usize)
        .skip(rect.min.y as usize);
    rows.flat_map(|row| &row[4 * rect.min.x as usize..4 * rect.max.x as usize]).copied().collect()
}

fn expected(app: &App, entity: Entity, pack: &spritedoll::Pack) -> Vec<u8> {
    let (mut layers, mut renderer) = (Layers::new(), Renderer::new());
    app.world().get::<Doll>(entity).unwrap().layers(
        pack,
        &pack.pose("idle", "down").unwrap(),
        &mut layers,
    );
    layers.retain(|layer| !layer.is_ground());
    let figure = Figure::new(pack, &layers, &Effects::NONE);
    let bounds = renderer.bounds(&figure).unwrap();
    renderer.image(&figure, bounds).unwrap().to_rgba()
}

fn pages_changed(app: &mut App) -> usize {
    app.world_mut().resource_mut::<Messages<AssetEvent<Image>>>().clear();
    app.update();
    let mut events = app.world_mut().resource_mut::<Messages<AssetEvent<Image>>>();
    let changed = events
        .drain()
        .filter_map(|event| if let AssetEvent::Modified { id } = event { Some(id) } else { None });
    changed.collect::<std::collections::HashSet<_>>().len()
}

#[test]
fn changing_the_component_redresses_and_never_has_a_page_uploaded_whole() {
    let mut app = app(PACKS, false);
    let (doll, pack) = squire(&mut app);
    let before = shown(&app, doll);
    assert_eq!(before, expected(&app, doll, &pack));
    assert_eq!(pages_changed(&mut app), 0);

    app.world_mut().get_mut::<Doll>(doll).unwrap().dye(&pack, "top", "red").unwrap();
    assert_eq!(pages_changed(&mut app), 0);
    assert!(shown(&app, doll) != before && shown(&app, doll) == expected(&app, doll, &pack));

    app.world_mut().entity_mut(doll).insert(DollEffects(Effects::NONE.with_opacity(51)));
    assert_eq!(pages_changed(&mut app), 0);
    assert_eq!(app.world().get::<Sprite>(doll).unwrap().color.alpha(), 0.2);
}

#[test]
fn events_reach_observers_and_readers_and_sockets_move_children() {
    #[derive(Resource, Default)]
    struct Hits(u32);
    let mut app = app(PACKS, false);
    let (doll, _) = squire(&mut app);
    app.init_resource::<Hits>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(240)));
    let reach = app.world_mut().spawn((DollSocket::new("reach"), ChildOf(doll))).id();
    let mut entity = app.world_mut().entity_mut(doll);
    entity.insert(Animator::playing("attack")).observe(
        |event: On<DollEvent>, mut hits: ResMut<Hits>| hits.0 += u32::from(event.is("hit")),
    );
    entity.get_mut::<Animator>().unwrap().face_toward(Vec2::Y);
    app.update();
    assert_eq!(app.world().resource::<Hits>().0, 1);
    assert!(
        app.world_mut()
            .resource_mut::<Messages<DollEvent>>()
            .drain()
            .any(|event| event.entity == doll && event.is("hit"))
    );
    assert_eq!(app.world().get::<Transform>(reach).unwrap().translation, Vec3::new(0.0, 12.0, 0.0));
}

#[test]
fn portraits_and_icons_are_images() {
    let mut app = app(PACKS, false);
    let (doll, pack) = squire(&mut app);
    let make = |doll: Single<&Doll>, mut pictures: DollPictures| {
        [pictures.portrait(&doll).unwrap(), pictures.icon(&doll, "helmet").unwrap()]
    };
    let handles = app.world_mut().run_system_cached(make).unwrap();
    let (doll, images) =
        (app.world().get::<Doll>(doll).unwrap(), app.world().resource::<Assets<Image>>());
    let wanted =
        [Renderer::new().portrait(&pack, doll), Renderer::new().icon(&pack, doll, "helmet")];
    assert_eq!(
        handles.map(|handle| images.get(&handle).unwrap().data.clone()),
        wanted.map(|image| Some(image.unwrap().to_rgba()))
    );
}

#[test]
fn despawning_frees_the_pages_the_pack_and_the_shadow() {
    let mut app = app(PACKS, false);
    app.update();
    let count = |app: &mut App| {
        let sprites = app.world_mut().query::<&Sprite>().iter(app.world()).count();
        (
            app.world().resource::<Assets<Image>>().len(),
            app.world().resource::<Assets<DollPack>>().len(),
            sprites,
        )
    };
    let before = count(&mut app);
    let (doll, _) = squire(&mut app);
    assert_eq!(count(&mut app), (before.0 + 1, 1, 2));
    app.world_mut().despawn(doll);
    until(&mut app, |app| count(app) == before);
}

const MANIFEST: &str = "format = 1\ncell = [32, 16]\n[actions]\nidle = 1\n[slots]\nbody = { files = \"body.png\", required = true }\n";

fn save(path: &Path, color: [u8; 4]) {
    let size = bevy::render::render_resource::Extent3d { width: 32, height: 16, ..default() };
    let mut image = Image::default();
    image.resize(size);
    image.data = Some(color.repeat(32 * 16));
    image.try_into_dynamic().unwrap().save(path).unwrap();
}

#[test]
fn saved_art_reloads_and_a_broken_pack_is_an_asset_error() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pack.toml"), MANIFEST).unwrap();
    std::fs::write(folder.path().join("broken.toml"), MANIFEST.replace("body.png", "bdy.png"))
        .unwrap();
    save(&folder.path().join("body.png"), [255, 0, 0, 255]);
    let mut app = app(folder.path(), true);
    let (doll, _) = spawn(&mut app, "pack.toml", |doll| doll);
    assert_eq!(shown(&app, doll)[..4], [255, 0, 0, 255]);
    save(&folder.path().join("body.png"), [0, 0, 255, 255]);
    until(&mut app, |app| shown(app, doll)[..4] == [0, 0, 255, 255]);

    let server = app.world().resource::<AssetServer>().clone();
    let broken: Handle<DollPack> = server.load("broken.toml");
    app.world_mut().spawn(Doll::new(broken.clone()));
    until(&mut app, |_| server.load_state(&broken).is_failed());
    let LoadState::Failed(error) = server.load_state(&broken) else { unreachable!() };
    assert!(error.to_string().contains("bdy.png"), "{error}");

    std::fs::write(folder.path().join("pack.toml"), "format = ").unwrap();
    let handle = app.world().get::<Doll>(doll).unwrap().pack.clone();
    until(&mut app, |_| server.load_state(&handle).is_failed());
    assert_eq!(shown(&app, doll)[..4], [0, 0, 255, 255], "the last good pack stays");
}

#[test]
fn a_new_file_is_a_new_item() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pack.toml"), MANIFEST.replace("body.png", "{item}.png"))
        .unwrap();
    save(&folder.path().join("body.png"), [255; 4]);
    let mut app = app(folder.path(), true);
    app.insert_resource(TimeUpdateStrategy::Automatic);
    let (_, pack) = spawn(&mut app, "pack.toml", |doll| doll);
    assert!(pack.item("ogre").is_err());

    save(&folder.path().join("ogre.png"), [255; 4]);
    until(&mut app, |app| {
        app.world().resource::<Assets<DollPack>>().iter().any(|(_, pack)| pack.item("ogre").is_ok())
    });
}

#[test]
fn a_doll_is_composed_from_the_very_frame_that_a_camera_can_see_it() {
    let mut app = app(PACKS, false);
    let (doll, _) = squire(&mut app);
    let mut camera = Camera::default();
    camera.computed.target_info = Some(bevy::camera::RenderTargetInfo {
        physical_size: UVec2::splat(200),
        scale_factor: 1.0,
    });
    app.world_mut().spawn((Camera2d, camera));
    for (x, is_composed) in [(0.0, true), (1000.0, false), (105.0, true)] {
        app.world_mut().entity_mut(doll).insert(Transform::from_xyz(x, 0.0, 0.0));
        app.update();
        let rect = app.world().get::<Sprite>(doll).unwrap().rect.unwrap();
        assert_eq!(!rect.is_empty(), is_composed, "at {x}");
    }
}

#[test]
fn a_manifest_loads_without_its_type_being_named() {
    let mut app = app(PACKS, false);
    let handle =
        app.world().resource::<AssetServer>().load_builder().load_untyped("town/pack.toml");
    until(&mut app, |app| app.world().resource::<AssetServer>().is_loaded(&handle));
    assert_eq!(app.world().resource::<Assets<DollPack>>().len(), 1);
}

#[test]
fn a_rider_is_drawn_in_its_mounts_sprite_and_turns_with_it() {
    let mut app = app(PACKS, false);
    let (rider, pack) = squire(&mut app);
    let (horse, _) = spawn(&mut app, "town/pack.toml", |doll| doll.with_template("horse"));
    app.world_mut().get_mut::<Animator>(horse).unwrap().face("left");
    app.world_mut().entity_mut(rider).insert((
        DollRider::new("saddle"),
        ChildOf(horse),
        Animator::playing("ride"),
    ));
    app.update();

    let character = |doll| &app.world().get::<Doll>(doll).unwrap().character;
    let (pose, mut layers) = (pack.pose("idle", "left").unwrap(), Layers::new());
    let both = spritedoll::Group::riding(&pack, character(horse), &pose, character(rider));
    both.unwrap().layers(&mut layers);
    layers.retain(|layer| !layer.is_ground());
    let (figure, mut renderer) = (Figure::new(&pack, &layers, &Effects::NONE), Renderer::new());
    let bounds = renderer.bounds(&figure).unwrap();
    assert_eq!(shown(&app, horse), renderer.image(&figure, bounds).unwrap().to_rgba());
    assert!(app.world().get::<Sprite>(rider).unwrap().rect.unwrap().is_empty());
    assert!(app.world().get::<Transform>(rider).unwrap().translation.y > 0.0);

    app.world_mut().entity_mut(rider).remove::<(DollRider, ChildOf)>();
    app.update();
    assert!(!shown(&app, rider).is_empty());
}

#[test]
fn bevy_gives_what_every_binding_does() {
    let mut app = app("../../tests/bindings", false);
    for case in cases::cases() {
        let (written, template) = (&case["character"], case["character"]["template"].as_str());
        let of_template = |name: Option<&str>| {
            let name = name.map(str::to_owned);
            |doll: Doll| name.into_iter().fold(doll, |doll, name| doll.with_template(name.as_str()))
        };
        let (doll, pack) = spawn(&mut app, "art/pack.toml", of_template(template));
        let all = |key: &str| cases::pairs(&written[key]).into_iter();
        let dress = spritedoll_binding::Dress {
            traits: all("traits").map(|(name, it)| (name.into(), it.unwrap().into())).collect(),
            dyes: all("dyes").map(|(name, it)| (name.into(), it.unwrap().into())).collect(),
            bare: all("bare").map(|(name, _)| name.into()).collect(),
            wear: all("wear").map(|(name, dye)| (name.into(), dye.map(Into::into))).collect(),
        };
        let dressed = dress.put_on(&pack, &mut app.world_mut().get_mut::<Doll>(doll).unwrap());
        let figure = case["mount"].as_str().map_or(doll, |name| {
            let (mount, _) = spawn(&mut app, "art/pack.toml", of_template(Some(name)));
            app.world_mut().entity_mut(doll).insert((ChildOf(mount), DollRider::new("saddle")));
            mount
        });
        let expression = case["expression"].as_str().unwrap_or_default();
        app.world_mut().get_mut::<Animator>(doll).unwrap().set_expression(expression);
        let mut animator = app.world_mut().get_mut::<Animator>(figure).unwrap();
        animator.face(case["direction"].as_str().unwrap());
        animator.clock_mut().seek(Duration::from_millis(100 * case["frame"].as_u64().unwrap()));
        app.update();
        let size = app.world().get::<Sprite>(figure).unwrap().rect.unwrap().size();
        let anchor = app.world().get::<bevy::sprite::Anchor>(figure).unwrap().0;
        let origin = (Vec2::new(0.5 + anchor.x, 0.5 - anchor.y) * size).round().as_ivec2();
        let picture = (shown(&app, figure), size.x as i32, origin.into());
        cases::assert_gives(&case, dressed.map(|_| picture).map_err(|error| error.to_string()));
    }
}
