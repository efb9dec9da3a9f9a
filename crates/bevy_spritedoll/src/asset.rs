use crate::listing::{Listings, has_extension};
use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures::now_or_never;
use serde::{Deserialize, Serialize};
use spritedoll::Pack;
use spritedoll::bundle::{self, Bundle};
use spritedoll::pack::{Loader, MemoryFiles};
use std::path::{Path, PathBuf};

/// A pack as a Bevy asset: load a `pack.toml`, a layered file or a bundle. With Bevy's file
/// watcher on, it reloads when a file is saved or added, and a broken edit keeps the last good one.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct DollPack(Pack);

impl From<Pack> for DollPack {
    fn from(pack: Pack) -> Self {
        Self(pack)
    }
}

/// How to load a [`DollPack`] from a manifest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DollPackSettings {
    /// Asset folders that it may read besides its own, such as that of a pack which it extends.
    pub roots: Vec<PathBuf>,
}

#[derive(TypePath)]
pub(crate) struct PackLoader {
    listings: Listings,
    /// Whether it takes `.toml` in untyped loads, which it leaves to a loader of the game's own.
    has_toml: bool,
}

impl FromWorld for PackLoader {
    fn from_world(world: &mut World) -> Self {
        let toml =
            now_or_never(world.resource::<AssetServer>().get_asset_loader_with_extension("toml"));
        let has_toml = matches!(toml, Some(Err(_)));
        Self { listings: world.get_resource_or_init::<Listings>().clone(), has_toml }
    }
}

impl AssetLoader for PackLoader {
    type Asset = DollPack;
    type Settings = DollPackSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &DollPackSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<DollPack> {
        let (mut bytes, path) = (Vec::new(), context.path().path().to_owned());
        reader.read_to_end(&mut bytes).await?;
        let folder = path.parent().unwrap_or(Path::new(""));
        if bundle::is_bundle(&bytes) {
            let bundle = Bundle::read(bytes)?;
            for file in bundle.pack().def().images.iter().filter_map(|image| bundle.file_of(image))
            {
                bundle.deliver(&file, &read(context, &folder.join(&file)).await?)?;
            }
            return Ok(bundle.pack().clone().into());
        }
        let mut files = MemoryFiles::new().with(&path.to_string_lossy(), bytes);
        if !has_extension(&path, &["aseprite", "ase", "psd", "psb", "ora"]) {
            let folders = settings.roots.iter().cloned().chain([folder.to_owned()]).collect();
            let art = self.listings.show(context.path().clone_owned(), folders).await?;
            for file in art.into_iter().filter(|file| *file != path) {
                files.insert(&file.to_string_lossy(), read(context, &file).await?);
            }
        }
        let (pack, warnings) =
            Loader::from_files(files, &path.to_string_lossy()).load_with_warnings()?;
        warnings.iter().for_each(|warning| warn!("{warning}"));
        Ok(pack.into())
    }

    fn extensions(&self) -> &[&str] {
        // To Bevy the extension of `pack.toml` is `toml`, and only that of `town.pack.toml` is longer.
        let all = &["toml", "pack.toml", "aseprite", "ase", "psd", "psb", "ora", bundle::EXTENSION];
        &all[usize::from(!self.has_toml)..]
    }
}

/// Reading through the context is what makes the pack reload with the file.
async fn read(context: &mut LoadContext<'_>, path: &Path) -> Result<Vec<u8>> {
    let source = context.path().source().clone_owned();
    let path = AssetPath::from_path_buf(path.to_owned()).with_source(source);
    Ok(context.read_asset_bytes(path).await?)
}
