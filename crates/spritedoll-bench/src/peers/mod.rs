//! Other libraries drawing the same frames. They get every advantage: cells are tinted, trimmed and
//! zoomed, and lists are sorted, before the clock starts.

mod pixman;
mod sdl;
mod skia;

use crate::timing::time;
use crate::world::{HEIGHT, WIDTH};
use anyhow::Result;
use spritedoll::kernels::{Kernels, plain};
use spritedoll::{Effects, Figure, Frame, Image, Renderer};
use spritedoll_bench::workload::Workload;
use spritedoll_model::internal::{KeyMap, LayerExt, mix, mix_all};

pub(crate) trait Peer {
    fn prepare(&mut self, frames: &[Frame], renderer: &mut Renderer) -> Result<()>;
    /// Draws one of the prepared frames, and gives its milliseconds.
    fn frame(&mut self, at: usize) -> f64;
    fn pixels(&self) -> Vec<u32>;
    /// How many translucent pixels a prepared frame blends onto each pixel of the screen.
    fn blends(&self, at: usize) -> Vec<u8>;
}

/// A library with a screen of its own.
trait Library {
    type Picture;
    fn load(&mut self, image: &Image) -> Self::Picture;
    fn fill(&mut self);
    fn draw(&mut self, picture: &Self::Picture, position: [i32; 2]);
    fn pixels(&self) -> Vec<u32>;
}

pub(crate) fn all(workload: Workload) -> Vec<(&'static str, Box<dyn Peer>)> {
    let mut all = vec![("sdl2-layers", Blitter::boxed(sdl::Sdl::new(), false))];
    if !workload.is_battle() {
        all.push(("pixman-layers", Blitter::boxed(pixman::Pixman::new(), false)));
        all.push(("tiny-skia-layers", Blitter::boxed(skia::Skia::new(), false)));
    }
    if workload.name == "crowd" {
        all.push(("sdl2-baked", Blitter::boxed(sdl::Sdl::new(), true)));
    }
    all
}

/// Draws nothing, and is asked only for [`Peer::blends`].
pub(crate) fn blend_counter() -> Box<dyn Peer> {
    Blitter::boxed((), false)
}

impl Library for () {
    type Picture = ();

    fn load(&mut self, _: &Image) {}
    fn fill(&mut self) {}
    fn draw(&mut self, (): &(), _: [i32; 2]) {}
    fn pixels(&self) -> Vec<u32> {
        Vec::new()
    }
}

struct Blitter<L: Library> {
    library: L,
    pictures: Vec<L::Picture>,
    /// Where each picture's alpha is partial.
    translucent: Vec<Vec<[i32; 2]>>,
    is_baked: bool,
    /// A picture and its offset in world pixels; `None` for an empty one.
    known: KeyMap<Option<(usize, [i32; 2])>>,
    /// Each picture by its pixels, so that equal ones are shared whatever they came from.
    by_pixels: KeyMap<usize>,
    lists: Vec<Vec<(usize, [i32; 2])>>,
}

impl<L: Library + 'static> Blitter<L> {
    fn boxed(library: L, is_baked: bool) -> Box<dyn Peer> {
        let (pictures, translucent, known, by_pixels, lists) = Default::default();
        Box::new(Self { library, pictures, translucent, is_baked, known, by_pixels, lists })
    }

    fn picture(
        &mut self,
        figure: &Figure<'_>,
        zoom: u32,
        renderer: &mut Renderer,
    ) -> Result<Option<(usize, [i32; 2])>> {
        // An outline is the only effect that a workload has.
        let key =
            figure.layers.iter().fold(figure.effects.outline().is_some().into(), |key, it| {
                let (cell, rect) = (it.cell(), it.rect());
                let art = it.key(mix(cell.sheet.into(), cell.cell.into()));
                mix_all(key, [art, rect.x as u64, rect.y as u64])
            });
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let rect = renderer.bounds(figure)?;
        let mut image = renderer.image(figure, rect)?;
        if figure.effects.outline().is_some() {
            // Peers get the outline as one more layer, holding the line alone.
            let inside =
                renderer.image(&Figure::new(figure.pack, figure.layers, &Effects::NONE), rect)?;
            let pairs = image.pixels_mut().iter_mut().zip(inside.pixels());
            pairs.filter(|(_, inside)| **inside != 0).for_each(|(pixel, _)| *pixel = 0);
        }
        let picture = (!rect.is_empty()).then(|| {
            let pixels = mix_all(rect.width.into(), image.pixels().iter().map(|&it| it.into()));
            let picture = self.by_pixels.entry(pixels).or_insert_with(|| {
                let image = Kernels::detect().zoom(&image, zoom);
                let points = (0..image.height() as i32)
                    .flat_map(|y| (0..image.width() as i32).map(move |x| [x, y]));
                let is_partial =
                    |&[x, y]: &[i32; 2]| !matches!(plain::alpha(image.get(x, y)), 0 | 255);
                self.translucent.push(points.filter(is_partial).collect());
                self.pictures.push(self.library.load(&image));
                self.pictures.len() - 1
            });
            (*picture, [rect.x, rect.y])
        });
        self.known.insert(key, picture);
        Ok(picture)
    }
}

impl<L: Library + 'static> Peer for Blitter<L> {
    fn prepare(&mut self, frames: &[Frame], renderer: &mut Renderer) -> Result<()> {
        self.lists.clear();
        for frame in frames {
            let (view, mut list) = (frame.view(), Vec::new());
            for figure in frame.figures() {
                let size = if self.is_baked { figure.layers.len() } else { 1 };
                let part = |layers| Figure::new(figure.pack, layers, &Effects::NONE);
                let parts = figure.layers.chunks(size).map(part);
                let whole = Figure::new(figure.pack, figure.layers, figure.effects);
                let outline = figure.effects.outline().map(|_| whole);
                for part in parts.chain(outline) {
                    let ([left, top], zoom) = (figure.position, view.zoom() as u32);
                    if let Some((picture, [x, y])) = self.picture(&part, zoom, renderer)? {
                        list.push((picture, view.to_screen([left + x, top + y])));
                    }
                }
            }
            self.lists.push(list);
        }
        Ok(())
    }

    fn frame(&mut self, at: usize) -> f64 {
        time(|| {
            self.library.fill();
            for &(picture, position) in &self.lists[at] {
                self.library.draw(&self.pictures[picture], position);
            }
        })
    }

    fn pixels(&self) -> Vec<u32> {
        self.library.pixels()
    }

    fn blends(&self, at: usize) -> Vec<u8> {
        let mut counts = vec![0u8; (WIDTH * HEIGHT) as usize];
        for &(picture, [left, top]) in &self.lists[at] {
            let points = self.translucent[picture].iter().map(|[x, y]| [left + x, top + y]);
            let points = points.map(|point| point.map(i32::cast_unsigned));
            for [x, y] in points.filter(|&[x, y]| x < WIDTH && y < HEIGHT) {
                let count = &mut counts[(y * WIDTH + x) as usize];
                *count = count.saturating_add(1);
            }
        }
        counts
    }
}

fn premultiplied(image: &Image) -> Vec<u32> {
    let premultiply = |&pixel: &u32| plain::tint(pixel, u32::from(plain::alpha(pixel)) * 0x01_0101);
    image.pixels().iter().map(premultiply).collect()
}
