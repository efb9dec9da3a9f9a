//! Everything that can be wrong with a pack, found in one run.

mod areas;
mod background;
mod blanks;
mod colors;
mod coverage;
mod folders;
mod palettes;
mod partly;
mod pixels;
mod pools;
mod templates;

use std::collections::HashSet;

pub use background::background_color;
pub use coverage::gaps;
use spritedoll_model::def::{Action, Image, PackDef};
use spritedoll_model::internal::settling_near_misses;
use spritedoll_model::{Kind, Pack, PackError, Problem};

use crate::additions::add_reused_art;
use crate::build::Built;
use crate::log::Log;
use crate::opened::Opened;

type Progress<'a> = &'a mut dyn FnMut(usize, usize);
type LayMods<'a> = &'a dyn Fn(Pack) -> Result<Pack, PackError>;

/// What [`Loader::check`](crate::Loader::check) found.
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

pub(crate) fn check(opened: &Opened, lay_mods: LayMods<'_>, progress: Progress<'_>) -> Report {
    let checked = opened.bundle().map_err(PackError::from).and_then(|bundle| match bundle {
        Some(pack) => check_bundle(opened, pack, lay_mods, progress),
        None => {
            let (pack, log) = check_built(opened, opened.build()?, progress);
            let pack = pack.filter(|_| !log.has_errors()).map(lay_mods).transpose();
            let failed =
                |error: &PackError| error.problems().iter().for_each(|it| log.add(it.clone()));
            Ok((pack.inspect_err(failed).unwrap_or_default(), log))
        }
    });
    match checked {
        Ok((pack, log)) => {
            Report { problems: log.problems(), pack: pack.filter(|_| !log.has_errors()) }
        }
        Err(error) => Report { problems: error.problems().to_vec(), pack: None },
    }
}

fn check_bundle(
    opened: &Opened,
    pack: Pack,
    lay_mods: LayMods<'_>,
    progress: Progress<'_>,
) -> Result<(Option<Pack>, Log), PackError> {
    let log = Log::of_file(&opened.path);
    opened.unused_art().into_iter().for_each(|problem| log.add(problem));
    if pack.is_mod() {
        let message = "it is a mod, whose art can be checked only over its game";
        let remedy = "check the game's bundle with `--mod FILE` (`Loader::with_mod`)";
        log.warn(&opened.path, "not-honoured", message, remedy);
        return Ok((Some(pack), log));
    }
    let pack = lay_mods(pack)?;
    let (def, file_of) = (pack.def(), |image: &Image| image.path.to_string());
    palettes::check(def, &log);
    templates::check(def, &log);
    pools::check(&pack, &log);
    coverage::check(&pack, &file_of, &log);
    let mut on_image = |at, _: &[u8]| progress(at + 1, def.images.len());
    pixels::check(def, &**pack.source(), &file_of, &HashSet::new(), &mut on_image, &log);
    Ok((Some(pack), log))
}

fn check_built(opened: &Opened, built: Built, progress: Progress<'_>) -> (Option<Pack>, Log) {
    if !opened.is_bare_file() {
        folders::check(&opened.tree, &built);
    }
    let Built { mut def, source, log, .. } = built;
    let file_of = |image: &Image| source.file_of(image);
    palettes::check(&def, &log);
    templates::check(&def, &log);
    let masters = built.copies.iter().map(|row| row.master.as_str()).collect();
    let mut blanks = blanks::Blanks::new(&def);
    let mut on_image = |at, rgba: &[u8]| {
        blanks.look_at(at, rgba);
        progress(at + 1, def.images.len());
    };
    let settled = settling_near_misses(&def, source.clone());
    pixels::check(&def, &*settled, &file_of, &masters, &mut on_image, &log);
    blanks.report(&built.counted, &|at| file_of(&def.images[at]), &log);
    let mut result = Pack::new(def.clone(), source.clone())
        .inspect_err(|error| log.invalid(error))
        .map(|pack| add_reused_art(pack, &built.manifest, &built.maps, &opened.tree, &log));
    // Leaving out what is broken lets the gaps in the rest be found in the same run.
    for _ in 0..4 {
        let Err(error) = &result else { break };
        leave_out(&mut def, error);
        result = Pack::new(def.clone(), source.clone());
    }
    if let Ok(pack) = &result {
        pools::check(pack, &log);
        coverage::check(pack, &file_of, &log);
        coverage::surplus_rows(pack, &built.rows_used, &file_of, &log);
    }
    (result.ok(), log)
}

fn leave_out(def: &mut PackDef, error: &PackError) {
    let places = error.problems().iter().filter_map(|problem| problem.place.as_ref());
    let faulty: HashSet<_> = places.map(|place| (place.kind, &place.name)).collect();
    def.items.retain(|item| !faulty.contains(&(Kind::Item, &item.name)));
    for action in def.actions.iter_mut().filter(|it| faulty.contains(&(Kind::Action, &it.name))) {
        *action = Action::new(&action.name, action.frames.len().clamp(1, 65_000) as u16);
    }
    for known in def.traits.iter_mut().filter(|it| faulty.contains(&(Kind::Trait, &it.name))) {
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
