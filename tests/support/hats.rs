//! A small wardrobe in which everything on the head follows the head.

use image::RgbaImage;

use crate::folder::Folder;

pub(crate) const MANIFEST: &str = "format = 1\ncell = 8\ndirections = ['down', 'up']\n\
    actions = { idle = 2, run = 3 }\n[slots]\n\
    body = { files = 'body/{action}.png', required = true }\n\
    hat = 'hats/{item}/{action}.png'\nshirt = 'shirts/{item}/{action}.png'\n";

/// Where the head is on each frame.
pub(crate) const IDLE: &[[u32; 2]] = &[[2, 2], [2, 3]];
pub(crate) const RUN: &[[u32; 2]] = &[[3, 1], [4, 2], [1, 0]];

/// Rows of 8x8 cells, each with a 3x2 picture that is its own for each `style` and row.
pub(crate) fn sheet(style: u32, rows: &[&[[u32; 2]]]) -> RgbaImage {
    let columns = rows.iter().map(|row| row.len()).max().unwrap() as u32;
    RgbaImage::from_fn(8 * columns, 8 * rows.len() as u32, |x, y| {
        let place = rows[y as usize / 8].get(x as usize / 8);
        match place.map(|[left, top]| [(x % 8).wrapping_sub(*left), (y % 8).wrapping_sub(*top)]) {
            Some([dx @ 0..3, dy @ 0..2]) => [style * 20, y / 8 % 2 * 99, dx * 60 + dy * 9, 255],
            _ => [0; 4],
        }
        .map(|channel| channel as u8)
        .into()
    })
}

/// Two hats have both actions and a third only stands. Shirts change as they run.
pub(crate) fn draw_hats(desk: &Folder) {
    desk.write("w/pack.toml", MANIFEST);
    desk.save("w/body/idle.png", &RgbaImage::new(16, 16));
    desk.save("w/body/run.png", &RgbaImage::new(24, 16));
    for (style, name) in (1..).zip(["cap", "hood", "fez"]) {
        desk.save(&format!("w/hats/{name}/idle.png"), &sheet(style, &[IDLE; 2]));
        desk.save(&format!("w/shirts/{name} shirt/idle.png"), &sheet(style, &[IDLE; 2]));
        if name != "fez" {
            desk.save(&format!("w/hats/{name}/run.png"), &sheet(style, &[RUN; 2]));
            desk.save(&format!("w/shirts/{name} shirt/run.png"), &sheet(style + 5, &[RUN; 2]));
        }
    }
}
