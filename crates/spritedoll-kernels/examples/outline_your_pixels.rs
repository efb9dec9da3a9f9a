//! The outline kernel alone, on pixels from anywhere.

use spritedoll_kernels::{Image, Kernels};

const KEY: [&str; 4] = ["###......", "#.#######", "###...#.#", "......#.."];
const GOLD: u32 = 0xFFFF_C040;

fn main() {
    let key =
        Image::from_fn(
            9,
            4,
            |x, y| if KEY[y as usize].as_bytes()[x as usize] == b'#' { GOLD } else { 0 },
        );
    let outlined = Kernels::detect().outline(&key, 0x00_0000, true);
    for y in 0..outlined.height() {
        let shade = |pixel: &u32| match *pixel {
            0 => "  ",
            GOLD => "██",
            _ => "░░",
        };
        println!("{}", outlined.row(y).iter().map(shade).collect::<String>());
    }
}
