//! Best play, against trying every strategy and against closed forms.

use chutes::{BestPlay, Cause, Game, Node};
use proptest::prelude::*;

/// A game whose states are indices, with whether each counts as a step.
#[derive(Clone, Debug)]
struct Listed(Vec<(Node<usize>, bool)>);

impl Game for Listed {
    type State = usize;

    fn start(&self) -> usize {
        0
    }

    fn node(&self, &state: &usize) -> Node<usize> {
        self.0[state].0.clone()
    }

    fn is_step(&self, &state: &usize) -> bool {
        self.0[state].1
    }

    fn other_starts(&self) -> Vec<usize> {
        (0..self.0.len()).collect()
    }
}

fn listed(nodes: impl IntoIterator<Item = Node<usize>>) -> Listed {
    Listed(nodes.into_iter().map(|node| (node, true)).collect())
}

fn choice(player: usize, options: &[usize]) -> Node<usize> {
    Node::Choice { player, options: options.to_vec() }
}

fn coin(heads: usize, p: f64, tails: usize) -> Node<usize> {
    Node::Chance(vec![(heads, p), (tails, 1.0 - p)])
}

fn won_by(player: usize) -> Node<usize> {
    Node::End { winner: Some(player) }
}

/// From each state, the chances that player 0 wins and that the game ends, and the mean steps if it
/// does. Bit `s` of `strategy` is the option in state `s`. Play is followed for 2^24 steps.
fn follow(game: &Listed, strategy: usize) -> Vec<[f64; 3]> {
    let count = game.0.len();
    let mut step = ndarray::Array2::<f64>::zeros((count, count));
    for (state, (node, _)) in game.0.iter().enumerate() {
        match node {
            Node::Chance(outcomes) => outcomes.iter().for_each(|&(to, p)| step[[state, to]] += p),
            Node::Choice { options, .. } => step[[state, options[strategy >> state & 1]]] = 1.0,
            _ => {}
        }
    }
    let mut visits = ndarray::Array2::<f64>::eye(count);
    for _ in 0..24 {
        visits = &visits + &step.dot(&visits);
        step = step.dot(&step);
    }
    let total = |gain: &dyn Fn(usize) -> f64| {
        visits.dot(&(0..count).map(gain).collect::<ndarray::Array1<_>>())
    };
    let is_end = |state: usize| matches!(game.0[state].0, Node::End { .. });
    let wins = total(&|state| f64::from(game.0[state].0 == won_by(0)));
    let ends = total(&|state| f64::from(is_end(state)));
    let steps = total(&|state| f64::from(game.0[state].1 && !is_end(state)) * ends[state]);
    let mean = |s: usize| if ends[s] > 0.0 { steps[s] / ends[s] } else { f64::INFINITY };
    (0..count).map(|state| [wins[state], ends[state], mean(state)]).collect()
}

/// The strategies of `player`, as bits.
fn strategies(game: &Listed, player: usize) -> Vec<usize> {
    let owns = |&s: &usize| matches!(game.0[s].0, Node::Choice { player: p, .. } if p == player);
    let owned: usize = (0..game.0.len()).filter(owns).map(|state| 1 << state).sum();
    (0..=owned).filter(|bits| bits & !owned == 0).collect()
}

fn chosen(game: &Listed, play: &BestPlay<usize>) -> usize {
    (0..game.0.len()).map(|state| play.choice(&state).unwrap_or(0) << state).sum()
}

/// Seven random states, a win for each player, and a trap if `has_trap`.
fn games(players: std::ops::Range<usize>) -> impl Strategy<Value = Listed> {
    let node = (0..10usize, 0..10usize, 0..6u8, players, any::<bool>()).prop_map(
        |(a, b, kind, player, is_step)| match kind {
            1..4 => (coin(a, f64::from(kind) / 4.0, b), is_step),
            _ => (choice(player, &[a, b]), is_step),
        },
    );
    (prop::collection::vec(node, 7), any::<bool>()).prop_map(|(mut nodes, has_trap)| {
        let last = if has_trap { coin(9, 0.5, 9) } else { Node::End { winner: None } };
        nodes.extend([won_by(0), won_by(1), last].map(|node| (node, true)));
        Listed(nodes)
    })
}

fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < 1e-10 * a.min(b).max(1.0)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: prop::test_runner::RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_fewest_steps_are_those_of_the_best_strategy(game in games(0..1)) {
        let play = BestPlay::fewest_steps(&game, 10).unwrap();
        let all: Vec<_> = strategies(&game, 0).iter().map(|&bits| follow(&game, bits)).collect();
        let attained = follow(&game, chosen(&game, &play));
        prop_assert!(play.error_bound() < 1e-10);
        for state in 0..10 {
            let chance = all.iter().map(|one| one[state][1]).fold(0.0, f64::max);
            let surest = all.iter().filter(|one| is_close(one[state][1], chance));
            let mean = surest.map(|one| one[state][2]).fold(f64::INFINITY, f64::min);
            prop_assert!(is_close(play.finishing_chance(&state).unwrap(), chance));
            prop_assert!(is_close(play.value_of(&state).unwrap(), mean));
            prop_assert!(is_close(attained[state][1], chance) && is_close(attained[state][2], mean));
        }
    }

    #[test]
    fn the_chance_of_winning_is_the_minimax_of_all_strategies(
        game in prop_oneof![games(0..1), games(1..2), games(0..2)],
    ) {
        let (mine, theirs) = (strategies(&game, 0), strategies(&game, 1));
        let against = |own| theirs.iter().map(|other| follow(&game, own | other)).collect::<Vec<_>>();
        let all: Vec<_> = mine.iter().map(against).collect();
        let play = match BestPlay::winning_chance(&game, 0, 10) {
            Ok(play) => play,
            Err(error) => {
                prop_assert_eq!(error.cause(), Cause::EndlessMove);
                prop_assert!(mine.len() > 1 && theirs.len() > 1);
                prop_assert!(all.iter().flatten().flatten().any(|state| state[1] == 0.0));
                return Ok(());
            }
        };
        let attained = follow(&game, chosen(&game, &play));
        prop_assert!(play.error_bound() < 1e-10);
        for state in 0..10 {
            let worst = |replies: &Vec<Vec<[f64; 3]>>| {
                replies.iter().map(|one| one[state][0]).fold(1.0, f64::min)
            };
            let value = all.iter().map(worst).fold(0.0, f64::max);
            prop_assert!(is_close(play.value_of(&state).unwrap(), value));
            prop_assert!(is_close(attained[state][0], value));
        }
    }
}

#[test]
fn ties_go_to_the_earlier_option_unless_it_stalls() {
    // States 2 and 3 both win a third of the time, by different sums.
    let game = listed([
        choice(0, &[1, 2, 3]),
        choice(0, &[0]),
        Node::Chance(vec![(2, 0.7), (4, 0.1), (5, 0.2)]),
        coin(4, 1.0 / 3.0 + 1e-16, 5),
        won_by(0),
        won_by(1),
    ]);
    let play = BestPlay::winning_chance(&game, 0, 10).unwrap();
    assert!((play.value() - 1.0 / 3.0).abs() <= play.error_bound());
    assert_eq!((play.choice(&0), play.choice(&2), play.notes().len()), (Some(1), None, 1));
}

#[test]
fn no_risk_is_small_enough_to_take_for_speed() {
    let game = listed([
        choice(0, &[1, 2]),
        coin(4, 1e-30, 3),
        coin(3, 0.1, 2),
        won_by(0),
        choice(0, &[4]),
    ]);
    let play = BestPlay::fewest_steps(&game, 10).unwrap();
    assert_eq!((play.choice(&0), play.value_of(&4)), (Some(1), Some(f64::INFINITY)));
    assert!((play.value() / 11.0 - 1.0).abs() <= play.error_bound());
}

/// Value iteration changes by `leak` a sweep here, and so seems to have settled at once.
#[test]
fn a_slow_leak_is_followed_to_its_end() {
    for leak in [1e-6, 1e-12, 1e-30] {
        let slow = Node::Chance(vec![(0, 1.0 - 4.0 * leak), (3, 3.0 * leak), (4, leak)]);
        let game = listed([choice(0, &[2, 1]), slow, coin(3, 0.5, 4), won_by(0), won_by(1)]);
        match BestPlay::winning_chance(&game, 0, 10) {
            Ok(play) => assert!((play.value() - 0.75).abs() <= play.error_bound(), "{leak}"),
            Err(error) => assert!(leak < 1e-20 && error.cause() == Cause::Inaccurate, "{leak}"),
        }
    }
}

#[test]
fn bad_games_are_refused_by_cause() {
    let three = [choice(1, &[1, 2]), choice(2, &[2, 3]), won_by(0), won_by(1)];
    for (game, cause) in [
        (listed([choice(0, &[])]), Cause::InvalidValue),
        (listed([Node::Chance(Vec::new())]), Cause::InvalidValue),
        (listed([Node::Chance(vec![(0, 0.9)])]), Cause::RowSum),
        (listed(three), Cause::InvalidValue),
        (listed(vec![won_by(0); 11]), Cause::TooManyPositions),
    ] {
        assert_eq!(BestPlay::winning_chance(&game, 0, 10).err().unwrap().cause(), cause);
        assert_eq!(BestPlay::fewest_steps(&game, 10).err().unwrap().cause(), cause);
    }
}
