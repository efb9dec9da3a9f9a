//! Sharing the screen among threads.
//!
//! Each takes a band from its own end of what is left, so they keep much the same rows from frame to
//! frame. There are two bands for each, to even out an uneven crowd or uneven cores.

use crate::direct::{Painter, Subject};
use crate::kept::Fresh;
use crate::sheets::Sheets;
use rayon::prelude::*;
use spritedoll_kernels::Surface;
use spritedoll_model::Frame;
use std::sync::{Mutex, PoisonError};

/// A figure that spans two bands is worked on twice.
const THINNEST: u32 = 64;

/// Rows of the screen, and the first of them.
type Band<'a> = (Surface<'a>, u32);

/// How many threads of the current pool are worth using.
pub(crate) fn worth_using(surface: &Surface<'_>) -> usize {
    rayon::current_num_threads().min((surface.height() / THINNEST) as usize)
}

/// Makes new pictures with a thread for each painter.
pub(crate) fn make(painters: &mut [Painter], sheets: &Sheets, frame: &Frame, fresh: Fresh<'_>) {
    let shares = fresh.shares(painters.len()).zip(painters);
    shares.for_each(|(share, painter)| share.make(&mut painter.flattener, sheets, frame));
}

/// Draws with a thread for each painter.
pub(crate) fn paint(painters: &mut [Painter], subject: Subject<'_>, screen: Surface<'_>) {
    let rows = (screen.height() / (2 * painters.len() as u32)).max(THINNEST);
    let left = Mutex::new(Some((screen, 0)));
    painters.par_iter_mut().enumerate().for_each(|(at, painter)| {
        let next =
            || take(&mut left.lock().unwrap_or_else(PoisonError::into_inner), rows, at % 2 == 0);
        while let Some((mut band, top)) = next() {
            painter.paint(subject, &mut band, top as i32);
        }
    });
}

fn take<'a>(left: &mut Option<Band<'a>>, rows: u32, from_top: bool) -> Option<Band<'a>> {
    let (surface, top) = left.take()?;
    let height = surface.height();
    if height < rows + rows / 2 {
        return Some((surface, top));
    }
    let edge = if from_top { rows } else { height - rows };
    let (above, below) = surface.split_at_row(edge);
    let (above, below) = ((above, top), (below, top + edge));
    let (taken, rest) = if from_top { (above, below) } else { (below, above) };
    *left = Some(rest);
    Some(taken)
}
