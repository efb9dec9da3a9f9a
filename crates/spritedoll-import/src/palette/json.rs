//! Palettes in JSON.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer};

use super::{PaletteEntry, parse_color};
use crate::text::{Entries, read_json};
use crate::{Limits, Problem};

pub(super) fn read(bytes: &[u8], limits: &Limits) -> Result<Vec<PaletteEntry>, Problem> {
    let remedy = r##"write it as { "Name": ["#RRGGBB", ...] }"##;
    let entries: Entries<Colors> = read_json(bytes, limits, remedy)?;
    Ok(entries
        .0
        .into_iter()
        .map(|(name, colors)| PaletteEntry { name, colors: colors.0 })
        .collect())
}

/// A colour or a list of colours in JSON.
struct Colors(Vec<[u8; 4]>);

impl<'de> Deserialize<'de> for Colors {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Colors;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a colour or a list of colours")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Colors, E> {
                let color = parse_color(text);
                Ok(Colors(vec![
                    color.ok_or_else(|| E::custom(format!("`{text}` is not a colour")))?,
                ]))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut seq: A) -> Result<Colors, A::Error> {
                let mut colors = Vec::new();
                while let Some(text) = seq.next_element::<String>()? {
                    colors.extend(Visitor.visit_str::<A::Error>(&text)?.0);
                }
                if colors.is_empty() {
                    return Err(de::Error::custom("a ramp has no colours"));
                }
                Ok(Colors(colors))
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}
