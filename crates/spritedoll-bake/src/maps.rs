//! Normal and emission maps, laid out as a sheet's colours are.

use std::collections::HashSet;

use spritedoll_kernels::Image;
use spritedoll_model::{Figure, Layer, LightMap, Rect};
use spritedoll_render::internal::{as_map, image_with_ground};

use crate::baker::Plan;
use crate::pixels::paste;
use crate::{Baker, Result, Sheet};

/// The file of an image's map: `hero_n.png` or `hero_e.png`.
pub fn map_name(image: &str, map: LightMap) -> String {
    let (stem, extension) = image.rsplit_once('.').unwrap_or((image, "png"));
    let suffix = match map {
        LightMap::Normal => 'n',
        LightMap::Emission => 'e',
    };
    format!("{stem}_{suffix}.{extension}")
}

/// What names a map in JSON. The first is TexturePacker's.
pub(crate) fn map_key(map: LightMap) -> &'static str {
    match map {
        LightMap::Normal => "normal_map",
        LightMap::Emission => "emission_map",
    }
}

impl Baker {
    /// A rectangle of one frame's map, from the character's origin.
    pub(crate) fn map_picture(
        &mut self,
        (layers, plan): (&[Layer], &Plan),
        map: LightMap,
        rect: Rect,
    ) -> Result<Image> {
        let figure = Figure::new(&self.pack, layers, &plan.effects);
        Ok(as_map(&figure, map, |it| image_with_ground(&mut self.renderer, it, Some(rect)))?.0)
    }

    /// Gives a plan's sheet the maps that the pack has. Each frame is `finished` as its colours were.
    pub(crate) fn with_maps(
        &mut self,
        plan: &Plan,
        mut sheet: Sheet,
        finished: fn(&mut Image),
    ) -> Result<Sheet> {
        for map in self.pack.clone().light_maps() {
            let blank = |page: &Image| Image::new(page.width(), page.height());
            let (mut pages, mut done) =
                (Vec::from_iter(sheet.pages.iter().map(blank)), HashSet::new());
            let frames = plan.rows.iter().flat_map(|row| &row.frames).zip(&sheet.frames);
            for (shot, frame) in frames.filter(|(_, it)| done.insert((it.page, it.position))) {
                let rect = frame.trim.moved([sheet.cell.x, sheet.cell.y]);
                let mut picture = self.map_picture((&shot.layers, plan), map, rect)?;
                finished(&mut picture);
                paste(&mut pages[frame.page], &picture, frame.position);
            }
            sheet.maps.push((map, pages));
        }
        Ok(sheet)
    }
}
