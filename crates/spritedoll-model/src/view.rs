use crate::Rect;

/// The part of the world that a screen shows.
///
/// Every world pixel covers a whole number of screen pixels, fixed by its distance from the
/// origin, so layers line up and nothing bleeds at any zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct View {
    origin: [i32; 2],
    size: [u32; 2],
    /// In 256ths.
    zoom: u32,
}

const ONE: i64 = 256;

fn clamp(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl View {
    /// A screen of this many pixels, with the world's origin at its top left, at zoom 1.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { origin: [0, 0], size: [width, height], zoom: ONE as u32 }
    }

    /// Puts this world pixel at the top left.
    pub fn with_origin(self, origin: impl Into<[i32; 2]>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Sets the screen pixels per world pixel, from 1/16 to 256 in steps of 1/256.
    pub fn with_zoom(self, zoom: f32) -> Self {
        Self { zoom: ((zoom * ONE as f32).round() as u32).clamp(16, 1 << 16), ..self }
    }

    /// The world pixel at the top left.
    pub const fn origin(&self) -> [i32; 2] {
        self.origin
    }

    /// The screen's width and height.
    pub const fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Screen pixels per world pixel.
    pub fn zoom(&self) -> f32 {
        self.zoom as f32 / ONE as f32
    }

    /// The screen position of a world pixel's top-left corner.
    #[inline]
    pub fn to_screen(&self, world: impl Into<[i32; 2]>) -> [i32; 2] {
        let world = world.into();
        let edge = |axis: usize| {
            let distance = i64::from(world[axis]) - i64::from(self.origin[axis]);
            clamp((distance * i64::from(self.zoom) + ONE / 2) >> 8)
        };
        [edge(0), edge(1)]
    }

    /// The world pixel that a screen pixel shows.
    #[inline]
    pub fn to_world(&self, screen: impl Into<[i32; 2]>) -> [i32; 2] {
        let screen = screen.into();
        let pixel = |axis: usize| {
            let centre = i64::from(screen[axis]) * ONE + ONE / 2 - 1;
            clamp(centre.div_euclid(self.zoom.into()) + i64::from(self.origin[axis]))
        };
        [pixel(0), pixel(1)]
    }

    /// The screen pixels that a world rectangle covers.
    #[inline]
    pub fn rect_to_screen(&self, world: Rect) -> Rect {
        let [left, top] = self.to_screen([world.x, world.y]);
        let [right, bottom] = self.to_screen([world.right(), world.bottom()]);
        Rect::from_edges(left, top, right, bottom)
    }

    /// The world pixels that a screen rectangle shows.
    pub fn rect_to_world(&self, screen: Rect) -> Rect {
        if screen.is_empty() {
            return Rect::default();
        }
        let [left, top] = self.to_world([screen.x, screen.y]);
        let [right, bottom] = self.to_world([screen.right() - 1, screen.bottom() - 1]);
        Rect::from_edges(left, top, right.saturating_add(1), bottom.saturating_add(1))
    }

    /// The world pixels on screen.
    pub fn world_rect(&self) -> Rect {
        self.rect_to_world(Rect::new(0, 0, self.size[0], self.size[1]))
    }
}

impl Default for View {
    fn default() -> Self {
        Self::new(0, 0)
    }
}
