use crate::common::{assert_close, csv, oracle, run, run_in, run_with};

#[test]
fn each_board_is_a_row() {
    let table = csv("compare classic classic-48 empty --players 1");
    for board in ["classic", "classic-48", "empty"] {
        let expected = oracle::solve(&format!("{board} --players 1"));
        assert_close(table.number(board, "mean_rounds"), expected.mean_rounds(), 1e-12);
        assert_eq!(table.number(board, "p90_rounds"), expected.quantile(0.9));
    }
}

#[test]
fn each_set_of_rules_is_a_row_and_a_curve() {
    let folder = tempfile::tempdir().unwrap();
    let command = "compare|tiny|--players|1|--format|csv|--chart|c.svg|--rules|finish=bounce\
                   |--rules|--roll-again 2 --max-rolls=3|--rules|players=2; occupied=bump";
    let table = run_with(folder.path(), &command.split('|').collect::<Vec<_>>(), b"").csv();
    let rules = ["1", "1 --finish bounce", "1 --roll-again 2 --max-rolls 3", "2 --occupied bump"];
    for (row, rules) in rules.into_iter().enumerate() {
        let expected = oracle::solve(&format!("tiny --players {rules}"));
        assert_close(table.column("mean_rounds")[row], expected.mean_rounds(), 1e-11);
        assert_close(table.column("first_player_wins")[row], expected.wins[0], 1e-11);
    }
    let chart = std::fs::read_to_string(folder.path().join("c.svg")).unwrap();
    assert!(chart.contains("tiny, finish=bounce"));
}

#[test]
fn many_boards_are_a_sorted_dot_plot() {
    let folder = tempfile::tempdir().unwrap();
    let rules = [40, 10, 70, 30, 60, 20].map(|goal| format!("--rules goal={goal}")).join(" ");
    run_in(folder.path(), &format!("compare empty {rules} --chart c.svg")).output();
    let chart = std::fs::read_to_string(folder.path().join("c.svg")).unwrap();
    let places = [10, 20, 30, 40, 60, 70].map(|goal| chart.find(&format!("goal={goal}")).unwrap());
    assert!(places.is_sorted() && chart.contains("Median to 90%"));
}

#[test]
fn an_endless_game_is_named() {
    let result = run("compare classic --rules dice=2d6 --format csv");
    result.said(&["classic, dice=2d6: the game may never end"]);
    assert_eq!(result.csv().text("classic, dice=2d6", "mean_rounds"), "inf");
}

#[test]
fn bad_comparisons_are_refused() {
    run("compare classic").refused(&["only one game", "--rules"]);
    run("compare --rules finnish=pass").refused(&["finnish", "did you mean `finish`"]);
    run("compare --rules finish").refused(&["has no value"]);
}
