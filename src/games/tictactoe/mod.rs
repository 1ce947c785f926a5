//! Tic-tac-toe between two policies, as an absorbing chain over its positions, solved in fractions.
//!
//! ```
//! use chutes::games::tictactoe::{Position, TicTacToe};
//!
//! let game = TicTacToe::solve(Position::default(), "random".parse()?, "random".parse()?)?;
//! assert_eq!(game.odds()[0], 737.0 / 1260.0);
//! # Ok::<(), chutes::Error>(())
//! ```

mod chain;
mod minimax;
mod policy;
mod position;

pub use chain::TicTacToe;
pub use policy::Policy;
#[cfg(feature = "report")]
pub(crate) use position::CELLS;
pub(crate) use position::Ending;
pub use position::Position;
