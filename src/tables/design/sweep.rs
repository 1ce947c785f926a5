//! The game as one setting varies.

use crate::board::Board;
use crate::design::sweep::{Point, Sweep, Swept};
use crate::formats::number::{percent, rounded};
use crate::formats::table::{Cell, Table};
use crate::report::chart::{Chart, Lines, Marker, Series, Unit};
use crate::text::{counted, listed};

/// `value,mean_rounds,sd_rounds,first_player_wins`.
pub(crate) fn table<'a>(board: &Board, sweep: &'a Sweep) -> Table<'a> {
    let row = |index: usize| {
        let (value, point) = &sweep.points[index];
        let point = point.as_ref();
        vec![
            (*value).into(),
            point.map(|point| point.moments.mean_rounds).into(),
            point.map(|point| point.moments.sd_rounds).into(),
            point.map(|point| Cell::Probability(point.first_player_wins)).into(),
        ]
    };
    let error_bound =
        sweep.solved().map(|(_, point)| point.moments.error_bound).fold(0.0, f64::max);
    let columns = ["value", "mean_rounds", "sd_rounds", "first_player_wins"];
    let mut table = Table::on_demand(columns, sweep.points.len(), row)
        .qualified(error_bound, &sweep.notes)
        .about(board);
    if sweep.swept == Swept::Spinner {
        table.subject.settings.insert("dice".into(), serde_json::Value::Null);
        table.subject.phrases.retain(|phrase| !phrase.starts_with("dice "));
    }
    table.subject.phrases.push(format!("varying {}", varied(sweep.swept)));
    table.remarks.push(findings(sweep));
    table.detail("best", shortest(sweep).first().map(|(value, _)| *value));
    table
}

/// The length above the first player's odds.
pub(crate) fn chart(sweep: &Sweep) -> Chart {
    let series = |name: &str, figure: fn(&Point) -> f64| {
        let point = |(value, point): &(u32, Option<Point>)| {
            (f64::from(*value), point.as_ref().map_or(f64::NAN, figure))
        };
        Series::new(name, sweep.points.iter().map(point))
    };
    let best =
        shortest(sweep).first().map(|(value, _)| Marker::new("shortest at", f64::from(*value)));
    let varied = varied(sweep.swept);
    let length = Lines {
        title: format!("The game's length by {varied}"),
        x_label: varied.replacen("the", "The", 1),
        y_label: "Rounds".into(),
        series: vec![
            series("Mean", |point| point.moments.mean_rounds),
            series("Standard deviation", |point| point.moments.sd_rounds),
        ],
        markers: best.into_iter().collect(),
        dots: true,
        ..Lines::default()
    };
    if sweep.solved().all(|(_, point)| point.players == 1) {
        return Chart::new(&length);
    }
    let odds = Lines {
        title: "The advantage of going first".into(),
        x_label: length.x_label.clone(),
        y_label: "Chance of winning".into(),
        y_unit: Unit::Percent,
        series: vec![
            series("Player 1", |point| point.first_player_wins),
            series("An equal share", equal_share),
        ],
        tight_y: true,
        dots: true,
        ..Lines::default()
    };
    Chart::stacked(&[&length, &odds])
}

fn findings(sweep: &Sweep) -> String {
    let at = |best: &[(u32, &Point)]| setting(sweep.swept, best.iter().map(|(value, _)| *value));
    let shortest = shortest(sweep);
    let Some((_, best)) = shortest.first() else {
        return "No value is best: with each, the game may never end.".into();
    };
    let mut text = format!(
        "The game is shortest with {}: {} rounds on average.",
        at(&shortest),
        rounded(best.moments.mean_rounds, 2)
    );
    let edge = |point: &Point| (point.first_player_wins - equal_share(point)).abs();
    let fairest = least(sweep, |point| (point.players > 1).then(|| edge(point)));
    // With more players every share shrinks, and the edge with it.
    if let (Some((_, point)), false) = (fairest.first(), sweep.swept == Swept::Players) {
        let wins = percent(point.first_player_wins, 2);
        text += &format!(
            "\nPlayer 1 is nearest to an equal share with {}, and wins {wins}.",
            at(&fairest)
        );
    }
    text
}

fn shortest(sweep: &Sweep) -> Vec<(u32, &Point)> {
    least(sweep, |point| Some(point.moments.mean_rounds))
}

/// The games that surely end and have the least `figure`, rounding aside.
fn least(sweep: &Sweep, figure: impl Fn(&Point) -> Option<f64>) -> Vec<(u32, &Point)> {
    let ending = sweep.solved().filter(|(_, point)| point.moments.mean_rounds.is_finite());
    let least = ending.clone().filter_map(|(_, point)| figure(point)).fold(f64::INFINITY, f64::min);
    let ties = |point: &Point| {
        figure(point).is_some_and(|own| own - least <= own.max(1.0) * point.moments.error_bound)
    };
    ending.filter(|(_, point)| ties(point)).collect()
}

fn equal_share(point: &Point) -> f64 {
    point.moments.finish_probability / point.players as f64
}

fn varied(swept: Swept) -> String {
    match swept {
        Swept::Spinner => "the size of the spinner".into(),
        Swept::Players => "the number of players".into(),
        Swept::JumpEnd(from) => format!("the end of the jump from {from}"),
    }
}

fn setting(swept: Swept, values: impl Iterator<Item = u32>) -> String {
    let values: Vec<u32> = values.collect();
    match (swept, &values[..]) {
        (Swept::Spinner, _) => format!("a spinner of {}", listed(values)),
        (Swept::Players, &[count]) => counted(count as usize, "player"),
        (Swept::Players, _) => format!("{} players", listed(values)),
        (Swept::JumpEnd(from), &[to]) if to == from => format!("no jump from {from}"),
        (Swept::JumpEnd(from), _) => format!("the jump from {from} to {}", listed(values)),
    }
}
