use super::{Compiled, Names, Report};
use crate::def::{LayerChannel, PackDef, Paint};
use crate::hash::{mix, mix_all};
use crate::{Color, Dye, Kind, NameMap, UnknownName, limits};

pub const NO_ENTRY: u16 = u16::MAX;

#[derive(Debug)]
pub struct CompiledChannel {
    pub palette: u16,
    pub default: u16,
}

#[derive(Debug, PartialEq)]
pub struct DyeChannel {
    pub channel: u16,
    pub palette: u16,
    pub source: Vec<Color>,
    pub source_hex: Vec<u32>,
    pub key: u64,
}

/// A palette entry.
#[derive(Debug)]
pub struct CompiledPaint {
    key: u64,
    /// The colour, or where the ramp starts in [`Compiled::ramps`].
    value: u32,
    ramp_length: Option<u16>,
}

impl CompiledPaint {
    /// Its colours, and whether they are a ramp.
    #[inline]
    pub fn colors<'a>(&'a self, compiled: &'a Compiled) -> (&'a [u32], bool) {
        match self.ramp_length {
            Some(length) => (&compiled.ramps[self.value as usize..][..length.into()], true),
            None => (std::slice::from_ref(&self.value), false),
        }
    }
}

/// The palette entry for each channel of a dye set, and a key of their contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dyes {
    pub key: u64,
    pub set: u32,
    pub entries: [u16; limits::CHANNELS_PER_LAYER],
}

impl Dyes {
    pub const NONE: Self =
        Self { key: 0, set: u32::MAX, entries: [NO_ENTRY; limits::CHANNELS_PER_LAYER] };
}

fn colors_key(seed: u64, colors: &[Color]) -> u64 {
    mix_all(seed, colors.iter().map(|color| color.to_hex().into()))
}

impl Compiled {
    /// Fills a dye set with the entry that `choose` gives each channel.
    pub fn dyes(&self, set: u32, mut choose: impl FnMut(u16) -> u16) -> Dyes {
        let mut dyes = Dyes { set, ..Dyes::NONE };
        for (channel, entry) in
            self.dye_sets.get(set as usize).into_iter().flatten().zip(&mut dyes.entries)
        {
            *entry = choose(channel.channel);
            let paint = self.paints[usize::from(channel.palette)].get(usize::from(*entry));
            dyes.key = mix(mix(dyes.key, channel.key), paint.map_or(0, |paint| paint.key));
        }
        dyes
    }

    pub fn entry(&self, palette: usize, dye: &Dye) -> Option<usize> {
        let entry = match dye {
            Dye::Index(index) => *index as usize,
            Dye::Name(name) => self.entry_names[palette].get(name).or_else(|| name.parse().ok())?,
        };
        (entry < self.paints[palette].len()).then_some(entry)
    }

    pub fn find_entry(&self, palette: usize, dye: &Dye) -> Result<usize, UnknownName> {
        self.entry(palette, dye).ok_or_else(|| {
            let last = self.paints[palette].len().checked_sub(1);
            self.entry_names[palette].unknown(&dye.to_string()).or_positions(last)
        })
    }

    pub(super) fn add_dyes(&mut self, def: &PackDef, report: &mut Report) {
        for palette in &def.palettes {
            report.about(Kind::Palette, &palette.name);
            report.at_most("entries", palette.entries.len(), limits::COUNT);
            let mut names = Names::new(Kind::Color, Some((Kind::Palette, &palette.name)));
            let mut paints = Vec::with_capacity(palette.entries.len());
            for (at, entry) in palette.entries.iter().enumerate() {
                if let Some(name) = &entry.name {
                    names.add(at, name, &entry.aliases, report);
                }
                let is_ramp = matches!(entry.paint, Paint::Ramp(_));
                let colors = entry.paint.colors();
                report.at_most("colours in a ramp", colors.len(), limits::COUNT);
                let key = colors_key(1 + u64::from(is_ramp), colors);
                let value = if is_ramp { self.ramps.len() as u32 } else { colors[0].to_hex() };
                paints.push(CompiledPaint {
                    key,
                    value,
                    ramp_length: is_ramp.then_some(colors.len() as u16),
                });
                self.ramps.extend(colors.iter().filter(|_| is_ramp).map(|color| color.to_hex()));
            }
            self.entry_names.push(names);
            self.paints.push(paints);
        }
        for channel in &def.channels {
            report.about(Kind::Channel, &channel.name);
            let palette = report.find(&self.palette_names, &channel.palette);
            let default = palette.zip(channel.default.as_ref());
            let default =
                default.and_then(|(palette, dye)| self.checked_entry(palette, dye, report));
            let palette = palette.map_or(NO_ENTRY, |palette| palette as u16);
            self.channels.push(CompiledChannel { palette, default: default.unwrap_or(NO_ENTRY) });
        }
    }

    fn checked_entry(&self, palette: usize, dye: &Dye, report: &mut Report) -> Option<u16> {
        // A channel whose palette is unknown has been reported already.
        self.entry_names.get(palette)?;
        let entry = self.find_entry(palette, dye).map_err(|error| report.unknown(|| error));
        entry.ok().map(|entry| entry as u16)
    }

    /// Pairs of channel and entry.
    pub(super) fn checked_dyes(&self, dyes: &NameMap<Dye>, report: &mut Report) -> Vec<(u16, u16)> {
        let pairs = dyes.iter().filter_map(|(channel, dye)| {
            let channel = report.find(&self.channel_names, channel)?;
            let entry = self.checked_entry(self.channels[channel].palette.into(), dye, report)?;
            Some((channel as u16, entry))
        });
        pairs.collect()
    }

    /// Adds a layer's channels as a dye set, unless the last few sets hold an equal one.
    pub(super) fn dye_set(
        &mut self,
        def: &PackDef,
        channels: &[LayerChannel],
        report: &mut Report,
    ) -> u32 {
        const SETS_SEARCHED: usize = 64;
        report.at_most("channels on one layer", channels.len(), limits::CHANNELS_PER_LAYER);
        let all = channels.iter().filter_map(|used| {
            let channel = report.find(&self.channel_names, &used.channel)?;
            let source = used.source.as_ref().unwrap_or(&def.channels[channel].source).clone();
            let (palette, key) = (self.channels[channel].palette, colors_key(3, &source));
            let source_hex = source.iter().map(|color| color.to_hex()).collect();
            Some(DyeChannel { channel: channel as u16, palette, source, source_hex, key })
        });
        let (mut set, catch_all): (Vec<_>, Vec<_>) =
            all.partition(|channel| !channel.source.is_empty());
        set.extend(catch_all);
        if set.is_empty() {
            return Dyes::NONE.set;
        }
        let mut recent = self.dye_sets.iter().enumerate().rev().take(SETS_SEARCHED);
        let known = recent.find(|(_, known)| **known == set).map(|(at, _)| at);
        known.unwrap_or_else(|| {
            self.dye_sets.push(set);
            self.dye_sets.len() - 1
        }) as u32
    }
}
