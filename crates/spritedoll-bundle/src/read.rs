use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit as inflate;
use spritedoll_model::def::{Image, PackDef};
use spritedoll_model::internal::{KeyMap, TrimmedGrid, path_key};
use spritedoll_model::{Limits, Pack, PixelSource, Problem, unique_version};

use crate::error::{self, BundleError};
use crate::format::{Index, MAGIC, Piece, VERSION, hash};
use crate::piece;
use serde_json::from_slice;

type Result<T, E = BundleError> = std::result::Result<T, E>;

/// A bundle that has been read. Its images stay compressed until they are drawn.
///
/// A split bundle's images arrive later: each frame, fetch the files that
/// [`take_requests`](Self::take_requests) names and hand them to [`deliver`](Self::deliver).
#[derive(Clone)]
pub struct Bundle {
    pack: Pack,
    source: Arc<Source>,
}

struct Source {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    split: bool,
    /// Each image's piece and version, by [`path_key`].
    images: KeyMap<(usize, u64)>,
    pieces: Vec<(Piece, Range<usize>)>,
    arrivals: Mutex<Arrivals>,
}

#[derive(Default)]
struct Arrivals {
    states: Vec<State>,
    requests: Vec<String>,
}

#[derive(Clone)]
enum State {
    Unasked,
    Asked,
    Here(Arc<[u8]>),
    Failed(Problem),
}

fn damaged(what: &str) -> BundleError {
    BundleError::Damaged(what.to_owned())
}

fn damaged_pixels() -> Problem {
    error::damaged("this image's pixels")
}

impl Bundle {
    /// Reads a bundle, or the index of a split one. `include_bytes!` is borrowed, not copied.
    pub fn read(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::read_with_limits(bytes, &Limits::default())
    }

    /// [`Self::read`], with other limits.
    pub fn read_with_limits(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        limits: &Limits,
    ) -> Result<Self> {
        Self::read_boxed(Box::new(bytes), limits)
    }

    fn read_boxed(bytes: Box<dyn AsRef<[u8]> + Send + Sync>, limits: &Limits) -> Result<Self> {
        let all = (*bytes).as_ref();
        let (index, mut offset) = read_index(all, limits)?;
        let mut pieces = Vec::new();
        for piece in index.pieces {
            // The hash becomes a file's name, which must not be able to lead anywhere else.
            if piece.hash.len() != 16 || !piece.hash.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                return Err(damaged("a piece's name"));
            }
            let start = offset;
            offset = offset.saturating_add(if index.split { 0 } else { piece.length as usize });
            pieces.push((piece, start..offset));
        }
        if offset > all.len() || index.images.len() != index.pack.images.len() {
            return Err(damaged("it is cut short"));
        }
        let mut images = KeyMap::default();
        for (image, &piece) in index.pack.images.iter().zip(&index.images) {
            let [width, height] = image.size.map(u64::from);
            limits.check_image(width.max(1), height.max(1))?;
            pieces.get(piece as usize).ok_or_else(|| damaged("an image has no piece"))?;
            images.insert(path_key(image), (piece as usize, unique_version()));
        }
        let states = vec![State::Unasked; if index.split { pieces.len() } else { 0 }];
        let arrivals = Mutex::new(Arrivals { states, requests: Vec::new() });
        let source = Arc::new(Source { bytes, split: index.split, images, pieces, arrivals });
        Ok(Self { pack: Pack::new(index.pack, source.clone())?, source })
    }

    /// The pack, which may outlive the bundle.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Whether its images are in files of their own.
    pub fn is_split(&self) -> bool {
        self.source.split
    }

    /// The file that holds an image of a split bundle.
    pub fn file_of(&self, image: &Image) -> Option<String> {
        let &(piece, _) = self.source.images.get(&path_key(image)).filter(|_| self.source.split)?;
        Some(self.source.pieces[piece].0.file())
    }

    /// The files that drawing has asked for since the last call, each named once. They lie beside
    /// the index and are named for their content, so they can be cached for ever.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.source.arrivals().requests)
    }

    /// Hands over a file, asked for or not. Wrong bytes make its images fail.
    pub fn deliver(&self, file: &str, bytes: &[u8]) -> Result<()> {
        if file.strip_suffix(".sdpx") == Some(&hash(bytes)) {
            self.settle(file, State::Here(bytes.into()));
            return Ok(());
        }
        let what = format!("\"{file}\" has the wrong contents");
        self.settle(file, State::Failed(error::damaged(&what)));
        Err(BundleError::Damaged(what))
    }

    /// Says that a file could not be fetched, so that its images fail rather than stay pending.
    pub fn fail(&self, file: &str, reason: &str) {
        let message = format!("\"{file}\" could not be fetched ({reason})");
        self.settle(file, State::Failed(Problem::bad_file(message, "serve it beside the bundle")));
    }

    /// Forgets failures, so that those files are asked for again.
    pub fn retry(&self) {
        for state in &mut self.source.arrivals().states {
            if matches!(state, State::Failed(_)) {
                *state = State::Unasked;
            }
        }
    }

    fn settle(&self, file: &str, state: State) {
        let hash = file.strip_suffix(".sdpx").unwrap_or_default();
        for ((piece, _), known) in self.source.pieces.iter().zip(&mut self.source.arrivals().states)
        {
            if piece.hash == hash && !matches!(known, State::Here(_)) {
                *known = state.clone();
            }
        }
    }
}

impl std::fmt::Debug for Bundle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Bundle").field(&self.pack).finish()
    }
}

/// The index, and where the pieces start.
fn read_index(all: &[u8], limits: &Limits) -> Result<(Index<PackDef>, usize)> {
    let rest = all.strip_prefix(MAGIC).ok_or(BundleError::NotABundle)?;
    let (head, rest) = rest.split_first_chunk::<12>().ok_or_else(|| damaged("it is cut short"))?;
    let [version, stored, inflated] =
        [0, 1, 2].map(|at| u32::from_le_bytes(head.as_chunks().0[at]));
    if !(1..=VERSION).contains(&version) {
        return Err(BundleError::Version(version));
    }
    Limits::check("bytes of index", inflated.into(), "text_bytes", limits.text_bytes)?;
    let (stored, pieces) =
        rest.split_at_checked(stored as usize).ok_or_else(|| damaged("it is cut short"))?;
    let json = inflate(stored, inflated as usize).map_err(|_| damaged("its index"))?;
    let index = from_slice(&json).map_err(|error| BundleError::Damaged(error.to_string()))?;
    Ok((index, all.len() - pieces.len()))
}

impl Source {
    fn arrivals(&self) -> MutexGuard<'_, Arrivals> {
        self.arrivals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A piece of a split bundle, which is asked for if it has not been.
    fn state(&self, piece: usize) -> State {
        let mut arrivals = self.arrivals();
        if matches!(arrivals.states[piece], State::Unasked) {
            arrivals.states[piece] = State::Asked;
            arrivals.requests.push(self.pieces[piece].0.file());
        }
        arrivals.states[piece].clone()
    }

    /// An image's piece; `None` if it has not arrived.
    fn inflated(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem> {
        let lacks = || Problem::bad_file("the bundle does not hold it", "bundle again");
        let &(piece, _) = self.images.get(&path_key(image)).ok_or_else(lacks)?;
        if self.pieces[piece].0.length == 0 {
            let message = "this is a mod, and the image is the game's";
            return Err(Problem::bad_file(message, "lay it over the game"));
        }
        let inflate = |stored: &[u8]| inflate(stored, piece::longest(image.size)?).ok();
        let inflated = match &self.split.then(|| self.state(piece)) {
            None => inflate(&(*self.bytes).as_ref()[self.pieces[piece].1.clone()]),
            Some(State::Here(bytes)) => inflate(bytes),
            Some(State::Failed(problem)) => return Err(problem.clone()),
            Some(State::Unasked | State::Asked) => return Ok(None),
        };
        inflated.map(Some).ok_or_else(damaged_pixels)
    }
}

impl PixelSource for Source {
    fn version(&self, image: &Image) -> u64 {
        self.images.get(&path_key(image)).map_or_else(unique_version, |&(_, version)| version)
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem> {
        let decode = |piece| piece::decode(piece, image.size).ok_or_else(damaged_pixels);
        self.inflated(image)?.map(decode).transpose()
    }

    fn load_trimmed(&self, image: &Image) -> Option<TrimmedGrid> {
        self.images.get(&path_key(image)).filter(|&&(piece, _)| self.pieces[piece].0.grid)?;
        piece::decode_grid(self.inflated(image).ok()??, image.size)
    }

    fn streams(&self) -> bool {
        self.split
    }

    fn request(&self, image: &Image) -> bool {
        let piece = self.images.get(&path_key(image)).filter(|_| self.split);
        piece.is_none_or(|&(piece, _)| !matches!(self.state(piece), State::Asked))
    }
}
