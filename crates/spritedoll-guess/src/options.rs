/// What the user has settled, and where the guess may keep its data.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) cell: Option<[u32; 2]>,
    pub(crate) directions: Vec<String>,
    pub(crate) data_folder: Option<String>,
    pub(crate) redrawn: Option<Vec<String>>,
}

impl Options {
    /// Everything is guessed, and the manifest holds all that is learned.
    pub fn new() -> Self {
        Self::default()
    }

    /// Settles the width and height of a cell, each from 1 to 8,192.
    pub fn with_cell(mut self, cell: [u32; 2]) -> Self {
        self.cell = Some(cell.map(|side| side.clamp(1, 8192)));
        self
    }

    /// Settles the direction of each row, from the top.
    pub fn with_directions(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.directions = names.into_iter().map(Into::into).collect();
        self
    }

    /// Keeps learned palettes and the list of copies as files, in a folder beside the manifest.
    pub fn with_data_folder(mut self, name: impl Into<String>) -> Self {
        self.data_folder = Some(name.into());
        self
    }

    /// Has an update look again at every file that the manifest ignores, and forget that any of these
    /// files is a copy. It is for a manifest that nobody edits, and that has no data folder.
    pub fn with_redrawn(mut self, files: Vec<String>) -> Self {
        self.redrawn = Some(files);
        self
    }
}

/// Names for the [data folder](Options::with_data_folder) of a manifest, the best first and without end.
pub fn data_folder_names(manifest: &std::path::Path) -> impl Iterator<Item = String> + use<> {
    let wanted = match manifest.file_stem().unwrap_or_default().to_string_lossy().as_ref() {
        "pack" => "learned".to_owned(),
        stem => format!("{stem}-learned"),
    };
    std::iter::once(wanted.clone()).chain((2..).map(move |number| format!("{wanted}-{number}")))
}
