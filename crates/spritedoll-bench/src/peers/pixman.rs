use super::{Library, premultiplied};
use crate::world::{BACKGROUND, HEIGHT, WIDTH};
use pixman::FormatCode::{A8R8G8B8, X8R8G8B8};
use pixman::{FormatCode, Operation, Rectangle16};

type Image<'a> = pixman::Image<'a, 'static>;

pub(super) struct Pixman(Image<'static>);

fn wrap(format: FormatCode, width: u32, pixels: &mut [u32]) -> Image<'_> {
    let (width, height) = (width as usize, pixels.len() / width as usize);
    Image::from_slice_mut(format, width, height, pixels, 4 * width, false).expect("it has a size")
}

fn composite(operation: Operation, from: &Image<'_>, onto: &mut Image<'_>, [x, y]: [i32; 2]) {
    let size = (from.width() as i32, from.height() as i32);
    onto.composite32(operation, from, None, (0, 0), (0, 0), (x, y), size);
}

impl Pixman {
    pub(super) fn new() -> Self {
        Self(Image::new(X8R8G8B8, WIDTH as usize, HEIGHT as usize, true).expect("it has a size"))
    }
}

impl Library for Pixman {
    type Picture = Image<'static>;

    fn load(&mut self, image: &spritedoll::Image) -> Self::Picture {
        let mut pixels = premultiplied(image);
        let lent = wrap(A8R8G8B8, image.width(), &mut pixels);
        let mut own = Image::new(A8R8G8B8, lent.width(), lent.height(), true).expect("it fits");
        composite(Operation::Src, &lent, &mut own, [0, 0]);
        own
    }

    fn fill(&mut self) {
        let [red, green, blue] = BACKGROUND.to_array().map(|it| u16::from(it) * 0x101);
        let all = Rectangle16 { x: 0, y: 0, width: WIDTH as u16, height: HEIGHT as u16 };
        let filled = self.0.fill_rectangles(Operation::Src, [red, green, blue, u16::MAX], &[all]);
        filled.expect("pixman fills");
    }

    fn draw(&mut self, picture: &Self::Picture, position: [i32; 2]) {
        composite(Operation::Over, picture, &mut self.0, position);
    }

    fn pixels(&self) -> Vec<u32> {
        let mut pixels = vec![0; (WIDTH * HEIGHT) as usize];
        composite(Operation::Src, &self.0, &mut wrap(X8R8G8B8, WIDTH, &mut pixels), [0, 0]);
        pixels
    }
}
