//! A report, and the folder with a page that it is saved as. It knows no game.

pub(crate) mod contents;
mod folder;
pub(super) mod html;
mod summary;
mod table_view;
