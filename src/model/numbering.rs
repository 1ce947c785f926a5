//! Giving each state a row of the matrix.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

/// A one-to-one map between states and the numbers from 0.
pub(crate) trait Numbering {
    type State;

    /// The number of `state`. A state that is new gets the next free one.
    fn number(&mut self, state: Self::State) -> u32;

    /// The state that has `number`, if any has yet.
    fn state(&self, number: usize) -> Option<Self::State>;

    /// How many states have a number.
    fn count(&self) -> usize;
}

/// Numbers any states, in the order in which they are first seen.
pub(crate) struct HashNumbering<S> {
    states: Vec<S>,
    /// Indices into `states`, so that each state is stored once.
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<S: Clone + Eq + Hash> HashNumbering<S> {
    /// Gives the first numbers to `starts`.
    pub fn new(starts: impl IntoIterator<Item = S>) -> Self {
        let mut numbering =
            Self { states: Vec::new(), table: HashTable::new(), hasher: Default::default() };
        for start in starts {
            numbering.number(start);
        }
        numbering
    }

    /// The number of `state`, if it has one.
    pub fn get(&self, state: &S) -> Option<usize> {
        let is_it = |&number: &u32| self.states[number as usize] == *state;
        self.table.find(self.hasher.hash_one(state), is_it).map(|&number| number as usize)
    }

    /// The states, by number.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The states, by number.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }
}

impl<S: Clone + Eq + Hash> Numbering for HashNumbering<S> {
    type State = S;

    fn number(&mut self, state: S) -> u32 {
        let Self { states, table, hasher } = self;
        let entry = table.entry(
            hasher.hash_one(&state),
            |&number| states[number as usize] == state,
            |&number| hasher.hash_one(&states[number as usize]),
        );
        let number = *entry.or_insert(states.len() as u32).get();
        if number as usize == states.len() {
            states.push(state);
        }
        number
    }

    fn state(&self, number: usize) -> Option<S> {
        self.states.get(number).cloned()
    }

    fn count(&self) -> usize {
        self.states.len()
    }
}
