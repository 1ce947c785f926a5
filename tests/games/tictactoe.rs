//! `chutes tictactoe`, against known fractions and a plain search of the game tree.

use std::collections::HashMap;

use chutes::games::tictactoe::{Position, TicTacToe};

use crate::common::{assert_close, csv, run, run_in};

fn fractions(options: &str) -> [String; 3] {
    let odds = csv(&format!("tictactoe --fractions {options}"));
    ["x", "o", "draw"].map(|outcome| odds.text(outcome, "probability").into())
}

#[test]
fn random_play_has_the_published_odds_and_positions() {
    assert_eq!(fractions(""), ["737/1260", "121/420", "8/63"]);
    assert_eq!(csv("tictactoe --length").value("positions"), 5478.0);
}

#[test]
fn perfect_play_matches_a_search() {
    for (x, o, slips) in [("perfect", "random", [0.0, 1.0]), ("random", "perfect", [1.0, 0.0])] {
        let game = TicTacToe::solve(Position::default(), x.parse().unwrap(), o.parse().unwrap());
        let expected = search([b'.'; 9], slips.map(Some), &mut HashMap::new());
        for (actual, expected) in game.unwrap().odds().into_iter().zip(expected) {
            assert_close(actual, expected, 1e-13);
        }
    }
    assert_eq!(fractions("--x perfect --o perfect"), ["0", "0", "1"]);
    assert_eq!(fractions("--x perfect:1 --o perfect:100%"), fractions(""));
}

/// Of the well-known 255,168 games, these many end on moves 5 to 9.
#[test]
fn the_length_of_random_games_follows_from_their_count() {
    let games = [0.0, 0.0, 0.0, 0.0, 1440.0, 5328.0, 47_952.0, 72_576.0, 127_872.0];
    assert_eq!(games.iter().sum::<f64>(), 255_168.0);
    let probabilities = csv("tictactoe --by-move").column("probability");
    let (mut orders, mut mean, mut square) = (1.0, 0.0, 0.0);
    for (moves, games) in (1..=9u8).zip(games) {
        orders *= f64::from(10 - moves);
        assert_close(probabilities[usize::from(moves) - 1], games / orders, 1e-15);
        mean += f64::from(moves) * games / orders;
        square += f64::from(moves).powi(2) * games / orders;
    }
    let length = csv("tictactoe --length");
    assert_close(length.value("mean_moves"), mean, 1e-14);
    assert_close(length.value("sd_moves"), (square - mean * mean).sqrt(), 1e-12);
}

type Cells = [u8; 9];

fn wins(cells: Cells, mark: u8) -> bool {
    let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];
    lines.iter().any(|&(first, step)| (0..3).all(|n| cells[first + n * step] == mark))
}

fn played(mut cells: Cells, cell: usize, mark: u8) -> Cells {
    cells[cell] = mark;
    cells
}

fn empty(cells: Cells) -> Vec<usize> {
    (0..9).filter(|&cell| cells[cell] == b'.').collect()
}

/// The minimax value for `mover`.
fn value(cells: Cells, mover: u8, other: u8) -> i32 {
    if wins(cells, other) {
        return -1;
    }
    let values = empty(cells).into_iter().map(|at| -value(played(cells, at, mover), other, mover));
    values.max().unwrap_or(0)
}

/// The odds of X, O and a draw. Each player is perfect but for a rate of random moves, or greedy.
fn search(cells: Cells, rates: [Option<f64>; 2], known: &mut HashMap<Cells, [f64; 3]>) -> [f64; 3] {
    let moves = empty(cells);
    let ended = [wins(cells, b'X'), wins(cells, b'O'), moves.is_empty()].iter().position(|&is| is);
    if let Some(outcome) = ended {
        return std::array::from_fn(|index| f64::from(index == outcome));
    }
    if let Some(&odds) = known.get(&cells) {
        return odds;
    }
    let (mover, other) = if moves.len() % 2 == 1 { (b'X', b'O') } else { (b'O', b'X') };
    let rate = rates[usize::from(mover == b'O')];
    let slips = rate.unwrap_or(0.0);
    let those = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
        moves.iter().copied().filter(|&at| test(at)).collect()
    };
    let liked = if rate.is_none() {
        let completing = |mark| those(&|at| wins(played(cells, at, mark), mark));
        [completing(mover), completing(other), moves.clone()]
            .into_iter()
            .find(|m| !m.is_empty())
            .unwrap()
    } else {
        let best = value(cells, mover, other);
        those(&|at| -value(played(cells, at, mover), other, mover) == best)
    };
    let mut odds = [0.0; 3];
    for &at in &moves {
        let on_purpose = f64::from(liked.contains(&at)) / liked.len() as f64;
        let chance = slips / moves.len() as f64 + (1.0 - slips) * on_purpose;
        for (sum, after) in odds.iter_mut().zip(search(played(cells, at, mover), rates, known)) {
            *sum += chance * after;
        }
    }
    known.insert(cells, odds);
    odds
}

#[test]
fn mixed_policies_agree_with_a_search_from_any_position() {
    let mut known = HashMap::new();
    for (position, mover) in [(".........", b'X'), ("X...O...X", b'O'), ("XX.OO....", b'X')] {
        let cells: Cells = position.as_bytes().try_into().unwrap();
        let command = format!("tictactoe --x greedy --o perfect:1/4 --position {position}");
        let odds = csv(&command).column("probability");
        for (actual, expected) in
            odds.into_iter().zip(search(cells, [None, Some(0.25)], &mut known))
        {
            assert_close(actual, expected, 1e-13);
        }
        let next = csv(&format!("{command} --next-moves"));
        assert_close(next.column("chosen").iter().sum(), 1.0, 1e-15);
        for (row, at) in empty(cells).into_iter().enumerate() {
            assert_eq!(next.rows[row][..2], [at / 3 + 1, at % 3 + 1].map(|n| n.to_string()));
            let expected = search(played(cells, at, mover), [None, Some(0.25)], &mut known);
            for (outcome, expected) in ["x", "o", "draw"].into_iter().zip(expected) {
                assert_close(next.column(outcome)[row], expected, 1e-13);
            }
        }
    }
}

#[test]
fn a_finished_game_has_its_result() {
    assert_eq!(fractions("--position xxx/oo-/---"), ["1", "0", "0"]);
    assert_eq!(fractions("--position XOX,XOO,OXX"), ["0", "0", "1"]);
    assert_eq!(csv("tictactoe --position XXXOO.... --length").value("mean_moves"), 0.0);
    run("tictactoe --position XXXOO.... --next-moves").said(&["no next move"]);
}

#[test]
fn impossible_positions_and_policies_say_why() {
    for (options, reason) in [
        ("--position XX.......", "take turns"),
        ("--position O........", "X moves first"),
        ("--position XXXOOO...", "both X and O"),
        ("--position XXXOO.O..", "O has moved after X won"),
        ("--position OOOXX.XX.", "X has moved after O won"),
        ("--position X.O", "3 cells"),
        ("--position X.0......", "`0` is no mark"),
        ("--x clever", "`clever` is no policy"),
        ("--x perfect:1e-999", "too many digits"),
        ("--o perfect:1.5", "from 0 to 1"),
    ] {
        run(&format!("tictactoe {options}")).refused(&[options.split(' ').next().unwrap(), reason]);
    }
}

#[test]
fn the_heat_map_shows_the_odds_of_each_move() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "tictactoe --x perfect --o perfect --position XX.OO.... --report .")
        .output();
    let chart = std::fs::read_to_string(folder.path().join("next-moves.svg")).unwrap();
    // X wins at once, blocks O for a draw, or loses in the bottom row.
    let counts = ["win 100%", "draw 100%", "lose 100%"].map(|text| chart.matches(text).count());
    assert_eq!(counts, [1, 1, 3]);
}
