//! The build for editors and servers: the run-time, with importers, checks and baking.

use spritedoll_web as _;
