//! Solving a whole game: each class after those that it leads to, and then the ties.

use super::arena::Arena;
use super::bounds::Bounds;
use super::strategy::PartialSolution;
use crate::error::Result;
use crate::markov::classes::search_classes;
use crate::progress::Task;

/// Settling ties by preference may widen the bounds to this share of a value, or to this multiple
/// of their width. Beyond that, the options were not really equal.
const TIE_WIDTH: f64 = 1e-10;
const TIE_GROWTH: f64 = 4.0;

/// Every state's value, with its bounds and the state that its chooser moves to.
pub(super) struct Optimum {
    pub values: Vec<f64>,
    pub bounds: Bounds,
    pub chosen: Vec<u32>,
}

impl Optimum {
    /// The best expected sum of `rewards` until an end, whose own reward counts too.
    /// `may_stall` says whether some strategy never comes to one.
    pub fn of(arena: &Arena, rewards: &[f64], may_stall: bool) -> Result<Self> {
        let mut play = PartialSolution::new(arena, rewards, may_stall);
        let mut bounds = Bounds::new(arena.states());
        each_class(arena, "solving the game", |class| {
            play.within(class, |play| {
                play.optimise(class)?;
                bounds.prove(play, class)
            })
        })?;
        let mut optimum = Self { values: play.values.clone(), bounds, chosen: play.chosen.clone() };
        optimum.prefer_earlier_options(&mut play)?;
        Ok(optimum)
    }

    /// Takes the earliest of the options that tie, and proves the bounds again for those choices.
    fn prefer_earlier_options(&mut self, play: &mut PartialSolution) -> Result<()> {
        let arena = play.arena;
        let ties = |state: usize, next| self.bounds.overlap(self.chosen[state] as usize, next);
        for state in (0..arena.states()).filter(|&state| arena.roles[state].chooses()) {
            let earliest = arena.successors(state).find(|&next| ties(state, next));
            play.chosen[state] = earliest.map_or(self.chosen[state], |next| next as u32);
        }
        if play.chosen == self.chosen {
            return Ok(());
        }
        let mut bounds = Bounds::new(arena.states());
        each_class(arena, "settling ties", |class| {
            play.within(class, |play| {
                play.make_proper(class, ties);
                if bounds.prove(play, class).is_ok() && self.is_kept_by(&bounds, class) {
                    return Ok(());
                }
                class.iter().for_each(|&state| play.chosen[state] = self.chosen[state]);
                bounds.prove(play, class)
            })
        })?;
        self.bounds = bounds;
        self.chosen = std::mem::take(&mut play.chosen);
        Ok(())
    }

    fn is_kept_by(&self, bounds: &Bounds, class: &[usize]) -> bool {
        class.iter().all(|&state| {
            let allowed = (TIE_GROWTH * self.error(state)).max(TIE_WIDTH * self.values[state]);
            bounds.error(state, self.values[state]) <= allowed
        })
    }

    pub fn error(&self, state: usize) -> f64 {
        self.bounds.error(state, self.values[state])
    }

    pub fn relative_error(&self, state: usize) -> f64 {
        let error = self.error(state);
        if error == 0.0 { 0.0 } else { error / self.values[state] }
    }
}

/// Shows `visit` each class after all that it leads to, with its deepest states first.
fn each_class(
    mut arena: &Arena,
    label: &'static str,
    mut visit: impl FnMut(&[usize]) -> Result<()>,
) -> Result<()> {
    let states = arena.states();
    let task = Task::new(label, Some(states as u64));
    let (mut class, mut unreported) = (Vec::new(), 0);
    search_classes(&mut arena, states, 0..states, |found, _| {
        class.clear();
        class.extend(found.iter().rev().map(|&state| state as usize));
        unreported += class.len() as u64;
        if unreported >= 4096 {
            task.advance(std::mem::take(&mut unreported));
        }
        visit(&class)
    })
    .map(drop)
}
