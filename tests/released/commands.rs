//! Each command of `commands.txt` gives the rows and columns that the release gave, in CSV and in
//! JSON. Columns and statistics may be added, and notes and error bounds may change.

use serde_json::{Map, Value, json};

fn output(line: &str, format: &str) -> String {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_chutes"));
    command.current_dir(crate::FOLDER).args(shlex::split(line).unwrap()).args(["--format", format]);
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

/// Whether `now` holds all that `released` does.
fn keeps(now: &Value, released: &Value) -> bool {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => released.iter().all(|(key, value)| {
            let may_change = matches!(key.as_str(), "notes" | "error_bound");
            now.get(key).is_some_and(|now| may_change || keeps(now, value))
        }),
        (Value::Array(now), Value::Array(released)) => {
            let may_grow = released.iter().all(|row| row.get("statistic").is_some());
            let mut rest = now.iter();
            let is_kept =
                |row: &Value| row["statistic"] == "error_bound" || rest.any(|now| keeps(now, row));
            (may_grow || now.len() == released.len()) && released.iter().all(is_kept)
        }
        _ => match (number(now), number(released)) {
            (Some(a), Some(b)) => {
                a == b || b.is_finite() && (a - b).abs() <= (1e-9 * b.abs()).max(1e-11)
            }
            _ => now == released,
        },
    }
}

#[test]
fn every_released_command_gives_its_rows_and_columns() {
    let (lines, answers) = (include_str!("commands.txt"), include_str!("commands.jsonl"));
    assert_eq!(lines.lines().count(), answers.lines().count());
    for (line, released) in lines.lines().zip(answers.lines()) {
        let released: Value = serde_json::from_str(released).unwrap();
        let text = output(line, "csv");
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let header: Vec<Value> = reader.headers().unwrap().iter().map(Value::from).collect();
        let by_column = |row: csv::Result<csv::StringRecord>| {
            let names = header.iter().map(|name| name.as_str().unwrap().to_owned());
            names.zip(row.unwrap().iter().map(Value::from)).collect::<Map<_, _>>()
        };
        let rows: Vec<_> = reader.records().map(by_column).collect();
        assert!(header.starts_with(released["header"].as_array().unwrap()), "{line}: {header:?}");
        assert!(keeps(&json!(rows), &released["csv"]), "{line}:\n{text}");
        let json = output(line, "json");
        assert!(keeps(&serde_json::from_str(&json).unwrap(), &released["json"]), "{line}:\n{json}");
    }
}
