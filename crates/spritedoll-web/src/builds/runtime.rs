//! The build that games ship: bundles only.

use spritedoll_web as _;
