//! The list of a wardrobe's files that says which are copies, of what, and in which dye.

use spritedoll_import::{Problem, Table, TableRow};

/// What `init` calls the list.
pub const FILE_NAME: &str = "copies.csv";
const COLUMNS: [&str; 4] = ["file", "master", "channel", "dye"];
/// A further column, which only a list that needs it has, and what that holds.
const FIT: &str = "fit";
const APPROXIMATE: &str = "approximate";

/// One file of a wardrobe. Paths are from the art folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct CopyRow {
    /// The file.
    pub file: String,
    /// The file that it is a recolouring of; empty if it is a master itself.
    pub master: String,
    /// The channel that gives it; empty if no colour differs.
    pub channel: String,
    /// The dye that gives it.
    pub dye: String,
    /// Whether the dye gives it only nearly.
    pub is_approximate: bool,
}

impl CopyRow {
    /// A row from its file, master, channel, dye and fit. Any that are left off are empty.
    pub fn from_fields<'a>(fields: impl IntoIterator<Item = &'a str>) -> Self {
        let mut fields = fields.into_iter().map(str::to_owned);
        let [file, master, channel, dye] = COLUMNS.map(|_| fields.next().unwrap_or_default());
        let is_approximate = fields.next().is_some_and(|it| it.eq_ignore_ascii_case(APPROXIMATE));
        let [file, master] = [file, master].map(|it| it.replace('\\', "/"));
        Self { file, master, channel, dye, is_approximate }
    }

    /// Its file, master, channel and dye, and then its fit unless that is exact.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        let always = [&self.file, &self.master, &self.channel, &self.dye].map(String::as_str);
        always.into_iter().chain(self.is_approximate.then_some(APPROXIMATE))
    }
}

/// A spreadsheet runs a value that starts with one of these, unless `'` stands before it.
fn needs_guard(value: &str) -> bool {
    value.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Reads the list as CSV.
pub fn read(text: &str) -> Result<Vec<CopyRow>, Problem> {
    let lacks = |column: &str| {
        let remedy = format!("start it with the line {}", COLUMNS.join(","));
        Problem::bad_file(format!("no column is named \"{column}\""), remedy)
    };
    let table = Table::read(text, |name| name == COLUMNS[0]).ok_or_else(|| lacks(COLUMNS[0]))?;
    let places = COLUMNS.map(|name| table.header.iter().position(|own| own == name));
    if let Some(at) = places.iter().position(Option::is_none) {
        return Err(lacks(COLUMNS[at]));
    }
    let overflows = table.overflows();
    let is_shifted = |row: &&TableRow| {
        let [.., channel, dye] = places.map(|place| row.values.get(place?));
        row.has_open_quote
            || overflows(row)
            || dye.is_none() && channel.is_some_and(|it| !it.is_empty())
    };
    if let Some(row) = table.rows.iter().find(is_shifted) {
        return Err(row.misaligned(None));
    }
    let fit = table.header.iter().position(|own| own == FIT);
    let rows = table.rows.iter().map(|row| {
        let values = places.into_iter().chain([fit]).map(|place| row.values.get(place?));
        let values = values.map(|it| it.map_or("", String::as_str));
        CopyRow::from_fields(
            values.map(|it| it.strip_prefix('\'').filter(|_| needs_guard(it)).unwrap_or(it)),
        )
    });
    Ok(rows.filter(|row| !row.file.is_empty()).collect())
}

/// The list as CSV that a spreadsheet runs none of.
pub fn write(rows: &[CopyRow]) -> String {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    let has_fits = rows.iter().any(|row| row.is_approximate);
    let header = Vec::from_iter(COLUMNS.into_iter().chain(has_fits.then_some(FIT)));
    let rows = rows.iter().map(|row| row.fields().chain([""]).take(header.len()).collect());
    for fields in std::iter::once(header.clone()).chain(rows) {
        let guarded = fields
            .into_iter()
            .map(|it| if needs_guard(it) { format!("'{it}") } else { it.to_owned() });
        writer.write_record(guarded).expect("equal rows can always be written to memory");
    }
    drop(writer);
    String::from_utf8_lossy(&bytes).into_owned()
}
