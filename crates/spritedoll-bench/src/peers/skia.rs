use super::{Library, premultiplied};
use crate::world::{BACKGROUND, HEIGHT, WIDTH};
use spritedoll::Image;
use tiny_skia::{Color, IntSize, Pixmap, PixmapPaint, Transform};

pub(super) struct Skia(Pixmap);

impl Skia {
    pub(super) fn new() -> Self {
        Self(Pixmap::new(WIDTH, HEIGHT).expect("the screen has a size"))
    }
}

impl Library for Skia {
    type Picture = Pixmap;

    fn load(&mut self, image: &Image) -> Pixmap {
        let bytes = |pixel: u32| pixel.rotate_left(8).to_be_bytes();
        let rgba = premultiplied(image).into_iter().flat_map(bytes).collect();
        let size = IntSize::from_wh(image.width(), image.height()).expect("it is not empty");
        Pixmap::from_vec(rgba, size).expect("the bytes are of that size")
    }

    fn fill(&mut self) {
        let [red, green, blue] = BACKGROUND.to_array();
        self.0.fill(Color::from_rgba8(red, green, blue, 255));
    }

    fn draw(&mut self, picture: &Pixmap, [x, y]: [i32; 2]) {
        let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
        self.0.draw_pixmap(x, y, picture.as_ref(), &paint, unmoved, None);
    }

    fn pixels(&self) -> Vec<u32> {
        self.0.data().as_chunks().0.iter().map(|&rgba| u32::from_be_bytes(rgba) >> 8).collect()
    }
}
