//! Palettes and channels for the gradients that were learned.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::model::{Channel, Dyes, Entry, Origin, Palette, Use};
use crate::path::fold;
use crate::tally::Taken;
use crate::wardrobe::{Dyeing, Gradients, Wardrobe};

/// Gives each item that has gradients a channel and a palette for each region. Later regions follow
/// the first, so that one dye colours the whole item.
pub(super) fn add_channels(dyes: &mut Dyes, wardrobe: &mut Wardrobe) {
    let names =
        dyes.channels.iter().map(|it| &it.name).chain(dyes.palettes.iter().map(|it| &it.name));
    let mut taken: Taken = names.collect();
    let copies = |at: usize| {
        let count = wardrobe.items[at].gradients.as_ref()?.copies.len();
        (count > 0).then_some((Reverse(count), at))
    };
    let mut order = Vec::from_iter((0..wardrobe.items.len()).filter_map(copies));
    order.sort_unstable();
    // The channel that leads all skin, all hair and all eyes.
    let mut leaders = BTreeMap::<Use, usize>::new();
    for (_, at) in order {
        let item = &wardrobe.items[at];
        let Some(Gradients { source, copies, .. }) = &item.gradients else { continue };
        let (purpose, regions) = (Use::of(&wardrobe.slots[item.slot]), copies[0].1.len());
        let own = (item.masters.clone(), vec![source.clone(); regions]);
        let looks = Vec::from_iter([&own].into_iter().chain(copies));
        let (name_of, mut known) = (wardrobe.color_names(item), Taken::default());
        let names = Vec::from_iter(looks.iter().map(|it| known.take_like(&name_of(it.0[0]))));
        let leader = leaders.get(&purpose).copied();
        let is_first = purpose != Use::Cloth && leader.is_none();
        let follows =
            leader.filter(|&it| has_most(&dyes.palettes[dyes.channels[it].palette], &names));
        let first = dyes.channels.len();
        let name = taken.take_like(if is_first { purpose.name() } else { &item.name });
        leaders.extend(is_first.then_some((purpose, first)));
        for region in 0..regions {
            let entries = looks.iter().zip(&names).map(|(look, name)| Entry {
                name: name.clone(),
                colors: look.1[region].iter().copied().map(Some).collect(),
                is_new: true,
                ..Entry::default()
            });
            let (name, follows) = match region {
                0 => (name.clone(), follows),
                _ => (taken.take_like(&format!("{name} part {}", region + 1)), Some(first)),
            };
            let palette = Palette::new(name.clone(), Origin::Learned);
            dyes.channels.push(Channel {
                name,
                palette: dyes.palettes.len(),
                source: source.clone(),
                per_item: purpose == Use::Cloth,
                is_painted: true,
                follows,
                is_new: true,
                ..Channel::default()
            });
            dyes.palettes.push(Palette { entries: entries.collect(), ..palette });
        }
        let shown = looks.iter().zip(names);
        let shown = shown.flat_map(|(look, name)| look.0.iter().map(move |&it| (it, name.clone())));
        let shown = Vec::from_iter(shown);
        let dyeing = Dyeing::of((first..dyes.channels.len()).map(|it| (it, source.clone())));
        drop(name_of);
        wardrobe.items[at].dyes.extend(shown);
        wardrobe.items[at].dyeing = dyeing;
    }
}

fn has_most(palette: &Palette, names: &[String]) -> bool {
    let has = |name: &&String| palette.entries.iter().any(|it| fold(&it.name) == fold(name));
    2 * names.iter().filter(has).count() > names.len()
}
