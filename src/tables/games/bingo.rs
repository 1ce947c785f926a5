//! Bingo as tables and a report.

use serde_json::json;

use crate::error::Result;
use crate::formats::table::{Cell, Subject, Table};
use crate::games::bingo::{BALLS, Bingo, FirstWin, Pattern};
use crate::report::chart::{Chart, Lines, Marker, Series, Unit};
use crate::report::page::{Page, Section, plain};
use crate::text::counted;

/// The halls that a report shows beside the one that was asked for.
const HALL_SIZES: [u32; 5] = [1, 10, 100, 1_000, 100_000];

fn rules(bingo: &Bingo, win: &FirstWin) -> Subject {
    let (name, phrase) = match bingo.pattern {
        Pattern::Line => ("line", "any row, column or diagonal wins"),
        Pattern::Corners => ("corners", "the four corners win"),
        Pattern::Blackout => ("blackout", "the whole card wins"),
    };
    let centre = if bingo.free_centre { "a free centre" } else { "no free centre" };
    Subject::new(
        "75-ball bingo",
        [cards(win), phrase.into(), centre.into()],
        [
            ("cards", json!(win.cards)),
            ("pattern", json!(name)),
            ("free-centre", json!(bingo.free_centre)),
        ],
    )
}

fn cards(win: &FirstWin) -> String {
    counted(win.cards as usize, "card")
}

fn finding(win: &FirstWin) -> String {
    format!(
        "With {}, the first bingo takes **{:.1} calls** on average. It has come by call {} in half \
         of all games, and by call {} in nine of ten.",
        cards(win),
        win.mean(),
        win.quantile(0.5),
        win.quantile(0.9)
    )
}

pub(crate) fn summary(bingo: &Bingo, win: &FirstWin) -> Table<'static> {
    let mut table = Table::statistics([
        ("mean_calls", win.mean().into()),
        ("sd_calls", win.sd().into()),
        ("median_calls", win.quantile(0.5).into()),
        ("shortest_calls", win.shortest().into()),
        ("p90_calls", win.quantile(0.9).into()),
        ("p99_calls", win.quantile(0.99).into()),
    ]);
    table.subject = rules(bingo, win);
    table.remarks.push(plain(&finding(win)));
    table
}

pub(crate) fn by_call(bingo: &Bingo, win: &FirstWin) -> Table<'static> {
    let row = |call: usize| {
        let chances = [win.probability(call), win.cumulative(call)].map(Cell::Probability);
        [call.into()].into_iter().chain(chances).collect()
    };
    let mut table =
        Table::new(["call", "probability", "cumulative"], (1..=BALLS).map(row).collect());
    table.subject = rules(bingo, win);
    let last = bingo.latest_win();
    if let Some(call) = (win.shortest()..=last).find(|&call| win.probability(call) == 0.0) {
        table.notes.push(
            format!(
                "a first bingo is possible up to call {last}, but from call {call} its probability \
             is below 1e-300 and is written as 0"
            )
            .into(),
        );
    }
    table
}

pub(crate) fn page(bingo: &Bingo, win: &FirstWin) -> Result<Page<'static>> {
    let mut sizes = [HALL_SIZES.as_slice(), &[win.cards]].concat();
    sizes.sort_unstable();
    sizes.dedup();
    let halls: Vec<FirstWin> =
        sizes.into_iter().map(|cards| bingo.first_win(cards)).collect::<Result<_>>()?;
    let mut page = Page::new("Bingo", rules(bingo, win).phrases.join("; "));
    page.headlines = vec![
        (format!("{:.1}", win.mean()), "calls on average".into()),
        (win.quantile(0.5).to_string(), "calls or fewer in half of all games".into()),
        (win.shortest().to_string(), "calls at the very least".into()),
    ];
    page.findings.push(finding(win));
    if win.cards > 1 {
        page.findings.push(format!(
            "Cards share the calls, so they tend to win early or late together. Treating them as \
             independent would give {:.2} calls in place of {:.2}.",
            halls[0].mean_if_independent(win.cards),
            win.mean()
        ));
    }
    let calls = by_call(bingo, win);
    page.notes = calls.notes.iter().map(ToString::to_string).collect();
    page.sections = vec![
        Section::new("When the first bingo comes")
            .chart("first-bingo", own_chart(win), "The higher the curve, the likelier that call.")
            .table("summary", "The length of a game", summary(bingo, win))
            .table("calls", "Call by call", calls),
        Section::new("Smaller and larger halls")
            .chart("halls", halls_chart(&halls), "The more cards, the further left the curve.")
            .table("halls", "Calls by the number of cards", halls_table(&halls)),
    ];
    Ok(page)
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

fn own_chart(win: &FirstWin) -> Chart {
    let title = format!("The call that brings the first bingo, with {}", cards(win));
    let markers = [("mean", win.mean()), ("median", win.quantile(0.5) as f64)];
    Chart::new(&Lines {
        markers: markers.map(|(name, call)| Marker::new(name, call)).into(),
        shaded: true,
        ..curves(&title, &[win], FirstWin::probability)
    })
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
