//! The methods of the public types that reach into later layers. Each is a thin call.

mod board;
mod chain;
#[cfg(feature = "report")]
mod chart;
mod read_chain;
#[cfg(feature = "report")]
mod report;
