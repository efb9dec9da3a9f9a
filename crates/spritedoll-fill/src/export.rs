//! Draws filled frames on sheets that an artist can touch up and put among the art.

use std::collections::{BTreeMap, BTreeSet};

use spritedoll_model::def::{CellRef, Cut};
use spritedoll_model::internal::PackExt;
use spritedoll_model::{Name, Pack, Problem, Rect};
use spritedoll_reuse::internal::{
    Bitmap, Chart, Entry, Place, Row, Timeline, charts, items_in, points, span,
};
use spritedoll_reuse::{Filled, filled};

/// Filled frames in their undyed colours, laid out as the slot's other sheets are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportedSheet {
    /// Where it belongs, from the art folder. It never leads out of that.
    pub path: String,
    /// Width and height.
    pub size: [u32; 2],
    /// Straight RGBA bytes, row by row.
    pub rgba: Vec<u8>,
}

/// Where an action's frames go on a sheet.
struct Layout {
    size: [u32; 2],
    /// For each frame: its cell from the character's origin, and its corner on the sheet.
    cells: Vec<(Rect, [u32; 2])>,
    /// Whether the sheet holds other actions too.
    is_shared: bool,
}

/// The frames that `after` fills in and `before` lacks.
pub(crate) fn export(before: &Pack, after: &Pack) -> Result<Vec<ExportedSheet>, Problem> {
    let timeline = Timeline::new(before);
    // By path, then body, since art that serves two bodies may be filled differently for each.
    let mut sheets: BTreeMap<String, BTreeMap<String, ExportedSheet>> = BTreeMap::new();
    for gap in filled(after) {
        let Some((chart, rows)) = chart_of(after, &timeline, &gap) else { continue };
        let is_filled = |place: &Place| after.def().filled_from(place.cell).is_some();
        let places = Vec::from_iter(chart.entries[span(rows)].iter().map(place_of));
        let Some(source) = places.iter().flatten().copied().find(is_filled) else { continue };
        let image = &after.def().images[image_of(after, source.cell)];
        let layout = sibling_layout(before, &timeline, &gap, rows)
            .filter(|it| {
                !it.is_shared || source.rect == it.cells[0].0 && image.path.picture().is_none()
            })
            .unwrap_or_else(|| plain_layout(rows, &places));
        let stem = image.file().rsplit_once('.').map_or(image.file(), |(stem, _)| stem);
        let path =
            if layout.is_shared { stem.to_owned() } else { named_for(stem, &gap.action, after) };
        let body = String::from_iter(gap.body.iter().map(|(_, value)| format!("-{value}")));
        let of_path = sheets.entry(path.clone()).or_default();
        if !of_path.contains_key(&body) {
            let own =
                layout.is_shared.then(|| Bitmap::load(&**after.source(), image)).transpose()?;
            of_path.insert(body.clone(), start(path, layout.size, own));
        }
        if let Some(sheet) = of_path.get_mut(&body) {
            draw(after, &places, &layout, sheet)?;
        }
    }
    let mut all = Vec::new();
    for (path, of_bodies) in sheets {
        let is_one = BTreeSet::from_iter(of_bodies.values().map(|it| &it.rgba)).len() == 1;
        let count = if is_one { 1 } else { usize::MAX };
        all.extend(of_bodies.into_iter().take(count).map(|(body, sheet)| {
            let body = if is_one { String::new() } else { body.replace('/', "-") };
            ExportedSheet { path: safe(&format!("{path}{body}.png")), ..sheet }
        }));
    }
    Ok(all)
}

fn chart_of<'a>(pack: &Pack, timeline: &'a Timeline, gap: &Filled) -> Option<(Chart, &'a [Row])> {
    let item = pack.compiled().item_names.get(&gap.item)?;
    let mut layers = charts(pack, timeline, item, &gap.body).into_iter();
    let chart = layers.find(|it| pack.def().items[item].layers[it.layer].name == gap.layer)?;
    Some((chart, timeline.rows_of(pack.compiled().action_names.get(&gap.action)? as u16)))
}

fn place_of(entry: &Entry) -> Option<Place> {
    if let Entry::Art(place, _) = entry { Some(*place) } else { None }
}

fn image_of(pack: &Pack, cell: CellRef) -> usize {
    pack.def().sheets[cell.sheet as usize].image as usize
}

/// The layout of the first layer in the slot that has the whole action on one grid.
fn sibling_layout(pack: &Pack, timeline: &Timeline, gap: &Filled, rows: &[Row]) -> Option<Layout> {
    let slot = pack.compiled().slot_names.get(&gap.slot)?;
    let mut siblings =
        items_in(pack, slot).flat_map(|(at, _)| charts(pack, timeline, at, &gap.body));
    siblings.find_map(|chart| {
        let places: Vec<Place> =
            chart.entries[span(rows)].iter().map(place_of).collect::<Option<_>>()?;
        let at = places.first()?.cell.sheet;
        let sheet = &pack.compiled().sheets[at as usize];
        let cells = BTreeSet::from_iter(places.iter().map(|it| it.cell.cell));
        let is_plain = places.iter().all(|it| it.cell.sheet == at && it.mark.is_none());
        let is_whole_grid = cells.len() == places.len() && matches!(sheet.sheet.cut, Cut::Grid(_));
        let on_sheet = chart.entries.iter().filter_map(place_of).filter(|it| it.cell.sheet == at);
        (is_plain && is_whole_grid).then(|| Layout {
            size: pack.def().images[sheet.sheet.image as usize].size,
            cells: places.iter().map(|it| (it.rect, sheet.region(it.cell.cell).position)).collect(),
            is_shared: on_sheet.count() > places.len(),
        })
    })
}

/// A row for each direction and a column for each frame.
fn plain_layout(rows: &[Row], places: &[Option<Place>]) -> Layout {
    let cell = places.iter().flatten().fold(Rect::default(), |all, it| all.union(it.rect));
    let corners = (0..).zip(rows).flat_map(|(y, row)| {
        (0..row.frames.len() as u32).map(move |x| (cell, [x * cell.width, y * cell.height]))
    });
    let columns = rows.iter().map(|row| row.frames.len()).max().unwrap_or(0) as u32;
    let size = [columns * cell.width, rows.len() as u32 * cell.height];
    Layout { size, cells: corners.collect(), is_shared: false }
}

/// A sheet of at least this size, which starts as the item's own if it has one.
fn start(path: String, size: [u32; 2], own: Option<Bitmap>) -> ExportedSheet {
    let own = own.unwrap_or(Bitmap { width: 1, pixels: Vec::new() });
    let size = [size[0].max(own.width), size[1].max(own.pixels.len() as u32 / own.width)];
    let mut rgba = vec![0; 4 * size[0] as usize * size[1] as usize];
    for (row, own) in
        rgba.chunks_mut(4 * size[0] as usize).zip(own.pixels.chunks(own.width as usize))
    {
        row[..4 * own.len()].copy_from_slice(own.as_flattened());
    }
    ExportedSheet { path, size, rgba }
}

fn draw(
    pack: &Pack,
    places: &[Option<Place>],
    layout: &Layout,
    sheet: &mut ExportedSheet,
) -> Result<(), Problem> {
    let bounds = Rect::new(0, 0, sheet.size[0], sheet.size[1]);
    let frames = || places.iter().zip(&layout.cells).filter_map(|(it, cell)| Some(((*it)?, cell)));
    for image in BTreeSet::from_iter(frames().map(|(place, _)| image_of(pack, place.cell))) {
        let bitmap = Bitmap::load(&**pack.source(), &pack.def().images[image])?;
        for (place, (cell, corner)) in frames().filter(|it| image_of(pack, it.0.cell) == image) {
            let region = pack.compiled().sheets[place.cell.sheet as usize].region(place.cell.cell);
            for [x, y] in points(*cell) {
                let to = [corner[0] as i32 + x - cell.x, corner[1] as i32 + y - cell.y];
                if bounds.contains(to) {
                    let at = to[1] as usize * sheet.size[0] as usize + to[0] as usize;
                    sheet.rgba.as_chunks_mut().0[at] =
                        bitmap.pixel(&region, [x - place.rect.x, y - place.rect.y]);
                }
            }
        }
    }
    Ok(())
}

/// A file's path with the action that it names changed for another, or with that added.
fn named_for(stem: &str, action: &Name, pack: &Pack) -> String {
    let found = pack.def().actions.iter().filter_map(|other| {
        let name = &other.name;
        let is_there = |&at: &usize| stem.get(at..at + name.len()).is_some_and(|it| *name == it);
        (0..stem.len()).rfind(is_there).map(|at| (at + name.len(), name.len()))
    });
    match found.max() {
        Some((end, length)) => format!("{}{action}{}", &stem[..end - length], &stem[end..]),
        None => format!("{stem}-{action}"),
    }
}

/// A relative path that stays below its folder on any system.
fn safe(path: &str) -> String {
    let names =
        path.split('/').map(|name| name.trim_matches(['.', ' '])).filter(|name| !name.is_empty());
    let is_barred = |letter: char| letter.is_control() || "\\:*?\"<>|".contains(letter);
    Vec::from_iter(names).join("/").replace(is_barred, "_")
}
