//! The files that a character shows, which with dyes include copies that are never read.

use spritedoll_model::def::{Image, Item, PackDef, Recoloring};
use spritedoll_model::internal::displaced_in_version_3;
use spritedoll_model::{Dye, Name, Pack, SheetId};
use spritedoll_resolve::Character;

/// A file's path, and its positions in the pack's credits.
pub(crate) type File<'a> = (&'a str, &'a [u32]);

/// The files that give an image its pixels: its own, and any maps that it was displaced through.
pub(crate) fn of_image<'a>(pack: &'a Pack, image: &'a Image) -> Vec<File<'a>> {
    let maps = image.maps.iter().map(|map| (map.path.as_str(), &map.credits[..]));
    let files = || [(image.file(), &image.credits[..])].into_iter().chain(maps).collect();
    of_version_3(pack.def(), image).unwrap_or_else(files)
}

/// In an old bundle, a displaced image has its maps' credits after its own, as if they were its own.
fn of_version_3<'a>(def: &'a PackDef, image: &'a Image) -> Option<Vec<File<'a>>> {
    displaced_in_version_3(def, image)?;
    let drawn = def.images.iter().filter(|it| displaced_in_version_3(def, it).is_none());
    let is_art = |it: &&Image| it.file() == image.file() && image.credits.starts_with(&it.credits);
    let (own, of_maps) = image.credits.split_at(drawn.clone().rfind(is_art)?.credits.len());
    // Maps are entered after all other art.
    let maps = of_maps.chunks(1).map(|credit| {
        let map = drawn.clone().rfind(|it| it.credits == credit).unwrap_or(image);
        (map.file(), credit)
    });
    Some([(image.file(), own)].into_iter().chain(maps).collect())
}

pub(crate) fn of_copy(copy: &Recoloring) -> File<'_> {
    (&copy.path, &copy.credits)
}

/// The images of some of a character's sheets, each with the copy that its dye stands in for.
pub(crate) fn shown<'a>(pack: &'a Pack, wearer: &Character, sheets: Vec<SheetId>) -> Vec<File<'a>> {
    let outfit = wearer.outfit(pack);
    let mut files = Vec::new();
    for image in sheets.into_iter().flat_map(|sheet| pack.images_of(sheet)) {
        files.extend(of_image(pack, image));
        let Some(first) = image.recolorings.first() else { continue };
        // A substitute is not worn, and takes the dye of the item in its slot.
        let mut owners = pack.def().items.iter().filter(|item| draws(pack, item, image));
        let worn = owners.find_map(|item| outfit.item_in(&item.slot));
        let dye = wearer.dye_of(pack, worn.map(|item| item.name.as_str()), &first.channel);
        let Ok(Some(Dye::Name(dye))) = dye else { continue };
        let chosen = image.recolorings.iter().filter(|copy| is_entry(pack, copy, &dye));
        files.extend(chosen.map(of_copy));
    }
    files
}

fn draws(pack: &Pack, item: &Item, image: &Image) -> bool {
    let def = pack.def();
    let mut art = item.layers.iter().flat_map(|layer| &layer.art);
    art.any(|art| def.images[def.sheets[art.sheet as usize].image as usize].file() == image.file())
}

/// Whether a copy is in this dye, perhaps by a name that the dye once had.
fn is_entry(pack: &Pack, copy: &Recoloring, dye: &Name) -> bool {
    let mut entries = pack.palette_of(&copy.channel).into_iter().flat_map(|it| &it.entries);
    copy.dye == *dye
        || entries.any(|it| it.name.as_ref() == Some(dye) && it.aliases.contains(&copy.dye))
}
