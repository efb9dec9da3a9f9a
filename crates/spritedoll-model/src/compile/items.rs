use super::{Compiled, Report, Table, Tracks};
use crate::def::{
    Art, Blend, CellRef, Cut, Depth, Frames, ItemLayer, Mark, MissingFrames, PackDef,
};
use crate::{Kind, Rect, limits};
use std::sync::Arc;

#[derive(Debug, Default)]
pub struct ItemArt {
    pub layers: Vec<CompiledLayer>,
    /// The channels of all its layers, in the order declared.
    pub channels: Vec<u16>,
    pub tracks: Tracks,
    pub lift: i16,
}

#[derive(Debug)]
pub struct CompiledLayer {
    pub depth: Option<CompiledDepth>,
    pub dye_set: u32,
    pub opacity: u8,
    pub blend: Blend,
    /// The slots that it masks, and whether it keeps.
    pub mask: Option<(Vec<u16>, bool)>,
    /// Shared by the layer's alternative forms.
    pub art: Arc<Table<CompiledArt>>,
}

#[derive(Debug)]
pub struct CompiledArt {
    pub sheet: u32,
    pub frames: Frames,
    pub pivot: [i32; 2],
    /// One of the pack's tracks.
    pub at: Option<u32>,
    /// The position in its item of the layer that shows it.
    pub layer: u16,
    pub missing_frames: MissingFrames,
}

impl CompiledArt {
    /// The frame of it that shows for one that it may be too short for.
    #[inline]
    fn frame_within(&self, frame: u16) -> u16 {
        let count = match &self.frames {
            _ if self.missing_frames == MissingFrames::Blank => return frame,
            Frames::Run { count, .. } => *count as usize,
            Frames::List(cells) => cells.iter().rposition(Option::is_some).map_or(0, |at| at + 1),
            Frames::Still(_) | Frames::Parts => return frame,
        };
        match self.missing_frames {
            MissingFrames::Loop => (usize::from(frame) % count.max(1)) as u16,
            _ => usize::from(frame).min(count.saturating_sub(1)) as u16,
        }
    }

    #[inline]
    pub fn cell(&self, compiled: &Compiled, frame: u16, mark: Option<&Mark>) -> Option<CellRef> {
        let frame = self.frame_within(frame);
        let cell = match &self.frames {
            Frames::Run { first, count } => {
                (u32::from(frame) < *count).then(|| first + u32::from(frame))?
            }
            Frames::Still(cell) => *cell,
            Frames::List(cells) => return *cells.get(usize::from(frame))?,
            Frames::Parts => compiled.sheets[self.sheet as usize].part(mark?.part.as_ref()?)?,
        };
        Some(CellRef { sheet: self.sheet, cell })
    }

    pub fn sheets(&self) -> impl Iterator<Item = u32> + '_ {
        let (own, listed) = match &self.frames {
            Frames::List(cells) => (None, &cells[..]),
            _ => (Some(self.sheet), &[][..]),
        };
        own.into_iter().chain(listed.iter().flatten().map(|cell| cell.sheet))
    }
}

#[derive(Debug)]
pub struct CompiledDepth {
    pub base: i32,
    rules: Vec<Rule>,
}

#[derive(Debug)]
struct Rule {
    actions: Vec<u16>,
    directions: Vec<u16>,
    frames: Vec<u16>,
    depth: i32,
}

impl CompiledDepth {
    /// Whether it is the same on every frame of any one clip and direction.
    pub fn ignores_frames(&self) -> bool {
        self.rules.iter().all(|rule| rule.frames.is_empty())
    }

    #[inline]
    pub fn at(
        &self,
        compiled: &Compiled,
        (clip, direction, frame): (u32, u16, u16),
        stand_ins: &[(u16, bool)],
    ) -> i32 {
        if self.rules.is_empty() {
            return self.base;
        }
        let allows = |list: &[u16], value| list.is_empty() || list.contains(&value);
        let source = compiled.clips[clip as usize].chain.get(1).filter(|link| !link.is_fallback);
        let in_time = |rule: &Rule| {
            allows(&rule.actions, clip as u16) && allows(&rule.frames, frame)
                || source.is_some_and(|link| {
                    rule.actions.contains(&link.action)
                        && allows(&rule.frames, link.frames[usize::from(frame)])
                })
        };
        let faces = |rule: &Rule| {
            allows(&rule.directions, direction)
                || stand_ins.iter().any(|(from, _)| rule.directions.contains(from))
        };
        let rule = self.rules.iter().find(|rule| faces(rule) && in_time(rule));
        rule.map_or(self.base, |rule| rule.depth)
    }
}

impl Compiled {
    pub(super) fn depth(&self, depth: &Depth, report: &mut Report) -> CompiledDepth {
        let rules = depth.rules.iter().map(|rule| Rule {
            actions: report.find_all(&self.action_names, &rule.actions),
            directions: report.find_all(&self.direction_names, &rule.directions),
            frames: rule.frames.clone(),
            depth: rule.depth,
        });
        CompiledDepth { base: depth.base, rules: rules.collect() }
    }

    pub(super) fn add_item_art(&mut self, def: &PackDef, report: &mut Report) {
        for item in &def.items {
            report.about(Kind::Item, &item.name);
            report.at_most("layers", item.layers.len(), limits::COUNT);
            let mut channels = Vec::new();
            for used in item.layers.iter().flat_map(|layer| &layer.channels) {
                let channel = self.channel_names.get(&used.channel).map(|at| at as u16);
                channels.extend(channel.filter(|channel| !channels.contains(channel)));
            }
            let mut layers = Vec::with_capacity(item.layers.len());
            for forms in item.layers.chunk_by(|_, next| next.alternative) {
                let art = Arc::new(self.art_table(def, forms, layers.len(), report));
                layers.extend(forms.iter().map(|form| self.layer(def, form, art.clone(), report)));
            }
            let tracks = self.build_tracks(&item.tracks, true, report);
            report.within_extent("its lift", [0, item.lift.into()]);
            for (socket, action) in item.seats.iter() {
                if tracks.names.get(socket).is_none() {
                    report.find(&self.tracks.names, socket);
                }
                report.find(&self.action_names, action);
            }
            self.item_art.push(ItemArt { layers, channels, tracks, lift: item.lift });
        }
        let masks = |item: &u32| {
            self.art_of(*item as usize).layers.iter().filter(|l| l.mask.is_some()).count()
        };
        let most = self.slots.iter().filter_map(|slot| slot.items.iter().map(masks).max()).sum();
        report.about(Kind::Pack, &def.name.as_str().into());
        report.at_most("mask layers that can be worn together", most, limits::MASKS);
        self.allow_for_lifts();
    }

    /// Grows the bounds by the most that all slots together can raise or lower a wearer.
    fn allow_for_lifts(&mut self) {
        let (mut up, mut down) = (0i32, 0i32);
        for slot in &self.slots {
            let lifts = slot.items.iter().map(|&item| i32::from(self.art_of(item as usize).lift));
            up = up.saturating_sub(lifts.clone().fold(0, i32::max));
            down = down.saturating_sub(lifts.fold(0, i32::min));
        }
        let bounds = self.character_bounds;
        self.character_bounds = bounds.moved([0, up]).union(bounds.moved([0, down]));
    }

    fn art_table(
        &mut self,
        def: &PackDef,
        forms: &[ItemLayer],
        first: usize,
        report: &mut Report,
    ) -> Table<CompiledArt> {
        let mut rows = Vec::new();
        let all =
            forms.iter().zip(first..).flat_map(|it| it.0.art.iter().map(move |art| (art, it)));
        for (art, (form, layer)) in all {
            let at = art.at.as_ref().and_then(|name| report.find(&self.tracks.names, name));
            let mut rect = self.checked_art(def, art, report);
            if let Some(([x, y], upside_down)) = at.map(|at| self.tracks.reach[at]) {
                rect = rect.union(rect.flipped([false, upside_down])).grown(x.max(y));
            }
            self.character_bounds =
                self.character_bounds.union(rect).union(rect.flipped([true, false]));
            let value = CompiledArt {
                sheet: art.sheet,
                frames: art.frames.clone(),
                pivot: art.pivot,
                at: at.map(|at| at as u32),
                layer: layer as u16,
                missing_frames: form.missing_frames,
            };
            rows.push(self.row(&art.when, [&art.action, &art.direction], value, report));
        }
        Table::new(rows)
    }

    fn layer(
        &mut self,
        def: &PackDef,
        layer: &ItemLayer,
        art: Arc<Table<CompiledArt>>,
        report: &mut Report,
    ) -> CompiledLayer {
        let mask = layer.mask.as_ref();
        CompiledLayer {
            depth: layer.depth.as_ref().map(|depth| self.depth(depth, report)),
            dye_set: self.dye_set(def, &layer.channels, report),
            opacity: layer.opacity.unwrap_or(255),
            blend: layer.blend,
            mask: mask.map(|mask| (report.find_all(&self.slot_names, &mask.slots), mask.keep)),
            art,
        }
    }

    /// Checks that the art's cells exist, and gives their union with the pivot on the origin.
    fn checked_art(&self, def: &PackDef, art: &Art, report: &mut Report) -> Rect {
        report.within_extent("a pivot", art.pivot.map(i64::from));
        let sheet = self.sheets.get(art.sheet as usize);
        let (held, is_grid) =
            sheet.map_or((1, false), |s| (s.cell_count, matches!(s.sheet.cut, Cut::Grid(_))));
        let (run, listed) = match &art.frames {
            Frames::Run { count: 0, .. } => (0..0, &[][..]),
            Frames::Run { first, count } => {
                let last = first.saturating_add(count - 1).min(u32::MAX - 1);
                // Grid cells are alike, and one cell past the end is enough to report.
                (if is_grid || last >= held { last } else { *first }..last + 1, &[][..])
            }
            Frames::Still(cell) => ((*cell).min(u32::MAX - 1)..cell.saturating_add(1), &[][..]),
            Frames::List(cells) => (0..0, &cells[..]),
            Frames::Parts => (0..held, &[][..]),
        };
        if art.frames == Frames::Parts && art.at.is_none() {
            report.invalid("its art is made of parts but is placed by no track", "give it `at`");
        }
        let run = run.map(|cell| CellRef { sheet: art.sheet, cell });
        let cells = run.chain(listed.iter().flatten().copied());
        let rects = cells.map(|cell| self.checked_cell(def, cell, art.pivot, report));
        rects.fold(Rect::default(), Rect::union)
    }
}
