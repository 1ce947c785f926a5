//! A game's graph, and what follows from it whatever the probabilities.

use crate::error::{Cause, Error, Result};
use crate::markov::classes::Graph;
use crate::markov::graph::Grouped;
use crate::markov::members;
use crate::memory;
use crate::model::game::{Game, Node};
use crate::model::numbering::{HashNumbering, Numbering};
use crate::model::user::checked_sum;
use crate::progress::Task;
use crate::text::grouped;

/// States and edges are numbered in `u32`.
const MAX_EDGES: usize = 2_000_000_000;
/// All that a solve holds for a state, beside the state itself, and for an edge.
const STATE_BYTES: usize = 150;
const EDGE_BYTES: usize = 40;

/// Who picks the next state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chooser {
    /// Nobody: the state has no edges.
    End,
    Chance,
    /// A player who wants the highest value.
    Max,
    /// A player who wants the lowest value.
    Min,
}

impl Chooser {
    pub fn chooses(self) -> bool {
        matches!(self, Self::Max | Self::Min)
    }
}

/// The states and their edges. Unlike a chain's row, a state's options keep their order.
pub(super) struct Arena {
    pub roles: Vec<Chooser>,
    starts: Vec<u32>,
    targets: Vec<u32>,
    /// 1 for an option.
    probabilities: Vec<f64>,
}

/// All that a game's starts lead to.
pub(super) struct Explored<S> {
    pub states: HashNumbering<S>,
    pub arena: Arena,
    /// The ends at which the player in question has won.
    pub won: Vec<bool>,
    /// The players who ever have more than one option.
    pub choosers: Vec<usize>,
}

impl<S: Clone + Eq + std::hash::Hash + std::fmt::Debug> Explored<S> {
    /// `player` maximises, and any other minimises.
    pub fn new<G>(game: &G, player: usize, max_states: usize) -> Result<Self>
    where
        G: Game<State = S> + ?Sized,
    {
        let states = HashNumbering::new([game.start()].into_iter().chain(game.other_starts()));
        let mut found = Self { states, arena: Arena::new(), won: Vec::new(), choosers: Vec::new() };
        let task = Task::new("finding positions", None);
        let mut checked_bytes = 0;
        while let Some(state) = found.states.state(found.arena.states()) {
            let added = found.add(&state, game.node(&state), player);
            added.map_err(|error| error.in_state(format!("{state:?}")))?;
            let (states, edges) = (found.states.count(), found.arena.targets.len());
            if states > max_states || edges > MAX_EDGES {
                return Err(too_many(max_states.min(states - 1)));
            }
            let bytes = states as u64 * (size_of::<S>() + STATE_BYTES) as u64
                + edges as u64 * EDGE_BYTES as u64;
            if bytes > checked_bytes {
                checked_bytes = bytes + bytes / 4;
                memory::check_available(checked_bytes as f64, "solving this game")?;
            }
            if found.arena.states().is_multiple_of(4096) {
                task.advance(4096);
            }
        }
        Ok(found)
    }

    fn add(&mut self, state: &S, node: Node<S>, maximiser: usize) -> Result<()> {
        self.won.push(node == Node::End { winner: Some(maximiser) });
        let states = &mut self.states;
        match node {
            Node::End { .. } => self.arena.push(Chooser::End, []),
            Node::Chance(outcomes) if !outcomes.is_empty() => {
                let sum = checked_sum(state, &outcomes)?;
                let possible = outcomes.into_iter().filter(|outcome| outcome.1 > 0.0);
                self.arena.push(
                    Chooser::Chance,
                    possible.map(|(next, p)| (states.number(next), p / sum)),
                );
            }
            Node::Choice { player, options } if !options.is_empty() => {
                let is_free = options.iter().any(|option| *option != options[0]);
                if is_free && !self.choosers.contains(&player) {
                    self.choosers.push(player);
                }
                let role = if player == maximiser { Chooser::Max } else { Chooser::Min };
                self.arena.push(role, options.into_iter().map(|next| (states.number(next), 1.0)));
            }
            _ => {
                return Err(Error::input(format!(
                    "nothing follows {state:?}, which is not an end"
                ))
                .fix("give it an outcome or an option, or make it an end"));
            }
        }
        Ok(())
    }
}

fn too_many(limit: usize) -> Error {
    let message = format!("this game has more than the limit of {} states", grouped(limit as u64));
    Error::new(Cause::TooManyPositions, message)
        .fix("keep in a state only what decides the future, or raise the limit")
}

impl Arena {
    fn new() -> Self {
        Self { roles: Vec::new(), starts: vec![0], targets: Vec::new(), probabilities: Vec::new() }
    }

    fn push(&mut self, role: Chooser, edges: impl IntoIterator<Item = (u32, f64)>) {
        for (target, probability) in edges {
            self.targets.push(target);
            self.probabilities.push(probability);
        }
        self.roles.push(role);
        self.starts.push(self.targets.len() as u32);
    }

    pub fn states(&self) -> usize {
        self.roles.len()
    }

    #[inline]
    pub fn edges(&self, state: usize) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone {
        let span = self.starts[state] as usize..self.starts[state + 1] as usize;
        let targets = self.targets[span.clone()].iter().map(|&target| target as usize);
        targets.zip(self.probabilities[span].iter().copied())
    }

    #[inline]
    pub fn successors(&self, state: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.edges(state).map(|edge| edge.0)
    }

    /// For each state, the states with an edge to it, once for each edge.
    pub fn predecessors(&self) -> Grouped {
        Grouped::new(self.states(), || {
            (0..self.states())
                .flat_map(|from| self.successors(from).map(move |to| (to as u32, from as u32)))
        })
    }

    /// Gives every choice to one player.
    pub fn set_chooser(&mut self, chooser: Chooser) {
        self.roles.iter_mut().filter(|role| role.chooses()).for_each(|role| *role = chooser);
    }

    /// The same game, which ends outside `goes_on`, with only the options that `keeps` allows.
    pub fn part(
        &self,
        goes_on: impl Fn(usize) -> bool,
        keeps: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let mut part = Self::new();
        for (state, &role) in self.roles.iter().enumerate() {
            let kept = self.edges(state).filter(|edge| !role.chooses() || keeps(state, edge.0));
            match goes_on(state) {
                true => part.push(role, kept.map(|(to, p)| (to as u32, p))),
                false => part.push(Chooser::End, []),
            }
        }
        part
    }

    /// Grows `found` by each state with an edge into it, or with all its edges into it where
    /// `needs_all` holds. States in `barred` are never added. The cost is linear in the edges.
    pub fn attractor(
        &self,
        predecessors: &Grouped,
        mut found: Vec<bool>,
        needs_all: impl Fn(Chooser) -> bool,
        barred: impl Fn(usize) -> bool,
    ) -> Vec<bool> {
        let mut hits = vec![0u32; self.states()];
        let mut pending: Vec<usize> = members(&found).collect();
        while let Some(state) = pending.pop() {
            for from in predecessors.of(state).iter().map(|&from| from as usize) {
                hits[from] += 1;
                let is_drawn =
                    !needs_all(self.roles[from]) || hits[from] as usize == self.edges(from).len();
                if is_drawn && !found[from] && !barred(from) {
                    found[from] = true;
                    pending.push(from);
                }
            }
        }
        found
    }

    /// The states from which one chooser can reach `target` with probability 1.
    pub fn certain(&self, predecessors: &Grouped, target: &[bool]) -> Vec<bool> {
        let mut risky = vec![false; self.states()];
        loop {
            let possible = self.attractor(predecessors, target.to_vec(), |_| false, |s| risky[s]);
            if possible.iter().zip(&risky).all(|(possible, risky)| possible != risky) {
                return possible;
            }
            let lost = crate::markov::complement(&possible);
            risky = self.attractor(predecessors, lost, Chooser::chooses, |_| false);
        }
    }
}

impl Graph for &Arena {
    fn each_successor(&mut self, state: usize, mut visit: impl FnMut(Option<usize>)) {
        self.successors(state).for_each(|next| visit(Some(next)));
    }
}
