use std::time::Duration;

use spritedoll_atlas::AtlasOptions;
use spritedoll_input::{Input, Player, SeatChange};
use spritedoll_model::{Color, Frame, Pack};
use spritedoll_pack::PackError;
use spritedoll_render::{Method, Renderer};
use spritedoll_scene::{Camera, Vec2};

use crate::crowd::Crowd;
use crate::packs::{Moves, Packs};
use crate::player::Hero;
use crate::save::Saved;
use crate::world::World;
use crate::{Action, Storage, controls, town};

const CROWD_SIZES: [usize; 7] = [0, 12, 48, 200, 1000, 3000, 10_000];
/// A larger crowd starts with the whole town in view.
const LARGEST_CLOSE_CROWD: usize = 200;
const LONGEST_UPDATE: Duration = Duration::from_millis(250);

/// How the demo starts.
#[derive(Clone, Debug)]
pub struct Settings {
    /// A pack for the players and the crowd, in place of the town's own.
    pub pack: Option<Pack>,
    /// How many townsfolk there are.
    pub crowd: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { pack: None, crowd: 48 }
    }
}

/// A renderer whose atlas pages are small enough for the HUD to show.
pub fn renderer() -> Renderer {
    Renderer::new().with_atlas(AtlasOptions::new().with_page_size(512))
}

/// The whole game.
#[derive(Debug)]
pub struct Demo {
    pub(crate) world: World,
    pub(crate) heroes: Vec<Hero>,
    /// Players who have left, or were loaded while they were out.
    pub(crate) away: Vec<Saved>,
    pub(crate) crowd: Crowd,
    pub(crate) camera: Camera,
    pub(crate) panels: Panels,
    /// A message, and the seconds left to show it.
    pub(crate) news: (String, f32),
    pub(crate) frame_time: Option<Duration>,
    input: Input<Action>,
    moves: Moves,
    method: Method,
    starts_far: bool,
    /// Whether the zoom is the other one than it started as.
    pub(crate) is_rezoomed: bool,
    /// Whether the players were too far apart for the screen in the last update.
    were_apart: bool,
    seed: u64,
    frame: Frame,
}

/// Which parts of the HUD are showing.
#[derive(Debug, Default)]
pub(crate) struct Panels {
    pub(crate) help: bool,
    pub(crate) camera_zone: bool,
    pub(crate) exploded: bool,
    pub(crate) atlas: bool,
}

impl Demo {
    /// Loads the embedded packs and fills the town.
    pub fn new(settings: Settings) -> Result<Self, PackError> {
        // Other people's art has outlines drawn in, as a rule.
        let outlines = settings.pack.is_none();
        let mut world = World::new(Packs::load(settings.pack)?, outlines);
        world.add_mounts();
        let mut crowd = Crowd::new(&mut world);
        crowd.resize(settings.crowd, &mut world);
        let mut camera =
            Camera::new(0, 0).with_still_zone(0.3, 0.36).with_margin(40.0).with_speed(240.0);
        camera.set_bounds(town::BOUNDS);
        camera.jump_to([640.0, 368.0]);
        let mut frame = Frame::new();
        frame.set_background(Color::hex(0x241C30));
        Ok(Self {
            moves: Moves::of(&world.packs.people),
            world,
            heroes: Vec::new(),
            away: Vec::new(),
            crowd,
            camera,
            panels: Panels { help: true, ..Panels::default() },
            news: Default::default(),
            frame_time: None,
            input: controls::input(),
            method: Method::Direct,
            starts_far: settings.crowd > LARGEST_CLOSE_CROWD,
            is_rezoomed: false,
            were_apart: false,
            seed: 0,
            frame,
        })
    }

    /// Where the launcher reports keys, gamepads and focus.
    pub fn input(&mut self) -> &mut Input<Action> {
        &mut self.input
    }

    /// Chooses the random looks that players will get. Without it they are the same on every run.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Shows or hides the list of keys, as the player can.
    pub fn set_help(&mut self, is_shown: bool) {
        self.panels.help = is_shown;
    }

    /// Takes a player out if nobody has played them, since they would hold the camera back.
    pub fn dismiss_if_unplayed(&mut self, player: Player) {
        if self.heroes.iter().all(|hero| hero.player != player || !hero.is_claimed) {
            self.input.leave(player);
        }
    }

    /// Plays on for `elapsed`, and refills the frame for a screen of `size` world pixels.
    pub fn update(&mut self, elapsed: Duration, size: [u32; 2], storage: &mut dyn Storage) {
        let elapsed = elapsed.min(LONGEST_UPDATE);
        let seconds = elapsed.as_secs_f32();
        self.news.1 -= seconds;
        self.camera.set_size(size[0], size[1]);
        self.input.begin_frame();
        self.seat_players();
        self.obey_shared_keys(storage);
        for hero in &mut self.heroes {
            let input = self.input.player(hero.player);
            let of_riding = hero.ride(input, &mut self.world);
            if let Some(news) = hero.dress(input, self.seed, &mut self.world).or(of_riding) {
                self.news = (news, 3.0);
            }
            hero.act(input, seconds, &self.moves, &self.camera, &mut self.world);
        }
        let players = self.positions();
        self.crowd.steer(seconds, &self.moves, &players, &mut self.world);
        self.world.advance(elapsed);
        self.camera.follow(players, elapsed);
        // One update's grace lets the launcher take up a zoom that was loaded.
        if std::mem::replace(&mut self.were_apart, !self.camera.fits_all()) && self.were_apart {
            match self.is_far() {
                true => self.gather_players(),
                false => (self.is_rezoomed, self.were_apart) = (!self.is_rezoomed, false),
            }
        }
        self.world.pull(self.camera.view(), &mut self.frame);
    }

    /// What to draw, as of the last update.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The way of drawing that the player chose.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether the HUD shows the atlas, whose pixels it sees only if the renderer keeps the pages.
    pub fn shows_atlas(&self) -> bool {
        self.panels.atlas
    }

    /// Changes the way of drawing, as the player can.
    pub fn set_method(&mut self, method: Method) {
        self.method = method;
    }

    /// Whether the player asked to quit in the last update.
    pub fn wants_to_quit(&self) -> bool {
        self.input.player(Player::One).pressed(Action::Quit)
    }

    /// Reports how long the last frame took to update and draw, for the HUD.
    pub fn record_frame_time(&mut self, time: Duration) {
        self.frame_time = Some(self.frame_time.map_or(time, |average| (average * 7 + time) / 8));
    }

    /// For a display this many physical pixels high, with `density` of them to a logical one: the
    /// physical pixels to a world pixel, and the world pixels to one of the HUD's.
    pub fn scales(&self, height: u32, density: f64) -> (u32, u32) {
        // At least two, so that there is always somewhere further out to go.
        let close = ((height + 100) / 360).max(density.round() as u32).max(2);
        let zoom = if self.is_far() { close.div_ceil(2) } else { close };
        // The HUD's letters are five of its pixels high, and are hard to read if those are any smaller.
        let hud_pixel = close.max((density * 1.5).round() as u32);
        (zoom, hud_pixel.div_ceil(zoom))
    }

    fn is_far(&self) -> bool {
        self.starts_far != self.is_rezoomed
    }

    /// Whether all the players would be on screen at twice the zoom.
    fn would_fit_closer(&self) -> bool {
        let mut closer = self.camera.clone();
        closer.set_zoom(2.0);
        closer.fits_all()
    }

    fn positions(&self) -> Vec<Vec2> {
        self.heroes.iter().map(|hero| self.world.map[hero.mover(&self.world)].position()).collect()
    }

    fn centre_camera(&mut self) {
        let players = self.positions();
        let corner = |pick| players.iter().copied().reduce(pick);
        if let Some((low, high)) = corner(Vec2::min as fn(_, _) -> _).zip(corner(Vec2::max)) {
            self.camera.jump_to((low + high) / 2.0);
            self.camera.follow(players, Duration::ZERO);
        }
    }

    /// A smaller window or a save may leave players too far apart to be shown at any zoom.
    fn gather_players(&mut self) {
        let Some(&first) = self.positions().first() else { return };
        for (hero, step) in self.heroes.iter().zip([0.0, 16.0, -16.0, 32.0]) {
            let beside = Some(first + Vec2::X * step).filter(|&at| self.world.town.is_free(at));
            let mover = hero.mover(&self.world);
            self.world.map[mover].set_position(beside.unwrap_or(first));
        }
        self.centre_camera();
    }

    fn seat_players(&mut self) {
        for &change in self.input.changes() {
            match change {
                SeatChange::Joined(player) => {
                    let beside =
                        self.heroes.first().map(|hero| self.world.map[hero.sprite].position());
                    let mut hero = Hero::new(player, beside, &mut self.world);
                    let before = self.away.extract_if(.., |it| it.player == player).last();
                    if let Some(character) = before.and_then(|saved| saved.character().ok()) {
                        self.world.dress(hero.sprite, character);
                        hero.is_claimed = true;
                    }
                    self.heroes.push(hero);
                }
                SeatChange::Left(player) => {
                    for hero in self.heroes.extract_if(.., |hero| hero.player == player) {
                        self.away
                            .extend(Saved::of(&hero, &self.world).ok().filter(|_| hero.is_claimed));
                        self.world.despawn(hero.sprite);
                    }
                }
                _ => {}
            }
        }
        for player in Player::ALL {
            if self.input.player(player).pressed(Action::Leave) {
                self.input.leave(player);
            }
        }
    }

    fn obey_shared_keys(&mut self, storage: &mut dyn Storage) {
        let keys = self.input.player(Player::One);
        for (action, setting) in [
            (Action::Outlines, &mut self.world.outlines),
            (Action::CameraZone, &mut self.panels.camera_zone),
            (Action::Exploded, &mut self.panels.exploded),
            (Action::Atlas, &mut self.panels.atlas),
            (Action::Help, &mut self.panels.help),
        ] {
            *setting ^= keys.presses(action) % 2 == 1;
        }
        if keys.presses(Action::Zoom) % 2 == 1 {
            match !self.is_far() || self.would_fit_closer() {
                true => self.is_rezoomed ^= true,
                false => self.news = ("you're too far apart to zoom in".into(), 3.0),
            }
        }
        for _ in 0..keys.presses(Action::Method) {
            self.method = match self.method {
                Method::Direct => Method::Atlas,
                Method::Atlas => Method::Reference,
                _ => Method::Direct,
            };
        }
        // Nothing goes into the atlas unless it is drawn from.
        if keys.pressed(Action::Atlas) && self.panels.atlas {
            self.method = Method::Atlas;
        }
        let mut size = self.crowd.len();
        for _ in 0..keys.presses(Action::More) {
            size = CROWD_SIZES.into_iter().find(|&larger| larger > size).unwrap_or(size);
        }
        for _ in 0..keys.presses(Action::Fewer) {
            size = CROWD_SIZES.into_iter().rfind(|&smaller| smaller < size).unwrap_or(size);
        }
        self.crowd.resize(size, &mut self.world);
        if keys.pressed(Action::Save) {
            let outcome = self.save(storage);
            self.news = (outcome.unwrap_or_else(|error| format!("cannot save: {error}")), 3.0);
        }
        if keys.pressed(Action::Load) {
            let before = self.positions();
            let outcome = self.load(storage);
            if self.positions() != before {
                self.centre_camera();
            }
            self.news = (outcome.unwrap_or_else(|error| format!("cannot load: {error}")), 3.0);
        }
    }
}
