//! Whether each item has art for every body, action, direction and frame.

use std::collections::{BTreeSet, HashMap, HashSet};

use spritedoll_model::def::{Art, Cut, Frames, Image, Item, MissingFrames};
use spritedoll_model::internal::{Body, ClipExt, CompiledArt, CompiledLayer, PackExt};
use spritedoll_model::{Kind, Name, Pack, Problem, Subject, limits};

use crate::log::Log;

type FileOf<'a> = &'a dyn Fn(&Image) -> String;

/// The art that an item lacks and has not declared as intended. No pixels are read.
pub fn gaps(pack: &Pack, item: impl Into<Name>) -> Vec<Problem> {
    let log = Log::of_file(&pack.def().name);
    if let Some(item) = pack.compiled().item_names.get(&item.into()) {
        Walk::new(pack, item, &log, &|image| image.path.to_string()).run();
    }
    log.problems().into_iter().filter(|problem| problem.code.starts_with("missing")).collect()
}

pub(super) fn check(pack: &Pack, file_of: FileOf<'_>, log: &Log) {
    for (item, _) in pack.def().items.iter().enumerate().filter(|(_, item)| item.from.is_none()) {
        Walk::new(pack, item, log, file_of).run();
    }
}

pub(super) fn surplus_rows(pack: &Pack, used: &HashMap<u32, u32>, file_of: FileOf<'_>, log: &Log) {
    for (&sheet, used) in used {
        let Some(([_, rows], image)) = shape(pack, sheet) else { continue };
        let message =
            format!("it has {rows} rows and its action uses {used}, so the rest are ignored");
        let remedy = "crop it, or give the action those directions";
        log.warn(&file_of(image), "extra-rows", message, remedy);
    }
}

fn shape(pack: &Pack, sheet: u32) -> Option<([u32; 2], &Image)> {
    let sheet = pack.def().sheets.get(sheet as usize)?;
    let image = &pack.def().images[sheet.image as usize];
    let Cut::Grid(grid) = &sheet.cut else { return None };
    Some((grid.shape(image.size)?, image))
}

struct Walk<'a> {
    pack: &'a Pack,
    at: usize,
    /// The item whose art is shown, which for a preset is another.
    owner: &'a Item,
    layers: &'a [CompiledLayer],
    /// The traits that its art depends on.
    traits: BTreeSet<usize>,
    log: &'a Log,
    file_of: FileOf<'a>,
    measured: HashSet<(u32, usize)>,
}

/// Whose art is meant: that of one body, and perhaps of one layer and action.
#[derive(Clone, Copy)]
struct Spot<'a> {
    body: &'a Body,
    layer: Option<usize>,
    action: Option<usize>,
}

impl<'a> Walk<'a> {
    fn new(pack: &'a Pack, at: usize, log: &'a Log, file_of: FileOf<'a>) -> Self {
        let (compiled, def) = (pack.compiled(), pack.def());
        let owner = &def.items[compiled.items[at].art as usize];
        let art = || owner.layers.iter().flat_map(|layer| &layer.art);
        let places_used: HashSet<&Name> = art().filter_map(|art| art.at.as_ref()).collect();
        let tracks = def.tracks.iter().filter(|track| places_used.contains(&track.name));
        // Displaced art has the gaps of the art that it is made from.
        let is_drawn = |art: &&Art| {
            let sheet = def.sheets.get(art.sheet as usize);
            sheet.is_none_or(|sheet| def.images[sheet.image as usize].maps.is_empty())
        };
        let conditions =
            art().filter(is_drawn).map(|art| &art.when).chain(tracks.map(|track| &track.when));
        let named = conditions.flat_map(|when| when.iter());
        let traits = named.filter_map(|(name, _)| compiled.trait_names.get(name));
        let layers = &compiled.art_of(at).layers;
        let (traits, measured) = (traits.collect(), HashSet::new());
        Self { pack, at, owner, layers, traits, log, file_of, measured }
    }

    fn bodies(&self) -> Vec<Body> {
        let (compiled, def) = (self.pack.compiled(), self.pack.def());
        compiled.bodies(|at| {
            let only = compiled.items[self.at].only.iter().find(|it| usize::from(it.0) == at);
            let values = 0..def.traits[at].values.len() as u16;
            let allowed = values.filter(|value| only.is_none_or(|it| it.1.contains(value)));
            allowed.take(if self.traits.contains(&at) { limits::BODIES } else { 1 }).collect()
        })
    }

    fn run(mut self) {
        let (compiled, def) = (self.pack.compiled(), self.pack.def());
        if self.layers.is_empty() {
            return;
        }
        let bodies = self.bodies();
        if bodies.len() > limits::BODIES {
            let name = &def.items[self.at].name;
            let most = limits::BODIES;
            let message = format!(
                "item \"{name}\" differs between more than {most} bodies, and no more are checked or filled"
            );
            let node = self.log.place(Kind::Item, name, None);
            self.log.warn(&node, "limit", message, "have its art depend on fewer traits");
        }
        for body in bodies {
            if self.layers.iter().all(|layer| layer.art.suiting(compiled, &body).next().is_none()) {
                let remedy = "draw it, give that value a `fallback`, or limit the item with `only`";
                self.missing(Spot { body: &body, layer: None, action: None }, &[], remedy);
                continue;
            }
            // An action that picks another's frames has the same gaps as that one.
            for action in (0..def.actions.len()).filter(|&at| def.actions[at].from.is_none()) {
                self.action(&body, action);
            }
        }
    }

    fn action(&mut self, body: &Body, action: usize) {
        let remedy = "draw it, give the action a `fallback`, or declare it in the item's `gaps`";
        let mut lacking = vec![Vec::new(); self.layers.len()];
        let spot = |layer| Spot { body, layer, action: Some(action) };
        for &direction in self.pack.compiled().clips[action].directions.iter() {
            for (layer, lacking) in lacking.iter_mut().enumerate() {
                let (pose, spot) = ((action as u32, direction, 0), spot(Some(layer)));
                match self.pack.compiled().art(&self.layers[layer], body, pose) {
                    None => lacking.push(direction),
                    Some(it) if it.fallback.is_some() => {}
                    Some(it) => _ = self.frame_count(it.value, spot, direction),
                }
            }
        }
        let mut by_all = lacking[0].clone();
        by_all.retain(|direction| lacking.iter().all(|list| list.contains(direction)));
        let is_reported = |layer, &d: &u16| !self.is_intended(spot(layer), Some(d));
        let mut whole = by_all.clone();
        whole.retain(|it| (0..lacking.len()).any(|layer| is_reported(Some(layer), it)));
        if !whole.is_empty() {
            self.missing(spot(None), &whole, remedy);
        }
        for (layer, mut directions) in lacking.into_iter().enumerate() {
            // A pose is free to leave out a part.
            let is_placed = self.layers[layer].art.values().all(|art| art.at.is_some());
            directions.retain(|d| !by_all.contains(d) && is_reported(Some(layer), d));
            if !directions.is_empty() && !is_placed {
                self.missing(spot(Some(layer)), &directions, remedy);
            }
        }
    }

    fn is_intended(&self, Spot { body, layer, action }: Spot<'_>, direction: Option<u16>) -> bool {
        let (compiled, def) = (self.pack.compiled(), self.pack.def());
        let action = action.map(|at| &def.actions[at].name);
        let direction = direction.map(|at| &def.directions[usize::from(at)].name);
        let layer = layer.map(|at| &self.owner.layers[at].name);
        let has = |(name, value)| {
            let of = compiled.trait_names.get(name);
            of.is_some_and(|at| compiled.traits[at].names.get(value) == Some(body[at].into()))
        };
        let mut gaps = self.owner.gaps.iter().chain(&def.items[self.at].gaps);
        gaps.any(|gap| gap.covers(layer, action, direction) && gap.when.iter().all(has))
    }

    /// Whose art it is, and that in words.
    fn subject(&self, Spot { body, layer, action }: Spot<'_>) -> (Subject, String) {
        let def = self.pack.def();
        let value = |&at: &usize| {
            let of = &def.traits[at];
            (of.name.to_string(), of.values[usize::from(body[at])].name.to_string())
        };
        let mut subject = Subject::default();
        subject.item = def.items[self.at].name.to_string();
        subject.layer.extend(layer.map(|at| self.owner.layers[at].name.as_str()));
        subject.body = self.traits.iter().map(value).collect();
        subject.action.extend(action.map(|at| def.actions[at].name.as_str()));
        let mut words = format!("item \"{}\"", subject.item);
        if !subject.layer.is_empty() {
            words += &format!(", layer \"{}\",", subject.layer);
        }
        (subject, words)
    }

    fn missing(&self, spot: Spot<'_>, directions: &[u16], remedy: &str) {
        let Spot { layer, action, .. } = spot;
        if action.is_none() && self.is_intended(spot, None) {
            return;
        }
        let (mut subject, whose) = self.subject(spot);
        let name = |&at: &u16| self.pack.def().directions[usize::from(at)].name.to_string();
        subject.directions = directions.iter().map(name).collect();
        let mut wanted: Vec<String> =
            action.iter().map(|_| format!("action \"{}\"", subject.action)).collect();
        let clips = &self.pack.compiled().clips;
        if action.is_some_and(|at| directions.len() < clips[at].directions.len()) {
            wanted.push(format!("facing {}", subject.directions.join(" or ")));
        }
        wanted.extend(subject.body.iter().map(|(name, value)| format!("{name} \"{value}\"")));
        let layer_name = layer.map(|at| self.owner.layers[at].name.as_str());
        let node = self.log.place(Kind::Item, &self.owner.name, layer_name);
        let wanted = if wanted.is_empty() { "any pose".to_owned() } else { wanted.join(", ") };
        let problem = node.error("missing-art", format!("{whose} has no art for {wanted}"), remedy);
        self.report(problem, subject);
    }

    fn report(&self, mut problem: Problem, subject: Subject) {
        problem.subject = Some(subject.into());
        self.log.add(problem.warning());
    }

    fn frame_count(&mut self, art: &CompiledArt, spot: Spot<'_>, direction: u16) -> Option<()> {
        let (def, action) = (self.pack.def(), spot.action?);
        let count = match &art.frames {
            Frames::Run { count, .. } => *count,
            Frames::List(cells) => cells.len() as u32,
            Frames::Parts => return self.parts(art, spot, direction),
            _ => return None,
        };
        let name = &def.actions[action].name;
        self.measured.insert((art.sheet, action)).then_some(())?;
        let users =
            def.actions.iter().filter(|it| it.name == *name || it.from.as_ref() == Some(name));
        let played = users.flat_map(|user| {
            let clip = self.pack.clip(&user.name).ok();
            let own = clip.and_then(|clip| self.pack.compiled().timing(clip.index(), direction));
            user.frames.iter().take(own.map_or(0, |clip| clip.frame_count().into()))
        });
        let needed = u32::from(*played.max()?) + 1;
        // Frames that run on from row to row need not fill the last row.
        let is_padding = shape(self.pack, art.sheet).is_some_and(|([columns, rows], _)| {
            rows > 1 && count == columns * rows && count.saturating_sub(needed) < columns
        });
        let is_short = count < needed && art.missing_frames == MissingFrames::Blank;
        let is_short = is_short && !self.is_intended(spot, None);
        let (code, outcome, mend) = if is_short {
            let mend = "draw them, set `missing_frames` to \"hold\"";
            ("missing-frames", "the last are undrawn", mend)
        } else if count > needed && !is_padding {
            ("extra-frames", "the extra columns are ignored", "crop them")
        } else {
            return None;
        };
        let remedy = format!("{mend}, or correct the action's `frames`");
        let (subject, whose) = self.subject(spot);
        let fault = format!("{whose} has {count} frames where action \"{name}\" has {needed}");
        let message = format!("{fault}, so {outcome}");
        let image = &def.images[def.sheets.get(art.sheet as usize)?.image as usize];
        let problem = Problem::new(code, message, remedy).in_file(&(self.file_of)(image));
        self.report(problem, subject);
        Some(())
    }

    fn parts(&self, art: &CompiledArt, spot: Spot<'_>, direction: u16) -> Option<()> {
        let (compiled, def, action) = (self.pack.compiled(), self.pack.def(), spot.action?);
        let track = art.at.filter(|_| !self.is_intended(spot, Some(direction)))?;
        let lacking = (0..def.actions[action].frames.len() as u16).filter_map(|frame| {
            let found = compiled.track(track, spot.body, (action as u32, direction, frame))?;
            let part = found.value.mark(found.frame)?.part.as_ref()?;
            compiled.sheets[art.sheet as usize].part(part).is_none().then_some(part.as_str())
        });
        for part in BTreeSet::from_iter(lacking) {
            let (subject, whose) = self.subject(spot);
            let action = &subject.action;
            let message =
                format!("{whose} has no part \"{part}\", which action \"{action}\" shows");
            let remedy = "add it to `parts`, or correct the pose";
            let node = self.log.place(Kind::Item, &self.owner.name, None);
            self.report(node.error("missing-part", message, remedy), subject);
        }
        Some(())
    }
}
