//! Where the joints are in every frame of every action.

use crate::maps::Point;

/// Facing right is facing left, mirrored. The order is that of a map's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facing {
    Down,
    Left,
    Up,
}

/// Limbs are listed weapon side first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub(crate) facing: Facing,
    /// How far the torso and head are from rest.
    pub(crate) body: Point,
    /// Each hand, from its shoulder.
    pub(crate) hands: [Point; 2],
    /// Each foot, from where it stands at rest.
    pub(crate) feet: [Point; 2],
    /// Where the weapon points, in eighths of a turn clockwise from up; `None` when carried.
    pub(crate) aim: Option<i32>,
    /// Whether the blade leaves a trail.
    pub(crate) trail: bool,
    /// Which way cloth and tails have swung: 0 or 1.
    pub(crate) sway: usize,
}

/// An action's frames, for a facing.
pub(crate) type Action = fn(Facing) -> Vec<Pose>;

pub(crate) const ACTIONS: [(&str, Action); 5] =
    [("idle", idle), ("walk", walk), ("attack", slash), ("thrust", thrust), ("ride", ride)];

fn rest(facing: Facing) -> Pose {
    let (hands, feet) = match facing {
        Facing::Down => ([(-1, 5), (1, 5)], [(0, 0); 2]),
        Facing::Left => ([(0, 5), (-3, 4)], [(1, 0), (-1, 0)]),
        Facing::Up => ([(1, 5), (-1, 5)], [(0, 0); 2]),
    };
    Pose { facing, body: (0, 0), hands, feet, aim: None, trail: false, sway: 0 }
}

/// Two breaths, with a pause between them.
pub(crate) fn idle(facing: Facing) -> Vec<Pose> {
    let frames = [(0, 0), (1, 1), (0, 0), (0, 0), (1, 1)];
    frames.map(|(sink, sway)| Pose { body: (0, sink), sway, ..rest(facing) }).into()
}

/// Contact, down, passing and up, for each leg in turn.
pub(crate) fn walk(facing: Facing) -> Vec<Pose> {
    const BOB: [i32; 4] = [0, 1, 0, -1];
    const STRIDE: [Point; 8] =
        [(-4, 0), (-2, 0), (0, 0), (2, 0), (4, -1), (3, -2), (0, -2), (-3, -2)];
    const SWING: [Point; 8] = [(3, 4), (2, 4), (0, 5), (-2, 5), (-4, 3), (-3, 4), (0, 5), (2, 5)];
    // Seen from the front or back, a foot that is further away is higher on the screen.
    const LIFT: [i32; 8] = [0, 0, 0, -1, -2, -2, -2, -1];
    const REACH: [i32; 8] = [3, 3, 4, 5, 6, 5, 5, 4];
    let frame = |n: usize| {
        let mut pose = Pose { body: (0, BOB[n % 4]), sway: n / 2 % 2, ..rest(facing) };
        for (side, phase) in [n, (n + 4) % 8].into_iter().enumerate() {
            if facing == Facing::Left {
                (pose.feet[side], pose.hands[side]) = (STRIDE[phase], SWING[phase]);
            } else {
                (pose.feet[side].1, pose.hands[side].1) = (LIFT[phase], REACH[phase]);
            }
        }
        pose
    };
    (0..8).map(frame).collect()
}

/// Astride, with the hands on the reins. From the side, the near leg hides the far one.
fn ride(facing: Facing) -> Vec<Pose> {
    let (hands, feet) = match facing {
        Facing::Down => ([(-1, 5), (1, 5)], [(-5, -1), (5, -1)]),
        Facing::Left => ([(-3, 4), (-4, 3)], [(-3, -1), (-3, -1)]),
        Facing::Up => ([(1, 4), (-1, 4)], [(5, -1), (-5, -1)]),
    };
    [0, 1].map(|sway| Pose { hands, feet, sway, ..rest(facing) }).into()
}

/// The body's shift, the weapon hand and the aim.
type Key = (Point, Point, i32);

fn slash(facing: Facing) -> Vec<Pose> {
    #[rustfmt::skip]
    let keys: [Key; 6] = match facing {
        Facing::Down => [((0, 0), (-3, 0), 7), ((-1, -1), (-4, -3), 0), ((0, 1), (-2, 4), 5), ((1, 2), (4, 6), 4), ((1, 1), (7, 4), 3), ((0, 0), (2, 5), 4)],
        Facing::Left => [((1, 0), (3, 1), 1), ((2, 0), (5, -1), 1), ((-1, 0), (-6, -1), 7), ((-2, 1), (-6, 2), 6), ((-2, 1), (-4, 4), 5), ((-1, 0), (-3, 4), 6)],
        Facing::Up => [((0, 0), (3, 3), 2), ((1, 1), (4, 3), 3), ((0, -1), (4, -4), 1), ((-1, -1), (0, -9), 0), ((-1, -1), (-7, -8), 7), ((0, 0), (3, -1), 0)],
    };
    strike(facing, keys, true)
}

fn thrust(facing: Facing) -> Vec<Pose> {
    #[rustfmt::skip]
    let keys: [Key; 6] = match facing {
        Facing::Down => [((0, 0), (-1, 2), 4), ((0, -1), (-1, -1), 4), ((0, 1), (1, 5), 4), ((0, 2), (2, 6), 4), ((0, 1), (2, 6), 4), ((0, 0), (0, 4), 4)],
        Facing::Left => [((1, 0), (2, 4), 6), ((2, 0), (5, 3), 6), ((-1, 0), (-3, 3), 6), ((-2, 1), (-6, 2), 6), ((-2, 1), (-5, 2), 6), ((0, 0), (-1, 4), 6)],
        Facing::Up => [((0, 0), (2, 5), 0), ((0, 1), (2, 6), 0), ((0, -1), (2, -1), 0), ((0, -1), (1, -6), 0), ((0, -1), (1, -5), 0), ((0, 0), (2, 2), 0)],
    };
    strike(facing, keys, false)
}

fn strike(facing: Facing, keys: [Key; 6], trails: bool) -> Vec<Pose> {
    let frame = |(n, (body, hand, aim)): (usize, Key)| {
        let mut pose =
            Pose { body, aim: Some(aim), trail: trails && (n == 2 || n == 3), ..rest(facing) };
        pose.hands[0] = hand;
        if (2..5).contains(&n) {
            pose.sway = 1;
            pose.feet = if facing == Facing::Left { [(-4, 0), (3, 0)] } else { [(0, 0), (0, -1)] };
        }
        pose
    };
    keys.into_iter().enumerate().map(frame).collect()
}
