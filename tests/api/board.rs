//! A board's matrices, distributions, builder and files.

use chutes::{Board, BoardBuilder, BoardSpec, Cell, ChainOptions, Finish, Occupied, Penalty};

use crate::common::{assert_close, board_of, oracle};

fn with_every_rule() -> BoardBuilder {
    Board::builder()
        .name("All \"rules\"")
        .description("A board for tests")
        .start(1)
        .goal(24)
        .finish(Finish::Bounce)
        .dice("2d3")
        .jumps([(4, 9), (17, 3)])
        .chained(false)
        .enter([3, 4, 5])
        .skip([(7, 2)])
        .roll_again_on_doubles(true)
        .max_rolls(3, Penalty::Cancel)
        .occupied(Occupied::Swap)
        .move_again([11])
        .hold([14])
        .openings([([3, 1], 12)])
        .names(["Ada", "Ben, Jr"])
        .at([1, 5])
        .seconds_per_turn(7.5)
        .columns(6)
}

const EVERY_RULE: &str = "--start 1 --goal 24 --finish bounce --dice 2d3 --jumps 4:9,17:3 --chained no \
    --enter 3,4,5 --skip 7:2 --roll-again doubles --max-rolls 3 --penalty cancel --occupied swap \
    --move-again 11 --hold 14 --openings 1+3:12 --at 1,5";

#[test]
fn the_builder_sets_every_rule() {
    let odds = with_every_rule().build().unwrap().odds().unwrap();
    assert_close(odds.win[0], oracle::solve(EVERY_RULE).wins[0], 1e-11);
}

#[test]
fn a_board_survives_a_file_and_serde() {
    let board = with_every_rule().build().unwrap();
    let folder = tempfile::tempdir().unwrap();
    board.save(folder.path().join("b.toml")).unwrap();
    let json = serde_json::to_string(&board.spec()).unwrap();
    let from_json = BoardBuilder::from(serde_json::from_str::<BoardSpec>(&json).unwrap()).build();
    let from_toml =
        BoardBuilder::from(toml::from_str::<BoardSpec>(&board.to_toml()).unwrap()).build();
    for copy in [Board::read(folder.path().join("b.toml")), from_json, from_toml] {
        let copy = copy.unwrap();
        assert_eq!(serde_json::to_string(&copy.spec()).unwrap(), json);
        assert_eq!(copy.odds().unwrap(), board.odds().unwrap());
    }
    assert!(
        serde_json::from_str::<BoardSpec>(r#"{"gaol": 9}"#)
            .unwrap_err()
            .to_string()
            .contains("`goal`")
    );
}

#[test]
fn each_seat_has_its_own_matrix() {
    let board = board_of("--goal 3 --dice 1,2 --dice 1:1 --skip 1:1 --at 0,2").unwrap();
    let first = board.transition_matrix(0).unwrap();
    let names: Vec<String> = first.states.iter().map(ToString::to_string).collect();
    assert_eq!(names, ["0", "1", "1 (miss 1)", "2", "3"]);
    let by_hand = chutes::ndarray::array![
        [0.0, 0.0, 0.5, 0.5, 0.0],
        [0.0, 0.0, 0.0, 0.5, 0.5],
        [0.0, 1.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 0.5, 0.5],
        [0.0, 0.0, 0.0, 0.0, 1.0],
    ];
    assert_eq!(first.matrix.to_dense(), by_hand);
    let second = board.transition_matrix(1).unwrap();
    assert_eq!((second.states[second.initial].square, second.matrix.get(3, 4)), (2, Some(&1.0)));
    assert!(board.transition_matrix(2).is_err());
}

#[test]
fn a_boards_chain_gives_the_checked_fundamental_matrix() {
    let board = board_of("classic --players 1").unwrap();
    let chain = board.chain(0).unwrap();
    let fundamental = chain.until_absorbed().unwrap().fundamental_matrix().unwrap();
    let last = chain.states_named("99").unwrap()[0];
    assert_close(
        fundamental.matrix[(0, last)],
        oracle::solve("classic --players 1").visits[&99],
        1e-12,
    );
    assert!(fundamental.cross_check().unwrap() < 1e-13);

    // For a coin, I - Q is [1/2 -1/2; 0 1/2] and N is [2 2; 0 2], with row sums of 1 and 4.
    let coin = board_of("--goal 2 --dice 0,1").unwrap();
    let in_decimals =
        coin.chain(0).unwrap().until_absorbed().unwrap().fundamental_matrix().unwrap();
    assert_eq!(in_decimals.condition_number(), Some(4.0));
    let exact = coin.chain_with(ChainOptions::seat(0).exact(true)).unwrap();
    assert_eq!(exact.table().unwrap().rows().next().unwrap()[1], Cell::Fraction("1/2".into()));
}

#[test]
fn distributions_match_the_oracle() {
    let options = "tiny --dice d6 --dice d4";
    let (board, expected) = (board_of(options).unwrap(), oracle::solve(options));
    let game = board.distribution(20).unwrap();
    for (actual, wanted) in game.probabilities().iter().zip(&expected.curve) {
        assert_close(*actual, *wanted, 1e-12);
    }
    assert_close(game.remaining(), expected.curve[20..].iter().sum(), 1e-11);

    let players = board.player_distributions(1_000).unwrap();
    let alone = oracle::solve("tiny --dice d4 --players 1");
    assert_close(players.finishes(1).unwrap()[6], alone.curve[6], 1e-12);
    assert_close(players.wins(1).unwrap().iter().sum(), expected.wins[1], 1e-11);
    assert_eq!(players.wins(2), None);
}
