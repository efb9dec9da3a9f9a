//! Props too large to map pixel by pixel.

use super::{Canvas, in_oval, noise};

fn masonry(x: i32, y: i32) -> char {
    let across = (x + y.div_euclid(4) * 4).rem_euclid(8);
    match (across, y.rem_euclid(4)) {
        (0, _) | (_, 3) => 'u',
        (1..5, 0) => 's',
        _ => 't',
    }
}

/// A half-timbered house under a roof of scalloped tiles.
pub(super) fn house([light, mid, dark]: [char; 3]) -> Canvas {
    let mut canvas = Canvas::prop(112, 112);
    canvas.paint(|x, y| {
        ((-44..44).contains(&x) && (-44..0).contains(&y)).then(|| {
            let post = [-44, -17, 14, 41].into_iter().find(|left| (0..3).contains(&(x - left)));
            match (y, post) {
                (-8.., _) => masonry(x, y),
                (..-39, _) => 'd',
                (_, Some(left)) => ['b', 'c', 'd'][(x - left) as usize],
                (-10 | -34, _) => 'b',
                (-9 | -33, _) => 'c',
                (..-36, _) => 'U',
                (..-31, _) => 'V',
                _ if noise(x / 2, y).is_multiple_of(17) => 'V',
                _ => 'W',
            }
        })
    });
    canvas.stamp("door", 0, (0, 0));
    canvas.stamp("window", 0, (-29, -14));
    canvas.stamp("window", 0, (29, -14));
    canvas.paint(|x, y| {
        let (course, down) = ((y + 90).div_euclid(6), (y + 90).rem_euclid(6));
        let half_width = 38 + (y + 90) / 4;
        let (tile, across) = ((x + course * 4).div_euclid(8), (x + course * 4).rem_euclid(8));
        let in_gap = down == 5 && (across < 2 || across == 7);
        let is_roof = (-93..-42).contains(&y) && (-half_width..half_width).contains(&x);
        if !is_roof || (course == 7 && in_gap) {
            return None;
        }
        Some(match y {
            -93 => 'a',
            -92 => 'b',
            -91 => 'd',
            _ if x < 2 - half_width => 'b',
            _ if x >= half_width - 2 => 'c',
            _ if down == 5 || across == 0 || (down == 4 && (across == 1 || across == 7)) => dark,
            _ if down > 0
                && (across == 1 || (across < 6 && noise(tile, course).is_multiple_of(5))) =>
            {
                light
            }
            _ => mid,
        })
    });
    canvas.paint(|x, y| match (x, y) {
        (18..32, -102) => Some('s'),
        (20..30, -101) => Some('v'),
        (18..32, -101..-98) => Some('t'),
        (19..31, -98) | (19..31, -82) | (30, -98..-82) => Some('v'),
        (19..31, -97..-82) => Some(masonry(x, y)),
        _ => None,
    });
    canvas.outlined().shadowed((54, 6))
}

/// A market stall under a striped awning.
pub(super) fn stall() -> Canvas {
    let mut canvas = Canvas::prop(64, 64);
    canvas.paint(|x, y| match (x, y) {
        (-25 | 23, -40..0) => Some('a'),
        (-24 | 24, -40..0) => Some('c'),
        (-23..23, -18..-12) => Some('b'),
        (-23..23, -12) => Some('a'),
        (-23..23, -11 | -1) => Some('d'),
        (-23..23, -10..0) => Some(if x % 6 == 0 { 'c' } else { 'b' }),
        _ => None,
    });
    for (left, [shine, skin, shade]) in
        [(-21, ['R', 'r', 'q']), (-6, ['i', 'h', 'f']), (9, ['Y', 'o', 'z'])]
    {
        for (x, y) in [(4, -23), (2, -20), (6, -20), (0, -17), (4, -17), (8, -17)] {
            canvas.paint(|px, py| match (px - left - x, py - y) {
                (0 | 3, 0 | 3) => None,
                (1, 1) => Some(shine),
                (3, 0..4) | (0..4, 3) => Some(shade),
                (0..4, 0..4) => Some(skin),
                _ => None,
            });
        }
    }
    canvas.paint(|x, y| {
        let half_width = (24 + (y + 52) / 3).min(28);
        let stripe = (x * 28).div_euclid(half_width);
        let hem = if matches!(stripe.rem_euclid(7), 0 | 6) { -34 } else { -32 };
        let tones = if stripe.div_euclid(7) % 2 == 0 { ['R', 'r', 'q'] } else { ['w', 'W', 'V'] };
        let tone = match y {
            -52 | -39 => 0,
            ..-38 => 1,
            _ => 2,
        };
        ((-52..hem).contains(&y) && (-half_width..half_width).contains(&x)).then_some(tones[tone])
    });
    canvas.outlined().shadowed((30, 5))
}

pub(super) fn fountain(frame: i32) -> Canvas {
    let mut canvas = Canvas::prop(64, 64);
    canvas.paint(|x, y| {
        let rim = (x, y + 20);
        if in_oval(rim, (24, 10)) {
            let ripple = (x * x + (y + 18).pow(2) * 6).isqrt() - frame * 2;
            Some(match () {
                () if !in_oval((x, y + 17), (24, 10)) => 'u',
                () if !in_oval((x, y + 15), (24, 10)) => 'n',
                () if ripple.rem_euclid(8) == 0 && !noise(x / 3, y).is_multiple_of(3) => 'l',
                () => 'm',
            })
        } else if in_oval(rim, (29, 13)) {
            Some(if in_oval((x, y + 21), (28, 13)) { 's' } else { 't' })
        } else {
            let drop = (1..8).find(|drop| in_oval((x, y + 20 - drop), (29, 13)))?;
            Some(if drop == 1 || drop == 7 { 'v' } else { masonry(x, drop + 2) })
        }
    });
    canvas.paint(|x, y| match (x, y) {
        _ if in_oval((x, y + 37), (8, 2)) => Some('m'),
        _ if in_oval((x, y + 37), (11, 4)) => Some('s'),
        _ if in_oval((x, y + 35), (10, 5)) => Some(if x < 3 { 't' } else { 'u' }),
        (-3..3, -31..-28) => Some('v'),
        (-3..3, -28..-19) | (-5..5, -19..-16) => {
            Some(['s', 't', 'u'][usize::from(x > -2) + usize::from(x > 0)])
        }
        _ => None,
    });
    let mut canvas = canvas.outlined().shadowed((32, 6));
    let sparkle = |step: i32| ['w', 'l', 'l', 'm'][(step - frame).rem_euclid(4) as usize];
    for step in 0..12 {
        canvas.dot((-1, -37 - step), sparkle(step));
        canvas.dot((0, -37 - step), sparkle(step + 1));
    }
    for step in 0..36 {
        let (x, y) = ((step * 7_i32).isqrt(), -50 + (step - 5_i32).abs() * (step + 24) / 59);
        canvas.dot((x, y), sparkle(step / 2));
        canvas.dot((-1 - x, y), sparkle(step / 2 + 2));
    }
    canvas
}
