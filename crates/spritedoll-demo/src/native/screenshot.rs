//! Pictures of the demo, with no window.

use std::path::Path;
use std::time::Duration;

use spritedoll_demo::Demo;
use spritedoll_kernels::{Image, Kernels};
use spritedoll_render::Renderer;

use crate::{Result, WINDOW, files};

pub(crate) fn screenshot(demo: &mut Demo, path: &Path) -> Result<()> {
    let (zoom, hud_scale) = demo.scales(WINDOW[1], 1.0);
    let size = WINDOW.map(|side| side / zoom);
    for _ in 0..60 {
        demo.update(Duration::from_secs(1) / 60, size, &mut None);
    }
    let picture = still(demo, &mut spritedoll_demo::renderer(), [zoom, hud_scale])?;
    let picture = image::RgbaImage::from_raw(WINDOW[0], WINDOW[1], picture.to_rgba());
    let mut png = std::io::Cursor::new(Vec::new());
    let picture = picture.ok_or("the picture is not the window's size")?;
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    files::replace(path, png.get_ref())?;
    println!("wrote {}", path.display());
    Ok(())
}

/// The current frame and its HUD, enlarged as a window would show them.
pub(crate) fn still(
    demo: &Demo,
    renderer: &mut Renderer,
    [zoom, hud_scale]: [u32; 2],
) -> Result<Image> {
    let [width, height] = demo.frame().view().size();
    let mut small = Image::new(width, height);
    renderer.set_method(demo.method());
    renderer.draw(demo.frame(), &mut small.surface())?;
    demo.draw_hud(renderer, &mut small.surface(), hud_scale);
    Ok(Kernels::detect().zoom(&small, zoom))
}
