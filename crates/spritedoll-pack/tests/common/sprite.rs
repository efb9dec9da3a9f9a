//! Writes Aseprite files of one pixel.

pub(crate) struct Sprite {
    pub header: [u8; 128],
    /// Each frame's duration and chunks.
    frames: Vec<(u16, Vec<Vec<u8>>)>,
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn block(parts: &[&[u8]]) -> Vec<u8> {
    [&(parts.concat().len() as u32 + 4).to_le_bytes()[..], &parts.concat()].concat()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

impl Sprite {
    pub(crate) fn new(durations: &[u16]) -> Self {
        let mut header = [0; 128];
        header[4..16].copy_from_slice(&words(&[0xA5E0, durations.len() as u16, 1, 1, 32, 1]));
        Self { header, frames: durations.iter().map(|&ms| (ms, Vec::new())).collect() }
    }

    /// One layer, whose frame `n` is cell `n`.
    pub(crate) fn counting(durations: &[u16]) -> Self {
        let sprite = Self::new(durations).layer("Body", 0);
        (0..durations.len()).fold(sprite, |it, n| it.cel(n, 0, &super::color(n as u32)))
    }

    pub(crate) fn chunk(mut self, frame: usize, head: &[u16], rest: &[u8]) -> Self {
        self.frames[frame].1.push(block(&[&words(head), rest]));
        self
    }

    pub(crate) fn layer(self, name: &str, blend_mode: u16) -> Self {
        self.chunk(0, &[0x2004, 1, 0, 0, 0, 0, blend_mode, 255, 0], &string(name))
    }

    pub(crate) fn cel(self, frame: usize, layer: u16, pixel: &[u8]) -> Self {
        self.chunk(frame, &[0x2005, layer, 0, 0, 255, 0, 0, 0, 0, 1, 1], pixel)
    }

    /// A cel that links to frame 0.
    pub(crate) fn link(self, frame: usize, layer: u16, z_index: u8) -> Self {
        self.chunk(
            frame,
            &[0x2005, layer, 0, 0, 255 | 1 << 8, u16::from(z_index) << 8, 0, 0, 0, 0],
            &[],
        )
    }

    /// Each a name, its first and last frames, and Aseprite's number for its direction.
    pub(crate) fn tags(self, tags: &[(&str, u8, u8, u8)]) -> Self {
        let tag = |&(name, from, to, way): &(&str, u8, u8, u8)| {
            [&[from, 0, to, 0, way][..], &[0; 12], &string(name)].concat()
        };
        self.chunk(
            0,
            &[0x2018, tags.len() as u16, 0, 0, 0, 0],
            &Vec::from_iter(tags.iter().flat_map(tag)),
        )
    }

    /// Each key is a frame, x, y, width and height.
    pub(crate) fn slice(self, name: &str, keys: &[[u32; 5]]) -> Self {
        let numbers = keys.as_flattened().iter().flat_map(|number| number.to_le_bytes());
        let rest: Vec<u8> = string(name).into_iter().chain(numbers).collect();
        self.chunk(0, &[0x2022, keys.len() as u16, 0, 0, 0, 0, 0], &rest)
    }

    pub(crate) fn user_data(self, frame: usize, text: &str) -> Self {
        self.chunk(frame, &[0x2020, 1, 0], &string(text))
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let frames = self.frames.iter().flat_map(|(ms, chunks)| {
            block(&[&words(&[0xF1FA, chunks.len() as u16, *ms, 0, 0, 0]), &chunks.concat()])
        });
        self.header.into_iter().chain(frames).collect()
    }
}
