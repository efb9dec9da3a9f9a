//! Bundles among a pack's files.

use spritedoll_bundle::{Bundle, BundleError, BundleLimits};
use spritedoll_model::Pack;

use crate::Problem;
use crate::path::{extension, parent};
use crate::reader::Reader;
use crate::source::SplitSource;

pub(crate) fn is_bundle(reader: &Reader, file: &str) -> Result<bool, Problem> {
    Ok(extension(file) == spritedoll_bundle::EXTENSION
        || spritedoll_bundle::is_bundle(&reader.head(file, 8)?))
}

pub(crate) fn read_bundle(reader: &Reader, file: &str) -> Result<Pack, Problem> {
    let bytes = reader.read(file)?;
    let mut limits = BundleLimits::default();
    limits.text_bytes = reader.limits.text_bytes;
    limits.image_side = reader.limits.image_side;
    limits.decoded_bytes = reader.limits.decoded_bytes;
    let failed = |error: BundleError| Problem::from_sentence(file, &error.to_string());
    let bundle = Bundle::read_with_limits(bytes, &limits).map_err(failed)?;
    if !bundle.is_split() {
        return Ok(bundle.pack().clone());
    }
    let def = bundle.pack().def().clone();
    let source = SplitSource { reader: reader.clone(), folder: parent(file).to_owned(), bundle };
    Pack::new(def, source).map_err(|error| failed(error.into()))
}

/// A pack with the mod from a file laid over it.
pub(crate) fn lay(pack: &Pack, over: &Pack, file: &str) -> Result<Pack, Problem> {
    pack.with_mod(over).map_err(|error| {
        let message = format!("it does not fit the pack under it: {error}");
        Problem::error("invalid", file, message, "bundle the mod again over that pack")
    })
}
