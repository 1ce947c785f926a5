use crate::common::{assert_close, csv, run, run_with};

// The values are from a separate implementation of the rules.

#[test]
fn each_board_is_a_row() {
    let table = csv("compare classic classic-48 empty --players 1");
    for (board, mean) in
        [("classic", 39.225122308235), ("classic-48", 39.598365640208), ("empty", 100.0 / 3.0)]
    {
        assert_close(table.number(board, "mean_rounds"), mean, 1e-12);
    }
    assert_eq!(table.text("classic", "p90_rounds"), "72");
}

#[test]
fn each_set_of_rules_is_a_row_and_a_curve() {
    let folder = tempfile::tempdir().unwrap();
    let command = "compare|--players|1|--format|csv|--chart|c.svg|--rules|finish=pass\
                   |--rules|--roll-again 6 --max-rolls=3|--rules|players=2; occupied=bump";
    let table = run_with(folder.path(), &command.split('|').collect::<Vec<_>>(), b"").csv();
    let expected = [39.225122308235, 35.834938413695, 33.104045888559];
    for (mean, expected) in table.column("mean_rounds").into_iter().zip(expected) {
        assert_close(mean, expected, 1e-12);
    }
    assert_close(table.column("first_player_wins")[3], 0.505571689073, 1e-10);
    let chart = std::fs::read_to_string(folder.path().join("c.svg")).unwrap();
    assert!(chart.contains("classic, finish=pass"));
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
