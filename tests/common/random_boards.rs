//! The options of small random boards, for property tests.

use proptest::collection::{btree_map, btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

pub fn option_of<T: ToString>(key: &str, values: impl IntoIterator<Item = T>) -> String {
    let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    if values.is_empty() { String::new() } else { format!(" --{key} {}", values.join(",")) }
}

fn pairs_of(key: &str, pairs: impl IntoIterator<Item = (i32, i32)>) -> String {
    option_of(key, pairs.into_iter().map(|(a, b)| format!("{a}:{b}")))
}

/// A spinner for each seat, or two dice for all with the rules that look at their faces.
fn dice(goal: i32, seats: usize) -> impl Strategy<Value = String> {
    let spinner = btree_set(prop_oneof![5 => 1..6, 1 => -2..1], 2..5);
    let spinners = (vec(spinner, seats), option::of(1..5)).prop_map(|(spinners, again)| {
        let each = spinners.into_iter().map(|faces| option_of("dice", faces));
        each.collect::<String>() + &option_of("roll-again", again)
    });
    let pair = (option::of(Just("doubles")), option::of(0..=goal)).prop_map(|(again, opening)| {
        let opening = option_of("openings", opening.map(|to| format!("1+3:{to}")));
        format!(" --dice 2d3{}{opening}", option_of("roll-again", again))
    });
    let limit = option::of((1..4, select(vec!["forfeit", "cancel", "restart"])));
    (prop_oneof![3 => spinners, 1 => pair], limit).prop_map(|(dice, limit)| match limit {
        Some((rolls, penalty)) if dice.contains("roll-again") => {
            format!("{dice} --max-rolls {rolls} --penalty {penalty}")
        }
        _ => dice,
    })
}

/// The options of a small board that mixes the rules at random.
pub fn game() -> impl Strategy<Value = String> {
    (5..14, 1..4usize).prop_flat_map(|(goal, seats)| game_on(goal, seats))
}

fn game_on(goal: i32, seats: usize) -> impl Strategy<Value = String> {
    let square = move |chance| option::weighted(chance, 0..goal);
    let parts = vec![
        vec(0..goal, seats).prop_map(|squares| option_of("at", squares)).boxed(),
        dice(goal, seats).boxed(),
        select(vec!["exact", "pass", "bounce"]).prop_map(|x| option_of("finish", [x])).boxed(),
        btree_map(0..goal, 0..=goal, 0..4).prop_map(|jumps| pairs_of("jumps", jumps)).boxed(),
        option::weighted(0.2, Just("no")).prop_map(|no| option_of("chained", no)).boxed(),
        option::weighted(0.2, 1..4).prop_map(|total| option_of("enter", total)).boxed(),
        option::of((0..goal, 1..3)).prop_map(|skip| pairs_of("skip", skip)).boxed(),
        square(0.3).prop_map(|square| option_of("move-again", square)).boxed(),
        square(0.15).prop_map(|square| option_of("hold", square)).boxed(),
        option::weighted(0.3, select(vec!["bump", "swap", "block"]))
            .prop_map(|rule| option_of("occupied", rule))
            .boxed(),
    ];
    parts.prop_map(move |parts| format!("--goal {goal}{}", parts.concat()))
}

/// An action. Only squares draw from the deck `d`, and only that deck from `e`.
fn action(goal: i32, draw: &'static str) -> impl Strategy<Value = String> {
    let movement = prop_oneof![
        (1..5).prop_map(|steps| format!("forward {steps}")),
        (1..4).prop_map(|steps| format!("back {steps}")),
        (0..=goal).prop_map(|square| format!("go to {square}")),
        select(vec!["next red", "next red 2", "previous red", "nothing"]).prop_map(String::from),
        Just(draw.to_owned()),
    ];
    let effect = option::weighted(0.4, select(vec!["miss 1", "miss 2", "roll again", "end turn"]));
    (movement, effect).prop_map(|(movement, effect)| match effect {
        Some(effect) => format!("{movement} and {effect}"),
        None => movement,
    })
}

fn deck(name: &'static str, goal: i32, draw: &'static str) -> impl Strategy<Value = String> {
    btree_map(action(goal, draw), 1..4, 1..4).prop_map(move |cards| {
        let cards: String = cards.iter().map(|(card, count)| format!("{card}={count},")).collect();
        format!(" --decks '{name}:{cards}forward 1 and end turn=2'")
    })
}

/// The rules of [`game`], or cards in place of dice, with events, decks and an unusual track.
pub fn game_with_events() -> impl Strategy<Value = String> {
    (7..13, 1..3usize, 0..5).prop_flat_map(|(goal, seats, kind): (i32, usize, i32)| {
        let by_cards = (select(vec!["share", "bump", "swap", "block"]), select(vec!["yes", "no"]), select(vec!["exact", "pass"]));
        let base = match kind {
            0 => by_cards
                .prop_map(move |(occupied, chained, finish)| {
                    format!("--goal {goal} --players {seats} --draw d --jumps 2:5 --occupied {occupied} --chained {chained} --finish {finish}")
                })
                .boxed(),
            _ => game_on(goal, seats).boxed(),
        };
        let wait = Just(if kind == 0 { "wait for red" } else { "wait for 2 or 4" }.to_owned());
        let event = prop_oneof![5 => action(goal, "draw d"), 2 => Just("draw d".to_owned()), 1 => wait];
        let parts = vec![
            base,
            btree_map(0..goal, event, 1..4)
                .prop_map(|events| events.iter().map(|(on, event)| format!(" --events '{on}:{event}'")).collect())
                .boxed(),
            deck("d", goal, "draw e").boxed(),
            deck("e", goal, "nothing").boxed(),
            btree_set(0..=goal, 1..4).prop_map(|red| option_of("tags", red).replace("tags ", "tags red:")).boxed(),
            btree_map(0..goal - 3, 2..4, 0..3).prop_map(|paths| pairs_of("paths", paths.into_iter().map(|(from, by)| (from, from + by)))).boxed(),
            option::weighted(0.3, goal + 1..goal + 4).prop_map(|end| option_of("track-end", end)).boxed(),
        ];
        (parts, any::<bool>()).prop_map(|(parts, is_changed)| match is_changed {
            true => parts.concat().replace("restart", "'back 2 and miss 1'").replace("--enter ", "--enter-on 2 --enter "),
            false => parts.concat(),
        })
    })
}
