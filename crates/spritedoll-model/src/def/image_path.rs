use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// Stands between a file and a picture in the stored form. No file's path holds two slashes together.
const SEPARATOR: &str = "//";

/// Names an image: a whole file, or a picture that is taken or made from one, such as a cel.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImagePath {
    file: String,
    /// Each is taken or made from the one before.
    pictures: Vec<String>,
}

impl ImagePath {
    /// The file, as credits show it.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Which of the file's pictures it is, unless it is the whole file.
    pub fn picture(&self) -> Option<&str> {
        self.pictures.first().map(String::as_str)
    }

    /// A picture that is taken or made from this one.
    #[must_use]
    pub fn with_picture(&self, name: impl fmt::Display) -> Self {
        let mut path = self.clone();
        path.pictures.push(name.to_string());
        path
    }

    /// A hash that lasts through storing it.
    pub(crate) fn key(&self) -> u64 {
        let picture = self.pictures.iter().flat_map(|it| SEPARATOR.bytes().chain(it.bytes()));
        crate::hash::mix_all(0, self.file.bytes().chain(picture).map(u64::from))
    }
}

/// A whole file.
impl<T: Into<String>> From<T> for ImagePath {
    fn from(file: T) -> Self {
        Self { file: file.into(), pictures: Vec::new() }
    }
}

impl PartialEq<&str> for ImagePath {
    fn eq(&self, file: &&str) -> bool {
        self.file == *file && self.pictures.is_empty()
    }
}

impl fmt::Display for ImagePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.pictures.iter().try_for_each(|picture| write!(f, "{SEPARATOR}{picture}"))
    }
}

impl Serialize for ImagePath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for ImagePath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let mut parts = text.split(SEPARATOR).map(str::to_owned);
        Ok(Self { file: parts.next().unwrap_or_default(), pictures: parts.collect() })
    }
}
