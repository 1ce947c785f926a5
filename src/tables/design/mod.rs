//! The results of the design tools as tables.

mod compare;
mod fair;
mod jumps;
mod sweep;
mod tune;
