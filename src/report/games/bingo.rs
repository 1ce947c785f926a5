//! Bingo as charts and a page.

use crate::formats::table::{Cell, Table};
use crate::games::bingo::{BALLS, FirstWin};
use crate::report::chart::{Chart, Lines, Marker, Series, Unit};
use crate::report::page::contents::{Report, Section};
use crate::tables::games::bingo::{cards, finding, subject};

/// The page of one hall, beside `halls` that ascend from a single card.
pub(crate) fn report(win: &FirstWin, halls: &[FirstWin]) -> Report {
    let calls = win.by_call_table();
    let mut report = Report::new(subject(win))
        .titled("Bingo")
        .headline(format!("{:.1}", win.mean()), "calls on average")
        .headline(win.quantile(0.5).to_string(), "calls or fewer in half of all games")
        .headline(win.shortest().to_string(), "calls at the very least")
        .noting(calls.notes());
    report.add_finding("length", finding(win));
    if win.cards > 1 {
        let text = format!(
            "Cards share the calls, so they tend to win early or late together. Treating them as \
             independent would give {:.2} calls in place of {:.2}.",
            halls[0].mean_if_independent(win.cards),
            win.mean()
        );
        report.add_finding("dependence", text);
    }
    report.add_section(
        Section::new("When the first bingo comes")
            .chart("first-bingo", win.chart(), "The higher the curve, the likelier that call.")
            .table("summary", "The length of a game", win.table())
            .table("calls", "Call by call", calls),
    );
    report.add_section(
        Section::new("Smaller and larger halls")
            .chart("halls", halls_chart(halls), "The more cards, the further left the curve.")
            .table("halls", "Calls by the number of cards", halls_table(halls)),
    );
    report
}

fn curves(title: &str, halls: &[&FirstWin], chance: fn(&FirstWin, usize) -> f64) -> Lines {
    let series = |win: &&FirstWin| {
        Series::new(cards(win), (1..=BALLS).map(|call| (call as f64, chance(win, call))))
    };
    Lines {
        title: title.into(),
        x_label: "Call".into(),
        y_label: "Chance".into(),
        y_unit: Unit::Percent,
        series: halls.iter().map(series).collect(),
        ..Lines::default()
    }
}

impl FirstWin {
    /// The probability of each call, with the mean and the median.
    pub fn chart(&self) -> Chart {
        let title = format!("The call that brings the first bingo, with {}", cards(self));
        let markers = [("mean", self.mean()), ("median", self.quantile(0.5) as f64)];
        Chart::new(&Lines {
            markers: markers.map(|(name, call)| Marker::new(name, call)).into(),
            shaded: true,
            subtitle: subject(self).heading(),
            ..curves(&title, &[self], FirstWin::probability)
        })
    }
}

fn halls_chart(halls: &[FirstWin]) -> Chart {
    let halls: Vec<&FirstWin> = halls.iter().collect();
    Chart::stacked(&[
        &curves("The first bingo comes on this call", &halls, FirstWin::probability),
        &curves("The first bingo has come by this call", &halls, FirstWin::cumulative),
    ])
}

fn halls_table(halls: &[FirstWin]) -> Table<'static> {
    let row = |win: &FirstWin| {
        let cards = Cell::Count(win.cards.into());
        vec![cards, win.mean().into(), win.sd().into(), win.quantile(0.5).into()]
    };
    Table::new(["cards", "mean_calls", "sd_calls", "median_calls"], halls.iter().map(row).collect())
}
