use std::cell::Cell;
use std::fmt;

use serde::de;

thread_local! {
    /// What the [`Unreadable`] on its way up is about.
    static MESSAGE: Cell<String> = const { Cell::new(String::new()) };
}

/// It has no size, since every call has to pass one on and be ready to drop it.
#[derive(Debug, thiserror::Error)]
#[error("unreadable JSON")]
pub(super) struct Unreadable;

impl Unreadable {
    pub(super) fn into_message(self) -> String {
        MESSAGE.take()
    }
}

#[cold]
#[inline(never)]
pub(super) fn message(text: &dyn fmt::Display) -> Unreadable {
    MESSAGE.set(text.to_string());
    Unreadable
}

#[inline(never)]
pub(super) fn expected(what: &dyn de::Expected) -> Unreadable {
    message(&format_args!("expected {what}"))
}

/// Adds a key to the place of the error on its way up.
#[inline(never)]
pub(super) fn within(key: &str) -> Unreadable {
    message(&format_args!("in \"{key}\": {}", MESSAGE.take()))
}

/// The usual messages would bring in the code that prints floating-point numbers.
impl de::Error for Unreadable {
    fn custom<T: fmt::Display>(text: T) -> Self {
        message(&text)
    }

    fn invalid_type(_: de::Unexpected<'_>, what: &dyn de::Expected) -> Self {
        expected(what)
    }

    fn invalid_value(_: de::Unexpected<'_>, what: &dyn de::Expected) -> Self {
        expected(what)
    }
}
