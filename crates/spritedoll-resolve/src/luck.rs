//! Random choices in which a new option changes only the choices that it wins.
//!
//! Each option draws a number from the seed and its own name, and so draws the same whatever the
//! others are. This is weighted rendezvous hashing.

use spritedoll_model::Name;
use spritedoll_model::internal::{frozen_key, mix};

/// The luck of one choice.
#[derive(Clone, Copy)]
pub(crate) struct Luck(u64);

/// What a thing draws its number under: the first name that it had, so that it can be renamed.
pub(crate) fn lasting_key(name: &Name, aliases: &[Name]) -> u64 {
    frozen_key(aliases.first().unwrap_or(name))
}

impl Luck {
    pub(crate) fn new(seed: u64) -> Self {
        Self(mix(1, seed))
    }

    /// That of a choice within this one.
    pub(crate) fn of(self, key: u64) -> Self {
        Self(mix(self.0, key))
    }

    /// True for this percentage of seeds, among them all for which a lower one is.
    pub(crate) fn chance(self, percent: u32) -> bool {
        self.of(100).0 % 100 < percent.into()
    }

    /// The position of one of these pairs of key and weight, each as often as its weight says.
    pub(crate) fn pick(self, options: &mut dyn Iterator<Item = (u64, u64)>) -> Option<usize> {
        let mut best: Option<(usize, u128, u128)> = None;
        for (at, (key, weight)) in options.enumerate().filter(|(_, (_, weight))| *weight > 0) {
            let (wait, weight) = (u128::from(wait(self.of(key).0)), u128::from(weight));
            // Of waits that are exponential at these rates, each is shortest in its rate's share.
            if best.is_none_or(|(_, least, rate)| wait * rate < least * weight) {
                best = Some((at, wait, weight));
            }
        }
        best.map(|(at, ..)| at)
    }
}

/// Minus the binary logarithm of a number taken as a fraction of 1, with 32 binary places.
fn wait(drawn: u64) -> u64 {
    let whole = (drawn | 1).leading_zeros();
    // From 1 up to 2, with 31 binary places. Each squaring gives a digit of its logarithm.
    let (mut rest, mut places) = ((drawn | 1) << whole >> 32, 0);
    for _ in 0..32 {
        rest = (rest * rest) >> 31;
        let digit = rest >> 32;
        (rest, places) = (rest >> digit, places << 1 | digit);
    }
    (u64::from(whole + 1) << 32) - places
}
