//! CSV as spreadsheets save it.

/// The header and the rows of a table, or `None` if no row has a column that `is_key` knows.
///
/// Commas, semicolons or tabs may separate values, and titles may stand above the header. Column
/// names are given in lower case, and values without the spaces round them.
pub fn read_table(
    text: &str,
    is_key: impl Fn(&str) -> bool,
) -> Option<(Vec<String>, Vec<Vec<String>>)> {
    let tables = [b',', b';', b'\t'].into_iter().filter_map(|delimiter| {
        let mut format = csv::ReaderBuilder::new();
        format.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let rows = format.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
        let mut rows = rows.map(|row| row.iter().map(str::to_owned).collect::<Vec<_>>());
        let lower = |row: Vec<String>| row.iter().map(|name| name.to_lowercase()).collect();
        let is_header = |row: &Vec<String>| row.len() > 1 && row.iter().any(|name| is_key(name));
        let header = rows.by_ref().take(16).map(lower).find(is_header)?;
        Some((header, rows))
    });
    let (header, rows) = tables.max_by_key(|(header, _)| header.len())?;
    Some((header, rows.collect()))
}
