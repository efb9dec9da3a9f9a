use serde::Deserialize;
use serde_json::Value;

use crate::text::{Whole, read_json};
use crate::{Limits, Problem};

const REMEDY: &str = "nest objects down to lists with one [x, y], or null, for each frame";

/// One list of per-frame points from a JSON file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointList {
    /// The keys that lead to the list, outermost first.
    pub keys: Vec<String>,
    /// A point for each frame; `None` where the file has `null`.
    pub points: Vec<Option<[i32; 2]>>,
}

/// Reads JSON such as `{ "male": { "walk": { "n": [[27, 15], [27, 16]] } } }`, nested to any
/// depth. A point may also be written `{ "x": 27, "y": 15 }`.
pub fn read_points(bytes: &[u8], limits: &Limits) -> Result<Vec<PointList>, Problem> {
    let mut lists = Vec::new();
    collect(&read_json(bytes, limits, REMEDY)?, &mut Vec::new(), &mut lists, limits)?;
    Ok(lists)
}

fn collect(
    value: &Value,
    keys: &mut Vec<String>,
    lists: &mut Vec<PointList>,
    limits: &Limits,
) -> Result<(), Problem> {
    Limits::check("levels of nesting", keys.len() as u64, "nesting", limits.nesting)?;
    let wrong = |keys: &[String], value: &Value| {
        Problem::bad_file(format!("`{value}` under `{}` is not a point", keys.join("/")), REMEDY)
    };
    match value {
        Value::Object(map) => {
            for (key, value) in map {
                keys.push(key.clone());
                collect(value, keys, lists, limits)?;
                keys.pop();
            }
        }
        Value::Array(list) => {
            Limits::check("frames", list.len() as u64, "frames", limits.frames)?;
            let points = list.iter().map(|value| match value {
                Value::Null => Ok(None),
                _ => point(value).map(Some).ok_or_else(|| wrong(keys, value)),
            });
            lists.push(PointList { points: points.collect::<Result<_, _>>()?, keys: keys.clone() });
        }
        _ => return Err(wrong(keys, value)),
    }
    Ok(())
}

fn point(value: &Value) -> Option<[i32; 2]> {
    let whole = |value| Whole::<i16>::deserialize(value).ok().map(|number| number.0.into());
    match value {
        Value::Array(pair) if pair.len() == 2 => Some([whole(&pair[0])?, whole(&pair[1])?]),
        Value::Object(map) => Some([whole(map.get("x")?)?, whole(map.get("y")?)?]),
        _ => None,
    }
}
