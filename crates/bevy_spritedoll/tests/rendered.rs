//! Bevy's own renderer against the CPU's. It needs a GPU or Mesa's software Vulkan, but no window.

use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_spritedoll::spritedoll::{self, Character, Frame, Placement, Renderer, View};
use bevy_spritedoll::*;

#[derive(Resource)]
struct Captured(Vec<u8>);

#[test]
fn an_opaque_character_that_came_as_a_patch_equals_the_cpu_renderers() {
    let pack = spritedoll::pack::open("../../examples/packs/town").unwrap();
    let pack = pack
        .edit(|def| (def.slots[0].required, def.slots[0].defaults) = (false, Vec::new()))
        .unwrap();
    let hero = Character::from_template(&pack, "scout").unwrap();

    let (mut frame, mut expected) = (Frame::new(), spritedoll::Image::new(96, 96));
    frame.begin(View::new(96, 96));
    frame.set_background(spritedoll::Color::BLACK);
    frame.push(&pack, Placement::at([48, 48]), |layers| {
        hero.layers(&pack, &pack.pose("walk", "left").unwrap(), layers)
    });
    Renderer::new().draw(&frame, &mut expected.surface()).unwrap();
    assert!(expected.pixels().iter().filter(|&&pixel| pixel != 0xFF00_0000).count() > 200);

    let windowless =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(windowless).set(render).disable::<WinitPlugin>(),
        SpritedollPlugin::default(),
    ));
    app.insert_resource(ClearColor(Color::BLACK));
    while app.plugins_state() == bevy::app::PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();

    let world = app.world_mut();
    let target =
        world.add_asset(Image::new_target_texture(96, 96, TextureFormat::Rgba8UnormSrgb, None));
    world.spawn((
        Camera2d,
        RenderTarget::Image(target.clone().into()),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    let (doll, mut animator) =
        (Doll::new(world.add_asset(DollPack::from(pack))), Animator::playing("walk"));
    animator.face("left");
    animator.clock_mut().set_paused(true);
    let doll = world.spawn((doll, animator)).id();
    (0..20).for_each(|_| app.update());
    // Its page is on the GPU by now.
    app.world_mut().get_mut::<Doll>(doll).unwrap().character = hero;
    app.update();

    app.world_mut().spawn(Screenshot::image(target)).observe(
        |shot: On<ScreenshotCaptured>, mut commands: Commands| {
            commands.insert_resource(Captured(shot.image.data.clone().unwrap()));
        },
    );
    let is_captured = (0..500).any(|_| {
        app.update();
        app.world().contains_resource::<Captured>()
    });
    assert!(is_captured && app.world().resource::<Captured>().0 == expected.to_rgba());
}
