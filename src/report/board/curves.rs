//! First-passage curves as a chart: step by step, and cumulative.

use super::heat_map::board_subtitle;
use crate::analysis::Length;
use crate::board::Board;
use crate::race::Sample;
use crate::report::chart::{Chart, Lines, Marker, Series, Unit, brief, count};

/// A logarithmic axis takes over where the chart would be this many times a curve's median.
const LOG_FROM: f64 = 60.0;

/// The distribution of one time.
pub(crate) struct TimeCurve<'a> {
    pub name: String,
    pub samples: &'a [Sample],
}

impl TimeCurve<'_> {
    /// The first sampled step by which this share of the runs that ever end has ended.
    fn step_at(&self, share: f64) -> Option<f64> {
        let all = self.samples.iter().map(|sample| sample.cumulative).fold(0.0, f64::max);
        let reached = self.samples.iter().filter(|s| all > 0.0 && s.cumulative >= share * all);
        reached.map(|sample| sample.round).min_by(f64::total_cmp)
    }

    /// From `first` to `last`. Past its final sample a curve has nothing more to come.
    fn within(&self, first: f64, last: f64) -> Vec<Sample> {
        let origin = Sample { round: 0.0, weight: 1.0, probability: 0.0, cumulative: 0.0 };
        let mut samples = [&[origin], self.samples].concat();
        samples.sort_by(|a, b| a.round.total_cmp(&b.round));
        let end = samples[samples.len() - 1];
        let level = [end.round + 1.0, last].map(|round| Sample { round, probability: 0.0, ..end });
        samples.extend(level.into_iter().filter(|sample| sample.round > end.round));
        samples.retain(|sample| (first..=last).contains(&sample.round));
        samples
    }
}

/// The length of a game, with its mean and median, beside that of each named player alone.
pub(crate) fn length_chart(board: &Board, game: &Length, solos: &[(String, &Length)]) -> Chart {
    let solos = solos.iter().map(|(name, solo)| {
        let name = match solo.moments.mean_rounds {
            f64::INFINITY => name.clone(),
            mean => format!("{name} (mean {}, median {})", brief(mean), count(solo.median_rounds)),
        };
        TimeCurve { name, samples: &solo.samples }
    });
    let whole_game = TimeCurve { name: "The game".into(), samples: &game.samples };
    let curves: Vec<TimeCurve> = std::iter::once(whole_game).chain(solos).collect();
    let mean = if game.moments.mean_rounds.is_finite() { "mean" } else { "mean if it ends" };
    let markers = [
        Marker::new("median", game.median_rounds),
        Marker::new(mean, game.moments.mean_rounds_if_finished.unwrap_or(f64::INFINITY)),
    ];
    passage_chart(&board_subtitle(board), &curves, &markers, "the game", "round")
}

/// Two panels on one axis, for a time of any size. The first curve is the main one, and the
/// `markers` are its own. `subject` is what ends (`the game`); `step` is the unit (`round`).
pub(crate) fn passage_chart(
    subtitle: &str,
    curves: &[TimeCurve],
    markers: &[Marker],
    subject: &str,
    step: &str,
) -> Chart {
    let steps_at = |share: f64| curves.iter().filter_map(move |curve| curve.step_at(share));
    let main_end = curves.first().and_then(|curve| curve.step_at(0.999));
    let last = steps_at(0.97).chain(main_end).fold(9.0, f64::max) + 1.0;
    let log_x = steps_at(0.5).any(|median| last > LOG_FROM * median);
    // A long wait before anything can happen would squeeze the curves into a corner.
    let onset = steps_at(1e-5).fold(last, f64::min) - 1.0;
    let first = if main_end.is_some() && onset > 100.0 && (log_x || onset > last / 2.0) {
        onset
    } else {
        0.0
    };
    let panel = |title: String, y_label: String, value: fn(&Sample) -> f64| Lines {
        title,
        x_label: step
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(step.chars().skip(1))
            .collect(),
        y_label,
        y_unit: Unit::Percent,
        series: curves
            .iter()
            .map(|curve| {
                let samples = curve.within(first, last);
                Series::new(&curve.name, samples.iter().map(|s| (s.round, value(s))))
            })
            .collect(),
        markers: markers.to_vec(),
        log_x,
        ..Lines::default()
    };
    let each = panel(
        format!("When {subject} ends"),
        format!("Chance of ending in that {step}"),
        |sample| sample.probability,
    );
    let so_far = panel(
        format!("How soon {subject} is over"),
        format!("Chance of having ended by that {step}"),
        |sample| sample.cumulative,
    );
    Chart::stacked(&[&Lines { subtitle: subtitle.into(), shaded: true, ..each }, &so_far])
}
