//! Palettes with a colour on each line.

use super::{PaletteEntry, parse_color, unnamed};
use crate::Problem;

/// Lines that are not blank, trimmed and numbered from 1.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // A lone carriage return ends a line too, but only line feeds are counted.
    (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split('\r').map(move |line| (number, line.trim())))
        .filter(|(_, line)| !line.is_empty())
}

fn expect_first_line(first: Option<(usize, &str)>, wanted: &str) -> Result<(), Problem> {
    match first {
        Some((_, line)) if line.eq_ignore_ascii_case(wanted) => Ok(()),
        _ => {
            let message = format!("the file does not start with `{wanted}`");
            Err(Problem::bad_file(message, "export the palette again").on_line(1))
        }
    }
}

/// The first `count` numbers of a line as a colour, and the rest of the line.
fn numbers(number: usize, line: &str, count: usize) -> Result<([u8; 4], &str), Problem> {
    let mut color = [255; 4];
    let mut rest = line;
    for channel in &mut color[..count] {
        let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        *channel = word.parse().map_err(|_| {
            let remedy = format!("write {count} numbers from 0 to 255");
            Problem::bad_file(format!("`{line}` is not a colour"), remedy).on_line(number)
        })?;
        rest = after.trim_start();
    }
    Ok((color, rest))
}

pub(super) fn gimp(text: &str) -> Result<Vec<PaletteEntry>, Problem> {
    let mut lines = lines(text);
    expect_first_line(lines.next(), "GIMP Palette")?;
    let mut channels = 3;
    let mut entries = Vec::new();
    for (number, line) in lines.filter(|(_, line)| !line.starts_with('#')) {
        let header = line.split_once(':').filter(|_| line.starts_with(char::is_alphabetic));
        if let Some((key, value)) = header {
            if key.eq_ignore_ascii_case("Channels") && value.trim().eq_ignore_ascii_case("RGBA") {
                channels = 4;
            }
            continue;
        }
        let (color, name) = numbers(number, line, channels)?;
        // GIMP and Aseprite write this for every colour that the artist did not name.
        let named = !name.is_empty() && !name.eq_ignore_ascii_case("Untitled");
        entries.push(PaletteEntry { name: named.then(|| name.to_owned()), colors: vec![color] });
    }
    Ok(entries)
}

pub(super) fn jasc(text: &str) -> Result<Vec<PaletteEntry>, Problem> {
    let mut lines = lines(text);
    expect_first_line(lines.next(), "JASC-PAL")?;
    let (count_line, count) = lines.nth(1).unwrap_or((3, ""));
    let entries = lines
        .map(|(number, line)| {
            let channels = line.split_whitespace().count().clamp(3, 4);
            Ok(unnamed(vec![numbers(number, line, channels)?.0]))
        })
        .collect::<Result<Vec<_>, Problem>>()?;
    if count.parse() != Ok(entries.len()) {
        let message = format!("the file promises `{count}` colours and has {}", entries.len());
        return Err(Problem::bad_file(message, "correct the count").on_line(count_line));
    }
    Ok(entries)
}

pub(super) fn hex(text: &str) -> Result<Vec<PaletteEntry>, Problem> {
    let entries = lines(text).filter(|(_, line)| !line.starts_with(';')).map(|(number, line)| {
        let remedy = "write one RRGGBB on each line";
        let wrong = || Problem::bad_file(format!("`{line}` is not a colour"), remedy);
        Ok(unnamed(vec![parse_color(line).ok_or_else(|| wrong().on_line(number))?]))
    });
    entries.collect()
}

pub(super) fn paint_net(text: &str) -> Result<Vec<PaletteEntry>, Problem> {
    let uncommented =
        lines(text).map(|(at, line)| (at, line.split(';').next().unwrap_or(line).trim()));
    let entry = |(number, line): (usize, &str)| {
        let is_whole = line.trim_start_matches('#').len() >= 6;
        let mut color = parse_color(line).filter(|_| is_whole).ok_or_else(|| {
            let remedy = "write one AARRGGBB or RRGGBB on each line";
            Problem::bad_file(format!("`{line}` is not a colour"), remedy).on_line(number)
        })?;
        // Paint.NET puts alpha first, where a colour with `#` has it last.
        if line.len() == 8 {
            color.rotate_left(1);
        }
        Ok(unnamed(vec![color]))
    };
    uncommented.filter(|(_, line)| !line.is_empty()).map(entry).collect()
}
