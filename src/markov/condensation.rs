//! The graph of a chain's communicating classes.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::chain::Chain;

/// One class, or several of a kind.
pub(crate) struct ClassGroup {
    pub states: Vec<usize>,
    pub classes: usize,
    pub closed: bool,
}

impl Chain {
    /// The classes in at most `most` groups (3 or more), and the pairs of groups that a move joins.
    /// With too many classes, the largest stand alone and the rest form one transient group and
    /// one closed group. It takes time in proportion to the moves.
    pub fn condensation(&self, most: usize) -> (Vec<ClassGroup>, BTreeSet<(usize, usize)>) {
        let mut classes = self.classes();
        let is_crowded = classes.len() > most;
        if is_crowded {
            classes.sort_by_key(|(states, _)| Reverse(states.len()));
        }
        let mut groups = Vec::new();
        let mut rest =
            [false, true].map(|closed| ClassGroup { states: Vec::new(), classes: 0, closed });
        let mut alone = [0, 0];
        for (states, closed) in classes {
            let kind = usize::from(closed);
            // A few single transient states, picked from very many, would say nothing.
            let stands_out = alone[kind] < (most - 2) / 4 && (closed || states.len() > 1);
            if !is_crowded || stands_out {
                alone[kind] += 1;
                groups.push(ClassGroup { states, classes: 1, closed });
            } else {
                rest[kind].states.extend(states);
                rest[kind].classes += 1;
            }
        }
        groups.extend(rest.into_iter().filter(|group| group.classes > 0));
        groups.iter_mut().for_each(|group| group.states.sort_unstable());
        groups.sort_by_key(|group| group.states[0]);
        let mut group_of = vec![0; self.states()];
        for (index, group) in groups.iter().enumerate() {
            group.states.iter().for_each(|&state| group_of[state] = index);
        }
        let mut links = BTreeSet::new();
        for (state, &from) in group_of.iter().enumerate() {
            let ends = self.successors(state).iter().map(|&next| group_of[next as usize]);
            links.extend(ends.filter(|&to| to != from).map(|to| (from, to)));
        }
        (groups, links)
    }
}
