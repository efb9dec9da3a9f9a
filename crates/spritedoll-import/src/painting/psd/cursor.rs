//! Steps through a part of a Photoshop file, and says where it is if the part ends too soon.

use std::ops::Range;

use crate::painting::Area;
use crate::{Problem, Result};

pub(super) type Key = [u8; 4];

/// The blocks whose lengths take eight bytes in a PSB.
const LONG: [&Key; 21] = [
    b"Alph", b"FELS", b"FEid", b"FMsk", b"FXid", b"LMsk", b"Layr", b"Lr16", b"Lr32", b"Mt16",
    b"Mt32", b"Mtrn", b"PxSD", b"artd", b"cinf", b"extd", b"extn", b"lnk2", b"lnk3", b"lnkE",
    b"pths",
];

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    /// From the start of the file.
    offset: usize,
    part: &'static str,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(file: &'a [u8], part: &'static str) -> Self {
        Self { rest: file, offset: 0, part }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Where the rest lies in the file.
    pub(super) fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.rest.len()
    }

    /// The next bytes, as a part of their own.
    pub(super) fn part(&mut self, part: &'static str, length: u64) -> Result<Self> {
        let (offset, left) = (self.offset, self.rest.len());
        let taken = usize::try_from(length).ok().and_then(|it| self.rest.split_off(..it));
        let rest = taken.ok_or_else(|| {
            damaged(format!(
                "at byte {offset}, {length} bytes of {part} are due and {left} are left"
            ))
        })?;
        self.offset += rest.len();
        Ok(Self { rest, offset, part })
    }

    /// A part that starts with its own length.
    pub(super) fn section(&mut self, part: &'static str, is_long: bool) -> Result<Self> {
        let length = self.length(is_long)?;
        self.part(part, length)
    }

    pub(super) fn take(&mut self, length: u64) -> Result<&'a [u8]> {
        Ok(self.part(self.part, length)?.rest)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = self.take(N as u64)?;
        Ok(std::array::from_fn(|at| bytes[at]))
    }

    pub(super) fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    pub(super) fn length(&mut self, is_long: bool) -> Result<u64> {
        if is_long { self.array().map(u64::from_be_bytes) } else { self.u32().map(u64::from) }
    }

    pub(super) fn area(&mut self) -> Result<Area> {
        let mut edge = || self.u32().map(|it| i64::from(it.cast_signed()));
        let [top, left, bottom, right] = [edge()?, edge()?, edge()?, edge()?];
        Ok(Area::new([left, top], [right, bottom]))
    }

    pub(super) fn is_at_block(&self) -> bool {
        self.rest.starts_with(b"8BIM") || self.rest.starts_with(b"8B64")
    }

    /// The rest, as blocks that each have a key.
    pub(super) fn blocks(mut self, is_big: bool) -> Result<Vec<(Key, Self)>> {
        let mut all = Vec::new();
        loop {
            // Writers differ in how they pad a block.
            let padding = self.rest.iter().take_while(|&&it| it == 0).count();
            self.take(padding as u64)?;
            if self.rest.len() < 12 {
                return Ok(all);
            }
            if !self.is_at_block() {
                return Err(self.unexpected("a block"));
            }
            let (signature, key) = (self.array()?, self.array()?);
            let is_long = is_big && (&signature == b"8B64" || LONG.contains(&&key));
            all.push((key, self.section("a block", is_long)?));
        }
    }

    pub(super) fn unexpected(&self, wanted: &str) -> Problem {
        let (offset, part) = (self.offset, self.part);
        let found = self.rest[..self.rest.len().min(4)].escape_ascii();
        damaged(format!("at byte {offset}, in {part}, \"{found}\" does not start {wanted}"))
    }
}

pub(super) fn damaged(what: impl std::fmt::Display) -> Problem {
    Problem::bad_file(format!("the Photoshop file is damaged: {what}"), "save it again")
}
