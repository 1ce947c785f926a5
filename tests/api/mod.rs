//! The public types, as a Rust program uses them.

mod board;
mod chain;
mod errors;
mod events;
