//! A report, and the folder with a page that it is saved as. It knows no game.

pub(crate) mod contents;
mod folder;
pub(super) mod html;
mod shim;
mod summary;
mod table_view;

pub(crate) use shim::{Page, Section, literal, plain};
