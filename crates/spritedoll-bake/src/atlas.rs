use std::collections::HashMap;

use spritedoll_atlas::Packer;
use spritedoll_kernels::Image;
use spritedoll_resolve::Character;

use crate::baker::Plan;
use crate::cutouts::{Cutouts, LONGEST_SIDE, bleed};
use crate::pixels::paste;
use crate::sheet::{BakedFrame, list_pages, page_name};
use crate::{BakeError, BakedFile, Baker, Result, Sheet};

/// A page, and a top left corner on it.
type Place = (usize, [u32; 2]);

impl Baker {
    /// Frames trimmed to a [margin](Self::with_padding) and packed, with equal ones stored once.
    /// [`Sheet::json`] says where each is. For more than one page holds, use [`Self::atlas_files`].
    pub fn atlas(&mut self, character: &Character) -> Result<Sheet> {
        let sheet = self.pages(character)?;
        match sheet.pages.len() {
            1 => Ok(sheet),
            count => Err(BakeError::SeveralPages(count)),
        }
    }

    /// An atlas on as many pages of 4096x4096 as it needs, as a PNG and a JSON file for each. The
    /// first is called `image`, and its JSON lists the others as `related_multi_packs`.
    pub fn atlas_files(&mut self, character: &Character, image: &str) -> Result<Vec<BakedFile>> {
        let (sheet, (stem, extension)) =
            (self.pages(character)?, image.rsplit_once('.').unwrap_or((image, "png")));
        let (count, mut files) = (sheet.pages.len(), Vec::new());
        for (page, sheet) in sheet.into_pages().iter().enumerate() {
            let image = page_name(stem, page, extension);
            let mut json = sheet.json_value(&image);
            if page == 0 {
                list_pages(&mut json["meta"], count, |page| page_name(stem, page, "json"));
            }
            files.extend(sheet.png_files(&image)?);
            files.push(BakedFile::new(page_name(stem, page, "json"), format!("{json:#}\n")));
        }
        Ok(files)
    }

    pub(crate) fn pages(&mut self, character: &Character) -> Result<Sheet> {
        self.atlas_of(&self.plan(character)?)
    }

    pub(crate) fn atlas_of(&mut self, plan: &Plan) -> Result<Sheet> {
        let Cutouts { mut pictures, frames, cell } = self.cutouts(plan)?;
        pictures.iter_mut().for_each(bleed);
        let shown = Vec::from_iter(frames.iter().map(|(at, _)| *at));
        let places = match on_one_page(&pictures) {
            Some(corners) => shown.iter().map(|&at| (0, corners[at])).collect(),
            None => on_pages(&pictures, &shown),
        };
        let mut sizes = vec![[1, 1]; places.last().map_or(1, |last| last.0 + 1)];
        for (picture, &(page, [x, y])) in shown.iter().map(|&at| &pictures[at]).zip(&places) {
            let [width, height] = sizes[page];
            sizes[page] = [width.max(x + picture.width()), height.max(y + picture.height())];
        }
        let mut pages = Vec::from_iter(sizes.into_iter().map(|[x, y]| Image::new(x, y)));
        let frames = frames.into_iter().zip(places).map(|((at, frame), (page, position))| {
            paste(&mut pages[page], &pictures[at], position);
            BakedFrame { page, position, ..frame }
        });
        let frames = frames.collect();
        self.with_maps(plan, Sheet { cell, ..plan.sheet(pages, frames) }, bleed)
    }
}

/// Each picture's corner in about the smallest square that holds them, if a page does.
fn on_one_page(pictures: &[Image]) -> Option<Vec<[u32; 2]>> {
    // The tallest go first, to fill shelves evenly.
    let mut order: Vec<usize> = (0..pictures.len()).collect();
    order.sort_by_key(|&at| std::cmp::Reverse(pictures[at].height()));
    let area: usize = pictures.iter().map(|picture| picture.pixels().len()).sum();
    let sides = std::iter::successors(Some(area.isqrt() as u32), |side| Some(side + side / 16 + 1));
    sides.take_while(|&side| side < LONGEST_SIDE).chain([LONGEST_SIDE]).find_map(|side| {
        let (mut packer, mut corners) = (Packer::new(side, side), vec![[0, 0]; pictures.len()]);
        for &at in &order {
            let place = packer.allocate(pictures[at].width(), pictures[at].height()).ok()?;
            corners[at] = [place.rect.x, place.rect.y];
        }
        Some(corners)
    })
}

/// Each frame's place. Rows and pages follow the frames' order, so that the pages' lists can be joined.
fn on_pages(pictures: &[Image], shown: &[usize]) -> Vec<Place> {
    let (mut page, mut corners) = (0, HashMap::new());
    let ([mut x, mut y], mut bottom) = ([0, 0], 0);
    let places = shown.iter().map(|&at| {
        let (width, height) = (pictures[at].width(), pictures[at].height());
        if !corners.contains_key(&at) {
            if x + width > LONGEST_SIDE {
                [x, y] = [0, bottom];
            }
            if y + height > LONGEST_SIDE {
                (page, [x, y], bottom) = (page + 1, [0, 0], 0);
                corners.clear();
            }
            corners.insert(at, [x, y]);
            (x, bottom) = (x + width, bottom.max(y + height));
        }
        (page, corners[&at])
    });
    places.collect()
}
