//! A game of chance and choice, as its caller describes it.

use std::fmt::Debug;
use std::hash::Hash;

/// What happens in one state of a [`Game`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Node<S> {
    /// The game is over.
    End {
        /// `None` for a draw, or in a game that has no winner.
        winner: Option<usize>,
    },
    /// Chance picks the next state. The probabilities sum to 1, and a state may come several times.
    Chance(Vec<(S, f64)>),
    /// A player picks the next state.
    Choice {
        /// Who chooses.
        player: usize,
        /// At least one state. Of two that are equally good, the earlier is taken.
        options: Vec<S>,
    },
}

/// A game of chance and choice in which nothing is hidden. [`BestPlay`](crate::BestPlay) solves it.
///
/// ```
/// use chutes::{BestPlay, Game, Node};
///
/// /// To cover 4 squares, walk one, or leap three and fall short half of the time.
/// struct Walk;
///
/// impl Game for Walk {
///     /// The squares to go, and whether a leap is under way.
///     type State = (u8, bool);
///
///     fn start(&self) -> (u8, bool) {
///         (4, false)
///     }
///
///     fn node(&self, &(left, leaps): &(u8, bool)) -> Node<(u8, bool)> {
///         let after = |squares| (left.saturating_sub(squares), false);
///         match (left, leaps) {
///             (0, _) => Node::End { winner: None },
///             (_, true) => Node::Chance(vec![(after(3), 0.5), (after(0), 0.5)]),
///             (_, false) => Node::Choice { player: 0, options: vec![after(1), (left, true)] },
///         }
///     }
///
///     fn is_step(&self, &(_, leaps): &(u8, bool)) -> bool {
///         !leaps
///     }
/// }
///
/// let play = BestPlay::fewest_steps(&Walk, 100)?;
/// assert!((play.value() - 3.0).abs() < 1e-12);
/// assert_eq!(play.choice(&(3, false)), Some(1));
/// # Ok::<(), chutes::Error>(())
/// ```
pub trait Game {
    /// All that decides the future. Equal values are one state, whose name is its `Debug` text.
    type State: Clone + Eq + Hash + Debug;

    /// The state in which the game begins.
    fn start(&self) -> Self::State;

    /// What happens in `state`.
    fn node(&self, state: &Self::State) -> Node<Self::State>;

    /// Whether leaving `state` counts as a step. By default it always does.
    fn is_step(&self, _state: &Self::State) -> bool {
        true
    }

    /// States whose values are wanted too, though the start may not lead to them.
    fn other_starts(&self) -> Vec<Self::State> {
        Vec::new()
    }
}
