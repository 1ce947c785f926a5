//! How long `tune` takes to meet its targets: `cargo bench --bench tune`.

mod common;

use common::{Result, chutes, median, print_table, timed};

const SEEDS: u32 = 20;

/// What is searched for, the players, and the mean for each seed.
type Case = (&'static str, &'static str, fn(u32) -> f64);

const CASES: [Case; 3] = [
    ("IBM's solo mean of 66.978705", "1", |_| 66.978705),
    ("solo means from 20 to 100, to six places", "1", |seed| 20.0 + 4.210521 * f64::from(seed)),
    ("four players, 12 to 50 rounds", "4", |seed| 12.0 + 2.0 * f64::from(seed)),
];

fn main() -> Result<()> {
    let mut rows = Vec::new();
    for (case, players, mean) in CASES {
        let (mut seconds, mut met) = (Vec::new(), 0);
        for seed in 0..SEEDS {
            let options = format!(
                "tune --count 10 --format json --players {players} --seed {seed} --mean-rounds {:.6}",
                mean(seed)
            );
            let (took, output) = timed(|| chutes(options.split(' ')))?;
            met += u32::from(
                serde_json::from_str::<serde_json::Value>(&output)?["target_met"] == true,
            );
            seconds.push(took);
        }
        let slowest = seconds.iter().copied().fold(0.0, f64::max);
        rows.push([
            case.into(),
            format!("{met} of {SEEDS}"),
            format!("{:.2} s", median(seconds)),
            format!("{slowest:.2} s"),
        ]);
    }
    print_table(["at most 10 jumps for", "met", "median", "slowest"], &rows)
}
