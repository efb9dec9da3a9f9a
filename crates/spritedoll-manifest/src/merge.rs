//! Lays new keys into a manifest, leaving its text as it is.

use toml_edit::{Array, InlineTable, Item, TableLike, Value};

/// Lists that are added to. Any other value that is not a table is replaced.
const JOINED: [&str; 4] = ["ignore", "credits", "moves", "aliases"];

pub(crate) fn merge(own: &mut dyn TableLike, new: &dyn TableLike, within: &str, is_inline: bool) {
    for (name, item) in new.iter() {
        let existing =
            own.iter().map(|(own, _)| own).find(|own| own.to_lowercase() == name.to_lowercase());
        let Some(known) = existing.map(str::to_owned).and_then(|name| own.get_mut(&name)) else {
            let mut item = item.clone();
            match &mut item {
                _ if is_inline => item.make_value(),
                Item::Table(table) => table.set_position(None),
                _ => {}
            }
            own.insert(name, item);
            if is_inline {
                own.fmt();
            } else if let Some((mut key, theirs)) = own.key_mut(name).zip(new.key(name)) {
                *key.leaf_decor_mut() = theirs.leaf_decor().clone();
            }
            continue;
        };
        match (item.as_table_like(), item.as_value()) {
            // A rule for one odd file has to come before a catch-all that would cut it wrongly.
            (_, Some(Value::Array(rules))) if name == "layers" => prepend(known, rules),
            (_, Some(values)) if JOINED.contains(&name) => append(known, values),
            (Some(table), _) => {
                spell_out(known, within);
                let (is_inline, own) = (known.is_value(), known.as_table_like_mut());
                own.into_iter().for_each(|own| merge(own, table, name, is_inline));
            }
            _ => *known = item.clone(),
        }
    }
}

/// Turns the short ways of writing a table into a table.
fn spell_out(item: &mut Item, within: &str) {
    let Some(value) = item.as_value_mut().filter(|value| !value.is_inline_table()) else { return };
    let table: InlineTable = match (within, &*value) {
        ("palettes", _) => [("file", value.clone())].into_iter().collect(),
        ("colors", _) => [("color", value.clone())].into_iter().collect(),
        (_, Value::Array(names)) => {
            names.iter().filter_map(Value::as_str).map(|it| (it, InlineTable::new())).collect()
        }
        (_, name) => name.as_str().map(|it| (it, InlineTable::new())).into_iter().collect(),
    };
    let decor = value.decor().clone();
    *value = table.into();
    value.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
    *value.decor_mut() = decor;
}

fn prepend(known: &mut Item, rules: &Array) {
    let count = rules.len();
    append(known, &Value::Array(rules.clone()));
    if let Some(tables) = known.as_array_of_tables_mut() {
        let mut all: Vec<_> = std::mem::take(tables).into_iter().collect();
        let first = all[0].position();
        all.rotate_right(count);
        all[..count].iter_mut().for_each(|table| table.set_position(first));
        *tables = all.into_iter().collect();
    } else if let Some(array) = known.as_array_mut() {
        for at in 0..count {
            let mut rule = array.remove(array.len() - count + at);
            // The comment in front of it belongs to the rule before.
            let prefix = rule.decor().prefix().and_then(|it| it.as_str()).unwrap_or("").to_owned();
            if let Some((comment, _)) = prefix.split_once('\n').filter(|(it, _)| it.contains('#')) {
                array.set_trailing(format!("{comment}\n"));
            }
            rule.decor_mut().set_prefix("\n  ");
            array.insert_formatted(at, rule);
        }
    }
}

fn append(known: &mut Item, new: &Value) {
    let one = Array::from_iter([new.clone()]);
    let new = new.as_array().unwrap_or(&one);
    if let Item::Table(table) = known {
        *known = Item::ArrayOfTables([table.clone()].into_iter().collect());
    }
    match known {
        Item::ArrayOfTables(tables) => {
            let inline = new.iter().filter_map(Value::as_inline_table).cloned();
            for mut table in inline.map(InlineTable::into_table) {
                table.decor_mut().set_prefix("\n");
                tables.push(table);
            }
        }
        Item::Value(value) => {
            if !value.is_array() {
                let decor = std::mem::take(value.decor_mut());
                *value = Array::from_iter([value.clone()]).into();
                *value.decor_mut() = decor;
            }
            let Some(all) = value.as_array_mut() else { return };
            // A comment after a value is kept as the start of what follows it.
            let text = |raw: Option<&toml_edit::RawString>| {
                raw.and_then(|it| it.as_str()).unwrap_or("").to_owned()
            };
            let mut comment = text(Some(all.trailing())).trim_end().to_owned();
            let had_comment = !comment.is_empty();
            for mut value in new.iter().cloned() {
                let prefix = text(value.decor().prefix());
                let is_on_own_line = prefix.contains('\n') || !comment.is_empty();
                let space = if all.is_empty() { "" } else { " " };
                let usual = if is_on_own_line { "\n  " } else { space };
                let prefix = if prefix.contains('\n') { prefix } else { usual.to_owned() };
                value.decor_mut().set_prefix(std::mem::take(&mut comment) + &prefix);
                value.decor_mut().set_suffix("");
                all.push_formatted(value);
            }
            let end = text(Some(new.trailing()));
            if had_comment || end.contains('\n') || all.trailing_comma() {
                all.set_trailing_comma(true);
                all.set_trailing(if end.contains('\n') { end } else { "\n".to_owned() });
            }
        }
        _ => {}
    }
}
