//! Carrying out the action of an event or a card.

use super::action::{Action, Movement, Wait};
use super::roll_parts::{Event, Progress};
use super::track::Direction;
use super::{Board, Finish};

/// The outcome of one action.
pub(super) enum ActionOutcome {
    Stays,
    /// The token is on this square, whose event is set off if the flag says so.
    Lands(u32, bool),
    Draws(usize),
    /// The movement goes forward on a track with forks, so its way may be a choice.
    Forks(Movement),
}

impl Board {
    /// Whether a roll can bring an action, from an event or a card.
    pub(crate) fn acts(&self) -> bool {
        !self.actions.events.is_empty() || self.actions.draw.is_some()
    }

    /// Carries out `action` and the events that it sets off, until the token stays, draws or
    /// comes to the forks. The validator has refused the rings that would never end.
    pub(super) fn follow(
        &self,
        mut action: Action,
        square: &mut u32,
        progress: &mut Progress,
        observe: &mut impl FnMut(Event),
    ) -> ActionOutcome {
        loop {
            *(if progress.has_landed { &mut progress.gained } else { &mut progress.own }) +=
                action.effects;
            match self.act(*square, action, progress.has_landed, observe) {
                ActionOutcome::Lands(reached, sets_off) => {
                    (*square, progress.has_landed) = (reached, true);
                    let Some(event) = self.event_on(reached).filter(|_| sets_off) else {
                        return ActionOutcome::Stays;
                    };
                    action = event;
                    observe(Event::SetOff(reached));
                }
                pause => return pause,
            }
        }
    }

    /// One action of a token on `square`. Until it `has_landed`, the action is the card that
    /// replaces the dice.
    pub(super) fn act(
        &self,
        square: u32,
        action: Action,
        has_landed: bool,
        observe: &mut impl FnMut(Event),
    ) -> ActionOutcome {
        let movement = match action.movement {
            None => return ActionOutcome::Stays,
            Some(Movement::Draw(deck)) => return ActionOutcome::Draws(deck),
            Some(movement) => movement,
        };
        if !has_landed && self.waits_through(square, movement) {
            observe(Event::Waited);
            return ActionOutcome::Stays;
        }
        if !self.track.forks.is_empty() && movement.goes_forward() {
            return ActionOutcome::Forks(movement);
        }
        self.land(self.target(square, movement), has_landed, observe)
    }

    /// Whether a token on `square` waits for another card than this.
    pub(super) fn waits_through(&self, square: u32, card: Movement) -> bool {
        self.waits(
            square,
            |wait| matches!(card, Movement::ToTag { tag, .. } if wait.tags.contains(&tag)),
        )
    }

    /// The landing of an action.
    pub(super) fn land(
        &self,
        target: Option<u32>,
        has_landed: bool,
        observe: &mut impl FnMut(Event),
    ) -> ActionOutcome {
        match target {
            None => {
                observe(Event::Overshot);
                ActionOutcome::Stays
            }
            Some(target) if has_landed && !self.chained => {
                observe(Event::Reached(target));
                ActionOutcome::Lands(target, false)
            }
            Some(target) => ActionOutcome::Lands(self.arrive(target, observe), true),
        }
    }

    /// Where `movement` takes a token before any jump, or `None` if it stays.
    pub(crate) fn target(&self, from: u32, movement: Movement) -> Option<u32> {
        match movement {
            Movement::Steps(Direction::Forward, steps) => self.advance(from, &mut (steps as i32)),
            Movement::Steps(Direction::Back, steps) => {
                let (square, left) = self.track.walk(from, Direction::Back, steps);
                (left < steps).then_some(square)
            }
            Movement::GoTo(square) => Some(square),
            Movement::ToTag { direction, tag, count } => {
                let passes = direction == Direction::Forward
                    && self.finish == Finish::Pass
                    && !self.is_loop();
                let found =
                    self.track.find(from, direction, &self.actions.tags[tag].squares, count);
                found.or(passes.then_some(self.goal))
            }
            Movement::Draw(_) => None,
        }
    }

    #[inline(always)]
    pub(super) fn event_on(&self, square: u32) -> Option<Action> {
        self.actions.events.get(&square).map(|event| event.action)
    }

    /// Whether `square` holds its token back, given what `frees` one.
    #[inline(always)]
    pub(super) fn waits(&self, square: u32, frees: impl Fn(&Wait) -> bool) -> bool {
        let wait = self.actions.events.get(&square).and_then(|event| event.wait.as_ref());
        wait.is_some_and(|wait| !frees(wait))
    }
}
