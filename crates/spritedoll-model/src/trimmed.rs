use std::ops::Range;

/// An image as a grid of cells that are trimmed already, which spares the store most of its work.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TrimmedGrid {
    /// An untrimmed cell's width and height, which divide the image's.
    pub cell: [u32; 2],
    /// As `0xAARRGGBB`. The first is 0, and no other is wholly transparent.
    pub colors: Vec<u32>,
    /// Along each row from the top left.
    pub cells: Vec<TrimmedCell>,
    /// Holds the cells' pixels, each a position among the colours.
    pub bytes: Vec<u8>,
}

/// The drawn part of one cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TrimmedCell {
    /// Where it starts in the untrimmed cell, which it lies within.
    pub offset: [u16; 2],
    /// Its width and height.
    pub size: [u16; 2],
    /// Its part of the grid's bytes, row by row.
    pub pixels: Range<usize>,
}
