//! Turns keys and gamepads into the actions of up to four local players.
//!
//! This crate knows nothing of windows or sprites. Feed it events as they come, from any source
//! or through the `winit` and `gilrs` features, and call [`Input::begin_frame`] once per update.
//!
//! ```
//! use spritedoll_input::{Bindings, Control, Device, Input, Player};
//!
//! #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
//! enum Action { Jump }
//!
//! let mut input = Input::new();
//! input.set_bindings(Player::One, Bindings::new().with(Action::Jump, [Control::Space, Control::PadSouth]));
//! input.join(Player::One);
//!
//! // A tap that begins and ends between two frames still counts.
//! input.press(Device::Keyboard, Control::Space);
//! input.release(Device::Keyboard, Control::Space);
//! input.begin_frame();
//! assert!(input.player(Player::One).pressed(Action::Jump));
//! ```

mod bindings;
mod control;
#[cfg(feature = "gilrs")]
mod gamepads;
mod input;
mod seat;
#[cfg(feature = "winit")]
mod window;

pub use bindings::Bindings;
pub use control::{Control, Device, PadId, UnknownControl};
pub use input::{Input, SeatChange};
pub use seat::{Player, PlayerInput};

#[cfg(feature = "gilrs")]
pub use gilrs;
