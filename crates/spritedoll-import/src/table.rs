//! CSV as spreadsheets save it, and as people type it.

use std::io::Cursor;

use csv::StringRecord;

use crate::Problem;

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

impl TableRow {
    /// The problem, if its values are not under their headings, perhaps with the sign of that.
    pub fn misaligned(&self, sign: Option<&str>) -> Problem {
        let remedy = "give it one value for each heading, with quotes round any that has a comma";
        let sign = sign.map_or(String::new(), |sign| format!(": {sign}"));
        let message = format!("the columns of line {} do not line up{sign}", self.line);
        Problem::bad_file(message, remedy).on_line(self.line)
    }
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

fn rows(text: &str, delimiter: char) -> impl Iterator<Item = TableRow> + use<> {
    let text = without_space_before_quotes(text, delimiter) + "\n";
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(delimiter as u8).has_headers(false).flexible(true);
    let (mut reader, mut record) =
        (format.from_reader(Cursor::new(text.clone())), StringRecord::new());
    std::iter::from_fn(move || {
        let mut start = reader.position().clone();
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        let read = &text[start.byte() as usize..reader.position().byte() as usize];
        let typed = read.trim_start_matches('\n');
        let blank_lines = (read.len() - typed.len()) as u64;
        let line = start.line() + blank_lines;
        let is_closed =
            |value: &str| typed.contains(&format!("\"{}\"", value.replace('"', "\"\"")));
        let has_open_quote = !record.iter().filter(|value| value.contains('\n')).all(is_closed);
        if has_open_quote {
            // It has swallowed the rows below, which are read again.
            let own = typed.split_inclusive('\n').next()?;
            record = own.split(delimiter).map(|value| value.trim().trim_matches('"')).collect();
            let next = start.byte() + blank_lines + own.len() as u64;
            reader.seek(start.set_byte(next).set_line(line + 1).clone()).ok()?;
        }
        let values = record.iter().map(|value| value.trim().to_owned()).collect();
        Some(TableRow { line: line as usize, values, has_open_quote })
    })
}

/// People type `a, "b, c"`, where CSV takes the quotes for text.
fn without_space_before_quotes(text: &str, delimiter: char) -> String {
    let (mut tidy, mut is_quoted) = (String::with_capacity(text.len()), false);
    for part in text.split_inclusive('"') {
        let before = part.strip_suffix('"').map(|it| it.trim_end_matches(' '));
        let opens = before.filter(|it| !is_quoted && it.ends_with([delimiter, '\n']));
        tidy.extend(opens.map_or([part, ""], |before| [before, "\""]));
        // Any other quote outside a value is an inch mark, unless it doubles the one before.
        is_quoted = !is_quoted && (opens.is_some() || part == "\"");
    }
    tidy
}
