use std::time::Duration;

use anyhow::Result;
use clap::Args;
use spritedoll_binding::creator::faction_of;
use spritedoll_model::internal::ClipExt;
use spritedoll_model::{
    Clip, Color, Effects, Frame, Layer, Layers, Outline, Pack, Placement, Pose, Rect,
};
use spritedoll_pack::Reloader;
use spritedoll_render::Renderer;
use spritedoll_resolve::Character;
use spritedoll_softbuffer::winit::event::WindowEvent;
use spritedoll_softbuffer::winit::keyboard::{Key, NamedKey::*};
use spritedoll_softbuffer::{Flow, Game, Surface, WindowOptions, run};

use crate::character::CharacterArguments;
use crate::console::{Console, print_error};
use crate::lettering::{LINE, write_lines};
use crate::mount::MountArgument;
use crate::pack::PackArguments;

const BACKGROUND: Color = Color::hex(0x5C6672);
const HELP: &str =
    "Left/Right action  Up/Down try each item  Space random  R reset  O outline  P pause  Esc quit";

/// Show a pack in a window, reloading it as files are saved.
#[derive(Args)]
#[command(after_help = "\
Examples:
  spritedoll view art
  spritedoll view art --template guard --action walk")]
pub(crate) struct View {
    #[command(flatten)]
    pack: PackArguments,
    /// The action to start with; by default walk, if there is one.
    #[arg(long, value_name = "NAME")]
    action: Option<String>,
    #[command(flatten)]
    mount: MountArgument,
    #[command(flatten)]
    character: CharacterArguments,
}

impl View {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let reloader = Reloader::new(self.pack.loader())?;
        let pack = reloader.pack();
        let mut given = self.character.one(pack, console)?;
        // A bare body shows little of a wardrobe.
        let is_plain = !self.character.is_given() && !self.pack.loader().is_bare_file();
        let faction =
            faction_of(pack, &given).and_then(|name| Character::from_template(pack, name).ok());
        if is_plain || faction.is_some() {
            given = given.randomized(pack, 0);
        }
        let mount = self.mount.mount(pack, console)?;
        let clip = match &self.action {
            Some(action) => given.clip(pack, action)?.index(),
            None => pack.clip("walk").map_or(0, Clip::index),
        };
        let mut viewer = Viewer {
            character: given.clone(),
            given,
            start: faction.unwrap_or_default(),
            mount,
            reloader,
            renderer: Renderer::new(),
            frame: Frame::new(),
            clip: clip as isize,
            tried: None,
            seed: 0,
            time: Duration::ZERO,
            outline: None,
            is_paused: false,
            flow: Flow::Continue,
        };
        Ok(run(WindowOptions::new("spritedoll view").with_size(960, 540), &mut viewer)?)
    }
}

struct Viewer {
    reloader: Reloader,
    renderer: Renderer,
    frame: Frame,
    given: Character,
    character: Character,
    /// What random characters start from: the faction of the one given, or nothing.
    start: Character,
    mount: Option<Character>,
    /// Counts round the actions, then the plain animations.
    clip: isize,
    /// Counts round the items.
    tried: Option<isize>,
    seed: u64,
    time: Duration,
    outline: Option<Outline>,
    is_paused: bool,
    flow: Flow,
}

fn round<T>(all: &[T], count: isize) -> Option<&T> {
    all.get(count.checked_rem_euclid(all.len() as isize)? as usize)
}

impl Viewer {
    /// Lays out one figure for each direction, as large as fits, and describes them.
    fn compose(&mut self, pack: &Pack, [width, height]: [u32; 2]) -> Option<String> {
        let def = pack.def();
        let actions = def.actions.iter().map(|action| pack.clip(&action.name));
        let animations = def.animations.iter().map(|own| pack.animation(&own.name));
        let clips: Vec<&Clip> = actions.chain(animations).flatten().collect();
        let clip = *round(&clips, self.clip)?;
        let mut character = self.character.clone();
        let tried = self.tried.and_then(|count| round(&def.items, count));
        let refusal = tried.and_then(|item| character.wear(pack, &item.name).err());
        let outfit = character.outfit(pack);
        let is_action = (clip.index() as usize) < def.actions.len();
        let fill = |pose: &Pose, layers: &mut Layers| match is_action {
            true => character.layers_on(pack, self.mount.as_ref(), pose, layers),
            false => layers.extend(Layer::of_animation(pack, pose)),
        };

        let poses: Vec<Pose> =
            pack.directions_of(clip).flat_map(|direction| pack.pose_of(clip, direction)).collect();
        let mut all = Layers::new();
        for pose in &poses {
            let frames = 0..pose.clip(pack).map_or(0, Clip::frame_count);
            frames.for_each(|frame| fill(&pose.clone().with_frame(frame), &mut all));
        }
        let Rect { x, y, width: cell_width, height: cell_height } = all.rect().grown(2);
        let columns = (poses.len() as u32).clamp(1, 4);
        let size = [columns * cell_width, (poses.len() as u32).div_ceil(columns) * cell_height];
        let fit = (width as f32 / size[0] as f32)
            .min(height.saturating_sub(6 * LINE).max(1) as f32 / size[1] as f32);
        let zoom = if fit >= 1.0 { fit.floor().min(12.0) } else { fit };
        let centre = |side: u32, screen: u32| ((side as f32 - screen as f32 / zoom) / 2.0) as i32;
        let origin = [centre(size[0], width), centre(size[1], height)];
        self.frame
            .begin(spritedoll_model::View::new(width, height).with_zoom(zoom).with_origin(origin));
        // An action that ends starts again after a moment.
        if clip.end().is_some_and(|end| self.time > end + Duration::from_millis(600)) {
            self.time = Duration::ZERO;
        }
        for (at, pose) in (0..).zip(poses) {
            let position =
                [(at % columns * cell_width) as i32 - x, (at / columns * cell_height) as i32 - y];
            let pose = pose.at_time(pack, self.time);
            let placement =
                Placement::at(position).with_effects(Effects::NONE.with_outline(self.outline));
            self.frame.push(pack, placement, |layers| fill(&pose, layers));
        }
        let worn: Vec<&str> = outfit.items().map(|item| item.name.as_str()).collect();
        let trying = match (refusal, tried) {
            (Some(refusal), _) => format!("   {refusal}"),
            (None, Some(item)) => format!("   trying {}", item.name),
            (None, None) => String::new(),
        };
        let (name, frame) = (clip.name(), clip.frame_at(self.time));
        Some(format!("{name}, frame {frame}{trying}\n{}", worn.join("; ")))
    }
}

impl Game for Viewer {
    fn frame(&mut self, elapsed: Duration, surface: &mut Surface<'_>) -> Flow {
        if self.reloader.poll() {
            self.renderer.store_mut().retry();
            print_error(&self.reloader.error().map_or("reloaded".to_owned(), ToString::to_string));
        }
        self.time += if self.is_paused { Duration::ZERO } else { elapsed };
        let (pack, size) = (self.reloader.pack().clone(), [surface.width(), surface.height()]);
        self.frame.begin(spritedoll_model::View::new(size[0], size[1]));
        self.frame.set_background(BACKGROUND);
        let caption =
            self.compose(&pack, size).unwrap_or_else(|| "The pack has no actions yet.".to_owned());
        let unreadable = self.renderer.draw(&self.frame, surface).err();
        let below = write_lines(surface, 0, &caption, 0x22262C);
        let broken = self.reloader.error().map(ToString::to_string);
        if let Some(error) = broken.or(unreadable.map(|error| error.to_string())) {
            write_lines(surface, below, &error, 0xA02020);
        }
        write_lines(surface, size[1].saturating_sub(LINE), HELP, 0x22262C);
        self.flow
    }

    fn event(&mut self, event: &WindowEvent) {
        let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return };
        if !event.state.is_pressed() {
            return;
        }
        match event.logical_key.as_ref() {
            Key::Named(ArrowLeft) => (self.clip, self.time) = (self.clip - 1, Duration::ZERO),
            Key::Named(ArrowRight) => (self.clip, self.time) = (self.clip + 1, Duration::ZERO),
            Key::Named(ArrowUp) => self.tried = Some(self.tried.unwrap_or(0) - 1),
            Key::Named(ArrowDown) => self.tried = Some(self.tried.unwrap_or(-1) + 1),
            Key::Named(Escape) => self.flow = Flow::Exit,
            Key::Named(Space) => {
                self.seed += 1;
                self.character = self.start.randomized(self.reloader.pack(), self.seed);
            }
            _ if event.repeat => {}
            Key::Character("r" | "R") => (self.character, self.tried) = (self.given.clone(), None),
            Key::Character("p" | "P") => self.is_paused = !self.is_paused,
            Key::Character("o" | "O") => self.outline = self.outline.xor(Some(Outline::BLACK)),
            _ => {}
        }
    }
}
