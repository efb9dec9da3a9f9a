//! The data of spritedoll.
