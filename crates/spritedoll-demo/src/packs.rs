use spritedoll_model::{Name, Pack};
use spritedoll_pack::{Loader, MemoryFiles, PackError};

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/packs.rs"));

#[derive(Debug)]
pub(crate) struct Packs {
    /// The players and the crowd: the town's own people, or those of any other pack.
    pub(crate) people: Pack,
    pub(crate) town: Pack,
    pub(crate) bruiser: Pack,
}

impl Packs {
    pub(crate) fn load(people: Option<Pack>) -> Result<Self, PackError> {
        let embedded = |name| {
            let files = FILES
                .iter()
                .fold(MemoryFiles::new(), |files, &(path, bytes)| files.with(path, bytes));
            Loader::from_files(files, name).load()
        };
        let town = embedded("town")?;
        Ok(Self {
            people: people.unwrap_or_else(|| town.clone()),
            town,
            bruiser: embedded("bruiser")?,
        })
    }
}

/// What a pack calls the things that the demo's characters do.
#[derive(Clone, Debug)]
pub(crate) struct Moves {
    pub(crate) idle: Name,
    pub(crate) walk: Name,
    pub(crate) attack: Name,
}

impl Moves {
    pub(crate) fn of(pack: &Pack) -> Self {
        let idle = pack.default_action().cloned().unwrap_or_default();
        let find = |words: &[&str]| {
            let found = words.iter().find_map(|word| {
                let names = pack.def().actions.iter().map(|action| &action.name);
                names
                    .filter(|name| name.to_lowercase().contains(word))
                    .min_by_key(|name| name.len())
            });
            found.unwrap_or(&idle).clone()
        };
        Self { walk: find(&["walk", "run"]), attack: find(&["attack", "slash", "swing"]), idle }
    }
}
