//! `chutes bingo`, against known values, closed forms and a simulation.

use crate::common::{Csv, assert_close, csv, run, run_in};
use chutes::games::bingo::{Bingo, Pattern};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

fn choose(n: u32, k: u32) -> f64 {
    (0..k).map(|taken| f64::from(n.saturating_sub(taken)) / f64::from(taken + 1)).product()
}

/// The probability of each call, indexed by the call.
fn by_call(options: &str) -> Vec<f64> {
    [vec![0.0], csv(&format!("bingo --by-call {options}")).column("probability")].concat()
}

#[test]
fn one_card_has_the_published_odds() {
    assert_close(csv("bingo").value("mean_calls"), 8_491_934.0 / 205_275.0, 1e-14);
    assert_close(csv("bingo --by-call").number("20", "cumulative"), 0.022_874_453_3, 3e-9);
}

/// Each way that a column of a card is covered, short of whole, after `called` of its numbers: the
/// five rows and two diagonals that it leaves possible, and its probability.
fn coverings(column: usize, called: u32) -> Vec<(usize, f64)> {
    let free = if column == 2 { 0b00100 } else { 0 };
    let covering = |rows: usize| {
        let (cells, hits) = (5 - u32::from(free > 0), (rows & !free).count_ones());
        let ways = choose(called, hits) * choose(15 - called, cells - hits) / choose(cells, hits);
        let diagonals = ((rows >> column) & 1) << 5 | ((rows >> (4 - column)) & 1) << 6;
        (rows | diagonals, ways / choose(15, cells))
    };
    (0..0b11111).filter(|rows| rows & free == free).map(covering).collect()
}

/// For each count of calls in these columns: their sum, the sets of balls that give them, and the
/// distribution of the lines that are still possible.
fn open_lines(columns: std::ops::Range<usize>) -> Vec<(u32, f64, [f64; 128])> {
    let mut all = vec![(0, 1.0, std::array::from_fn(|lines| f64::from(lines == 127)))];
    for column in columns {
        let before: Vec<(u32, f64, [f64; 128])> = std::mem::take(&mut all);
        for called in 0..=15 {
            let coverings = coverings(column, called);
            for (calls, ways, chances) in &before {
                let mut next = [0.0; 128];
                for (lines, chance) in chances.iter().enumerate().filter(|entry| *entry.1 > 0.0) {
                    coverings.iter().for_each(|(kept, share)| next[lines & kept] += chance * share);
                }
                all.push((calls + called, ways * choose(15, called), next));
            }
        }
    }
    all
}

/// The library sums over sets of lines with signs. This follows a card column by column.
#[test]
fn halls_match_a_count_column_by_column() {
    let halls = [2, 10, 100, 1000];
    let (right, mut means) = (open_lines(2..5), [0.0; 4]);
    let sets: Vec<f64> = (0..=75).map(|calls| choose(75, calls)).collect();
    for (left_calls, left_ways, left) in open_lines(0..2) {
        let none_of =
            |lines: usize| (0..128).filter(|own| own & lines == 0).map(|own| left[own]).sum();
        let none_of: [f64; 128] = std::array::from_fn(none_of);
        for (calls, ways, chances) in &right {
            let waiting: f64 = chances.iter().zip(&none_of).map(|(a, b)| a * b).sum();
            let share = left_ways * ways / sets[(left_calls + calls) as usize];
            means
                .iter_mut()
                .zip(halls)
                .for_each(|(mean, cards)| *mean += share * waiting.powi(cards));
        }
    }
    let bingo = Bingo::new(Pattern::Line, true);
    for (cards, mean) in halls.into_iter().zip(means) {
        assert_close(bingo.first_win(cards as u32).unwrap().mean(), mean, 1e-11);
    }
}

/// One card waits for the last of its `k` numbers, whose place among 75 is an order statistic.
#[test]
fn one_card_with_one_shape_waits_for_its_last_number() {
    for (options, k) in [
        ("--pattern corners", 4),
        ("--pattern blackout", 24),
        ("--pattern blackout --no-free-centre", 25),
    ] {
        for (call, &probability) in (1..).zip(&by_call(options)[1..]) {
            assert_close(probability, choose(call - 1, k - 1) / choose(75, k), 1e-13);
        }
        let (summary, k) = (csv(&format!("bingo {options}")), f64::from(k));
        let variance = k * 76.0 * (75.0 - k) / ((k + 1.0).powi(2) * (k + 2.0));
        assert_close(summary.value("mean_calls"), k * 76.0 / (k + 1.0), 1e-14);
        assert_close(summary.value("sd_calls"), variance.sqrt(), 1e-13);
        assert_eq!(summary.value("shortest_calls"), k);
    }
}

#[test]
fn both_tails_keep_their_digits() {
    let any_of = |cards: f64, chance: f64| -(cards * (-chance).ln_1p()).exp_m1();
    // Four calls win as one number in each outer column (three lines) or as the middle column.
    let (across, down) = (15f64.powi(4), choose(15, 4));
    let ways = across * any_of(1e5, 3.0 / across) + down * any_of(1e5, 1.0 / down);
    assert_close(by_call("--cards 100000")[4], ways / choose(75, 4), 1e-12);
    let first_blackout = by_call("--cards 100000 --pattern blackout")[24];
    assert_close(first_blackout, 1e5 / choose(75, 24), 1e-11);
    // The last ball is needed only if every card needs it.
    let last_corner = 30.0 / 75.0 * (2f64 / 15.0).powi(300);
    assert_close(by_call("--cards 300 --pattern corners")[75], last_corner, 1e-12);
    let last_cell = 0.8 * (5f64 / 15.0).powi(40) + 0.2 * (4f64 / 15.0).powi(40);
    assert_close(by_call("--cards 40 --pattern blackout")[75], last_cell, 1e-12);
}

#[test]
fn the_largest_hall_has_a_whole_distribution() {
    for pattern in ["line", "corners", "blackout"] {
        let run = run(&format!("bingo --by-call --cards 100000 --pattern {pattern} --format csv"));
        let probabilities = run.csv().column("probability");
        assert!(probabilities.iter().all(|probability| (0.0..1.0).contains(probability)));
        assert_close(probabilities.iter().sum(), 1.0, 1e-14);
        run.said(&["written as 0"]);
    }
}

fn shuffled<const N: usize>(random: &mut Xoshiro256PlusPlus) -> [usize; N] {
    let mut items = std::array::from_fn(|index| index);
    for last in 1..N {
        items.swap(last, random.next_u32() as usize % (last + 1));
    }
    items
}

/// The calls on which a new random card wins by a line, by the corners and by blackout.
fn play_card(call_of: &[usize; 75], free: bool, random: &mut Xoshiro256PlusPlus) -> [usize; 3] {
    let columns = [0, 15, 30, 45, 60].map(|first| shuffled::<15>(random).map(|ball| first + ball));
    let call = |column: usize, row: usize| {
        if free && (column, row) == (2, 2) { 0 } else { call_of[columns[column][row]] + 1 }
    };
    let last = |cell: &dyn Fn(usize) -> usize| (0..5).map(cell).max().unwrap();
    let straight = (0..5).flat_map(|a| [last(&|b| call(a, b)), last(&|b| call(b, a))]);
    let lines = straight.chain([last(&|a| call(a, a)), last(&|a| call(a, 4 - a))]);
    let corners = call(0, 0).max(call(0, 4)).max(call(4, 0)).max(call(4, 4));
    [lines.min().unwrap(), corners, last(&|a| last(&|b| call(a, b)))]
}

#[test]
fn a_simulated_hall_agrees() {
    const GAMES: usize = 20_000;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(75);
    for (free, option) in [(true, ""), (false, "--no-free-centre")] {
        let mut wins = [[0.0; 76]; 3];
        for _ in 0..GAMES {
            let call_of = shuffled(&mut random);
            let cards = [(); 30].map(|()| play_card(&call_of, free, &mut random));
            for (pattern, wins) in wins.iter_mut().enumerate() {
                wins[cards.iter().map(|card| card[pattern]).min().unwrap()] += 1.0;
            }
        }
        for (pattern, wins) in ["line", "corners", "blackout"].into_iter().zip(wins) {
            let exact = by_call(&format!("--cards 30 --pattern {pattern} {option}"));
            for (call, (probability, seen)) in exact.into_iter().zip(wins).enumerate() {
                let expected = probability * GAMES as f64;
                let allowed = 4.5 * expected.sqrt() + 2.0;
                assert!((seen - expected).abs() < allowed, "{pattern} {option}, call {call}");
            }
        }
    }
}

#[test]
fn the_report_compares_halls() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "bingo --cards 2 --report out").said(&["index.html"]);
    let read = |name: &str| std::fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    let halls = Csv::parse(&read("halls.csv"));
    assert_eq!(halls.number("2", "mean_calls"), csv("bingo --cards 2").value("mean_calls"));
    assert!(read("halls.svg").contains("1,000 cards"));
}

#[test]
fn impossible_halls_are_refused() {
    run("bingo --cards 0").refused(&["0 cards", "1 to 100000"]);
    run("bingo --cards 100001").refused(&["100001 cards"]);
    run("bingo --pattern kite").refused(&["kite", "blackout"]);
}
