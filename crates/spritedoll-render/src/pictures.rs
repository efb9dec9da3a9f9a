//! One figure at a time: images, bounds and picking.

use crate::Renderer;
use crate::located::LocatedFigure;
use spritedoll_kernels::{Image, Kernels};
use spritedoll_model::internal::split_ground;
use spritedoll_model::{
    Effects, Figure, Frame, Layer, Layers, LightMap, Name, Pack, Rect, UnknownName,
};
use spritedoll_resolve::Character;
use spritedoll_store::internal::StoreExt;
use spritedoll_store::{ArtError, Status};

/// Why an image could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The pack has no such name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// An image could not be read.
    #[error(transparent)]
    Art(#[from] ArtError),
    /// The art has been asked for and has not arrived.
    #[error("the art has not arrived yet; ask again when it has")]
    Pending,
    /// The image would be too large.
    #[error("an image of {0}x{1} is past the limit of 2^28 pixels; ask for less")]
    TooLarge(u32, u32),
}

pub(crate) fn check_size([width, height]: [u32; 2]) -> Result<(), PictureError> {
    let fits = u64::from(width) * u64::from(height) <= 1 << 28;
    if fits { Ok(()) } else { Err(PictureError::TooLarge(width, height)) }
}

impl Renderer {
    /// The part of a figure's picture within a rectangle, measured from the figure's origin.
    pub fn image(&mut self, figure: &Figure<'_>, rect: Rect) -> Result<Image, PictureError> {
        check_size([rect.width, rect.height])?;
        let mut image = Image::new(rect.width, rect.height);
        self.flatten_into(figure, rect, image.pixels_mut()).map(|()| image)
    }

    /// The same part of one of the figure's maps.
    pub fn map_image(
        &mut self,
        figure: &Figure<'_>,
        rect: Rect,
        map: LightMap,
    ) -> Result<Image, PictureError> {
        as_map(figure, map, |figure| self.image(figure, rect))
    }

    /// As [`image`](Self::image), onto as many clear pixels as the rectangle has.
    fn flatten_into(
        &mut self,
        figure: &Figure<'_>,
        rect: Rect,
        pixels: &mut [u32],
    ) -> Result<(), PictureError> {
        self.fetch_whole(figure)?;
        let mut located = LocatedFigure::default();
        let is_drawn = located.gather(&self.store, figure);
        let inner = located.rect.intersection(rect);
        if is_drawn && !inner.is_empty() {
            let flattener = &mut self.painters[0].flattener;
            flattener.flatten(figure.pack, &located, figure.effects, inner.grown(1));
            flattener.whole.fade(figure.effects.opacity());
            let stride = rect.width as usize;
            let start =
                inner.y.abs_diff(rect.y) as usize * stride + inner.x.abs_diff(rect.x) as usize;
            flattener.whole.read_inner(&mut pixels[start..], stride, false);
        }
        Ok(())
    }

    /// The smallest rectangle round all that a figure draws, outline included, in the world.
    pub fn bounds(&mut self, figure: &Figure<'_>) -> Result<Rect, PictureError> {
        let loose = loose_bounds(self, figure)?;
        let drawn = drawn_part(&self.image(figure, loose)?);
        Ok(drawn.map_or(Rect::default(), |it| it.moved([loose.x, loose.y]).moved(figure.position)))
    }

    /// The id of the frontmost figure that draws on a screen pixel. Shadows are never picked.
    pub fn pick(&mut self, frame: &Frame, screen: impl Into<[i32; 2]>) -> Option<u64> {
        let [x, y] = frame.view().to_world(screen);
        let hit = frame.figures().rev().filter(|figure| !figure.is_ground()).find(|figure| {
            let [left, top] = figure.position;
            let (x, y) = (x.saturating_sub(left), y.saturating_sub(top));
            figure.layers.iter().any(|layer| layer.rect().grown(1).contains([x, y]))
                && self.image(figure, Rect::new(x, y, 1, 1)).is_ok_and(|dot| dot.get(0, 0) != 0)
        });
        hit.map(|figure| figure.id)
    }

    /// An item by itself, trimmed, for this character's body and in the dyes that it would be worn in.
    pub fn icon(
        &mut self,
        pack: &Pack,
        character: &Character,
        item: impl Into<Name>,
    ) -> Result<Image, PictureError> {
        let mut layers = Layers::new();
        character.icon_layers(pack, item, &mut layers)?;
        let figure = Figure::new(pack, &layers, &Effects::NONE);
        let rect = self.bounds(&figure)?;
        self.image(&figure, rect)
    }

    fn fetch_whole(&mut self, figure: &Figure<'_>) -> Result<(), PictureError> {
        let sheets = figure.layers.iter().map(|layer| (figure.pack, layer.sheet()));
        match self.store.fetch_figures(sheets, [*figure].into_iter()) {
            Status::Ready => Ok(()),
            Status::Pending => Err(PictureError::Pending),
            Status::Failed(error) => Err(error.into()),
        }
    }
}

/// A rectangle round all that a figure could draw, from its origin. It is found without drawing, so
/// it may hold what a mask cuts away.
pub fn loose_bounds(renderer: &mut Renderer, figure: &Figure<'_>) -> Result<Rect, PictureError> {
    renderer.fetch_whole(figure)?;
    let mut located = LocatedFigure::default();
    Ok(if located.gather(&renderer.store, figure) { located.rect } else { Rect::default() })
}

/// As [`Renderer::image`], but as a frame shows it: ground layers go underneath and take no effects.
/// With no rectangle it holds all that is drawn.
pub fn image_with_ground(
    renderer: &mut Renderer,
    figure: &Figure<'_>,
    rect: Option<Rect>,
) -> Result<(Image, Rect), PictureError> {
    let mut layers = Layers::new();
    layers.extend_from_slice(figure.layers);
    let grounded = split_ground(&mut layers);
    let (ground, above) = layers.split_at(grounded);
    let ground = Figure::new(figure.pack, ground, &Effects::NONE);
    let above = Figure::new(figure.pack, above, figure.effects);
    let rect = match rect {
        Some(rect) => rect,
        None => renderer.bounds(&above)?.union(renderer.bounds(&ground)?),
    };
    let mut image = renderer.image(&above, rect)?;
    if grounded > 0 {
        let above = std::mem::replace(&mut image, renderer.image(&ground, rect)?);
        Kernels::detect().over(image.pixels_mut(), above.pixels());
    }
    Ok((image, rect))
}

/// Does something with one of a figure's maps, as a figure.
pub fn as_map<T>(figure: &Figure<'_>, map: LightMap, work: impl FnOnce(&Figure<'_>) -> T) -> T {
    let layers = Vec::from_iter(figure.layers.iter().map(|&layer| map.layer(layer)));
    work(&Figure::new(figure.pack, &layers, &map.effects(figure.effects)))
}

/// As [`image_with_ground`], over as many pixels as the rectangle has.
pub fn paint_with_ground(
    renderer: &mut Renderer,
    figure: &Figure<'_>,
    rect: Rect,
    pixels: &mut [u32],
) -> Result<(), PictureError> {
    if figure.layers.iter().any(Layer::is_ground) {
        let (image, _) = image_with_ground(renderer, figure, Some(rect))?;
        pixels.copy_from_slice(image.pixels());
        return Ok(());
    }
    pixels.fill(0);
    renderer.flatten_into(figure, rect, pixels)
}

/// The rectangle round an image's drawn pixels, if it has any.
pub fn drawn_part(image: &Image) -> Option<Rect> {
    let rows = (0..image.height()).filter_map(|y| {
        let first = image.row(y).iter().position(|&pixel| pixel != 0)?;
        let last = image.row(y).iter().rposition(|&pixel| pixel != 0)?;
        Some(Rect::from_edges(first as i32, y as i32, last as i32 + 1, y as i32 + 1))
    });
    rows.reduce(Rect::union)
}
