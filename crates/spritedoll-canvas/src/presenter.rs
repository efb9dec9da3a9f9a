use spritedoll_model::Frame;
use spritedoll_render::{Pass, PassOptions, Renderer};
use web_sys::{CanvasRenderingContext2d as Context, Path2d};

use crate::error::{Result, thrown};
use crate::pages::Pages;
use crate::picture::Picture;
use crate::route::Route;

/// Keeps one [`Renderer`]'s atlas in canvases, and draws from them into any number of contexts.
#[derive(Debug, Default)]
pub struct Presenter {
    pages: Pages,
    options: PassOptions,
    picture: Picture,
    route: Route,
}

impl Presenter {
    /// A presenter that takes whichever [`Route`] suits each frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the renderer for passes of this kind, such as whole figures: fewer calls to
    /// `drawImage`, for more room in the atlas.
    #[must_use]
    pub fn with_options(self, options: PassOptions) -> Self {
        Self { options, ..self }
    }

    /// Fixes the route that frames take.
    #[must_use]
    pub fn with_route(self, route: Route) -> Self {
        Self { route, ..self }
    }

    /// Changes the route that frames take.
    pub fn set_route(&mut self, route: Route) {
        self.route = route;
    }

    /// Draws a frame at the origin of a context, over what is there unless it has a background.
    ///
    /// The context's transform, clip, alpha and compositing apply, and all its state is left as it
    /// was. Pages that the browser has lost are filled again. An `OffscreenCanvas`'s context will
    /// do, through `unchecked_ref`.
    pub fn draw(&mut self, renderer: &mut Renderer, frame: &Frame, context: &Context) -> Result {
        let [width, height] = frame.view().size().map(f64::from);
        // A path of its own, since `save` does not keep the one that the game is building.
        let view = Path2d::new().map_err(thrown)?;
        view.rect(0.0, 0.0, width, height);
        context.save();
        context.set_image_smoothing_enabled(false);
        context.clip_with_path_2d(&view);
        let drawn = match self.route.is_direct(frame, self.options, context) {
            true => self.picture.draw(renderer, frame, context),
            false => self.draw_from_atlas(renderer, frame, context),
        };
        context.restore();
        drawn
    }

    /// Drops the pages' contents, as is needed after the renderer has drawn through anything else.
    pub fn reset(&mut self) {
        self.pages.lose();
    }

    fn draw_from_atlas(
        &mut self,
        renderer: &mut Renderer,
        frame: &Frame,
        context: &Context,
    ) -> Result {
        if self.pages.take_loss() {
            renderer.clear_atlas();
        }
        if let Some(color) = frame.background() {
            let [width, height] = frame.view().size().map(f64::from);
            context.set_fill_style_str(&color.to_string());
            context.fill_rect(0.0, 0.0, width, height);
        }
        let (alpha, mut drawn) = (context.global_alpha(), Ok(()));
        let fetched = renderer.passes(frame, self.options, |pass| {
            if drawn.is_ok() {
                drawn = self.draw_pass(pass, context, alpha);
            }
        });
        drawn.inspect_err(|_| self.pages.lose())?;
        Ok(fetched?)
    }

    fn draw_pass(&mut self, pass: &Pass, context: &Context, alpha: f64) -> Result {
        self.pages.upload(pass)?;
        let mut opacity = None;
        for draw in pass.draws() {
            if opacity.replace(draw.opacity()) != Some(draw.opacity()) {
                context.set_global_alpha(alpha * f64::from(draw.opacity()) / 255.0);
            }
            self.pages.page(draw.page()).draw(context, [draw.source(), pass.on_screen(draw)])?;
        }
        Ok(())
    }
}
