//! Palettes in JSON.

use serde::Deserialize;
use serde_json::Value;

use super::{PaletteEntry, parse_color};
use crate::text::{Entries, read_json};
use crate::{Limits, Problem};

pub(super) fn read(bytes: &[u8], limits: &Limits) -> Result<Vec<PaletteEntry>, Problem> {
    let remedy = r##"write it as { "Name": ["#RRGGBB", ...] }"##;
    let Entries(entries) = read_json(bytes, limits, remedy)?;
    Ok(entries.into_iter().map(|(name, Colors(colors))| PaletteEntry { name, colors }).collect())
}

/// A colour, or a list of colours.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Colors(Vec<[u8; 4]>);

impl TryFrom<Value> for Colors {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let all = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
        all.first().ok_or("a ramp has no colours")?;
        let color = |it: &Value| {
            let text = it.as_str().map_or_else(|| it.to_string(), str::to_owned);
            it.as_str().and_then(parse_color).ok_or(format!("`{text}` is not a colour"))
        };
        all.iter().map(color).collect::<Result<_, _>>().map(Self)
    }
}
