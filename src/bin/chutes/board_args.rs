//! The options that choose a board and override its rules.

use std::num::NonZeroU16;
use std::path::PathBuf;

use super::failure::{Failure, Result};
use crate::board::{Board, BoardBuilder};
use crate::formats::board::{ReadOptions, load_with};

#[derive(Debug, clap::Args)]
pub(crate) struct BoardArgs {
    /// A built-in name (see `chutes boards`), files to merge, or - for standard input [default: classic]
    #[arg(value_name = "BOARD")]
    pub sources: Vec<PathBuf>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl BoardArgs {
    pub fn load(&self) -> Result<Board> {
        self.rules.load(&self.sources)
    }
}

// Each rule is kept as text, and read by the code that reads the same key in a board file.
#[derive(Debug, clap::Args)]
pub(crate) struct RuleArgs {
    /// Number of players, from 1 to 1,000 [default: 2]
    #[arg(long, value_name = "N", help_heading = "Players", allow_negative_numbers = true, short)]
    players: Option<String>,
    /// Each player's square, as in 21,32,56; player 1 moves next
    #[arg(long, value_name = "SQUARES", help_heading = "Players", allow_hyphen_values = true)]
    at: Option<String>,
    /// The players' names, as in Ada,Ben
    #[arg(long, value_name = "NAMES", help_heading = "Players")]
    names: Option<String>,
    /// The square on which tokens begin [default: 0]
    #[arg(long, value_name = "SQUARE", help_heading = "Board", allow_negative_numbers = true)]
    start: Option<String>,
    /// The square that wins [default: 100]
    #[arg(long, value_name = "SQUARE", help_heading = "Board", allow_negative_numbers = true)]
    goal: Option<String>,
    /// Add ladders and chutes, as in 7:35,42:11
    #[arg(long, value_name = "JUMPS", help_heading = "Board", allow_hyphen_values = true)]
    jumps: Vec<String>,
    /// Remove the jumps that begin on these squares, as in 28,87
    #[arg(long, value_name = "SQUARES", help_heading = "Board")]
    without: Vec<String>,
    /// d6, 2d6, d4+d8, a spinner 1,2,-2 or weights 1:0.4,2:0.6; repeat it to give each seat its own
    #[arg(long, value_name = "DICE", help_heading = "Board", allow_hyphen_values = true)]
    dice: Vec<String>,
    /// What a roll past the goal does: exact, pass or bounce
    #[arg(long, value_name = "RULE", help_heading = "Board")]
    finish: Option<String>,
    /// The board's width in pictures
    #[arg(long, value_name = "N", help_heading = "Board")]
    columns: Option<String>,
    /// The pace of play, which adds minutes to lengths
    #[arg(long, value_name = "SECONDS", help_heading = "Board")]
    seconds_per_turn: Option<String>,
    /// Whether a jump that ends on another takes that one too [default: yes]
    #[arg(long, value_name = "yes|no", help_heading = "House rules")]
    chained: Option<String>,
    /// Leave the start only with these totals, as in 1,6
    #[arg(long, value_name = "TOTALS", help_heading = "House rules", allow_hyphen_values = true)]
    enter: Option<String>,
    /// Squares that cost turns, as in 19:1,50:2
    #[arg(long, value_name = "SQUARE:TURNS", help_heading = "House rules")]
    skip: Vec<String>,
    /// Roll again after these totals, or after doubles
    #[arg(long, value_name = "TOTALS", help_heading = "House rules", allow_hyphen_values = true)]
    roll_again: Option<String>,
    /// The roll of a turn that brings the penalty if it would earn another
    #[arg(long, value_name = "N", help_heading = "House rules")]
    max_rolls: Option<String>,
    /// forfeit, cancel or restart [default: forfeit]
    #[arg(long, value_name = "RULE", help_heading = "House rules")]
    penalty: Option<String>,
    /// Landing on another token: share, bump, swap or block
    #[arg(long, value_name = "RULE", help_heading = "House rules")]
    occupied: Option<String>,
    /// Squares that move a token by the same total again
    #[arg(long, value_name = "SQUARES", help_heading = "House rules")]
    move_again: Option<String>,
    /// Squares that hold a token until another joins it
    #[arg(long, value_name = "SQUARES", help_heading = "House rules")]
    hold: Option<String>,
    /// Throws that go from the start straight to a square, as in 4+5:53
    #[arg(long, value_name = "THROWS", help_heading = "House rules")]
    openings: Vec<String>,
    /// Move the limit on positions when tokens affect each other
    #[arg(long, value_name = "N", help_heading = "House rules")]
    max_states: Option<String>,
    /// The sheet of a workbook, or one of several boards in a file
    #[arg(long, value_name = "NAME", help_heading = "Unclear files")]
    sheet: Option<String>,
    /// The columns of a table that hold each jump's start and end, counted from 1
    #[arg(long, value_name = "FROM,TO", help_heading = "Unclear files", value_delimiter = ',')]
    jump_columns: Vec<NonZeroU16>,
    /// The square of the first entry, in a list with an entry for each square
    #[arg(long, value_name = "0|1", help_heading = "Unclear files", value_parser = clap::value_parser!(u8).range(0..=1))]
    first_square: Option<u8>,
}

impl RuleArgs {
    /// The board in `sources` under these options.
    pub fn load(&self, sources: &[PathBuf]) -> Result<Board> {
        if !self.jump_columns.len().is_multiple_of(2) {
            return Err(Failure::usage(
                "--jump-columns needs two columns for a jump",
                "give the column of its start and that of its end, as in 2,3",
            ));
        }
        let reading = ReadOptions {
            sheet: self.sheet.clone(),
            jump_columns: self.jump_columns.iter().map(|n| usize::from(n.get()) - 1).collect(),
            first_square: self.first_square,
        };
        Ok(load_with(sources, &reading, self.settings()?.0)?)
    }

    /// What the options alone say.
    pub fn settings(&self) -> Result<BoardBuilder> {
        let options = [
            ("players", self.players.as_slice()),
            ("at", self.at.as_slice()),
            ("names", self.names.as_slice()),
            ("start", self.start.as_slice()),
            ("goal", self.goal.as_slice()),
            ("jumps", self.jumps.as_slice()),
            ("without", self.without.as_slice()),
            ("dice", self.dice.as_slice()),
            ("finish", self.finish.as_slice()),
            ("columns", self.columns.as_slice()),
            ("seconds-per-turn", self.seconds_per_turn.as_slice()),
            ("chained", self.chained.as_slice()),
            ("enter", self.enter.as_slice()),
            ("skip", self.skip.as_slice()),
            ("roll-again", self.roll_again.as_slice()),
            ("max-rolls", self.max_rolls.as_slice()),
            ("penalty", self.penalty.as_slice()),
            ("occupied", self.occupied.as_slice()),
            ("move-again", self.move_again.as_slice()),
            ("hold", self.hold.as_slice()),
            ("openings", self.openings.as_slice()),
            ("max-states", self.max_states.as_slice()),
        ];
        let mut settings = Board::builder();
        for (key, texts) in options {
            for text in texts {
                settings = settings.set(key, text)?;
            }
        }
        Ok(settings)
    }
}
