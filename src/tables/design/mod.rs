//! The results of the design tools as tables.

mod compare;
mod events;
mod fair;
mod jumps;
mod sweep;
mod tune;
