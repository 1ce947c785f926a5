//! The rules that are a choice among a few words.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::error::{Cause, Error, Result};
use crate::text::quoted;

/// An enum that is read from, and shown as, one word for each variant.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident, $key:literal, { $($(#[$about:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name { $($(#[$about])* $variant,)+ }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$variant => $word,)+ })
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                match text.trim().to_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(Error::new(Cause::UnknownName, format!("{} is not a choice for {}", quoted(text), $key))
                        .fix(format!("choose one of: {}", [$($word),+].join(", ")))),
                }
            }
        }
    };
}

choice! {
    /// What a roll that would pass the goal does.
    Finish, "finish", {
        /// The token does not move.
        #[default]
        Exact = "exact",
        /// The token reaches the goal.
        Pass = "pass",
        /// The token goes back from the goal by the excess.
        Bounce = "bounce",
    }
}

choice! {
    /// What happens in place of the last allowed roll, when it would earn yet another.
    Penalty, "penalty", {
        /// The turn ends.
        #[default]
        Forfeit = "forfeit",
        /// The token returns to where the turn began.
        Cancel = "cancel",
        /// The token returns to the start.
        Restart = "restart",
    }
}

choice! {
    /// What happens when a token lands where another stands.
    Occupied, "occupied", {
        /// Nothing.
        #[default]
        Share = "share",
        /// The other token goes to the start.
        Bump = "bump",
        /// The other token goes to the square that the mover left.
        Swap = "swap",
        /// The mover stays where it was.
        Block = "block",
    }
}

choice! {
    /// How a player decides, where the rules offer a choice.
    Choose, "choose", {
        /// Each choice on offer, with the same chance.
        Random = "random",
        /// The choice that leaves the fewest expected turns, were the player alone on the board.
        #[default]
        Fastest = "fastest",
        /// The choice with the highest chance of winning, given how the others choose.
        Best = "best",
    }
}

/// Which rolls earn another in the same turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RollAgain {
    pub totals: Vec<i32>,
    pub doubles: bool,
}

impl RollAgain {
    pub fn is_never(&self) -> bool {
        self.totals.is_empty() && !self.doubles
    }
}

/// The totals, and then the word `doubles`.
impl Serialize for RollAgain {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        let totals = self.totals.iter().map(|&total| Value::from(total));
        out.collect_seq(totals.chain(self.doubles.then(|| "doubles".into())))
    }
}

impl fmt::Display for RollAgain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let totals = self.totals.iter().map(i32::to_string);
        let words: Vec<String> = totals.chain(self.doubles.then(|| "doubles".into())).collect();
        f.write_str(&words.join(","))
    }
}
