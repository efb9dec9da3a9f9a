//! The files that a character shows, which with dyes include copies that are never read.

use spritedoll_model::def::{Image, Item, Recoloring};
use spritedoll_model::{Dye, Name, Pack, SheetId};
use spritedoll_resolve::Character;

/// A file's path, and its positions in the pack's credits.
pub(crate) type File<'a> = (&'a str, &'a [u32]);

pub(crate) fn of_image(image: &Image) -> File<'_> {
    (image.file(), &image.credits)
}

pub(crate) fn of_copy(copy: &Recoloring) -> File<'_> {
    (&copy.path, &copy.credits)
}

/// The images of some of a character's sheets, each with the copy that its dye stands in for.
pub(crate) fn shown<'a>(
    pack: &'a Pack,
    character: &Character,
    sheets: Vec<SheetId>,
) -> Vec<File<'a>> {
    let outfit = character.outfit(pack);
    let mut files = Vec::new();
    for image in sheets.into_iter().flat_map(|sheet| pack.images_of(sheet)) {
        files.push(of_image(image));
        let Some(first) = image.recolorings.first() else { continue };
        // A substitute is not worn, and takes the dye of the item in its slot.
        let owner = pack.def().items.iter().find(|item| draws(pack, item, image));
        let worn = owner.and_then(|item| outfit.item_in(&item.slot));
        let dye = character.dye_of(pack, worn.map(|item| item.name.as_str()), &first.channel);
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
