//! Palettes and channels, as the manifest and its palette files say them.

use super::toml::{colors, hex, key, quoted, strings, table};
use crate::dyes::{Dyeing, Dyes, Entry, Origin, Palette};
use crate::tally::Taken;

fn paint(entry: &Entry) -> String {
    match &entry.known_colors()[..] {
        [color] if entry.multiplies => quoted(&hex(*color)),
        ramp => colors(ramp),
    }
}

/// A line of a JSON palette for each new entry.
pub(crate) fn json_lines(palette: &Palette) -> Vec<String> {
    let new = palette.entries.iter().filter(|entry| entry.is_new);
    new.map(|entry| format!("  {}: {}", quoted(&entry.name), paint(entry))).collect()
}

/// A palette's value in the manifest, if it needs one. With `is_in_file`, its new entries are there.
fn palette_value(palette: &Palette, file: Option<&str>, is_in_file: bool) -> Option<String> {
    let entries = palette.entries.iter().filter_map(|entry| {
        let color = (entry.is_new && !is_in_file).then(|| paint(entry));
        let value = match (color, entry.aliases.is_empty()) {
            (color, true) => color?,
            (color, false) => {
                let color = color.map(|color| format!("color = {color}"));
                table(
                    &color
                        .into_iter()
                        .chain([format!("aliases = {}", strings(&entry.aliases))])
                        .collect::<Vec<_>>(),
                )
            }
        };
        Some(format!("{} = {value}", key(&entry.name)))
    });
    let entries: Vec<String> = entries.collect();
    if entries.is_empty() {
        return file.map(quoted);
    }
    let file = file.map(|file| format!("file = {}", quoted(file)));
    Some(table(
        &file.into_iter().chain([format!("colors = {}", table(&entries))]).collect::<Vec<_>>(),
    ))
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
    ) -> Vec<(String, String)> {
        let entries = self.palettes.iter().filter_map(|palette| {
            let value = match (&palette.origin, folder) {
                (Origin::File(file), _) => palette_value(palette, Some(file), false),
                (Origin::Learned | Origin::Starter, Some(folder)) => {
                    let name =
                        palette.name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
                    let file =
                        format!("{folder}/{}.json", taken.take_like(&name).replace(' ', "_"));
                    files.push((
                        file.clone(),
                        format!("{{\n{}\n}}\n", json_lines(palette).join(",\n")),
                    ));
                    palette_value(palette, Some(&file), true)
                }
                _ => palette_value(palette, None, is_in_file(palette)),
            };
            Some((palette.name.clone(), value?))
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|(name, _)| {
            self.channels.iter().position(|it| self.palettes[it.palette].name == *name)
        });
        entries
    }

    /// A source ramp, by its entry's name where it is one.
    fn source(&self, channel: usize, source: &[u32]) -> String {
        let entry = self.palettes[self.channels[channel].palette].entry_for(source);
        match entry.map(|entry| (entry.name.parse::<u16>(), &entry.name)) {
            Some((Ok(position), _)) => position.to_string(),
            Some((_, name)) => quoted(name),
            None => colors(source),
        }
    }

    pub(crate) fn channel_entries(&self) -> Vec<(String, String)> {
        let new = self.channels.iter().enumerate().filter(|(_, channel)| channel.is_new);
        let entries = new.map(|(at, channel)| {
            let palette = &self.palettes[channel.palette].name;
            let keys = [
                (*palette != channel.name).then(|| format!("palette = {}", quoted(palette))),
                (!channel.source.is_empty())
                    .then(|| format!("source = {}", self.source(at, &channel.source))),
                channel.per_item.then(|| "per_item = true".to_owned()),
            ];
            (channel.name.clone(), table(&keys.into_iter().flatten().collect::<Vec<_>>()))
        });
        entries.collect()
    }

    /// The `channels` key for art that is dyed so.
    pub(crate) fn channels_key(&self, dyeing: Option<&Dyeing>) -> String {
        let Some(Dyeing { channel, source }) = dyeing else { return "channels = []".to_owned() };
        let name = &self.channels[*channel].name;
        match *source == self.channels[*channel].source {
            true => format!("channels = {}", quoted(name)),
            false => format!("channels = {{ {} = {} }}", key(name), self.source(*channel, source)),
        }
    }
}
