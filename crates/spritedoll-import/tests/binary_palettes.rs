//! The palettes of Adobe, Microsoft, Paint.NET and Aseprite.

use spritedoll_import::{Limits, PaletteFormat, Problem, read_palette};

const COLORS: [[u8; 3]; 2] = [[40, 80, 120], [255, 160, 0]];

fn read(file: &str, bytes: &[u8]) -> Result<Vec<(String, [u8; 3])>, Problem> {
    let entries = read_palette(bytes, PaletteFormat::of_file(file).unwrap(), &Limits::default())?;
    let shown = entries
        .into_iter()
        .map(|it| (it.name.unwrap_or_default(), *it.colors[0].first_chunk().unwrap()));
    Ok(shown.collect())
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// One group of swatches, each named `é`.
fn exchange(model: &[u8; 4], colors: &[&[f32]]) -> Vec<u8> {
    let swatches = colors.iter().flat_map(|color| {
        let channels = Vec::from_iter(color.iter().flat_map(|it| it.to_be_bytes()));
        let block = [&words(&[2, 0xE9, 0])[..], model, &channels, &[0, 2]].concat();
        [words(&[1, 0, block.len() as u16]), block].concat()
    });
    let start = words(&[1, 0, 0, colors.len() as u16 + 2, 0xC001, 0, 6, 2, 0x47, 0]);
    [b"ASEF".to_vec(), start, swatches.collect(), words(&[0xC002, 0, 0])].concat()
}

fn aseprite(kind: u16, data: &[u8]) -> Vec<u8> {
    let mut header = [0; 128];
    header[4..8].copy_from_slice(&[0xE0, 0xA5, 1, 0]);
    let [frame, chunk] = [22, 6].map(|head| (head + data.len() as u32).to_le_bytes());
    [&header[..], &frame, &[0xFA, 0xF1, 1, 0], &[0; 8], &chunk, &kind.to_le_bytes(), data].concat()
}

/// Each file, and the name that it gives its colours.
fn files() -> Vec<(&'static str, Vec<u8>, &'static str)> {
    let [a, b] = COLORS;
    let shares = COLORS.map(|color| color.map(|it| f32::from(it) / 255.0));
    let swatch =
        |[r, g, b]: [u8; 3]| words(&[0, r.into(), g.into(), b.into(), 0].map(|it: u16| it * 257));
    let unnamed = [words(&[1, 2]), swatch(a), swatch(b)].concat();
    let name = words(&[0, 2, 0xE9, 0]);
    let named = [&unnamed[..], &words(&[2, 2]), &swatch(a), &name, &swatch(b), &name].concat();
    let new_chunk =
        [&[2, 0, 0, 0, 0, 0, 0, 0, 1][..], &[0; 13], &a, &[255, 0, 0], &b, &[255]].concat();
    vec![
        ("a.txt", b";paint.net Palette File\r\nFF285078 ; navy\r\nffffa000\r\n".into(), ""),
        ("a.hex", b"; paint.net Palette File\nFF285078\nFFFFA000".into(), ""),
        ("a.txt", b"#285078FF\nffa000".into(), ""),
        ("a.act", [&a[..], &b, &[0; 762], &[0, 2, 255, 255]].concat(), ""),
        (
            "a.pal",
            [
                b"RIFF\0\0\0\0PAL note\x01\0\0\0x\0data\x0C\0\0\0\0\x03\x02\0",
                &a[..],
                &[0],
                &b,
                &[4],
            ]
            .concat(),
            "",
        ),
        ("a.ASE", exchange(b"RGB ", &[&shares[0], &shares[1]]), "é"),
        ("a.aco", unnamed, ""),
        ("a.aco", named, "é"),
        ("a.ase", aseprite(0x2019, &new_chunk), ""),
        ("a.aseprite", aseprite(4, &[&[1, 0, 0, 2][..], &a, &b].concat()), ""),
    ]
}

#[test]
fn every_format_gives_the_same_colours() {
    for (file, bytes, name) in files() {
        assert_eq!(
            read(file, &bytes).unwrap(),
            COLORS.map(|color| (name.to_owned(), color)),
            "{file}"
        );
    }
    assert_eq!(read("a.act", &[9; 768]).unwrap().len(), 256);
}

#[test]
fn greys_and_hues_become_rgb_and_inks_are_refused() {
    assert_eq!(read("a.ase", &exchange(b"Gray", &[&[0.2]])).unwrap()[0].1, [51; 3]);
    let swatches =
        read("a.aco", &words(&[1, 2, 8, 8000, 0, 0, 0, 1, 21845, 65535, 13107, 0])).unwrap();
    assert_eq!([swatches[0].1, swatches[1].1], [[51; 3], [0, 51, 0]]);
    for (file, bytes) in
        [("a.ase", exchange(b"CMYK", &[&[0.0; 4]])), ("a.aco", words(&[1, 1, 2, 0, 0, 0, 0]))]
    {
        assert_eq!(read(file, &bytes).unwrap_err().message, "swatch 1 is in CMYK, not RGB");
    }
}

#[test]
fn bare_colours_are_refused_by_name() {
    for bytes in [[200; 192], [7; 192]] {
        assert!(read("raw.pal", &bytes).unwrap_err().message.contains("no header"));
    }
}

#[test]
fn a_binary_file_that_is_cut_short_never_gives_part_of_its_colours() {
    for (file, bytes, _) in files().into_iter().skip(4) {
        for length in 0..bytes.len() {
            assert!(
                read(file, &bytes[..length]).map_or(true, |all| all.len() == 2),
                "{file} {length}"
            );
        }
    }
}
