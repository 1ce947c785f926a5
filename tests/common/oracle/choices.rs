//! Games with forks, several tokens and choices of dice: every position is listed, and values are
//! swept until they stand still. It plays dice, jumps, events, decks, `enter`, `skip`, `roll-again`
//! and the rules for tokens that meet.

use std::collections::BTreeMap;

use super::roll::Gifts;
use super::settings::{Fall, Game};

/// Each seat's squares, ascending, and its turns to miss; the mover; and how far the turn has come.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State(Vec<(Vec<i32>, i32)>, usize, Stage);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Begins,
    Rolls,
    Throws(usize),
    Moves {
        total: i32,
        again: bool,
    },
    /// The token that left `from` is on `square`, and has this action to do.
    Acts {
        from: i32,
        square: i32,
        action: String,
        again: bool,
        gained: Gifts,
    },
    Won,
}

/// A move `(to, from)`, or `(-dice, 0)`. Ties go to the highest.
type Label = (i32, i32);

enum Node<S> {
    Chance(Vec<(S, f64)>),
    Choice(Vec<(Label, S)>),
}

struct Graph {
    states: Vec<State>,
    numbers: BTreeMap<State, usize>,
    nodes: Vec<Node<usize>>,
}

impl Graph {
    fn of(game: &Game, starts: Vec<State>) -> Self {
        let mut graph = Self { states: Vec::new(), numbers: BTreeMap::new(), nodes: Vec::new() };
        starts.into_iter().for_each(|state| _ = graph.number(state));
        while let Some(state) = graph.states.get(graph.nodes.len()) {
            let node = match game.node(state) {
                Node::Chance(next) => {
                    Node::Chance(next.into_iter().map(|(s, p)| (graph.number(s), p)).collect())
                }
                Node::Choice(next) => {
                    Node::Choice(next.into_iter().map(|(l, s)| (l, graph.number(s))).collect())
                }
            };
            graph.nodes.push(node);
        }
        graph
    }

    fn number(&mut self, state: State) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }

    /// The total of `reward` from each state, where `decide` gives the value of a choice.
    fn values(
        &self,
        reward: impl Fn(&State) -> f64,
        decide: impl Fn(usize, &[(Label, usize)], &[f64]) -> f64,
    ) -> Option<Vec<f64>> {
        let rewards: Vec<f64> = self.states.iter().map(reward).collect();
        let mut values = vec![0.0; self.states.len()];
        for _ in 0..5_000 {
            let mut change = 0.0f64;
            for (state, node) in self.nodes.iter().enumerate().rev() {
                let value = rewards[state]
                    + match node {
                        Node::Chance(next) => next.iter().map(|&(to, p)| p * values[to]).sum(),
                        Node::Choice(options) => decide(state, options, &values),
                    };
                change = change.max((value - values[state]).abs() / value.max(1.0));
                values[state] = value;
            }
            if change < 1e-15 {
                return Some(values);
            }
        }
        None
    }

    fn turns_left(&self, is_random: bool) -> Option<Vec<f64>> {
        let decide = |_, options: &[(Label, usize)], values: &[f64]| match is_random {
            true => mean(options, values),
            false => options.iter().map(|option| values[option.1]).fold(f64::INFINITY, f64::min),
        };
        self.values(|state| f64::from(state.2 == Stage::Begins), decide)
    }
}

fn mean(options: &[(Label, usize)], values: &[f64]) -> f64 {
    options.iter().map(|option| values[option.1]).sum::<f64>() / options.len() as f64
}

fn alone(State(seats, mover, stage): &State) -> State {
    State(vec![seats[*mover].clone()], 0, stage.clone())
}

impl Game {
    fn first_state(&self) -> State {
        let seats = self.players.iter().map(|(square, _)| (vec![*square; self.tokens], 0));
        State(seats.collect(), 0, Stage::Begins)
    }

    /// The mean turns of the first player alone. `None` if the game is slow or may never end.
    pub fn lone_turns(&self) -> Option<f64> {
        let graph = Graph::of(self, vec![alone(&self.first_state())]);
        Some(graph.turns_left(self.choose[0] == "random")?[0])
    }

    /// The chance that the first player wins. Only the first two may be `best`.
    pub fn first_wins(&self) -> Option<f64> {
        let graph = Graph::of(self, vec![self.first_state()]);
        let strategy = |state: &State| self.choose[state.1 % self.choose.len()].as_str();
        let lone = Graph::of(self, graph.states.iter().map(alone).collect());
        let turns = lone.turns_left(false)?;
        let fastest = |(state, node): (&State, &Node<usize>)| {
            let (Node::Choice(options), Node::Choice(lone_options)) =
                (node, &lone.nodes[lone.numbers[&alone(state)]])
            else {
                return 0;
            };
            let left = |label: Label| {
                turns[lone_options.iter().find(|option| option.0 == label).unwrap().1]
            };
            let least = options.iter().map(|option| left(option.0)).fold(f64::INFINITY, f64::min);
            options.iter().filter(|option| left(option.0) < least + 1e-11).max().unwrap().1
        };
        let fastest: Vec<usize> = graph.states.iter().zip(&graph.nodes).map(fastest).collect();
        let decide = |state: usize, options: &[(Label, usize)], values: &[f64]| {
            let each = options.iter().map(|option| values[option.1]);
            match (strategy(&graph.states[state]), graph.states[state].1) {
                ("random", _) => mean(options, values),
                ("best", 0) => each.fold(0.0, f64::max),
                ("best", _) => each.fold(1.0, f64::min),
                _ => values[fastest[state]],
            }
        };
        Some(graph.values(|state| f64::from(state.2 == Stage::Won && state.1 == 0), decide)?[0])
    }

    fn node(&self, state: &State) -> Node<State> {
        let State(seats, mover, stage) = state;
        let at = |stage| State(seats.clone(), *mover, stage);
        let surely = |next| Node::Chance(vec![(next, 1.0)]);
        match stage {
            Stage::Won => Node::Chance(Vec::new()),
            Stage::Begins if seats[*mover].1 > 0 => {
                let misses = seats[*mover].1 - 1;
                surely(self.end_roll(state.clone(), Gifts { misses, ..Gifts::default() }))
            }
            Stage::Begins => surely(at(Stage::Rolls)),
            Stage::Rolls => {
                let dice = 0..self.dice_choice.len().max(1);
                Node::Choice(
                    dice.map(|dice| ((-(dice as i32), 0), at(Stage::Throws(dice)))).collect(),
                )
            }
            Stage::Throws(dice) => {
                let moves = |fall: &Fall| Stage::Moves {
                    total: fall.faces.iter().sum(),
                    again: self.earns_roll(fall),
                };
                let falls = self.dice_choice.get(*dice).unwrap_or(&self.players[0].1);
                Node::Chance(falls.iter().map(|fall| (at(moves(fall)), fall.chance)).collect())
            }
            &Stage::Moves { total, again } => match self.moves(state, total, again) {
                moves if moves.is_empty() => {
                    surely(self.end_roll(state.clone(), Gifts { again, ..Gifts::default() }))
                }
                moves => Node::Choice(moves),
            },
            Stage::Acts { from, square, action, again, gained } => {
                let (mut gained, mut ways, mut deck) = (*gained, Vec::new(), None);
                for words in action.split(" and ").map(|part| part.split(' ').collect::<Vec<_>>()) {
                    match words[..] {
                        ["miss", turns] => gained.misses += turns.parse::<i32>().unwrap(),
                        ["roll", "again"] => gained.again = true,
                        ["end", "turn"] => gained.end = true,
                        ["draw", name] => deck = Some(&self.decks[name]),
                        ["forward", steps] => ways = self.routes(*square, steps.parse().unwrap()),
                        _ => ways.extend(self.target(*square, &words)),
                    }
                }
                let acts = |card: &Fall| Stage::Acts {
                    from: *from,
                    square: *square,
                    action: card.card.clone().unwrap(),
                    again: *again,
                    gained,
                };
                match deck {
                    Some(deck) => Node::Chance(
                        deck.iter().map(|card| (at(acts(card)), card.chance)).collect(),
                    ),
                    None if ways.is_empty() => {
                        surely(self.put_down(state, *from, *square, *again, gained))
                    }
                    None => Node::Choice(
                        ways.into_iter()
                            .map(|to| ((to, *square), self.land(state, *from, to, *again, gained)))
                            .collect(),
                    ),
                }
            }
        }
    }

    fn moves(&self, state: &State, total: i32, again: bool) -> Vec<(Label, State)> {
        let mut moves = BTreeMap::new();
        for &from in state.0[state.1].0.iter().filter(|&&from| from != self.goal && total != 0) {
            let is_entering = from == self.start && !self.enter.is_empty();
            let ways = match self.enter_on.filter(|_| is_entering) {
                _ if is_entering && !self.enter.contains(&total)
                    || self.waits(from, &total.to_string()) =>
                {
                    Vec::new()
                }
                Some(square) => vec![square],
                None => self.routes(from, total),
            };
            for to in ways {
                let square = self.jump(to, &mut Vec::new());
                let moves_on = |event: &String| {
                    ["forward", "back", "go", "next", "previous", "draw"]
                        .iter()
                        .any(|verb| event.contains(verb))
                };
                if self.events.get(&square).is_some_and(moves_on)
                    || !self.is_blocked(state, from, square)
                {
                    moves.insert((to, from), self.land(state, from, to, again, Gifts::default()));
                }
            }
        }
        moves.into_iter().collect()
    }

    fn land(&self, state: &State, from: i32, to: i32, again: bool, gained: Gifts) -> State {
        let square = self.jump(to, &mut Vec::new());
        let action = self.events.get(&square).cloned().unwrap_or("nothing".into());
        State(state.0.clone(), state.1, Stage::Acts { from, square, action, again, gained })
    }

    /// The number that seat `other` has for the mover's `square`, where tokens can meet there.
    fn seen_by(&self, other: usize, mover: usize, square: i32) -> Option<i32> {
        let (first, last) = self.shared;
        let place = square - first + (mover as i32 - other as i32) * self.seat_offset;
        let seen = first + place.rem_euclid(last - first + 1);
        ((first..=last).contains(&square) && square != self.goal && seen != self.goal)
            .then_some(seen)
    }

    /// The other seats with a token on `square`, each with its own number for it.
    fn met(&self, State(seats, mover, _): &State, square: i32) -> Vec<(usize, i32)> {
        let others = (0..seats.len()).filter(|other| other != mover);
        let seen = others.filter_map(|other| Some((other, self.seen_by(other, *mover, square)?)));
        seen.filter(|(other, seen)| seats[*other].0.contains(seen)).collect()
    }

    fn is_blocked(&self, state: &State, from: i32, square: i32) -> bool {
        let own = state.0[state.1].0.iter().filter(|&&own| own == square).count()
            - usize::from(from == square);
        let is_inner = square != self.start && square != self.goal;
        let blocks = |(_, seen): &(usize, i32)| {
            self.occupied == "block" || is_inner && self.safe.contains(seen)
        };
        self.occupied != "share"
            && (is_inner && own > 0 || self.met(state, square).iter().any(blocks))
    }

    fn put_down(&self, state: &State, from: i32, square: i32, again: bool, gained: Gifts) -> State {
        let (mut next, mover) = (state.clone(), state.1);
        if self.is_blocked(state, from, square) {
            return self.end_roll(next, Gifts { again, ..Gifts::default() });
        }
        for (other, seen) in self.met(state, square) {
            let to = match self.occupied.as_str() {
                "bump" if square != self.start => self.start,
                "swap" if square != self.start => {
                    self.seen_by(other, mover, from).unwrap_or(self.start)
                }
                _ => continue,
            };
            next.0[other]
                .0
                .iter_mut()
                .filter(|token| **token == seen)
                .for_each(|token| *token = to);
            next.0[other].1 *= i32::from(self.tokens > 1);
        }
        *next.0[mover].0.iter_mut().find(|token| **token == from).unwrap() = square;
        next.0.iter_mut().for_each(|seat| seat.0.sort());
        let misses = gained.misses + self.skip.get(&square).unwrap_or(&0);
        self.end_roll(next, Gifts { misses, again: again || gained.again, end: gained.end })
    }

    fn end_roll(&self, State(mut seats, mover, _): State, gifts: Gifts) -> State {
        seats[mover].1 = gifts.misses;
        if seats[mover].0.iter().all(|&square| square == self.goal) {
            State(seats, mover, Stage::Won)
        } else if gifts.again && !gifts.end && gifts.misses == 0 {
            State(seats, mover, Stage::Rolls)
        } else {
            let next = (mover + 1) % seats.len();
            State(seats, next, Stage::Begins)
        }
    }
}
