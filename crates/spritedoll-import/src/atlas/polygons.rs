//! Frames that are packed as polygons, whose rectangles hold parts of their neighbours.

/// For each pixel of a rectangle, row by row, whether a triangle has its centre.
pub(super) fn coverage(
    triangles: &[[[f64; 2]; 3]],
    [left, top, width, height]: [u32; 4],
) -> Vec<bool> {
    let mut covered = vec![false; width as usize * height as usize];
    for (row, y) in covered.chunks_mut(width.max(1) as usize).zip(top..) {
        let y = f64::from(y) + 0.5;
        for &[a, b, c] in triangles {
            let crossed =
                [[a, b], [b, c], [c, a]].into_iter().filter(|[p, q]| (p[1] < y) != (q[1] < y));
            let mut xs = crossed
                .map(|[p, q]| p[0] + (q[0] - p[0]) * (y - p[1]) / (q[1] - p[1]) - f64::from(left));
            let (Some(one), Some(other)) = (xs.next(), xs.next()) else { continue };
            let end = ((one.max(other) + 0.5) as usize).min(row.len());
            row[((one.min(other) - 0.5).ceil() as usize).min(end)..end].fill(true);
        }
    }
    covered
}
