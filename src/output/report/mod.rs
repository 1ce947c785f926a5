//! The illustrated report on a board.

mod heat_map;
mod jump_art;
pub(super) mod layout;
