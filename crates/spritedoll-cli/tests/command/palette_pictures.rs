//! Pictures whose ramps are rows or columns.

use super::*;

const BLUES: [[u8; 3]; 3] = [[40, 40, 120], [80, 80, 200], [160, 160, 255]];
const REDS: [[u8; 3]; 3] = [[120, 20, 20], [200, 60, 60], [255, 160, 160]];

fn picture_of(width: u32, height: u32, color: impl Fn(usize, usize) -> [u8; 3]) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let [red, green, blue] = color(x as usize, y as usize);
        [red, green, blue, 255].into()
    })
}

#[test]
fn ramps_run_the_way_that_the_source_does() {
    let source = "['#282878', '#5050C8', '#A0A0FF']";
    let rows = picture_of(3, 2, |x, y| [BLUES, REDS][y][x]);
    let columns = picture_of(8, 12, |x, y| [BLUES, REDS][x / 4][y / 4]);
    let of_channel = &*format!("source = {source}");
    for (palette, keys, channel, used) in [
        (&rows, "", of_channel, "'cloth'"),
        (&columns, "", of_channel, "'cloth'"),
        (&columns, "ramp = 3", of_channel, "'cloth'"),
        (&columns, "", "", &format!("{{ cloth = {source} }}")),
        (&columns, "transposed = true", "source = 0", "'cloth'"),
    ] {
        let desk = Desk::new();
        desk.save("w/cloth.png", palette);
        desk.save("w/cape.png", &picture_of(3, 1, |x, _| BLUES[x]));
        let manifest = format!(
            "format = 1\ncell = [3, 1]\nactions = ['idle']\n[palettes.cloth]\nfile = 'cloth.png'\n{keys}\n\
            [channels.cloth]\n{channel}\n[slots.cape]\nfiles = 'cape.png'\nchannels = {used}\nrequired = true"
        );
        desk.write("w/pack.toml", &manifest);
        desk.ok("bake w --dye cloth=1 -o cape.png");
        assert_eq!(desk.picture("cape.png"), picture_of(3, 1, |x, _| REDS[x]), "{manifest}");
    }
}
