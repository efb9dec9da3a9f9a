//! The README and every page of the manual, so that their Rust snippets run as doctests.

include!(concat!(env!("OUT_DIR"), "/pages.rs"));
