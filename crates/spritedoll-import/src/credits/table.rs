//! Credits in a table, and the rows of it whose values are under the wrong headings.

use super::{CreditEntry, Field, field, listed, starts_with_license};
use crate::{Problem, Table, TableRow};

pub(super) fn read(text: &str) -> Result<Vec<CreditEntry>, Problem> {
    let names_anyone = |name: &str| matches!(field(name), Some(Field::Authors | Field::Licenses));
    let table = Table::read(text, names_anyone).ok_or_else(|| {
        let remedy = "start it with a line such as file,authors,licenses,url";
        Problem::bad_file("no column is named for authors or licences", remedy)
    })?;
    let mut fields: Vec<Option<Field>> = table.header.iter().map(|name| field(name)).collect();
    // Whatever the first column is called, it says what each row is about.
    if !fields.contains(&Some(Field::Path)) {
        fields[0] = fields[0].or(Some(Field::Path));
    }
    let (columns, overflows) = (Columns { header: &table.header, fields }, table.overflows());
    let mut entries = Vec::new();
    for row in &table.rows {
        match columns.shift(row, overflows(row)) {
            Some(sign) => entries.extend(columns.distrusted(row, &sign)),
            None => entries.extend(Some(columns.entry(row)).filter(CreditEntry::names_anyone)),
        }
    }
    Ok(entries)
}

struct Columns<'a> {
    header: &'a [String],
    fields: Vec<Option<Field>>,
}

/// Whether a value is nothing but well-known licences, as `MIT` is and `MIT Media Lab` is not.
fn is_licenses(value: &str) -> bool {
    let is_word = |word: &str| {
        word.len() > 3 && word.chars().all(char::is_alphabetic) && !starts_with_license(word)
    };
    let names =
        listed(&value.to_uppercase().replace("APACHE", "Apache").replace("UNLICENSE", "Unlicense"));
    !names.is_empty()
        && names.iter().all(|name| starts_with_license(name) && !name.split(' ').any(is_word))
}

fn is_url(value: &str) -> bool {
    value.starts_with("http://") || value.starts_with("https://")
}

impl Columns<'_> {
    fn entry(&self, row: &TableRow) -> CreditEntry {
        let mut entry = CreditEntry::default();
        for (field, text) in self.fields.iter().zip(&row.values) {
            field.iter().for_each(|&field| entry.add(field, text));
        }
        entry
    }

    fn place(&self, field: Field) -> Option<usize> {
        self.fields.iter().position(|&own| own == Some(field))
    }

    /// What shows that a row's values are not under their headings. The count alone does not: people
    /// leave off empty values, and one that is left off makes up for a stray comma.
    fn shift(&self, row: &TableRow, overflows: bool) -> Option<String> {
        let (values, width) = (&row.values, self.header.len());
        let count = || format!("it has {} values under {width} headings", values.len());
        if row.has_open_quote {
            return Some("a quote is never closed".into());
        }
        if overflows {
            return Some(count());
        }
        let at = self.place(Field::Licenses)?;
        let license = values.get(at).map_or("", String::as_str);
        let is_known = is_licenses(license);
        let is_astray = |(field, value): &(&Option<Field>, &String)| match field {
            Some(Field::Licenses) => is_url(value) && values.len() < width,
            Some(Field::Urls) => is_licenses(value),
            Some(Field::Authors) => !is_known && is_licenses(value),
            _ => !is_known && is_licenses(value) && (values.len() != width || !license.is_empty()),
        };
        let mut under = self.header.iter().zip(self.fields.iter().zip(values));
        if let Some((heading, (_, value))) = under.find(|(_, it)| is_astray(it)) {
            return Some(format!("`{value}` is under `{heading}`"));
        }
        let is_filled = |from: usize| values.iter().skip(from).any(|value| !value.is_empty());
        let may_be_pushed = values.len() > width && !is_known && is_filled(at + 1);
        // With only a file and authors before the licence, there is nothing else to leave out.
        let may_be_pulled = values.len() <= at && at > 2 && is_filled(1);
        (may_be_pushed || may_be_pulled).then(count)
    }

    /// An entry for each file that a shifted row may be about, so that no other speaks for it.
    fn distrusted(&self, row: &TableRow, sign: &str) -> Vec<CreditEntry> {
        let fault = Some(row.misaligned(Some(sign)));
        let starts = if self.place(Field::Path) == Some(0) { 1 } else { row.values.len().min(32) };
        // The stray comma may be in the file's name.
        let paths = (0..starts).flat_map(|at| {
            let pair = &row.values[at..row.values.len().min(at + 2)];
            [pair[0].clone(), pair.join(","), pair.join(", ")]
        });
        let entry = |path: String| {
            let mut entry = CreditEntry { fault: fault.clone(), ..CreditEntry::default() };
            entry.add(Field::Path, &path);
            entry
        };
        paths.map(entry).collect()
    }
}
