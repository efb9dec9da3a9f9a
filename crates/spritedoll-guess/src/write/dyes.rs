//! Palettes and channels, as the manifest and its palette files say them.

use serde_json::Value as Json;
use spritedoll_manifest::{Editor, Keys, Value, list, one_or_list};

use crate::dyes::{Dyes, Entry, Origin, Palette};
use crate::tally::Taken;
use crate::wardrobe::Dyeing;

pub(super) fn hex(color: u32) -> String {
    format!("#{color:06X}")
}

fn colors(all: &[u32]) -> Value {
    list(all.iter().map(|&color| hex(color)))
}

fn paint(entry: &Entry) -> Value {
    match &entry.known_colors()[..] {
        [color] if entry.multiplies => hex(*color).into(),
        ramp => colors(ramp),
    }
}

/// A line of a JSON palette for each new entry. Colours are written alike in JSON and TOML.
pub(crate) fn json_lines(palette: &Palette) -> Vec<String> {
    let new = palette.entries.iter().filter(|entry| entry.is_new);
    new.map(|entry| format!("  {}: {}", Json::from(entry.name.as_str()), paint(entry))).collect()
}

/// A palette's value in the manifest, if it needs one. With `is_in_file`, its new entries are there.
fn palette_value(palette: &Palette, file: Option<&str>, is_in_file: bool) -> Option<Value> {
    let entries = palette.entries.iter().filter_map(|entry| {
        let color = (entry.is_new && !is_in_file).then(|| paint(entry));
        let more = Keys::default()
            .maybe("aliases", one_or_list(&entry.aliases))
            .maybe("weight", entry.is_rare.then_some(0));
        let value = match more.if_any() {
            Some(more) => Keys::default().maybe("color", color).and(more).into(),
            None => color?,
        };
        Some((&entry.name, value))
    });
    let more = Keys::default()
        .maybe("transposed", palette.is_transposed.then_some(true))
        .maybe("colors", Keys::from_iter(entries).if_any());
    match more.if_any() {
        Some(more) => Some(Keys::default().maybe("file", file).and(more).into()),
        None => file.map(Value::from),
    }
}

impl Dyes {
    /// The entries of `palettes`. Those that are learned go into `files` if there is a folder for
    /// them, under names that are not in `taken`. `is_in_file` says which others have been written.
    pub(crate) fn palette_entries(
        &self,
        folder: Option<&str>,
        mut taken: Taken,
        is_in_file: impl Fn(&Palette) -> bool,
        files: &mut Vec<(String, String)>,
    ) -> Keys {
        let entries =
            self.palettes.iter().filter(|it| !it.entries.is_empty()).filter_map(|palette| {
                let value = match (&palette.origin, folder) {
                    (Origin::File(file), _) => palette_value(palette, Some(file), false),
                    (Origin::Learned | Origin::Starter, Some(folder)) => {
                        let name = palette
                            .name
                            .to_lowercase()
                            .replace(|c: char| !c.is_alphanumeric(), "-");
                        let file =
                            format!("{folder}/{}.json", taken.take_like(&name).replace(' ', "_"));
                        let lines = json_lines(palette).join(",\n");
                        files.push((file.clone(), format!("{{\n{lines}\n}}\n")));
                        palette_value(palette, Some(&file), true)
                    }
                    _ => palette_value(palette, None, is_in_file(palette)),
                };
                Some((palette.name.clone(), value?))
            });
        let mut entries: Vec<_> = entries.collect();
        let users = self
            .channels
            .iter()
            .enumerate()
            .rev()
            .map(|(at, it)| (&self.palettes[it.palette].name, at));
        let first_users: std::collections::HashMap<_, _> = users.collect();
        entries.sort_by_key(|(name, _)| first_users.get(name));
        entries.into_iter().collect()
    }

    /// A source ramp, by its entry's name where it is one.
    fn source(&self, channel: usize, source: &[u32]) -> Value {
        let entry = self.palettes[self.channels[channel].palette].entry_for(source);
        match entry.map(|entry| (entry.name.parse::<u16>(), &entry.name)) {
            Some((Ok(position), _)) => i64::from(position).into(),
            Some((_, name)) => name.into(),
            None => colors(source),
        }
    }

    /// Writes these [palettes](Self::palette_entries), and the new channels.
    pub(crate) fn write(&self, palettes: Keys, out: &mut Editor) {
        out.table("palettes", "Items share a palette where their ramps agree.", palettes);
        let new = self.channels.iter().enumerate().filter(|(_, channel)| channel.is_new);
        let channels = new.map(|(at, channel)| {
            let palette =
                Some(&self.palettes[channel.palette].name).filter(|it| **it != channel.name);
            let source = (!channel.source.is_empty()).then(|| self.source(at, &channel.source));
            let keys = Keys::default().maybe("palette", palette).maybe("source", source);
            let keys = keys
                .maybe("per_item", channel.per_item.then_some(true))
                .maybe("painted", channel.is_painted.then_some(true))
                .maybe("any_color", channel.is_painted.then_some(true))
                .maybe("mask_color", channel.mask_color.map(hex))
                .maybe("follows", channel.follows.map(|it| &self.channels[it].name));
            (&channel.name, keys)
        });
        let comment = "`source` is the ramp that a channel's art is drawn in.";
        out.table("channels", comment, channels.collect());
    }

    /// The value of `channels` for art that is dyed so.
    pub(crate) fn channels(&self, dyeing: Option<&Dyeing>) -> Value {
        let Some(Dyeing { channel, source, further }) = dyeing else { return list([""; 0]) };
        let all = [(channel, source)].into_iter().chain(further.iter().map(|it| (&it.0, &it.1)));
        let name = |channel: &usize| &self.channels[*channel].name;
        match all.clone().all(|(channel, source)| *source == self.channels[*channel].source) {
            true if further.is_empty() => name(channel).into(),
            true => list(all.map(|it| name(it.0))),
            false => Keys::from_iter(all.map(|it| (name(it.0), self.source(*it.0, it.1)))).into(),
        }
    }
}
