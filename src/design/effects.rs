//! What each jump does to the length of the game.

use super::work::{MAX_WORK, solve_each};
use crate::analysis;
use crate::analysis::{Moments, Request};
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::text::{counted, squares_listed};

/// One jump's part in the game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JumpEffect {
    pub from: u32,
    pub to: u32,
    /// How often it is taken in one game, by all players together.
    pub uses: f64,
    /// The mean rounds with the jump less those without it. `None` where both are infinite, where
    /// the board is not valid without it, and where it was not asked for.
    pub rounds: Option<f64>,
    /// Bounds the absolute error of `rounds`.
    pub doubt: f64,
}

impl JumpEffect {
    pub fn is_ladder(&self) -> bool {
        self.to > self.from
    }

    /// Whether this is a ladder that lengthens the game or a chute that shortens it, beyond doubt.
    pub fn is_contrary(&self) -> bool {
        let against = |rounds: f64| if self.is_ladder() { rounds } else { -rounds };
        self.rounds.is_some_and(|rounds| against(rounds) > self.doubt)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct JumpEffects {
    /// Ascending.
    pub jumps: Vec<JumpEffect>,
    /// With every jump.
    pub mean_rounds: f64,
    /// Bounds the relative error of each mean.
    pub error_bound: f64,
    pub notes: Vec<String>,
}

impl Board {
    /// Every jump's uses and effect. The game is solved once more for each jump, and that is
    /// refused at once where it would take minutes.
    pub(crate) fn jump_effects(&self) -> Result<JumpEffects> {
        self.effects_of(&self.jumps.iter().map(|jump| jump.0).collect::<Vec<_>>())
    }

    /// Every jump's uses, and the effects of those that begin on `squares`.
    pub(crate) fn effects_of(&self, squares: &[u32]) -> Result<JumpEffects> {
        let chosen = self.jumps_on(squares)?;
        self.check_effects_work(chosen.len())?;
        let with = self.mean_length()?;
        let uses = self.jump_uses()?;
        let jump = |(index, &(from, to)): (usize, &(u32, u32))| JumpEffect {
            from,
            to,
            uses: uses[index],
            rounds: None,
            doubt: 0.0,
        };
        let mut effects = JumpEffects {
            jumps: self.jumps.iter().enumerate().map(jump).collect(),
            mean_rounds: with.mean_rounds,
            error_bound: with.error_bound,
            notes: with.notes,
        };
        let without = solve_each("removing each jump", &chosen, self.solve_work(), |&index| {
            match self.edit().without([self.jumps[index].0]).build().and_then(|b| b.mean_length()) {
                Err(error) if error.kind() == ErrorKind::Input => Ok(None),
                solved => solved.map(Some),
            }
        })?;
        effects.compare(chosen.into_iter().zip(without));
        Ok(effects)
    }

    /// The moments of the rounds, without the cost of counting rolls.
    pub(super) fn mean_length(&self) -> Result<Moments> {
        match self.players() {
            1 => analysis::moments(self),
            _ => Ok(analysis::solve(self, Request::default())?.moments()),
        }
    }

    /// The indices of the jumps that begin on `squares`, ascending.
    pub(super) fn jumps_on(&self, squares: &[u32]) -> Result<Vec<usize>> {
        let index = |square: &u32| {
            self.jumps.binary_search_by_key(square, |jump| jump.0).map_err(|_| {
                let starts = self.jumps.iter().map(|jump| jump.0);
                let fix = match starts.min_by_key(|start| start.abs_diff(*square)) {
                    Some(near) => format!("name a jump by its first square; the nearest is {near}"),
                    None => "choose a board that has jumps".into(),
                };
                Error::input(format!("no jump begins on square {square}")).fix(fix)
            })
        };
        let mut indices = squares.iter().map(index).collect::<Result<Vec<_>>>()?;
        indices.sort_unstable();
        indices.dedup();
        Ok(indices)
    }

    fn check_effects_work(&self, count: usize) -> Result<()> {
        // Whether even one solve is too much is for the solver to say.
        let most = ((MAX_WORK / self.solve_work()) as usize).max(1);
        if count <= most {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the effects of {} need as many solves of this game, past the limit on work",
            counted(count, "jump")
        ))
        .fix(format!(
            "`jumps --uses-only` counts the uses of them all, and --only SQUARES adds the effects of up to {} at a time",
            counted(most, "jump")
        )))
    }
}

impl JumpEffects {
    /// Takes each jump's index with the game without it, if that is a valid game.
    fn compare(&mut self, variants: impl Iterator<Item = (usize, Option<Moments>)>) {
        let (with, with_bound) = (self.mean_rounds, self.error_bound);
        let (mut invalid, mut endless, mut lost) = (Vec::new(), Vec::new(), Vec::new());
        for (index, without) in variants {
            let jump = &mut self.jumps[index];
            let Some(Moments { mean_rounds: without, error_bound, .. }) = without else {
                invalid.push(jump.from);
                continue;
            };
            self.error_bound = self.error_bound.max(error_bound);
            match with - without {
                rounds if rounds.is_nan() => endless.push(jump.from),
                rounds if rounds.is_infinite() => jump.rounds = Some(rounds),
                rounds => {
                    jump.doubt = with * with_bound + without * error_bound;
                    jump.rounds = Some(rounds);
                    lost.extend(
                        (rounds.abs() < jump.doubt && jump.doubt > 1e-6).then_some(jump.from),
                    );
                }
            }
        }
        let remarkable = [
            (invalid, "is left empty", "a turn could go on for ever without the jump"),
            (endless, "is left empty", "the mean is infinite with the jump and without it"),
            (lost, "is within rounding of 0", "the game is too long for the difference to show"),
        ];
        for (squares, what, why) in remarkable.iter().filter(|(squares, ..)| !squares.is_empty()) {
            self.notes.push(format!("effect_rounds {what} for {}: {why}", squares_listed(squares)));
        }
    }
}
