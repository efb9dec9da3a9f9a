//! The facts of a manifest: its pack, and what it makes of the folder's files.

use std::collections::{BTreeSet, HashMap, HashSet};

use spritedoll_manifest::Editor;
use spritedoll_manifest::companions::KEYS;
use spritedoll_manifest::copies::{self, CopyRow};
use spritedoll_manifest::path::{child, file_name, is_image, parent};
use spritedoll_model::def::{Art, CellRef, Cut, Frames, Item, PackDef};
use spritedoll_model::internal::mix_all;
use spritedoll_pack::internal::LoaderExt;
use spritedoll_pack::{Loader, PackError, Problem};

use crate::companions::Patterns;
use crate::options::Options;
use crate::path::fold;
use crate::question::Topic;
use crate::sheet::Sheet;
use crate::tally::{Taken, grouped, usual};
use crate::write::learned::Learned;

/// Paths are from the art folder, and in lower case unless they say otherwise.
#[derive(Clone, Debug, Default)]
pub(crate) struct Loaded {
    pub def: PackDef,
    /// The art folder, as it is spelled.
    pub art: String,
    pub learned: Learned,
    /// The files that it reads or matches.
    pub used: HashSet<String>,
    /// As they are spelled.
    pub ignored: Vec<String>,
    /// The whole paths of the images that it cannot use.
    broken: Vec<String>,
    /// As its top level has them.
    pub companions: Patterns,
    answers: Vec<(Topic, Vec<String>)>,
    /// The files that it had when it was last guessed or updated.
    seen: HashSet<String>,
    /// For each file that is drawn: the item, one use of it there, and the corner of its first cell.
    uses: HashMap<String, Vec<(usize, Art, [u32; 2])>>,
}

/// The path and the text of the manifest that a loader names.
pub(crate) fn manifest_of(loader: &Loader) -> Result<(String, String), PackError> {
    let opened = loader.opened();
    let file = opened.entry()?;
    if loader.is_bare_file() {
        let problem = Problem::bad_file("it is not a manifest", "give a pack.toml");
        return Err(problem.in_file(&file).into());
    }
    Ok((file.clone(), opened.tree.reader.text(&file)?))
}

fn uses(def: &PackDef) -> HashMap<String, Vec<(usize, Art, [u32; 2])>> {
    let arts = (0..)
        .zip(&def.items)
        .flat_map(|(at, item)| item.layers.iter().flat_map(|it| &it.art).map(move |it| (at, it)));
    let uses = arts.flat_map(|(at, art)| {
        let cells = match &art.frames {
            Frames::List(cells) => cells.iter().flatten().copied().collect(),
            Frames::Run { first, .. } => vec![CellRef { sheet: art.sheet, cell: *first }],
            _ => vec![CellRef { sheet: art.sheet, cell: 0 }],
        };
        cells.into_iter().filter_map(move |CellRef { sheet, cell }| {
            let sheet = def.sheets.get(sheet as usize)?;
            let image = &def.images[sheet.image as usize];
            let size = if let Cut::Grid(grid) = &sheet.cut { grid.cell } else { image.size };
            let columns = (image.size[0] / size[0].max(1)).max(1);
            Some((
                fold(image.file()),
                (at, art, [cell % columns * size[0], cell / columns * size[1]]),
            ))
        })
    });
    let files = grouped(uses).into_iter().map(|(file, mut all)| {
        all.dedup_by_key(|(item, ..)| *item);
        (file, all.into_iter().map(|(item, art, corner)| (item, art.clone(), corner)).collect())
    });
    files.collect()
}

impl Loaded {
    /// The pack that saves have been drawing from, if the manifest had this text.
    ///
    /// Its patterns find new files at once, and saves may name those. But a new file must not pass
    /// for art of an old item, nor break the pack; such files are hidden, to get rules of their own.
    pub(crate) fn as_played(loader: &Loader, file: &str, text: &str) -> Result<Self, PackError> {
        let mut over = vec![(file_name(file).to_owned(), text.to_owned())];
        let (mut now, mut errors) = Self::or_bare(&loader.with_unwritten(file, &over), file, text)?;
        // An update that was cut short may have listed copies before the manifest got their dyes.
        let written = loader.opened().tree.reader.text(file)?;
        let hash = mix_all(0, written.lines().flat_map(str::bytes).map(u64::from));
        let mark = CopyRow::from_fields([format!("(added to manifest {hash:x})").as_str()]);
        let rows = now.learned.rows.iter().take_while(|row| **row != mark);
        let rows = Vec::from_iter(rows.filter_map(|row| now.if_learned(row)));
        let files = now.learned.files.clone();
        if let Some(folder) = now.learned.folder.as_ref().filter(|_| rows != now.learned.rows) {
            over.push((child(folder, copies::FILE_NAME), copies::write(&rows)));
            (now, errors) = Self::or_bare(&loader.with_unwritten(file, &over), file, text)?;
        }
        let old = now.uses.iter().filter(|(file, _)| now.seen.contains(*file));
        let old: HashSet<usize> = old.flat_map(|(_, all)| all.iter().map(|it| it.0)).collect();
        let is_new_item = |file: &str| {
            now.uses.get(file).is_some_and(|all| all.iter().all(|it| !old.contains(&it.0)))
        };
        let unseen = now.used.iter().filter(|file| is_image(file) && !now.seen.contains(*file));
        let hidden = unseen
            .filter(|file| errors.is_some() || !is_new_item(file))
            .map(|it| fold(&child(&now.art, it)));
        let mut hidden: HashSet<String> = hidden.collect();
        // Among fewer sheets, those that do not fit would be blamed on the manifest.
        hidden.extend(now.broken.iter().filter(|_| errors.is_some()).cloned());
        let before = (!hidden.is_empty())
            .then(|| Self::new(&loader.with_unwritten(file, &over).without(hidden)));
        let mut loaded = match (before, errors) {
            (Some(Ok((before, None))), _) => before,
            (_, None) => now,
            (_, Some(errors)) => return Err(errors),
        };
        (loaded.learned.files, loaded.learned.mark) = (files, Some(mark));
        Ok(loaded)
    }

    /// New sheets that its patterns cannot cut may stop the build. Then it is read without its patterns.
    fn or_bare(
        loader: &Loader,
        file: &str,
        text: &str,
    ) -> Result<(Self, Option<PackError>), PackError> {
        let errors = match Self::new(loader) {
            Err(errors) => errors,
            built => return built,
        };
        let Ok(mut bare) = Editor::open(text) else { return Err(errors) };
        bare.remove(|key| matches!(key, ["layers" | "slots"]));
        let bare =
            Self::new(&loader.with_unwritten(file, &[(file_name(file).to_owned(), bare.text())]));
        let Some((mut bare, _)) = bare.ok().filter(|it| it.0.learned.folder.is_some()) else {
            return Err(errors);
        };
        let all = loader.opened().tree.all(&bare.art)?.into_iter().filter(|it| is_image(&it.path));
        let new = all
            .filter(|it| !bare.has_seen(&it.relative) && !bare.used.contains(&fold(&it.relative)));
        bare.broken = new.map(|it| fold(&it.path)).collect();
        Ok((bare, Some(errors)))
    }

    /// With the errors that keep it from loading. An image that does not is an update's job.
    pub(crate) fn new(loader: &Loader) -> Result<(Self, Option<PackError>), PackError> {
        let opened = loader.opened();
        let mut built = opened.build()?;
        let errors = built.problems().into_iter().filter(|problem| problem.is_error());
        let (of_images, errors): (Vec<_>, Vec<_>) = errors.partition(|error| is_image(&error.file));
        of_images.iter().for_each(|error| _ = built.used.remove(&error.file));
        let art = built.arts.first().cloned().ok_or_else(|| PackError::from(errors.clone()))?;
        let (mut used, mut ignored, manifest) = (HashSet::new(), Vec::new(), &built.manifest);
        for file in opened.tree.all(&art)? {
            if built.ignore.covers(&file.relative) {
                ignored.push(file.relative);
            } else if built.used.contains(&file.path) {
                used.insert(fold(&file.relative));
            }
        }
        let palettes = manifest
            .table("palettes")
            .filter_map(|(name, it)| Some((name.into(), it.name("file")?)));
        let list = manifest
            .get("copies")
            .filter(|node| node.file == manifest.file)
            .and_then(|it| it.as_text());
        let folder = list.map(parent).filter(|it| !it.is_empty()).map(str::to_owned);
        let files = folder.iter().flat_map(|folder| {
            let found = opened.tree.all(&child(parent(&manifest.file), folder)).unwrap_or_default();
            found.into_iter().filter(|it| !is_image(&it.path)).filter_map(|it| {
                Some((child(folder, &it.relative), opened.tree.reader.text(&it.path).ok()?))
            })
        });
        let learned = Learned {
            files: files.collect(),
            folder,
            rows: built.copies,
            mark: None,
            palette_files: palettes.collect(),
        };
        let texts = |node: &spritedoll_manifest::Node| {
            node.items().iter().map(|it| it.as_str().to_owned()).collect()
        };
        let answers = manifest
            .table("answers")
            .filter_map(|(name, it)| Some((Topic::named(name)?, texts(it))))
            .collect();
        let companions = KEYS.map(|key| manifest.get(key).map(texts));
        let seen = match learned.rows.iter().any(|row| row.master.is_empty()) {
            true => learned.rows.iter().map(|row| fold(&row.file)).collect(),
            false => used.clone(),
        };
        let loaded = Self {
            uses: uses(&built.def),
            def: built.def,
            art,
            learned,
            used,
            ignored,
            broken: of_images.iter().map(|error| fold(&error.file)).collect(),
            companions,
            answers,
            seen,
        };
        Ok((loaded, (!errors.is_empty()).then(|| errors.into())))
    }

    /// A row as far as the pack bears it out.
    fn if_learned(&self, row: &CopyRow) -> Option<CopyRow> {
        let is_named = |it: &&spritedoll_model::def::Channel| {
            it.aliases.iter().chain([&it.name]).any(|it| *it == row.channel.as_str())
        };
        let channel = self.def.channels.iter().find(is_named);
        let palette =
            channel.and_then(|own| self.def.palettes.iter().find(|it| it.name == own.palette));
        let mut names = palette
            .into_iter()
            .flat_map(|it| &it.entries)
            .flat_map(|it| it.aliases.iter().chain(&it.name));
        let is_learned = row.dye.is_empty()
            || row.dye.parse::<usize>().is_ok()
            || names.any(|it| *it == row.dye.as_str());
        let is_drawn = self.uses.contains_key(&fold(if row.master.is_empty() {
            &row.file
        } else {
            &row.master
        }));
        match (is_learned, is_drawn && row.master.is_empty()) {
            (true, _) => Some(row.clone()),
            (false, is_master) => is_master.then(|| CopyRow::from_fields([row.file.as_str()])),
        }
    }

    /// The item that draws a sheet, and one use of it there.
    pub(crate) fn use_of(&self, sheet: &Sheet) -> Option<(usize, &Art)> {
        let is_within = |corner: &[u32; 2]| {
            sheet.block.is_none_or(|it| {
                (0..2).all(|axis| {
                    (it.rect[axis]..it.rect[axis] + it.rect[axis + 2]).contains(&corner[axis])
                })
            })
        };
        let (item, art, _) =
            self.uses.get(&fold(sheet.file()))?.iter().find(|it| is_within(&it.2))?;
        Some((*item, art))
    }

    /// The names and aliases of some of its items.
    pub(crate) fn item_names(&self, is_wanted: impl Fn(&Item) -> bool) -> Taken {
        let wanted = self.def.items.iter().filter(|item| is_wanted(item));
        wanted.flat_map(|it| it.aliases.iter().chain([&it.name])).map(|it| it.as_str()).collect()
    }

    pub(crate) fn has_action(&self, name: &str) -> bool {
        self.def.actions.iter().any(|own| own.name == name)
    }

    /// Whether some item is drawn from a file.
    pub(crate) fn draws(&self, file: &str) -> bool {
        self.uses.contains_key(&fold(file))
    }

    pub(crate) fn has_seen(&self, file: &str) -> bool {
        self.seen.contains(&fold(file))
    }

    /// The images that are no item's business: those that it ignores, and masks, icons and animations.
    pub(crate) fn others(&self) -> BTreeSet<String> {
        let others = self.used.iter().filter(|file| !self.uses.contains_key(*file));
        let copies: HashSet<String> = self.learned.rows.iter().map(|row| fold(&row.file)).collect();
        others
            .filter(|file| !copies.contains(*file))
            .cloned()
            .chain(self.ignored.iter().map(|it| fold(it)))
            .collect()
    }

    /// Some options, with the manifest's answers where they have none.
    pub(crate) fn answered(&self, options: &Options) -> Options {
        let open = self.answers.iter().filter(|(topic, _)| options.answer(*topic).is_empty());
        open.fold(options.clone(), |all, (topic, texts)| {
            all.clone().with_answer(*topic, texts).unwrap_or(all)
        })
    }

    /// The same, with the layout that the pack has, whatever was answered.
    pub(crate) fn pinned(&self, options: &Options) -> Options {
        let cell = |cut: &Cut| if let Cut::Grid(grid) = cut { Some(grid.cell) } else { None };
        let cell = usual(self.def.sheets.iter().filter_map(|sheet| cell(&sheet.cut)));
        let rows =
            self.def.directions.iter().filter(|it| it.mirror.is_none()).map(|it| it.name.as_str());
        let mut options =
            cell.into_iter().fold(self.answered(options).with_directions(rows), Options::with_cell);
        options.answers.remove(&Topic::Slots);
        let actions = self.def.actions.iter().filter(|it| it.from.is_none());
        let actions = actions
            .map(|it| format!("{}={}", it.name, it.frames.iter().max().map_or(1, |last| last + 1)));
        options.clone().with_answer(Topic::Actions, actions).unwrap_or(options)
    }
}
