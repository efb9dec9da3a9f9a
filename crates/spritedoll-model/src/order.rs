const INDEX_BITS: u32 = 22;
const Y_BITS: u32 = 26;

/// Puts figures in order by sort layer, then y, then when they were added.
#[derive(Clone, Debug, Default)]
pub(crate) struct Order {
    /// Each has those three, from the high bits to the low.
    keys: Vec<u64>,
    spare: Vec<u64>,
    starts: Vec<u32>,
}

impl Order {
    pub(crate) const MOST: usize = 1 << INDEX_BITS;

    pub(crate) fn clear(&mut self) {
        self.keys.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, sort_layer: i16, y: i32) {
        let half = 1 << (Y_BITS - 1);
        let row = (y.clamp(-half, half - 1) + half) as u64;
        let key = u64::from(sort_layer.abs_diff(i16::MIN)) << Y_BITS | row;
        self.keys.push(key << INDEX_BITS | self.keys.len() as u64);
    }

    /// The figures' positions, in order. Once that is read, they count as added in that order.
    pub(crate) fn sort(&mut self) -> impl ExactSizeIterator<Item = usize> {
        let first = self.keys.first().copied().unwrap_or(0);
        let differing = self.keys.iter().fold(0, |bits, key| bits | key ^ first);
        let mut differing = differing >> INDEX_BITS << INDEX_BITS;
        // A radix sort that skips what all keys share, so that a screenful takes one or two rounds.
        let digit_bits = self.keys.len().max(1).ilog2().clamp(4, 11);
        while differing != 0 {
            let shift = differing.trailing_zeros();
            self.sort_by_digit(shift, digit_bits);
            differing &= !(((1 << digit_bits) - 1) << shift);
        }
        self.keys.iter_mut().enumerate().map(|(at, key)| {
            let from = *key % Self::MOST as u64;
            *key = *key - from + at as u64;
            from as usize
        })
    }

    fn sort_by_digit(&mut self, shift: u32, bits: u32) {
        let digit = |key: u64| (key >> shift) as usize & ((1 << bits) - 1);
        self.starts.clear();
        self.starts.resize(1 << bits, 0);
        self.keys.iter().for_each(|&key| self.starts[digit(key)] += 1);
        self.starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        self.spare.resize(self.keys.len(), 0);
        for &key in &self.keys {
            let start = &mut self.starts[digit(key)];
            self.spare[*start as usize] = key;
            *start += 1;
        }
        std::mem::swap(&mut self.keys, &mut self.spare);
    }
}

#[test]
fn it_agrees_with_a_stable_sort() {
    for count in (0..40).chain([3000]) {
        let mut order = Order::default();
        let mut all = Vec::new();
        // Twice, since figures may be added after a sort.
        for round in 0..2 {
            for at in 0..count {
                let random = crate::hash::mix(count + round, at);
                let layer = [0, 0, -1, i16::MAX][random as usize % 4] * i16::from(count % 3 == 0);
                let y = (random >> 32) as i32 >> (6 + count % 26);
                order.push(layer, y);
                all.push((layer, y, all.len()));
            }
            let ours = Vec::from_iter(order.sort().map(|from| all[from]));
            all.sort();
            assert_eq!(ours, all);
        }
    }
}

/// A stable sort. All its uses share their code, which keeps the web's download small.
pub fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> i64) {
    items.sort_by_cached_key(number);
}

/// Names cannot share that code, and a heap takes far less than another sort would.
pub fn sort_names(names: &mut Vec<crate::Name>) {
    *names = std::collections::BinaryHeap::from(std::mem::take(names)).into_sorted_vec();
}
