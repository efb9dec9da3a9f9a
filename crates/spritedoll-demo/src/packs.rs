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
        let files = FILES.iter().fold(MemoryFiles::new(), |all, &(path, it)| all.with(path, it));
        let embedded = |name| Loader::from_files(files.clone(), name).load();
        let town = embedded("town")?;
        let people = people.unwrap_or_else(|| town.clone());
        Ok(Self { people, town, bruiser: embedded("bruiser")? })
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
        let names = || pack.def().actions.iter().map(|action| &action.name);
        let shortest = |word: &&str| {
            names().filter(|name| name.to_lowercase().contains(word)).min_by_key(|name| name.len())
        };
        let find = |words: &[&str]| words.iter().find_map(shortest).unwrap_or(&idle).clone();
        Self { walk: find(&["walk", "run"]), attack: find(&["attack", "slash", "swing"]), idle }
    }
}
