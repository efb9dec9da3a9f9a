//! A whole back end: keep the pages, upload the patches, issue the draws.

use macroquad::prelude::*;
use spritedoll::Pass;

#[derive(Default)]
pub struct Backend {
    pages: Vec<Texture2D>,
}

impl Backend {
    /// macroquad uploads at once but queues its draws, so give this a frame as a single pass.
    pub fn draw(&mut self, pass: &Pass) {
        let side = pass.page_size() as u16;
        self.pages.resize_with(pass.page_count(), || {
            let page = Texture2D::from_image(&Image::gen_image_color(side, side, BLANK));
            page.set_filter(FilterMode::Nearest);
            page
        });
        for patch in pass.patches() {
            let spritedoll::Rect { x, y, width, height } = patch.rect;
            let image =
                Image { bytes: patch.rgba.to_vec(), width: width as u16, height: height as u16 };
            self.pages[patch.page].update_part(&image, x, y, width as i32, height as i32);
        }
        for draw in pass.draws() {
            let (screen, fade) =
                (rect(pass.on_screen(draw)), Color::from_rgba(255, 255, 255, draw.opacity()));
            let params = DrawTextureParams {
                source: Some(rect(draw.source())),
                dest_size: Some(screen.size()),
                ..Default::default()
            };
            draw_texture_ex(&self.pages[draw.page()], screen.x, screen.y, fade, params);
        }
    }
}

fn rect(rect: spritedoll::Rect) -> Rect {
    Rect::new(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32)
}
