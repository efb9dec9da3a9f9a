use crate::Problem;
use crate::def::{Image, ImagePath};
use crate::trimmed::TrimmedGrid;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Where a pack's images come from: files, a bundle, the network or memory.
pub trait PixelSource: Send + Sync {
    /// Names this image's present pixels among all images of all sources in the process. It must
    /// change when they do. Mix in a [`unique_version`] to keep sources apart. It is asked once,
    /// when a pack is made.
    fn version(&self, image: &Image) -> u64;

    /// The image as straight RGBA bytes, row by row; `None` if it has not arrived yet.
    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem>;

    /// Whether [`load`](Self::load) can ever answer `None`.
    fn streams(&self) -> bool {
        false
    }

    /// Whether the image has arrived or has failed to. If neither, starts fetching it.
    fn request(&self, _image: &Image) -> bool {
        true
    }

    /// The same pixels as [`load`](Self::load) gives, if it holds them so. Only a bundle does.
    #[doc(hidden)]
    fn load_trimmed(&self, _image: &Image) -> Option<TrimmedGrid> {
        None
    }
}

impl<S: PixelSource + ?Sized> PixelSource for Arc<S> {
    fn version(&self, image: &Image) -> u64 {
        (**self).version(image)
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem> {
        (**self).load(image)
    }

    fn streams(&self) -> bool {
        (**self).streams()
    }

    fn request(&self, image: &Image) -> bool {
        (**self).request(image)
    }

    fn load_trimmed(&self, image: &Image) -> Option<TrimmedGrid> {
        (**self).load_trimmed(image)
    }
}

/// All of an image's pixels, with no colour left under the transparent ones.
pub fn load_now(source: &dyn PixelSource, image: &Image) -> Result<Vec<u8>, Problem> {
    let fail = |message, remedy| Err(Problem::bad_file(message, remedy).in_file(image.file()));
    let Some(mut rgba) = source.load(image).map_err(|it| it.in_file(image.file()))? else {
        return fail("it has not arrived yet", "deliver every file first");
    };
    if rgba.len() as u64 != 4 * u64::from(image.size[0]) * u64::from(image.size[1]) {
        return fail("its pixels do not fill its size", "correct one of them");
    }
    let hidden = rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] == 0);
    hidden.for_each(|pixel| *pixel = [0; 4]);
    Ok(rgba)
}

/// A well-mixed number that no other call in this process returns.
pub fn unique_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    crate::hash::mix(0, NEXT.fetch_add(1, Ordering::Relaxed))
}

/// Images held in memory, for packs built in code.
#[derive(Clone, Default)]
pub struct MemoryImages(HashMap<ImagePath, (u64, Arc<[u8]>)>);

impl MemoryImages {
    /// No images.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces the straight RGBA bytes of the image at `path`.
    pub fn insert(&mut self, path: impl Into<ImagePath>, rgba: impl Into<Arc<[u8]>>) {
        self.0.insert(path.into(), (unique_version(), rgba.into()));
    }
}

impl PixelSource for MemoryImages {
    fn version(&self, image: &Image) -> u64 {
        self.0.get(&image.path).map_or_else(unique_version, |(version, _)| *version)
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem> {
        let missing = || Problem::new("missing-file", "it has no pixels", "insert them first");
        let (_, rgba) = self.0.get(&image.path).ok_or_else(missing)?;
        Ok(Some(rgba.to_vec()))
    }
}

impl std::fmt::Debug for MemoryImages {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
