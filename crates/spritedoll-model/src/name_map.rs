use crate::Name;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;

/// A small map from names, kept in name order so that the order of insertion never shows.
#[derive(Clone, PartialEq, Eq)]
pub struct NameMap<V>(Vec<(Name, V)>);

impl<V> NameMap<V> {
    /// An empty map.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// The value for `name`.
    pub fn get(&self, name: impl Into<Name>) -> Option<&V> {
        self.position(&name.into()).map(|at| &self.0[at].1)
    }

    /// The value for `name`, to change.
    pub fn get_mut(&mut self, name: impl Into<Name>) -> Option<&mut V> {
        self.position(&name.into()).map(|at| &mut self.0[at].1)
    }

    /// Sets the value for `name`, and returns the one it replaces.
    pub fn insert(&mut self, name: impl Into<Name>, value: V) -> Option<V> {
        let name = name.into();
        match self.0.binary_search_by(|(other, _)| other.cmp(&name)) {
            Ok(at) => Some(std::mem::replace(&mut self.0[at], (name, value)).1),
            Err(at) => {
                // Crowds hold thousands of these maps, most with one entry.
                self.0.reserve_exact(1);
                self.0.insert(at, (name, value));
                None
            }
        }
    }

    /// Takes out the value for `name`.
    pub fn remove(&mut self, name: impl Into<Name>) -> Option<V> {
        self.position(&name.into()).map(|at| self.0.remove(at).1)
    }

    /// Removes the entries for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&Name, &V) -> bool) {
        self.0.retain(|(name, value)| keep(name, value));
    }

    /// The entries, in name order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &V)> + Clone {
        self.0.iter().map(|(name, value)| (name, value))
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn position(&self, name: &Name) -> Option<usize> {
        self.0.iter().position(|(other, _)| other == name)
    }
}

impl<V> Default for NameMap<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N: Into<Name>, V> FromIterator<(N, V)> for NameMap<V> {
    /// Of two entries with one name, the later wins.
    fn from_iter<I: IntoIterator<Item = (N, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl<N: Into<Name>, V> Extend<(N, V)> for NameMap<V> {
    fn extend<I: IntoIterator<Item = (N, V)>>(&mut self, entries: I) {
        entries.into_iter().for_each(|(name, value)| _ = self.insert(name, value));
    }
}

impl<V> IntoIterator for NameMap<V> {
    type Item = (Name, V);
    type IntoIter = std::vec::IntoIter<(Name, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<V: fmt::Debug> fmt::Debug for NameMap<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<V: Serialize> Serialize for NameMap<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// Insertion is linear, so a map read from a file has a limit.
const MOST_ENTRIES_READ: usize = 4096;

impl<'de, V: Deserialize<'de>> Deserialize<'de> for NameMap<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<V>(PhantomData<V>);
        impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
            type Value = NameMap<V>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a table of names")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<NameMap<V>, A::Error> {
                use serde::de::Error;
                let mut map = NameMap::new();
                while let Some((name, value)) = entries.next_entry::<Name, V>()? {
                    if map.insert(&name, value).is_some() {
                        return Err(Error::custom(format_args!(
                            "\"{name}\" is given twice (letter case is ignored); remove one"
                        )));
                    }
                    if map.len() > MOST_ENTRIES_READ {
                        return Err(Error::custom(format_args!(
                            "a table of names is limited to {MOST_ENTRIES_READ} entries"
                        )));
                    }
                }
                Ok(map)
            }
        }
        deserializer.deserialize_map(Entries(PhantomData))
    }
}
