//! What a guess says about itself.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub all: Vec<String>,
    /// Those of them that the user should check.
    pub doubts: Vec<String>,
}

impl Notes {
    pub(crate) fn note(&mut self, note: impl Into<String>) {
        let note = note.into().replace(char::is_control, " ");
        if !self.all.contains(&note) {
            self.all.push(note);
        }
    }

    pub(crate) fn doubt(&mut self, doubt: impl Into<String>) {
        let doubt = format!("Unsure: {}", doubt.into().replace(char::is_control, " "));
        self.doubts.push(doubt.clone());
        self.note(doubt);
    }
}
