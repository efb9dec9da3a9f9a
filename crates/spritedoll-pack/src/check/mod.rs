//! Everything that can be wrong with a pack, found in one run.

mod areas;
mod blanks;
mod coverage;
mod folders;
mod palettes;
mod partly;
mod pixels;
mod pools;
mod templates;

use std::collections::HashSet;
use std::sync::Arc;

pub use coverage::gaps;
use spritedoll_model::def::{Action, PackDef};
use spritedoll_model::internal::settling_near_misses;
use spritedoll_model::{Kind, Pack, PackError};

use crate::build::Places;
use crate::loader::in_order;
use crate::tree::Tree;
use crate::{LoadError, Loader, Problem};

/// What [`Loader::check`] found.
#[derive(Clone, Debug)]
pub struct Report {
    problems: Vec<Problem>,
    pack: Option<Pack>,
}

impl Report {
    /// Errors, then warnings, each by file and line.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// How many of the problems are errors.
    pub fn error_count(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_error()).count()
    }

    /// How many of the problems are warnings.
    pub fn warning_count(&self) -> usize {
        self.problems.len() - self.error_count()
    }

    /// The pack, if there were no errors.
    pub fn pack(&self) -> Option<&Pack> {
        self.pack.as_ref()
    }
}

impl Loader {
    /// Reports every problem, decoding each image once.
    pub fn check(&self) -> Report {
        self.check_with_progress(|_, _| {})
    }

    /// [`Self::check`], telling `progress` how many images are done and how many there are.
    pub fn check_with_progress(&self, mut progress: impl FnMut(usize, usize)) -> Report {
        let mut problems = Vec::new();
        let pack =
            self.check_all(&self.tree(), &mut problems, &mut progress).unwrap_or_else(|error| {
                problems.extend(error.problems);
                None
            });
        let pack = pack.filter(|_| !problems.iter().any(Problem::is_error));
        Report { problems: in_order(problems), pack }
    }

    fn check_all(
        &self,
        tree: &Tree,
        problems: &mut Vec<Problem>,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Option<Pack>, LoadError> {
        if let Some(pack) = self.bundle(tree)? {
            problems.extend(self.unused_art());
            if pack.is_mod() {
                let message = "it is a mod, whose art can be checked only over its game";
                let remedy = "check the game's bundle with `--mod FILE` (`Loader::with_mod`)";
                problems
                    .push(Problem::error("not-honoured", &self.path, message, remedy).warning());
                return Ok(Some(pack));
            }
            let (pack, places) = (self.lay_mods(pack)?, Places::none(&self.path));
            palettes::check(pack.def(), &places, problems);
            templates::check(pack.def(), &places, problems);
            pools::check(&pack, &places, problems);
            coverage::check(&pack, &places, &|image| image.path.clone(), problems);
            pixels::check(
                pack.def(),
                &**pack.source(),
                &places,
                &|image| image.path.clone(),
                &HashSet::new(),
                &mut |at, _| progress(at + 1, pack.def().images.len()),
                problems,
            );
            return Ok(Some(pack));
        }
        let mut built = self.build(tree)?;
        problems.append(&mut built.problems);
        if !self.is_bare_file() {
            folders::check(tree, &built, problems);
        }
        let (def, places, source) = (built.def, built.places, Arc::new(built.source));
        let file_of = |image: &spritedoll_model::def::Image| source.file_of(image).to_owned();
        palettes::check(&def, &places, problems);
        templates::check(&def, &places, problems);
        let masters = built.copies.iter().map(|row| row.master.as_str()).collect();
        let mut blanks = blanks::Blanks::new(&def);
        let mut on_image = |at, rgba: &[u8]| {
            blanks.look_at(at, rgba);
            progress(at + 1, def.images.len());
        };
        let settled = settling_near_misses(&def, source.clone());
        pixels::check(&def, &*settled, &places, &file_of, &masters, &mut on_image, problems);
        blanks.report(&places, &|at| file_of(&def.images[at]), problems);
        let mut result = Pack::new(def.clone(), source.clone());
        if let Err(error) = &result {
            problems.extend(places.problems(error));
        }
        result = result.map(|pack| built.additions.add_to(pack, tree, &places, problems));
        // Leaving out what is broken lets the gaps in the rest be found in the same run.
        let mut def = def;
        for _ in 0..4 {
            let Err(error) = &result else { break };
            leave_out(&mut def, error);
            result = Pack::new(def.clone(), source.clone());
        }
        if let Ok(pack) = &result {
            pools::check(pack, &places, problems);
            coverage::check(pack, &places, &file_of, problems);
            coverage::surplus_rows(pack, &built.rows_used, &file_of, problems);
        }
        let is_whole = !problems.iter().any(Problem::is_error);
        result.ok().filter(|_| is_whole).map(|pack| self.lay_mods(pack)).transpose()
    }
}

fn leave_out(def: &mut PackDef, error: &PackError) {
    let faulty: HashSet<_> =
        error.problems().iter().map(|problem| (problem.kind, &problem.name)).collect();
    def.items.retain(|item| !faulty.contains(&(Kind::Item, &item.name)));
    for action in
        def.actions.iter_mut().filter(|action| faulty.contains(&(Kind::Action, &action.name)))
    {
        *action = Action::new(&action.name, action.frames.len().clamp(1, 65_000) as u16);
    }
    for known in def.traits.iter_mut().filter(|known| faulty.contains(&(Kind::Trait, &known.name)))
    {
        known.values.iter_mut().for_each(|value| value.fallback = None);
    }
    // None of these bears on which art exists.
    def.slots.iter_mut().for_each(|slot| slot.defaults.clear());
    for item in &mut def.items {
        item.dyes = Default::default();
        item.substitutes.clear();
        item.layers.iter_mut().for_each(|layer| layer.channels.clear());
    }
    (def.templates, def.animations, def.palettes, def.channels, def.portrait) = Default::default();
}
