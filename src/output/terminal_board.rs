//! terminal_board
