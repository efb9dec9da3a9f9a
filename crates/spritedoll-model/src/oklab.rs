//! Björn Ottosson's Oklab, in which equal distances look about equal.
//!
//! A platform's `powf` and `cbrt` may differ in the last bit, so only `+ - * /` are used here.

use crate::Color;

/// Lightness from 0 to 1, and a point of the plane of hues, with grey at its origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Oklab {
    pub(crate) lightness: f32,
    pub(crate) hue: [f32; 2],
}

type Matrix = [[f32; 3]; 3];

const RGB_TO_CONES: Matrix = [
    [0.412_221_46, 0.536_332_55, 0.051_445_995],
    [0.211_903_5, 0.680_699_5, 0.107_396_96],
    [0.088_302_46, 0.281_718_85, 0.629_978_7],
];
const CONES_TO_LAB: Matrix = [
    [0.210_454_26, 0.793_617_8, -0.004_072_047],
    [1.977_998_5, -2.428_592_2, 0.450_593_7],
    [0.025_904_037, 0.782_771_77, -0.808_675_77],
];
const LAB_TO_CONES: Matrix = [
    [1.0, 0.396_337_78, 0.215_803_76],
    [1.0, -0.105_561_346, -0.063_854_17],
    [1.0, -0.089_484_18, -1.291_485_5],
];
const CONES_TO_RGB: Matrix = [
    [4.076_741_7, -3.307_711_6, 0.230_969_94],
    [-1.268_438, 2.609_757_4, -0.341_319_38],
    [-0.004_196_086_4, -0.703_418_6, 1.707_614_7],
];

/// The light of each sRGB value.
static LINEAR: [f32; 256] = {
    let (mut table, mut at) = ([0.0; 256], 0);
    while at < 256 {
        let value = at as f32 / 255.0;
        let base = (value + 0.055) / 1.055;
        table[at] = if at <= 10 { value / 12.92 } else { base * base * root(base * base, 5) };
        at += 1;
    }
    table
};

/// By Newton's method, which from 1 comes down to the root of any number up to 1.
const fn root(number: f32, degree: u32) -> f32 {
    if number <= 0.0 {
        return 0.0;
    }
    let mut guess = 1.0;
    loop {
        let (mut quotient, mut times) = (number, 1);
        while times < degree {
            (quotient, times) = (quotient / guess, times + 1);
        }
        let next = ((degree - 1) as f32 * guess + quotient) / degree as f32;
        if next >= guess {
            return guess;
        }
        guess = next;
    }
}

fn times(matrix: &Matrix, [x, y, z]: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row[0] * x + row[1] * y + row[2] * z)
}

/// The sRGB value with the nearest light.
fn encoded(light: f32) -> u8 {
    let above = LINEAR.partition_point(|&other| other < light).clamp(1, 255);
    (above - usize::from(light - LINEAR[above - 1] < LINEAR[above] - light)) as u8
}

impl Oklab {
    pub(crate) fn of(color: Color) -> Self {
        let cones = times(&RGB_TO_CONES, color.to_array().map(|value| LINEAR[usize::from(value)]));
        let [lightness, a, b] = times(&CONES_TO_LAB, cones.map(|cone| root(cone, 3)));
        Self { lightness, hue: [a, b] }
    }

    /// How far it is from grey.
    pub(crate) fn chroma(self) -> f32 {
        (self.hue[0] * self.hue[0] + self.hue[1] * self.hue[1]).sqrt()
    }

    /// One that a screen cannot show keeps its lightness and hue, and goes toward grey until it can.
    pub(crate) fn color(self) -> Color {
        let light = |share: f32| {
            let lab = [self.lightness, self.hue[0] * share, self.hue[1] * share];
            times(&CONES_TO_RGB, times(&LAB_TO_CONES, lab).map(|cone| cone * cone * cone))
        };
        let fits = |share| light(share).iter().all(|it| (-0.0001..=1.0001).contains(it));
        let mut share = 1.0;
        if !fits(share) {
            share = 0.0;
            for halvings in 1..10 {
                let more = share + 1.0 / (1 << halvings) as f32;
                share = if fits(more) { more } else { share };
            }
        }
        light(share).map(encoded).into()
    }
}

#[test]
fn colours_come_back_as_they_were() {
    for color in (0..=0xFF_FFFF).step_by(251).chain([0xFF, 0xFF00, 0xFF_FFFF]).map(Color::hex) {
        assert_eq!(Oklab::of(color).color(), color);
    }
    let red = Oklab::of(Color::hex(0xFF_0000));
    assert!((red.lightness - 0.628).abs() < 0.001 && (red.chroma() - 0.258).abs() < 0.001);
}
