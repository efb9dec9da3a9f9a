//! Values to write.

use toml_edit::{InlineTable, Value};

/// The keys of a table, in the order that they are to be written.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Keys(pub(crate) InlineTable);

impl Keys {
    /// Adds or replaces a key.
    pub fn with(self, key: &str, value: impl Into<Value>) -> Self {
        self.maybe(key, Some(value))
    }

    /// Adds or replaces a key, if there is a value for it.
    pub fn maybe(mut self, key: &str, value: Option<impl Into<Value>>) -> Self {
        self.0.extend(value.map(|value| (key, value)));
        self
    }

    /// Adds the keys of another table.
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Takes a key out.
    pub fn without(mut self, key: &str) -> Self {
        self.0.remove(key);
        self
    }

    /// Has it written as `table.key = value`, a line for each key.
    pub fn dotted(mut self) -> Self {
        self.0.set_dotted(true);
        self
    }

    /// Itself, unless it has no keys.
    pub fn if_any(self) -> Option<Self> {
        Some(self).filter(|keys| !keys.0.is_empty())
    }

    /// The names of its keys.
    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(key, _)| key).collect()
    }
}

impl<K: AsRef<str>, V: Into<Value>> FromIterator<(K, V)> for Keys {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        entries.into_iter().fold(Self::default(), |keys, (key, it)| keys.with(key.as_ref(), it))
    }
}

impl From<Keys> for Value {
    fn from(keys: Keys) -> Self {
        keys.0.into()
    }
}

/// A list.
pub fn list(items: impl IntoIterator<Item: Into<Value>>) -> Value {
    items.into_iter().collect()
}

/// One item alone, or a list of several; nothing if there are none.
pub fn one_or_list(items: impl IntoIterator<Item: Into<Value>>) -> Option<Value> {
    let mut items: Vec<Value> = items.into_iter().map(Into::into).collect();
    if items.len() > 1 { Some(list(items)) } else { items.pop() }
}
