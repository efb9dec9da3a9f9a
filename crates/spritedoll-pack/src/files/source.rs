use std::fmt::Debug;
use std::io;

/// Where a pack's bytes come from: a disk, an archive, files dropped on a page.
///
/// Paths use `/`, and the empty path is the top folder. A path that a manifest aims above that
/// starts with `..`: the source decides what a pack may read, and should refuse it.
pub trait Files: Debug + Send + Sync {
    /// The names directly inside a folder, in any order, those of folders ending in `/`.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// The start of a file: all of it, or `at_most` bytes if it is longer.
    fn read(&self, path: &str, at_most: u64) -> io::Result<Vec<u8>>;

    /// A file's length in bytes, so that one past a limit can be refused unread. With `None` it is
    /// read as far as the limit first.
    fn length(&self, _path: &str) -> Option<u64> {
        None
    }

    /// Where a folder really is, if links can lead to it, with `/` between names. A folder that
    /// several paths lead to is then listed once, and circles of links are not walked.
    fn real_folder(&self, _folder: &str) -> Option<String> {
        None
    }

    /// A number that changes whenever the file does. A reload keeps the decoded pixels of files
    /// whose revision is the same; with `None` it decodes them again.
    fn revision(&self, _path: &str) -> Option<u64> {
        None
    }
}
