pub(crate) mod bake;
pub(crate) mod bundle;
pub(crate) mod check;
pub(crate) mod credits;
pub(crate) mod explain;
pub(crate) mod init;
pub(crate) mod list;
pub(crate) mod view;
