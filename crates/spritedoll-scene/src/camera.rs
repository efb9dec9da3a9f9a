use glam::Vec2;
use spritedoll_model::{Rect, View};
use std::time::Duration;

/// The camera moves in steps no longer than this, so that the update rate does not matter.
const STEP: f64 = 0.001;
/// A longer update counts as this long; the camera has settled by then.
const LONGEST_UPDATE: f64 = 10.0;

/// Follows the local players, and gives the [`View`] to draw.
///
/// It is still while every player is inside a central rectangle, follows slowly when one steps
/// out and faster the further they go, and never lets one past the screen's margin.
///
/// Players on both sides of the rectangle pull against each other, and it settles between them.
/// When they are too far apart for the screen it centres on their midpoint and
/// [`fits_all`](Self::fits_all) is false: the outer ones are out of sight. A game can prevent
/// that by keeping each player inside [`leash`](Self::leash), or can zoom out.
///
/// ```
/// use spritedoll_scene::Camera;
/// use std::time::Duration;
///
/// let mut camera = Camera::new(320, 180);
/// camera.follow([[500.0, 300.0], [540.0, 300.0]], Duration::from_millis(16));
/// assert_eq!(camera.view().to_screen([520, 300]), [160, 90]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Camera {
    /// The screen's size and zoom.
    screen: View,
    bounds: Option<Rect>,
    still_zone: [f64; 2],
    margin: f64,
    speed: f64,
    axes: [Axis; 2],
}

/// The two axes are independent.
#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    centre: f64,
    /// The world pixel shown at the centre.
    pixel: i32,
    /// The least and greatest of the players' positions at the last update.
    players: Option<[f64; 2]>,
}

/// Along one axis, in world pixels.
#[derive(Clone, Copy)]
struct Room {
    /// From the centre to the edge of the still zone, and to the margin.
    still: f64,
    reach: f64,
    /// Where the map lets the centre be.
    least: f64,
    most: f64,
}

impl Camera {
    /// A camera for a screen of this many pixels. Its first [`follow`](Self::follow) centres it.
    pub fn new(width: u32, height: u32) -> Self {
        let (screen, axes) = (View::new(width, height), Default::default());
        Self { screen, bounds: None, still_zone: [0.3; 2], margin: 24.0, speed: 400.0, axes }
    }

    /// Sets the central rectangle's width and height as fractions of the screen's; 0.3 by default.
    pub fn with_still_zone(self, width: f32, height: f32) -> Self {
        Self { still_zone: [width, height].map(|side| non_negative(side).min(1.0)), ..self }
    }

    /// Sets how near the screen's edge a player may come, in world pixels; 24 by default.
    pub fn with_margin(self, margin: f32) -> Self {
        Self { margin: non_negative(margin), ..self }
    }

    /// Sets its speed when a player reaches the margin, in world pixels a second; 400 by default.
    /// A faster player drags it along.
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed: non_negative(speed), ..self }
    }

    /// Keeps the view inside a part of the world. A map smaller than the screen is centred.
    pub fn set_bounds(&mut self, bounds: impl Into<Option<Rect>>) {
        self.bounds = bounds.into();
        self.confine();
    }

    /// Sets the screen's size in pixels, keeping the same point at its centre.
    pub fn set_size(&mut self, width: u32, height: u32) {
        self.screen = View::new(width, height).with_zoom(self.screen.zoom());
        self.confine();
    }

    /// Sets the screen pixels per world pixel; see [`View::with_zoom`].
    pub fn set_zoom(&mut self, zoom: f32) {
        self.screen = self.screen.with_zoom(zoom);
        self.confine();
    }

    /// Centres on a point at once, as after a door or a loaded game.
    pub fn jump_to(&mut self, centre: impl Into<[f32; 2]>) {
        for (axis, centre) in self.axes.iter_mut().zip(centre.into()) {
            if centre.is_finite() {
                *axis = Axis::still_at(centre.into());
            }
        }
        self.confine();
    }

    /// Follows the players, who have moved here during `elapsed`. With none, it stays put.
    pub fn follow(&mut self, players: impl IntoIterator<Item: Into<[f32; 2]>>, elapsed: Duration) {
        let points =
            players.into_iter().map(Into::into).filter(|p| p.iter().all(|v| v.is_finite()));
        let spans = points.map(|point: [f32; 2]| point.map(|v| [f64::from(v); 2]));
        let join = |a: [f64; 2], b: [f64; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let Some(spans) = spans.reduce(|a, b| [join(a[0], b[0]), join(a[1], b[1])]) else { return };
        let seconds = elapsed.as_secs_f64().min(LONGEST_UPDATE);
        for (n, players) in spans.into_iter().enumerate() {
            let room = self.room(n);
            self.axes[n].follow(players, seconds, self.speed, room);
        }
    }

    /// What to draw. Its origin is a whole world pixel, and it converts between world and screen.
    pub fn view(&self) -> View {
        let origin = [0, 1].map(|n| self.axes[n].pixel.saturating_sub(self.half_screen(n) as i32));
        self.screen.with_origin(origin)
    }

    /// The world position at the centre, before rounding to pixels.
    pub fn position(&self) -> Vec2 {
        self.axes.map(|axis| axis.centre as f32).into()
    }

    /// The central rectangle, in the world.
    pub fn still_zone(&self) -> Rect {
        let [[left, right], [top, bottom]] = [0, 1].map(|n| {
            let (centre, still) = (f64::from(self.axes[n].pixel), self.room(n).still);
            [centre - still, centre + still].map(to_pixel)
        });
        Rect::from_edges(left, top, right, bottom)
    }

    /// Whether the players last followed are near enough to each other to be shown together.
    pub fn fits_all(&self) -> bool {
        let fits = |n: usize, [low, high]: [f64; 2]| high - low <= 2.0 * self.room(n).reach + 1.0;
        (0..2).all(|n| self.axes[n].players.is_none_or(|players| fits(n, players)))
    }

    /// The position nearest to `wanted` from which a player leaves nobody out of sight. Moving
    /// every player through it keeps [`fits_all`](Self::fits_all) true.
    pub fn leash(&self, wanted: impl Into<[f32; 2]>) -> Vec2 {
        let wanted = wanted.into();
        Vec2::from([0, 1].map(|n| {
            let Some([low, high]) = self.axes[n].players else { return wanted[n] };
            // Each side may take half of the slack, since both may move in the same update.
            let slack = (self.room(n).reach - (high - low) / 2.0).max(0.0);
            clamp(wanted[n].into(), low - slack, high + slack) as f32
        }))
    }

    fn half_screen(&self, n: usize) -> f64 {
        f64::from(self.screen.size()[n]) / f64::from(self.screen.zoom()) / 2.0
    }

    fn room(&self, n: usize) -> Room {
        let half = self.half_screen(n);
        let reach = (half - self.margin).max(0.0);
        let (least, most) = self.bounds.map_or((f64::MIN, f64::MAX), |map| {
            let [low, high] = [[map.x, map.right()], [map.y, map.bottom()]][n].map(f64::from);
            let least = low + half.floor();
            let shown = self.screen.world_rect();
            let most = high + half.floor() - f64::from([shown.width, shown.height][n]);
            let middle = ((least + most) / 2.0).floor();
            (least.min(middle), most.max(middle))
        });
        Room { still: (half * self.still_zone[n]).min(reach), reach, least, most }
    }

    fn confine(&mut self) {
        for n in 0..2 {
            let (room, axis) = (self.room(n), &mut self.axes[n]);
            axis.centre = clamp(axis.centre, room.least, room.most);
            axis.pixel = axis.pixel.clamp(to_pixel(room.least), to_pixel(room.most));
        }
    }
}

impl Axis {
    fn still_at(centre: f64) -> Self {
        Self { centre, pixel: to_pixel(centre), players: Some([centre; 2]) }
    }

    fn follow(&mut self, players: [f64; 2], seconds: f64, speed: f64, room: Room) {
        if self.players.is_none() {
            *self = Self::still_at(clamp(players[0].midpoint(players[1]), room.least, room.most));
        }
        let (before, start) = (self.players.replace(players).unwrap_or(players), self.centre);
        let steps = (seconds / STEP).ceil().max(1.0);
        let at = |step: u32| {
            [0, 1].map(|n| before[n] + (players[n] - before[n]) * f64::from(step) / steps)
        };
        for step in 0..steps as u32 {
            let [low, high] = at(step);
            let pull = |distance: f64| {
                let beyond = (distance - room.still).max(0.0);
                let part = (beyond / (room.reach - room.still).max(1.0)).min(1.0);
                // The linear term lets it come to rest, where a square alone would creep on.
                (speed * part * (0.4 + 0.6 * part) * seconds / steps).min(beyond / 2.0)
            };
            self.centre += pull(high - self.centre) - pull(self.centre - low);

            let [low, high] = at(step + 1);
            let middle = low.midpoint(high);
            let in_sight =
                clamp(self.centre, (high - room.reach).min(middle), (low + room.reach).max(middle));
            self.centre = clamp(in_sight, room.least, room.most);
        }
        self.round(players, self.centre - start, room);
    }

    /// Rounding the camera and a player separately makes the player flicker between two screen
    /// pixels. So round the distance between them instead, and never step against the motion.
    fn round(&mut self, [low, high]: [f64; 2], moved: f64, room: Room) {
        let leader = if moved > 0.0 { high } else { low };
        let wanted = to_pixel(leader).saturating_sub(to_pixel(leader - self.centre));
        if self.centre == room.least || self.centre == room.most {
            self.pixel = to_pixel(self.centre);
        } else if moved > 0.0 {
            self.pixel = self.pixel.max(wanted).min(to_pixel(room.most));
        } else if moved < 0.0 {
            self.pixel = self.pixel.min(wanted).max(to_pixel(room.least));
        }
    }
}

/// Rounds as sprites do.
fn to_pixel(position: f64) -> i32 {
    (position + 0.5).floor() as i32
}

fn non_negative(value: f32) -> f64 {
    if value > 0.0 { value.min(f32::MAX).into() } else { 0.0 }
}

/// Unlike `f64::clamp`, this cannot panic, and so needs no code to print its arguments.
fn clamp(value: f64, least: f64, most: f64) -> f64 {
    value.max(least).min(most)
}
