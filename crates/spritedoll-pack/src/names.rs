pub(crate) use spritedoll_model::internal::fold;
use spritedoll_model::{Kind, Name, UnknownName};

/// The remedy for a name that is not among `valid`.
pub(crate) fn nearest<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<&str> = valid.into_iter().collect();
    if valid.is_empty() {
        return "there are none to choose from".to_owned();
    }
    UnknownName::new(Kind::Value, name, valid).remedy().to_owned()
}

/// `wanted`, or `wanted (2)` and so on if `taken` has it already.
pub(crate) fn unique(wanted: &str, taken: &mut std::collections::HashMap<Name, u32>) -> Name {
    let wanted = Name::new(if wanted.trim().is_empty() { "unnamed" } else { wanted });
    let mut name = wanted.clone();
    while taken.contains_key(&name) {
        let uses = taken.entry(wanted.clone()).or_insert(1);
        *uses += 1;
        name = format!("{wanted} ({uses})").into();
    }
    taken.insert(name.clone(), 1);
    name
}

/// Orders `frame 2` before `frame 10`.
pub(crate) fn natural_key(name: &str) -> Vec<(u64, String)> {
    let bytes = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let runs = bytes.map(|run| fold(&String::from_utf8_lossy(run)));
    runs.map(|run| run.parse().map_or((u64::MAX, run), |number| (number, String::new()))).collect()
}
