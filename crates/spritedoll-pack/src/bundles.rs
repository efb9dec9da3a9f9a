//! Bundles among a pack's files.

use spritedoll_bundle::Bundle;
use spritedoll_manifest::path::{extension, parent};
use spritedoll_model::{Pack, PackError, Problem};

use crate::files::Reader;
use crate::source::SplitSource;

pub(crate) fn is_bundle(reader: &Reader, file: &str) -> Result<bool, Problem> {
    Ok(extension(file) == spritedoll_bundle::EXTENSION
        || spritedoll_bundle::is_bundle(&reader.head(file, 8)?))
}

pub(crate) fn read_bundle(reader: &Reader, file: &str) -> Result<Pack, Problem> {
    let bytes = reader.read(file)?;
    // One fault is enough to show that a bundle has to be made again.
    let failed = |error: PackError| error.problems()[0].clone().in_file(file);
    let bundle = Bundle::read_with_limits(bytes, &reader.limits).map_err(|it| failed(it.into()))?;
    if !bundle.is_split() {
        return Ok(bundle.pack().clone());
    }
    let def = bundle.pack().def().clone();
    let source = SplitSource { reader: reader.clone(), folder: parent(file).to_owned(), bundle };
    Pack::new(def, source).map_err(failed)
}

/// A pack with the mod from a file laid over it.
pub(crate) fn lay(pack: &Pack, over: &Pack, file: &str) -> Result<Pack, Problem> {
    pack.with_mod(over).map_err(|error| {
        let message = format!("it does not fit the pack under it: {error}");
        Problem::new("invalid", message, "bundle the mod again over that pack").in_file(file)
    })
}
