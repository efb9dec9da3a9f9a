//! The two small problems that a fit alternates between. Both use only `+ - * /`, so that every
//! platform learns the same dyes.

/// Solves `matrix * x = right` in place, for each column of `right`. The matrix must be positive
/// definite, so no pivot is zero.
pub(super) fn eliminate(matrix: &mut [Vec<f64>], right: &mut [Vec<f64>]) {
    for pivot in 0..matrix.len() {
        let scale = matrix[pivot][pivot];
        matrix[pivot].iter_mut().chain(&mut right[pivot]).for_each(|it| *it /= scale);
        let own = [&matrix[pivot][..], &right[pivot]].concat();
        for row in (0..matrix.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot];
            let values = matrix[row].iter_mut().chain(&mut right[row]);
            values.zip(&own).for_each(|(it, own)| *it -= factor * own);
        }
    }
}

/// The shares of up to three changes that add up nearest to the one `wanted`. They are never
/// negative, and come to 1 at most. Where it makes little difference, the first has it all.
pub(super) fn shares(changes: &[Vec<f64>], wanted: &[f64]) -> [f64; 3] {
    const SWEEPS: usize = 8;
    /// Two changes that differ by less than the root of this are hardly told apart.
    const DAMPING: f64 = 100.0;
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    // One more than there are changes, for what is left as it is.
    let (mut products, mut pulls, mut shares) = ([[0.0; 4]; 4], [0.0; 4], [1.0, 0.0, 0.0, 0.0]);
    for (at, change) in changes.iter().enumerate() {
        pulls[at] = dot(change, wanted);
        changes.iter().zip(&mut products[at]).for_each(|(other, it)| *it = dot(change, other));
    }
    let pairs = (1..=changes.len()).flat_map(|to| (0..to).map(move |from| (from, to)));
    for (from, to) in std::iter::repeat_n(pairs, SWEEPS).flatten() {
        let pull = |at: usize| pulls[at] - dot(&products[at], &shares);
        let apart = products[to][to] - 2.0 * products[to][from] + products[from][from];
        let moved =
            ((pull(to) - pull(from)) / (apart + DAMPING)).min(shares[from]).max(-shares[to]);
        shares[to] += moved;
        shares[from] -= moved;
    }
    std::array::from_fn(|at| if at < changes.len() { shares[at] } else { 0.0 })
}
