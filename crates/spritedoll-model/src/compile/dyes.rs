use super::{Compiled, Names, Report};
use crate::def::{Channel, LayerChannel, PackDef, Paint};
use crate::hash::{mix, mix_all};
use crate::ramp::{Shadows, make_ramp};
use crate::{Color, Dye, Kind, NameMap, UnknownName, limits};

const NO_ENTRY: u16 = u16::MAX;
/// An entry from here up, short of [`NO_ENTRY`], holds the red of a colour of the player's own.
const OWN_COLOR: u16 = 0xFE00;
const _: () = assert!(limits::COUNT < OWN_COLOR as usize);

/// Marks the number of a dye set that has a painted channel, so that a layer tells without looking.
pub(crate) const PAINTED: u32 = 1 << 31;

/// What a channel is dyed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompiledDye {
    Entry(u16),
    Color(Color),
}

#[derive(Debug)]
pub struct CompiledChannel {
    pub palette: u16,
    pub default: Option<CompiledDye>,
    pub any_color: bool,
    /// Whether its palette has ramps, or nothing at all.
    swaps_ramps: bool,
    /// The channel that it follows.
    pub leader: Option<u16>,
}

#[derive(Debug, PartialEq)]
pub struct DyeChannel {
    pub channel: u16,
    pub palette: u16,
    pub source: Vec<Color>,
    pub source_hex: Vec<u32>,
    pub key: u64,
    /// If it takes any colour: which of a layer's entries holds that colour's green and blue.
    spare: Option<u8>,
    /// Whether it makes a ramp of such a colour, rather than multiply by it.
    pub makes_ramps: bool,
    pub is_painted: bool,
    pub mask_color: Option<Color>,
    /// Its place among the layer's channels, as they were listed.
    pub position: u8,
}

impl DyeChannel {
    /// Its dye among a layer's entries, of which its own is at `at`.
    #[inline]
    pub fn dye(&self, entries: &[u16], at: usize) -> Option<CompiledDye> {
        match (entries[at], self.spare) {
            (NO_ENTRY, _) => None,
            (red @ OWN_COLOR.., Some(spare)) => {
                let [green, blue] = entries[usize::from(spare)].to_be_bytes();
                Some(CompiledDye::Color(Color::rgb(red as u8, green, blue)))
            }
            (entry, _) => Some(CompiledDye::Entry(entry)),
        }
    }

    /// Adds the ramp that it makes of a colour to a list.
    pub fn add_ramp(&self, color: Color, ramp: &mut Vec<u32>) {
        make_ramp(color, &self.source, Shadows::AsFarApart, &mut |step| ramp.push(step.to_hex()));
    }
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

/// The palette entry for each channel of a dye set, and a key of their contents. A colour of the
/// player's own takes two entries, so that layers are no larger for those who have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dyes {
    pub key: u64,
    pub set: u32,
    pub entries: [u16; limits::CHANNELS_PER_LAYER],
}

impl Dyes {
    pub const NONE: Self =
        Self { key: 0, set: !PAINTED, entries: [NO_ENTRY; limits::CHANNELS_PER_LAYER] };
}

fn colors_key(seed: u64, colors: &[Color]) -> u64 {
    mix_all(seed, colors.iter().map(|color| color.to_hex().into()))
}

impl Compiled {
    /// The channels of a dye set.
    #[inline]
    pub fn dye_channels(&self, set: u32) -> &[DyeChannel] {
        self.dye_sets.get((set & !PAINTED) as usize).map_or(&[], Vec::as_slice)
    }

    /// What a channel takes from the one that it follows, whose dye `dye_of` gives.
    pub fn followed_dye(
        &self,
        def: &PackDef,
        channel: u16,
        dye_of: impl FnOnce(u16) -> Option<CompiledDye>,
    ) -> Option<CompiledDye> {
        let leader = self.channels[usize::from(channel)].leader?;
        let palette = &def.palettes[usize::from(self.channels[usize::from(leader)].palette)];
        let dye = match dye_of(leader)? {
            CompiledDye::Entry(entry) => palette.dye(entry.into()),
            CompiledDye::Color(color) => color.into(),
        };
        self.dye(channel.into(), &dye)
    }

    /// Fills a dye set with the dye that `choose` gives each channel.
    pub fn dyes(&self, set: u32, mut choose: impl FnMut(u16) -> Option<CompiledDye>) -> Dyes {
        let mut dyes = Dyes { set, ..Dyes::NONE };
        for (at, channel) in self.dye_channels(set).iter().enumerate() {
            let key = match (choose(channel.channel), channel.spare) {
                (Some(CompiledDye::Entry(entry)), _) => {
                    dyes.entries[at] = entry;
                    self.paints[usize::from(channel.palette)][usize::from(entry)].key
                }
                (Some(CompiledDye::Color(color)), Some(spare)) => {
                    let [red, green, blue] = color.to_array();
                    dyes.entries[at] = OWN_COLOR | u16::from(red);
                    dyes.entries[usize::from(spare)] = u16::from_be_bytes([green, blue]);
                    colors_key(4 + u64::from(channel.makes_ramps), &[color])
                }
                _ => 0,
            };
            dyes.key = mix(mix(dyes.key, channel.key), key);
        }
        dyes
    }

    /// What a dye means on a channel.
    pub fn dye(&self, channel: usize, dye: &Dye) -> Option<CompiledDye> {
        let channel = &self.channels[channel];
        let entry = self.entry(channel.palette.into(), dye);
        let color = || dye.color().filter(|_| channel.any_color).map(CompiledDye::Color);
        entry.map(|entry| CompiledDye::Entry(entry as u16)).or_else(color)
    }

    pub fn find_dye(&self, channel: usize, dye: &Dye) -> Result<CompiledDye, UnknownName> {
        self.dye(channel, dye).ok_or_else(|| {
            let CompiledChannel { palette, any_color, .. } = self.channels[channel];
            let unknown = self.unknown_entry(palette.into(), dye);
            let usual = unknown.remedy();
            let remedy = match (any_color, dye.color()) {
                (false, Some(_)) => format!("give the channel `any_color = true`, or {usual}"),
                (true, _) if unknown.nearest().is_none() => {
                    format!("write a colour as #aabbcc, or {usual}")
                }
                _ => return unknown,
            };
            unknown.with_remedy(remedy)
        })
    }

    pub fn entry(&self, palette: usize, dye: &Dye) -> Option<usize> {
        let entry = match dye {
            Dye::Index(index) => *index as usize,
            Dye::Name(name) => self.entry_names[palette].get(name).or_else(|| name.parse().ok())?,
        };
        (entry < self.paints[palette].len()).then_some(entry)
    }

    pub fn find_entry(&self, palette: usize, dye: &Dye) -> Result<usize, UnknownName> {
        self.entry(palette, dye).ok_or_else(|| self.unknown_entry(palette, dye))
    }

    fn unknown_entry(&self, palette: usize, dye: &Dye) -> UnknownName {
        let last = self.paints[palette].len().checked_sub(1);
        self.entry_names[palette].unknown(&dye.to_string()).or_positions(last)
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
                let ramp_length = is_ramp.then_some(colors.len() as u16);
                paints.push(CompiledPaint { key, value, ramp_length });
                self.ramps.extend(colors.iter().filter(|_| is_ramp).map(|color| color.to_hex()));
            }
            self.entry_names.push(names);
            self.paints.push(paints);
        }
        for (at, channel) in def.channels.iter().enumerate() {
            report.about(Kind::Channel, &channel.name);
            let palette = report.find(&self.palette_names, &channel.palette);
            let paints = palette.map_or(&[][..], |palette| &self.paints[palette]);
            let leader =
                channel.follows.as_ref().and_then(|it| report.find(&self.channel_names, it));
            let leaders =
                std::iter::successors(Some(channel), |it| def.channel(it.follows.as_ref()?));
            if leaders.take(limits::CHAIN + 1).count() > limits::CHAIN {
                let message = "the channels that it follows go round in a circle, or on too long";
                report.invalid(message, "have one of them follow none");
            }
            self.channels.push(CompiledChannel {
                leader: leader.map(|it| it as u16),
                palette: palette.map_or(NO_ENTRY, |palette| palette as u16),
                default: None,
                any_color: channel.any_color,
                swaps_ramps: paints.is_empty() || paints.iter().any(|it| it.ramp_length.is_some()),
            });
            let default = channel.default.as_ref();
            self.channels[at].default = default.and_then(|dye| self.checked_dye(at, dye, report));
        }
    }

    pub(super) fn checked_dye(
        &self,
        channel: usize,
        dye: &Dye,
        report: &mut Report,
    ) -> Option<CompiledDye> {
        // A channel whose palette is unknown has been reported already.
        self.entry_names.get(usize::from(self.channels[channel].palette))?;
        self.find_dye(channel, dye).map_err(|error| report.unknown(|| error)).ok()
    }

    /// Pairs of channel and dye.
    pub(super) fn checked_dyes(
        &self,
        dyes: &NameMap<Dye>,
        report: &mut Report,
    ) -> Vec<(u16, CompiledDye)> {
        let pairs = dyes.iter().filter_map(|(channel, dye)| {
            let channel = report.find(&self.channel_names, channel)?;
            Some((channel as u16, self.checked_dye(channel, dye, report)?))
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
        let mut entries = channels.len();
        let all = (0..=u8::MAX).zip(channels).filter_map(|(position, used)| {
            let channel = report.find(&self.channel_names, &used.channel)?;
            let source = used.source.as_ref().unwrap_or(&def.channels[channel].source).clone();
            let CompiledChannel { palette, any_color, swaps_ramps, .. } = self.channels[channel];
            let Channel { painted: is_painted, mask_color, .. } = def.channels[channel];
            let region = mask_color.map_or(1 << 24, Color::to_hex);
            let role = [is_painted.into(), position.into(), region.into()];
            let (key, spare) =
                (colors_key(mix_all(3, role), &source), any_color.then_some(entries as u8));
            entries += usize::from(any_color);
            let (channel, makes_ramps) = (channel as u16, swaps_ramps && !source.is_empty());
            let source_hex = source.iter().map(|color| color.to_hex()).collect();
            Some(DyeChannel {
                channel,
                palette,
                source,
                source_hex,
                key,
                spare,
                makes_ramps,
                is_painted,
                mask_color,
                position,
            })
        });
        let (mut set, catch_all): (Vec<_>, Vec<_>) =
            all.partition(|channel| !channel.source.is_empty() && !channel.is_painted);
        set.extend(catch_all);
        let what = match entries == channels.len() {
            true => "channels on one layer",
            false => "channels on one layer, counting twice each that takes any colour",
        };
        report.at_most(what, entries, limits::CHANNELS_PER_LAYER);
        if set.is_empty() {
            return Dyes::NONE.set;
        }
        let mark = if set.iter().any(|it| it.is_painted) { PAINTED } else { 0 };
        let mut recent = self.dye_sets.iter().enumerate().rev().take(SETS_SEARCHED);
        let known = recent.find(|(_, known)| **known == set).map(|(at, _)| at);
        known.unwrap_or_else(|| {
            self.dye_sets.push(set);
            self.dye_sets.len() - 1
        }) as u32
            | mark
    }
}
