//! A guess in a few lines.

use spritedoll_manifest::{count, some_of};

use crate::companions;
use crate::dyes::Origin;
use crate::layout::Lay;
use crate::notes::Notes;
use crate::sheet::Skipped;
use crate::survey::Survey;
use crate::tally::{counts, grouped};

/// The summary, followed by what was noted on the way.
pub(crate) fn of_guess(survey: &Survey) -> Notes {
    let (wardrobe, layout, mut notes) =
        (&survey.wardrobe, &survey.wardrobe.layout, Notes::default());
    let [width, height] = layout.cell;
    let rows: Vec<&str> =
        layout.drawn_directions().iter().map(|direction| direction.name.as_str()).collect();
    let rows = match rows[..] {
        [_] if layout.directions.len() == 1 => "one direction".to_owned(),
        [side] => format!("one side, facing {side}"),
        _ if layout.is_by_direction => format!("files for {}", rows.join(", ")),
        _ if layout.lay == Lay::Columns => format!("columns facing {}", rows.join(", ")),
        _ if layout.lay.runs_on() => format!("cells facing {} in turn", rows.join(", ")),
        _ => format!("rows facing {}", rows.join(", ")),
    };
    let actions: Vec<&str> = layout.actions.iter().map(|action| action.name.as_str()).collect();
    let sheet = if layout.is_universal { "the universal LPC sheet, " } else { "" };
    let actions = some_of(&actions, 7);
    notes.note(format!("Layout: {sheet}cells of {width}x{height}, {rows}; actions {actions}."));
    let slots = wardrobe.slot_order().len();
    let traits = wardrobe.traits.iter().map(|known| {
        let values: Vec<&str> = known.values.iter().map(|value| value.name.as_str()).collect();
        format!("; {} is one of {}", known.name, some_of(&values, 6))
    });
    let (items, slots) = (count(wardrobe.items.len(), "item"), count(slots, "slot"));
    let images = grouped(wardrobe.sheets.iter().map(|it| (it.images(), ()))).len();
    let (images, traits) = (count(images, "image"), String::from_iter(traits));
    notes.note(format!("Wardrobe: {items} in {slots}, from {images}{traits}."));
    let parts =
        wardrobe.slots.iter().filter(|slot| slot.is_body_part).map(|slot| slot.name.as_str());
    notes.note(format!("Everyone is made of: {}.", some_of(Vec::from_iter(parts), 12)));
    let lacking = wardrobe.items.iter().filter(|item| !wardrobe.gaps(item).is_empty());
    let lacking = Vec::from_iter(lacking.map(|item| item.name.as_str()));
    if !lacking.is_empty() {
        let (number, some) = (count(lacking.len(), "item"), some_of(&lacking, 3));
        notes
            .note(format!("Some actions are not drawn for {number}, as their `gaps` say: {some}."));
    }
    notes.note(of_dyes(survey));
    add_approximate(survey, &mut notes);
    companions::note(&survey.skipped, &mut notes);
    let credits: Vec<&str> = survey.credits.files.iter().map(String::as_str).collect();
    notes.note(match credits[..] {
        [] => "Credits: none were found; add [[credits]] before you ship.".to_owned(),
        _ => format!("Credits: read from {}.", some_of(&credits, 3)),
    });
    if let Some(color) = wardrobe.background() {
        notes.note(format!(
            "The images have no transparency, so #{color:06X} is taken for their background."
        ));
    }
    add_skipped(survey.skipped.iter().filter(|it| !it.is_used), &mut notes);
    notes.all.extend(survey.notes.all.iter().cloned());
    notes.doubts.clone_from(&survey.notes.doubts);
    notes.asked.clone_from(&survey.notes.asked);
    notes
}

fn of_dyes(survey: &Survey) -> String {
    let copies = survey.wardrobe.items.iter().flat_map(|item| &item.copies);
    let copies = copies.map(|copy| &survey.wardrobe.sheets[copy.sheet]);
    let copies = counts(copies.map(|sheet| (sheet.file(), sheet.block))).len();
    let dyed = survey.wardrobe.items.iter().filter(|item| item.dyeing.is_some()).count();
    let learned = survey.dyes.palettes.iter().filter(|it| it.origin == Origin::Learned).count();
    let found =
        survey.dyes.palettes.iter().filter(|it| matches!(it.origin, Origin::File(_))).count();
    let mut parts = vec![format!("{} can be dyed", count(dyed, "item"))];
    parts.extend((learned > 0).then(|| {
        format!("{} learned from {copies} pre-coloured copies", count(learned, "palette"))
    }));
    parts.extend((found > 0).then(|| format!("{} found in the folder", count(found, "palette"))));
    match dyed {
        0 => "Dyes: no copies in other colours and no palette were found; add [palettes] and [channels] to dye.".to_owned(),
        _ => format!("Dyes: {}.", parts.join("; ")),
    }
}

/// Names the copies that gradients have just been learned from.
pub(crate) fn add_approximate(survey: &Survey, notes: &mut Notes) {
    let painted = survey.wardrobe.items.iter().filter(|it| it.gradients.is_some());
    let files = painted.flat_map(|it| &it.copies).map(|it| survey.wardrobe.sheets[it.sheet].file());
    let files = Vec::from_iter(files);
    if !files.is_empty() {
        let (number, some) = (count(files.len(), "painted file"), some_of(&files, 3));
        notes.note(format!("Keep {number}, which dyes give only approximately: {some}. The list of copies marks each."));
    }
}

/// A line for each of the commonest reasons. The manifest's `ignore` names every file.
pub(crate) fn add_skipped<'a>(left_out: impl Iterator<Item = &'a Skipped>, notes: &mut Notes) {
    const MOST_REASONS: usize = 6;

    let mut reasons: Vec<_> =
        grouped(left_out.map(|it| (it.reason.as_str(), it.file.as_str()))).into_iter().collect();
    reasons.sort_by_key(|(_, files)| std::cmp::Reverse(files.len()));
    for (reason, files) in reasons.iter().take(MOST_REASONS) {
        notes.note(format!("Left out {}: {reason}.", some_of(files, 2)));
    }
    let others: usize = reasons.iter().skip(MOST_REASONS).map(|(_, files)| files.len()).sum();
    if others > 0 {
        let others = count(others, "file");
        notes.note(format!("Left out {others} more; `ignore` in the manifest gives each reason."));
    }
}
