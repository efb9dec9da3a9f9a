//! Writes Photoshop files that are one row of pixels high, or a few.

pub(super) type Pixel = [u8; 4];

/// How a file is stored, which must not change its picture.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Storage {
    pub is_big: bool,
    pub is_deep: bool,
    pub is_grey: bool,
    pub compression: u16,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    name: String,
    corner: [i32; 2],
    rows: Vec<Vec<Pixel>>,
    /// Back to front, for a group.
    within: Option<Vec<Layer>>,
    mode: [u8; 4],
    opacity: u8,
    is_hidden: bool,
    is_clipped: bool,
    mask: Option<Mask>,
    ranges: Vec<u8>,
    blocks: Vec<([u8; 4], Vec<u8>)>,
}

#[derive(Clone, Debug)]
pub(super) struct Mask {
    pub left: i32,
    pub row: Vec<u8>,
    pub outside: u8,
    pub density: u8,
    pub is_disabled: bool,
}

impl Mask {
    pub(super) fn of(row: &[u8]) -> Self {
        Self { left: 0, row: row.to_vec(), outside: 0, density: 255, is_disabled: false }
    }
}

pub(super) fn layer(name: &str, row: &[Pixel]) -> Layer {
    let rows = vec![row.to_vec()];
    Layer { name: name.into(), rows, mode: *b"norm", opacity: 255, ..Layer::default() }
}

/// One that passes through, unless it is given a mode.
pub(super) fn group(name: &str, within: impl Into<Vec<Layer>>) -> Layer {
    Layer { within: Some(within.into()), ..layer(name, &[]) }.mode(b"pass")
}

impl Layer {
    pub(super) fn placed(self, corner: [i32; 2], rows: Vec<Vec<Pixel>>) -> Self {
        Self { corner, rows, ..self }
    }

    pub(super) fn mode(self, mode: &[u8; 4]) -> Self {
        Self { mode: *mode, ..self }
    }

    pub(super) fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    pub(super) fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    pub(super) fn clipped(self) -> Self {
        Self { is_clipped: true, ..self }
    }

    pub(super) fn masked(self, mask: Mask) -> Self {
        Self { mask: Some(mask), ..self }
    }

    pub(super) fn blending_if(self, range: [u8; 4]) -> Self {
        Self { ranges: [range, [0, 0, 255, 255]].concat(), ..self }
    }

    pub(super) fn with(mut self, key: &[u8; 4], data: &[u8]) -> Self {
        self.blocks.push((*key, data.to_vec()));
        self
    }

    /// Itself and all within it, in the order of the file.
    fn flat(&self) -> Vec<Self> {
        let Some(within) = &self.within else { return vec![self.clone()] };
        let end = layer("</Layer group>", &[]).with(b"lsct", &[0, 0, 0, 3]);
        let divider = [&[0, 0, 0, 1], b"8BIM", &self.mode].map(|it| *it).concat();
        let own = self.clone().with(b"lsct", &divider).mode(b"norm");
        [end].into_iter().chain(within.iter().flat_map(Self::flat)).chain([own]).collect()
    }
}

/// A file of one row, stored in the plainest way.
pub(super) fn psd(width: u32, layers: &[Layer]) -> Vec<u8> {
    Storage::default().file([width, 1], layers)
}

fn counted(bytes: &[u8], is_long: bool) -> Vec<u8> {
    [&length(bytes.len(), if is_long { 8 } else { 4 }), bytes].concat()
}

fn length(value: usize, bytes: usize) -> Vec<u8> {
    (value as u64).to_be_bytes()[8 - bytes..].to_vec()
}

fn rectangle([left, top]: [i32; 2], [width, height]: [usize; 2]) -> Vec<u8> {
    [top, left, top + height as i32, left + width as i32].map(i32::to_be_bytes).concat()
}

fn pack_bits(row: &[u8]) -> Vec<u8> {
    let run = |run: &[u8]| [(1 - run.len() as i8) as u8, run[0]];
    row.chunk_by(|a, b| a == b).flat_map(run).collect()
}

impl Storage {
    pub(super) fn file(self, size: [u32; 2], layers: &[Layer]) -> Vec<u8> {
        let all = Vec::from_iter(layers.iter().flat_map(Layer::flat));
        let (records, pixels): (Vec<_>, Vec<_>) = all.iter().map(|it| self.record(it)).unzip();
        let list = [length(all.len(), 2), records.concat(), pixels.concat()].concat();
        let (list, none) = (counted(&list, self.is_big), counted(&[], self.is_big));
        let section = match self.is_deep {
            true => [&none[..], &[0; 4], b"8BIMLr16", &list].concat(),
            false => list,
        };
        [self.header(size), counted(&section, self.is_big)].concat()
    }

    /// A file with no layers.
    pub(super) fn flat_file(self, rows: &[Vec<Pixel>]) -> Vec<u8> {
        let planes = (0..self.colors()).flat_map(|at| Self::plane(rows, at));
        let header = self.header([rows[0].len() as u32, rows.len() as u32]);
        [header, counted(&[], self.is_big), self.channel(&Vec::from_iter(planes))].concat()
    }

    fn colors(self) -> usize {
        if self.is_grey { 1 } else { 3 }
    }

    fn header(self, [width, height]: [u32; 2]) -> Vec<u8> {
        let (version, bits) = (1 + u8::from(self.is_big), 8 << u8::from(self.is_deep));
        let (colors, size) = (self.colors() as u8, [height, width].map(u32::to_be_bytes).concat());
        let start = [0, version, 0, 0, 0, 0, 0, 0, 0, colors];
        [b"8BPS", &start[..], &size, &[0, bits, 0, colors], &[0; 8]].concat()
    }

    fn plane(rows: &[Vec<Pixel>], at: usize) -> Vec<Vec<u8>> {
        rows.iter().map(|row| row.iter().map(|it| it[at]).collect()).collect()
    }

    fn channel(self, rows: &[Vec<u8>]) -> Vec<u8> {
        let stored = |row: &Vec<u8>| {
            let (mut bytes, mut left) = (Vec::new(), 0);
            for &value in row {
                let value = u16::from(value) * if self.is_deep { 257 } else { 1 };
                let own = if self.compression == 3 { value.wrapping_sub(left) } else { value };
                bytes.extend(&own.to_be_bytes()[usize::from(!self.is_deep)..]);
                left = value;
            }
            if self.compression == 1 { pack_bits(&bytes) } else { bytes }
        };
        let rows = Vec::from_iter(rows.iter().map(stored));
        let lengths = rows.iter().map(|it| length(it.len(), if self.is_big { 4 } else { 2 }));
        let data = match self.compression {
            0 => rows.concat(),
            1 => lengths.chain([rows.concat()]).flatten().collect(),
            _ => miniz_oxide::deflate::compress_to_vec_zlib(&rows.concat(), 1),
        };
        [&self.compression.to_be_bytes()[..], &data].concat()
    }

    /// A layer's record, and its pixels.
    fn record(self, layer: &Layer) -> (Vec<u8>, Vec<u8>) {
        let ids = (0..self.colors()).map(|at| (at as i16, at)).chain([(-1, 3)]);
        let mut channels =
            Vec::from_iter(ids.map(|(id, at)| (id, self.channel(&Self::plane(&layer.rows, at)))));
        let mask = layer.mask.as_ref().map_or(Vec::new(), |it| {
            channels.push((-2, self.channel(std::slice::from_ref(&it.row))));
            let settings = [it.outside, 16 + 2 * u8::from(it.is_disabled), 1, it.density];
            [rectangle([it.left, 0], [it.row.len(), 1]), settings.into()].concat()
        });
        let units = Vec::from_iter(layer.name.encode_utf16().map(u16::to_be_bytes));
        let name = (*b"luni", [length(units.len(), 4), units.concat()].concat());
        let mut extra = [counted(&mask, false), counted(&layer.ranges, false)].concat();
        extra.extend(b"\x01?\0\0");
        for (key, data) in layer.blocks.iter().chain([&name]) {
            extra.extend([b"8BIM", key, &counted(data, false)[..]].concat());
        }
        let mut record = rectangle(layer.corner, [layer.rows[0].len(), layer.rows.len()]);
        record.extend(length(channels.len(), 2));
        for (id, data) in &channels {
            record.extend(id.to_be_bytes());
            record.extend(length(data.len(), if self.is_big { 8 } else { 4 }));
        }
        let flags = [layer.opacity, layer.is_clipped.into(), 2 * u8::from(layer.is_hidden), 0];
        record.extend([*b"8BIM", layer.mode, flags].concat());
        record.extend(counted(&extra, false));
        (record, channels.into_iter().flat_map(|it| it.1).collect())
    }
}
