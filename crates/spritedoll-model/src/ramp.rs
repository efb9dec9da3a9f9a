//! A ramp made from one colour.

use crate::Color;
use crate::oklab::Oklab;
use smallvec::SmallVec;

/// `part` of `whole`, and 1 at most.
fn share(part: f32, whole: f32) -> f32 {
    if part < whole { part / whole } else { 1.0 }
}

impl Color {
    /// A ramp with this colour in the place of the middle one of `source`, by lightness.
    ///
    /// The other steps are as much lighter or darker as the source's, closing up toward black and
    /// white, and lean toward the same hues. It is the same on every platform.
    pub fn ramp_like(self, source: &[Color]) -> Vec<Color> {
        let mut ramp = Vec::with_capacity(source.len());
        make_ramp(self, source, Shadows::AsFarApart, &mut |color| ramp.push(color));
        ramp
    }
}

/// How the dark steps of a ramp keep up with a colour that is lighter than the source's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shadows {
    AsFarApart,
    /// A painting's darkest steps are its line work, which would otherwise wash out.
    InProportion,
}

pub(crate) fn make_ramp(
    color: Color,
    source: &[Color],
    shadows: Shadows,
    add: &mut dyn FnMut(Color),
) {
    // Chroma below this counts for little, so that a grey source and a grey colour are alike.
    const NEARLY_GREY: f32 = 0.01;
    let steps: SmallVec<[Oklab; 16]> = source.iter().map(|&step| Oklab::of(step)).collect();
    let Some(middle) = median(&steps) else { return };
    let own = Oklab::of(color);
    let lean = share(own.chroma() + NEARLY_GREY, middle.chroma() + NEARLY_GREY);
    for step in steps {
        let rise = step.lightness - middle.lightness;
        let room = match rise < 0.0 {
            true if shadows == Shadows::InProportion => own.lightness / middle.lightness,
            true => share(own.lightness, middle.lightness),
            false => share(1.0 - own.lightness, 1.0 - middle.lightness),
        };
        let lightness = own.lightness + rise * room;
        // Plain shading loses chroma with lightness. What the source does beyond that is its shift.
        let hue = [0, 1].map(|axis| {
            let shift = step.hue[axis] - middle.hue[axis] * share(step.lightness, middle.lightness);
            own.hue[axis] * share(lightness, own.lightness)
                + shift * lean * share(lightness, step.lightness)
        });
        add(Oklab { lightness, hue }.color());
    }
}

/// Of two in the middle, the lighter, since a ramp's darkest step is as a rule an outline.
fn median(steps: &[Oklab]) -> Option<Oklab> {
    let darker = |than: f32| steps.iter().filter(|it| it.lightness < than).count();
    // Bisection, since a source may be long, and a sort would add to the web's download.
    let mut limit = 0.0;
    for halvings in 0..24 {
        let more = limit + 1.0 / (1 << halvings) as f32;
        limit = if darker(more) <= steps.len() / 2 { more } else { limit };
    }
    let rest = steps.iter().copied().filter(|it| it.lightness >= limit);
    rest.reduce(|a, b| if b.lightness < a.lightness { b } else { a })
}
