use std::io;

use spritedoll_demo::Storage;
use web_sys::Window;

const KEY: &str = "spritedoll-demo";

/// The page's local storage, which a browser may withhold.
pub(crate) struct Local<'a>(pub(crate) &'a Window);

fn refused<E>(_: E) -> io::Error {
    io::Error::other("the browser's storage is off or full")
}

impl Local<'_> {
    fn storage(&self) -> io::Result<web_sys::Storage> {
        self.0.local_storage().map_err(refused)?.ok_or_else(|| refused(()))
    }
}

impl Storage for Local<'_> {
    fn read(&mut self) -> io::Result<Option<String>> {
        self.storage()?.get_item(KEY).map_err(refused)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.storage()?.set_item(KEY, text).map_err(refused)
    }
}
