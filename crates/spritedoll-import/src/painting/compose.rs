//! The picture that some of a painting's layers make, through its groups, masks and clipping.

use std::collections::BTreeSet;

use super::paint::{between, faded, fraction, laid_between, multiplies_unalike};
use super::{Area, Coverage, Paint, Painting, Patch};
use crate::{Bitmap, Problem, Result};

struct Composer<'a> {
    painting: &'a Painting,
    /// Whether each layer is drawn, or is a group round one that is.
    is_chosen: Vec<bool>,
    /// Gathered only if this is `Some`.
    soft_multiplies: Option<BTreeSet<usize>>,
}

impl Painting {
    /// The picture, the size of the canvas, that shows when only these layers and their groups are
    /// visible. A layer that is clipped to one which is not among them still keeps to its shape.
    pub fn flatten(&self, layers: &[usize]) -> Result<Bitmap, Problem> {
        let rgba = Composer::new(self, layers).canvas()?.pixels.into_flattened();
        Ok(Bitmap { width: self.size[0], height: self.size[1], rgba })
    }

    /// The layers that make the picture as it was saved, back to front.
    pub fn visible_layers(&self) -> Vec<usize> {
        self.shown_within(None)
    }

    /// The visible layers and groups that multiply partly transparent pixels, in such a way that
    /// [`Bitmap::blend`] would give another colour. It decodes every visible layer.
    pub fn soft_multiplies(&self) -> Result<BTreeSet<usize>, Problem> {
        let mut composer = Composer::new(self, &self.visible_layers());
        composer.soft_multiplies = Some(BTreeSet::new());
        composer.canvas()?;
        Ok(composer.soft_multiplies.unwrap_or_default())
    }

    /// The layers that show in a group, or on the canvas.
    fn shown_within(&self, group: Option<usize>) -> Vec<usize> {
        let is_shown = |&at: &usize| {
            self.layers[at].visible
                && self.layers[at].clipped_to.is_none_or(|base| self.layers[base].visible)
        };
        self.children(group).filter(is_shown).flat_map(|at| self.shown_by(at)).collect()
    }

    /// A layer itself, or those that show in a group.
    fn shown_by(&self, at: usize) -> Vec<usize> {
        if self.layers[at].is_group { self.shown_within(Some(at)) } else { vec![at] }
    }

    fn children(&self, group: Option<usize>) -> impl Iterator<Item = usize> {
        let after = group.map_or(0, |it| it + 1)..self.layers.len();
        let within = after.take_while(move |&at| self.layers[at].parent >= group);
        within.filter(move |&at| self.layers[at].parent == group)
    }
}

impl<'a> Composer<'a> {
    fn new(painting: &'a Painting, layers: &[usize]) -> Self {
        let mut is_chosen = vec![false; painting.layers.len()];
        for &layer in layers.iter().filter(|&&at| at < painting.layers.len()) {
            let outward = std::iter::successors(Some(layer), |&at| painting.layers[at].parent);
            outward.for_each(|at| is_chosen[at] = true);
        }
        Self { painting, is_chosen, soft_multiplies: None }
    }

    fn canvas(&mut self) -> Result<Patch> {
        let mut canvas = Patch::clear(Area::of_size(self.painting.size));
        self.draw_children(None, &mut canvas)?;
        Ok(canvas)
    }

    fn draw_children(&mut self, group: Option<usize>, onto: &mut Patch) -> Result<()> {
        let layers = &self.painting.layers;
        let chosen = Vec::from_iter(self.painting.children(group).filter(|&at| self.is_chosen[at]));
        let base_of = |at: usize| layers[at].clipped_to.unwrap_or(at);
        for run in chosen.chunk_by(|&a, &b| base_of(a) == base_of(b)) {
            match (run, layers[run[0]].clipped_to) {
                (_, Some(base)) => self.draw_without_base(base, run, onto)?,
                (&[group], _) if layers[group].passes_through => self.pass_through(group, onto)?,
                _ => self.draw(run[0], &run[1..], onto)?,
            }
        }
        Ok(())
    }

    fn draw(&mut self, base: usize, clipped: &[usize], onto: &mut Patch) -> Result<()> {
        let layers = &self.painting.layers;
        let mut own = self.picture(base)?;
        if layers[base].passes_through {
            self.take_in_backdrop(base, &mut own, onto)?;
        }
        for &at in clipped {
            Paint { coverage: Coverage::Atop, ..layers[at].paint }
                .lay(&mut own, &self.picture(at)?);
        }
        self.lay(base, &own, onto);
        Ok(())
    }

    fn draw_without_base(
        &mut self,
        base: usize,
        clipped: &[usize],
        onto: &mut Patch,
    ) -> Result<()> {
        let shape = Self::new(self.painting, &self.painting.shown_by(base)).picture(base)?;
        let Paint { opacity, fill, .. } = self.painting.layers[base].paint;
        for &at in clipped {
            let mut own = self.picture(at)?.on(shape.area, [0; 4]);
            own.combine(&shape, |it, base| {
                it[3] = faded(it[3], fraction(base[3]) * opacity * fill)
            });
            self.lay(at, &own, onto);
        }
        Ok(())
    }

    /// Its opacity and mask fade the change that its layers make.
    fn pass_through(&mut self, group: usize, onto: &mut Patch) -> Result<()> {
        let layer = &self.painting.layers[group];
        if !layer.is_faded() {
            return self.draw_children(Some(group), onto);
        }
        let (changed, Paint { opacity, fill, .. }) = (self.drawn_on(group, onto)?, layer.paint);
        onto.combine(&changed, |before, after| *before = between(*before, after, opacity * fill));
        Ok(())
    }

    /// What a group that passes through makes of a backdrop, with its mask and without its opacity.
    fn drawn_on(&mut self, group: usize, backdrop: &Patch) -> Result<Patch> {
        let before = backdrop.on(self.painting.layers[group].area, [0; 4]);
        let mut after = before.clone();
        self.draw_children(Some(group), &mut after)?;
        let shares = self.mask(group, after.area)?.into_iter().flat_map(|it| it.pixels);
        for ((after, before), share) in after.pixels.iter_mut().zip(before.pixels).zip(shares) {
            *after = between(before, *after, fraction(share));
        }
        Ok(after)
    }

    /// Gives the picture of a group that passes through the colours that its layers take on there.
    fn take_in_backdrop(&mut self, group: usize, own: &mut Patch, backdrop: &Patch) -> Result<()> {
        let layers = self.painting.layers.iter().enumerate().skip(group + 1);
        let mut within = layers.take_while(|it| it.1.parent >= Some(group));
        if within.any(|(at, it)| self.is_chosen[at] && it.blend_mode() != "normal") {
            let after = self.drawn_on(group, backdrop)?.pixels;
            let before = backdrop.on(own.area, [0; 4]).pixels;
            for (own, (before, after)) in own.pixels.iter_mut().zip(before.into_iter().zip(after)) {
                *own = laid_between(before, after, own[3]);
            }
        }
        Ok(())
    }

    /// A layer, or a group composed apart, with its mask and without its opacity.
    fn picture(&mut self, at: usize) -> Result<Patch> {
        let layer = &self.painting.layers[at];
        let mut own = match layer.is_group {
            true => Patch::clear(layer.area),
            false => layer.decode(&self.painting.limits)?,
        };
        self.draw_children(Some(at), &mut own)?;
        if let Some(shares) = self.mask(at, own.area)? {
            own.combine(&shares, |it, share| it[3] = faded(it[3], fraction(share)));
        }
        Ok(own)
    }

    fn mask(&self, at: usize, area: Area) -> Result<Option<Patch<u8>>> {
        let layer = &self.painting.layers[at];
        layer.mask.as_ref().map(|it| it.decode(area).map_err(|it| layer.blame(it))).transpose()
    }

    fn lay(&mut self, at: usize, own: &Patch, onto: &mut Patch) {
        let paint = self.painting.layers[at].paint;
        if let Some(found) = self.soft_multiplies.as_mut().filter(|_| paint.mode == "multiply") {
            onto.combine(own, |back, [r, g, b, a]| {
                let front = [r, g, b, faded(a, paint.opacity * paint.fill)];
                found.extend(multiplies_unalike(*back, front).then_some(at));
            });
        }
        paint.lay(onto, own);
    }
}
