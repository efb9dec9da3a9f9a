//! The arguments that say which pack to open.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde_json::json;
use spritedoll_manifest::some_of;
use spritedoll_model::{Name, Pack};
use spritedoll_pack::{Limits, Loader};
use spritedoll_resolve::Character;

use crate::console::Console;

#[derive(Args)]
pub(crate) struct PackArguments {
    /// A folder with a pack.toml, a manifest, a bundle, an atlas, or an Aseprite, Photoshop or
    /// OpenRaster file.
    pack: PathBuf,
    /// The folder that art and palette paths start from, in place of the manifest's.
    #[arg(long, value_name = "DIR")]
    art: Option<PathBuf>,
    /// Another folder that the pack may read, such as that of a pack which it extends.
    #[arg(long, value_name = "DIR")]
    root: Vec<PathBuf>,
    /// A mod's bundle to lay over the pack. Later ones win.
    #[arg(long = "mod", value_name = "FILE")]
    mods: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
    #[arg(skip)]
    loaders: Loaders,
}

/// Every loader that a command has made, which between them know what it has read.
#[derive(Clone, Default)]
pub(crate) struct Loaders(RefCell<Vec<Loader>>);

impl Loaders {
    pub(crate) fn noted(&self, loader: Loader) -> Loader {
        self.0.borrow_mut().push(loader.clone());
        loader
    }

    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.0.borrow().iter().flat_map(Loader::inputs).map(PathBuf::from).collect()
    }
}

#[derive(Args)]
pub(crate) struct LimitArguments {
    /// Change a limit, as in image_side=32768.
    #[arg(long, value_name = "NAME=NUMBER", value_parser = limit)]
    limit: Vec<(String, u64)>,
}

fn limit(text: &str) -> Result<(String, u64), String> {
    let (name, number) = pair(&text.to_lowercase())?;
    let all = json!(Limits::default());
    let names = all.as_object().into_iter().flatten().map(|(name, _)| name);
    all.get(&name).ok_or_else(|| format!("the limits are {}", some_of(names, usize::MAX)))?;
    Ok((name, number.parse().map_err(|_| format!("\"{number}\" is not a whole number"))?))
}

/// Splits `NAME=VALUE`.
pub(crate) fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl LimitArguments {
    pub(crate) fn limits(&self) -> Limits {
        serde_json::from_value(self.limit.iter().cloned().collect()).expect("each has been checked")
    }
}

impl PackArguments {
    pub(crate) fn loader(&self) -> Loader {
        let loader = self.root.iter().fold(Loader::new(&self.pack), Loader::with_root);
        let loader = self.mods.iter().fold(loader, Loader::with_mod);
        let loader = self.art.iter().fold(loader, Loader::with_art);
        self.loaders.noted(loader.with_limits(self.limits.limits()))
    }

    /// The files of every pack and mod that has been opened.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.loaders.inputs()
    }

    pub(crate) fn open(&self, console: &mut Console) -> Result<Pack> {
        let (pack, warnings) = self.loader().load_with_warnings()?;
        for warning in warnings {
            console.warn(format!("{}: {}; {}", warning.file, warning.message, warning.remedy));
        }
        Ok(pack)
    }

    /// Another pack, within the same limits.
    pub(crate) fn other(&self, path: &Path) -> Result<Pack> {
        Ok(self.loaders.noted(Loader::new(path).with_limits(self.limits.limits())).load()?)
    }

    /// Permits reading another pack, as if with `--root`.
    pub(crate) fn permit(&mut self, pack: &Path) {
        let folder = pack.parent().filter(|_| !pack.is_dir()).unwrap_or(pack);
        self.root.push(Path::new(".").join(folder));
    }

    /// The actions asked for. By default they are all of a pack's, or a bare file's whole timeline, or
    /// those in which a mount carries its rider.
    pub(crate) fn actions(
        &self,
        pack: &Pack,
        asked: &[String],
        mount: Option<&Character>,
    ) -> Vec<Name> {
        let all = pack.def().actions.iter().map(|action| action.name.clone());
        let carries = |action: &Name| mount.is_none_or(|it| it.outfit(pack).carries_in(action));
        match asked {
            [] if self.loader().is_bare_file() => vec![spritedoll_pack::TIMELINE.into()],
            [] => all.filter(carries).collect(),
            _ => asked.iter().map(Name::from).collect(),
        }
    }
}
