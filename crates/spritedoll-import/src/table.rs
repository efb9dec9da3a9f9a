//! CSV as spreadsheets save it, and as people type it.

/// Rows under a header.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The columns' names, in lower case.
    pub header: Vec<String>,
    /// Those below the header, which may have more or fewer values than it.
    pub rows: Vec<TableRow>,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableRow {
    /// The line that it starts on, counting from 1.
    pub line: usize,
    /// Without the spaces round them.
    pub values: Vec<String>,
    /// Whether a quote in it is never closed. The row then ends with its line.
    pub has_open_quote: bool,
}

impl Table {
    /// Reads a table, unless no row has a column that `is_key` knows.
    ///
    /// Commas, semicolons or tabs may separate values, and titles may stand above the header.
    pub fn read(text: &str, is_key: impl Fn(&str) -> bool) -> Option<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let tables = [',', ';', '\t'].into_iter().filter_map(|delimiter| {
            let mut rows = rows(&text, delimiter).filter(|row| row.values != [""]);
            let lower = |row: TableRow| row.values.iter().map(|name| name.to_lowercase()).collect();
            let is_header = |row: &Vec<String>| row.len() > 1 && row.iter().any(|it| is_key(it));
            let header = rows.by_ref().take(16).map(lower).find(is_header)?;
            Some((header, rows))
        });
        let (header, rows) = tables.max_by_key(|(header, _)| header.len())?;
        Some(Self { header, rows: rows.collect() })
    }

    /// Whether a row has a value past the last heading, and past any unnamed column that is in use.
    pub fn overflows(&self) -> impl Fn(&TableRow) -> bool + use<> {
        let filled = |values: &[String]| values.iter().rposition(|it| !it.is_empty());
        let named = filled(&self.header);
        let longer = self.rows.iter().filter(|row| filled(&row.values) > named).count();
        let has_unnamed_column = longer > 1 && 2 * longer > self.rows.len();
        let last = if has_unnamed_column { self.header.len().checked_sub(1) } else { named };
        move |row| filled(&row.values) > last
    }
}

/// The header and the values of [`Table::read`].
pub fn read_table(
    text: &str,
    is_key: impl Fn(&str) -> bool,
) -> Option<(Vec<String>, Vec<Vec<String>>)> {
    let Table { header, rows } = Table::read(text, is_key)?;
    Some((header, rows.into_iter().map(|row| row.values).collect()))
}

/// CSV libraries take a quote after a space for text, and let an open one swallow the rows below.
/// Both shift columns without a word, and people type both.
fn rows(mut text: &str, delimiter: char) -> impl Iterator<Item = TableRow> {
    let mut line = 1;
    std::iter::from_fn(move || {
        let start = Some(text).filter(|text| !text.is_empty())?;
        let mut row = TableRow { line, values: Vec::new(), has_open_quote: false };
        loop {
            text = text.trim_start_matches(' ');
            let mut value = String::new();
            if let Some(opened) = text.strip_prefix('"') {
                let closed = quoted(opened, delimiter);
                row.has_open_quote |= closed.is_none();
                (value, text) = closed.unwrap_or((value, opened));
            }
            let (rest, after) = text.split_at(text.find([delimiter, '\n']).unwrap_or(text.len()));
            row.values.push((value + rest).trim().to_owned());
            text = after.get(1..).unwrap_or_default();
            if !after.starts_with(delimiter) {
                line += start[..start.len() - text.len()].matches('\n').count();
                return Some(row);
            }
        }
    })
}

/// A value up to its closing quote, and what follows that.
fn quoted(text: &str, delimiter: char) -> Option<(String, &str)> {
    let mut end = text.find('"')?;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    let (value, after) = (&text[..end], &text[end + 1..]);
    let ends_value = after
        .trim_start_matches(' ')
        .chars()
        .next()
        .is_none_or(|it| [delimiter, '\n'].contains(&it));
    // Otherwise that quote opens a value of a later row.
    (ends_value || !value.contains('\n')).then(|| (value.replace("\"\"", "\""), after))
}
