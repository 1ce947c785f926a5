//! Reading and writing files.

mod board;
mod chain;
