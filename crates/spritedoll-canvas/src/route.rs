use spritedoll_model::Frame;
use spritedoll_render::PassOptions;
use web_sys::{CanvasRenderingContext2d as Context, js_sys::Reflect};

use crate::picture::{Picture, view_to_draw};

/// How a context gives its default shadow colour, which turns shadows off.
const NO_SHADOW: &str = "rgba(0, 0, 0, 0)";
/// A picture costs about as much as this many calls to `drawImage`,
const LEAST_DRAWS: u64 = 600;
/// or a call for each this many of its pixels, whichever is more.
const PIXELS_A_DRAW: u64 = 1500;

/// How a frame reaches a canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Route {
    /// [`Direct`](Self::Direct) for a crowd, where that looks the same: at alpha 1, under
    /// `source-over`, with no filter or shadow, and no transform but a move by whole pixels.
    #[default]
    Auto,
    /// The view is composed on the CPU and drawn as one picture, so the context's alpha, compositing,
    /// filter and shadow apply to that as a whole. A view too large for a canvas takes the atlas.
    Direct,
    /// Each cell is drawn from the atlas with its own `drawImage`.
    Atlas,
}

impl Route {
    pub(crate) fn is_direct(self, frame: &Frame, options: PassOptions, context: &Context) -> bool {
        let size = view_to_draw(frame.view()).0.size();
        Picture::can_hold(size)
            && match self {
                Self::Auto => is_crowded(frame, options, size) && is_plain(context),
                Self::Direct => true,
                Self::Atlas => false,
            }
    }
}

fn is_crowded(frame: &Frame, options: PassOptions, [width, height]: [u32; 2]) -> bool {
    let draws = match options == options.with_whole_figures(true) {
        true => frame.figures().len(),
        false => frame.figures().map(|figure| figure.layers.len()).sum(),
    };
    draws as u64 >= LEAST_DRAWS.max(u64::from(width) * u64::from(height) / PIXELS_A_DRAW)
}

/// Whether drawing one picture looks the same as drawing its parts in turn.
fn is_plain(context: &Context) -> bool {
    // Safari's contexts have no `filter`.
    let filter = Reflect::get(context, &"filter".into()).ok().and_then(|it| it.as_string());
    let is_moved_at_most = context.get_transform().is_ok_and(|it| {
        [it.a(), it.b(), it.c(), it.d(), it.e().fract(), it.f().fract()]
            == [1.0, 0.0, 0.0, 1.0, 0.0, 0.0]
    });
    is_moved_at_most
        && context.global_alpha() == 1.0
        && context.global_composite_operation().is_ok_and(|it| it == "source-over")
        && filter.is_none_or(|it| it == "none")
        && context.shadow_color() == NO_SHADOW
}
