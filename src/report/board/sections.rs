//! The report's page: which charts and tables it has, and what it says of those left out.

use super::curves::{Curve, first_passage};
use super::findings::{findings, headlines};
use super::heat_map::HeatMap;
use super::jump_findings::versions;
use super::live::live;
use super::study::{Game, Matrices, Part, Study, Variants};
use super::words::{decimals_between, left_out, lone_token, mean, sentence, whole};
use crate::analysis::{Length, Moments};
use crate::board::Board;
use crate::error::Result;
use crate::formats::number::{bound, percent};
use crate::formats::table::Table;
use crate::race::{LEFT_AFTER_ROUNDS, Rounds};
use crate::report::chart::{Bar, Bars, Chart, Marker, Unit};
use crate::report::page::contents::{Report, Section};
use crate::tables::{board as board_tables, design, matrix as matrix_tables, rules};
use crate::text::{counted, grouped};

/// A longer table of squares is too much for a spreadsheet to be pleasant.
const MAX_LISTED_SQUARES: usize = 250_000;

/// Solves a board and lays out its report.
pub(crate) fn report(board: &Board) -> Result<Report> {
    let study = &Study::new(board)?;
    let report = Report::new(rules::rules_of(board)).noting(&board.notes);
    let mut report = match board.name.as_str() {
        // Settings have made this board, and neither name says anything about it.
        "custom" | "empty" => report.titled(format!("A race to square {}", board.goal)),
        _ => report.described(board.description.as_deref().unwrap_or_default()),
    };
    for (topic, text) in findings(study) {
        report.add_finding(topic, text);
    }
    report.add_section(the_board(study));
    if let Ok(game) = &study.game {
        for (value, meaning) in headlines(board, game) {
            report = report.headline(value, meaning);
        }
        let sections = [length(board, game), odds(board, game)];
        for section in sections.into_iter().chain(jumps(board, game)) {
            report.add_section(section);
        }
    }
    report.add_section(method(study)?);
    Ok(report)
}

fn the_board(study: &Study) -> Section {
    let (board, mut section) = (study.board, Section::new("The board"));
    let squares = match &study.squares {
        Ok(squares) => squares,
        Err(why) => return section.text(left_out("The heat map is", why)),
    };
    let (live, no_live) = match live(study) {
        Ok(live) => {
            let why = live.no_odds.map(|why| left_out("Live odds are", &why));
            (Some(live.html), why)
        }
        Err(why) => (None, Some(left_out("The live board is", &why))),
    };
    if let Some(html) = live {
        section = section.markup(html);
    }
    let who = if study.game.is_ok() && board.players() > 1 {
        "all players together"
    } else {
        "a lone token"
    };
    let (visits, label) = (study.visits(), "Turns begun on the square in one game");
    let heat_map = HeatMap::new(board, &visits, "Where the game is spent", label);
    let how_to_read = format!(
        "The heat map counts the turns that begin on each square in one game, for {who}. Darker \
         is more. The start is left off the colour scale, and no token rests on a grey square."
    );
    section = section.chart("heatmap", Chart::new(&heat_map), how_to_read);
    if let Some(why) = no_live {
        section = section.text(why);
    }
    if study.game.is_err() && board.players() > 1 {
        // A lone token's visits must not pass for those of all players.
        let why = "the visits of all players together need the whole game";
        return section.text(left_out("The table of squares is", why));
    }
    if board.square_count() > MAX_LISTED_SQUARES {
        let why = format!("it would have {}", counted(board.square_count(), "row"));
        return section.text(left_out("The table of squares is", &why));
    }
    section.table("squares", "Square by square", board_tables::squares(board, squares))
}

fn length(board: &Board, game: &Game) -> Section {
    let named = |name: String, length: &Length| match length.moments.mean_rounds {
        f64::INFINITY => name,
        rounds => format!("{name} (mean {}, median {})", mean(rounds), whole(length.median_rounds)),
    };
    let solos = game.solos.iter().map(|solo| Curve {
        name: named(solo.name(board), &solo.length),
        samples: &solo.length.samples,
    });
    let whole_game = Curve { name: "The game".into(), samples: &game.length.samples };
    let curves: Vec<Curve> = std::iter::once(whole_game).chain(solos).collect();
    let usual = game.length.moments.mean_rounds_if_finished.unwrap_or(f64::INFINITY);
    let markers = [
        Marker::new("median", game.length.median_rounds),
        Marker::new(if game.odds.may_never_end { "mean if it ends" } else { "mean" }, usual),
    ];
    let chart = first_passage(&curves, &markers, "the game", "round");
    let section = Section::new("How long it takes")
        .chart("first-passage", chart, how_to_read_curves(board, game))
        .table("length", "The length of a game", board_tables::length(board, &game.length));
    with_rounds(section, "rounds", "The game, round by round", &game.rounds, board_tables::curve)
}

fn how_to_read_curves(board: &Board, game: &Game) -> String {
    if !game.can_end() {
        return "No game ends, so the curves stay at 0.".into();
    }
    let mut text =
        "Above, the chance that the game ends in each round. Below, the same added up.".to_owned();
    if game.odds.may_never_end {
        let ending = percent(game.length.moments.finish_probability, 1);
        text += &format!(" It levels off at {ending}, since the other games never end.");
    }
    if board.tokens_interact() {
        text += " No player has a curve of their own, because the tokens affect each other.";
    } else if !game.solos.is_empty() {
        text +=
            " A player alone plays on to the goal, where the game stops at the first to arrive.";
    }
    if game.solos.len() < game.kinds_of_player {
        let (drawn, all) = (game.solos.len(), grouped(game.kinds_of_player as u64));
        text += &format!(" Of {all} different curves for players, {drawn} are drawn.");
    }
    text
}

/// Adds a table of rounds, saying so where it stops early.
fn with_rounds<'a>(
    section: Section,
    name: &'static str,
    caption: &str,
    rounds: &'a Part<Rounds>,
    table: fn(&'a Rounds, &str) -> Table<'a>,
) -> Section {
    match rounds {
        Err(why) => section.text(left_out(&format!("{name}.csv is"), why)),
        Ok(rounds) if rounds.left < LEFT_AFTER_ROUNDS => {
            section.table(name, caption, table(rounds, "round"))
        }
        Ok(rounds) => {
            let caption = format!("{caption}, up to round {}", grouped(rounds.game.len() as u64));
            section.table(name, caption, table(rounds, "round"))
        }
    }
}

fn odds(board: &Board, game: &Game) -> Section {
    let (wins, fair) = (&game.odds.win, game.fair_share());
    let best = wins.iter().copied().fold(0.0, f64::max);
    let places = Some(decimals_between(best, fair)).filter(|&places| places < 6).unwrap_or(1);
    let by_name = board.players() <= 12;
    let bar = |(seat, &win): (usize, &f64)| {
        let label = if by_name { board.player_name(seat) } else { (seat + 1).to_string() };
        Bar::new(label, win).with_text(percent(win, places))
    };
    let nobody = (game.odds.may_never_end && by_name)
        .then(|| Bar::new("Nobody", game.odds.nobody).in_group(6));
    let is_race = board.players() > 1 && game.can_end();
    let bars = Bars {
        title: "Chance of winning, by seat".into(),
        category_label: if by_name { "" } else { "Seat" }.into(),
        unit: Unit::Percent,
        bars: wins.iter().enumerate().map(bar).chain(nobody).collect(),
        reference: is_race.then(|| (format!("Fair share, {}", percent(fair, places)), fair)),
        horizontal: board.players() == 1,
        ..Bars::default()
    };
    let how_to_read = match is_race {
        true => "Seats are in the order of play. A bar that passes the dashed line is favoured.",
        false => "The chance of ever reaching the goal.",
    };
    let section = Section::new("Who wins").chart("odds", Chart::new(&bars), how_to_read).table(
        "odds",
        "The odds",
        board_tables::odds(board, &game.odds),
    );
    let caption = "Each player, round by round";
    with_rounds(section, "players", caption, &game.player_rounds, board_tables::player_curves)
}

fn jumps(board: &Board, game: &Game) -> Option<Section> {
    if board.jumps.is_empty() {
        return None;
    }
    let mut section = Section::new("Ladders and chutes");
    section = match &game.variants {
        Ok(variants) => {
            let how_to_read = "The same players and rules, with jumps taken away.";
            section.chart("variants", variants_chart(board, game, variants), how_to_read)
        }
        Err(why) => section.text(left_out("The comparison with fewer jumps is", why)),
    };
    let effects = match &game.effects {
        Ok(effects) => effects,
        Err(why) => return Some(section.text(left_out("The effect of each jump is", why))),
    };
    let remarks = design::jumps::findings(effects).join(" ");
    if !remarks.is_empty() {
        section = section.text(remarks);
    }
    if let Some(chart) = design::jumps::chart(effects) {
        let how_to_read = "Each jump is taken away in turn. A bar to the left of 0 is a jump that \
                           shortens the game, and one to the right lengthens it.";
        section = section.chart("jumps", chart, how_to_read);
    }
    section = section.table("jumps", "Jump by jump", design::jumps::table(board, effects));
    let unsaid = effects.notes.iter().filter(|note| !game.odds.notes.contains(note));
    Some(unsaid.fold(section, |section, note| section.text(format!("In jumps.csv, {note}."))))
}

fn variants_chart(board: &Board, game: &Game, variants: &Variants) -> Chart {
    let bar = |(name, moments): (String, Part<Moments>)| {
        let name = format!("With {name}");
        match moments.map(|moments| (moments.mean_rounds, moments.mean_rounds_if_finished)) {
            Ok((f64::INFINITY, Some(rounds))) => {
                Bar::new(name, rounds).in_group(6).with_text(format!("{} if it ends", mean(rounds)))
            }
            Ok((_, Some(rounds))) => Bar::new(name, rounds),
            Ok((_, None)) => Bar::new(name, f64::INFINITY).with_text("never ends"),
            Err(_) => Bar::new(name, f64::NAN).with_text("no answer"),
        }
    };
    let bars = Bars {
        title: "The game with and without its jumps".into(),
        value_label: "Mean rounds".into(),
        bars: versions(board, game, variants).into_iter().map(bar).collect(),
        horizontal: true,
        ..Bars::default()
    };
    Chart::new(&bars)
}

fn method(study: &Study) -> Result<Section> {
    let mut text =
        "Nothing here is simulated: the game is solved as an absorbing Markov chain.".to_owned();
    if let Ok(game) = &study.game {
        text += &format!(
            " The mean length has a relative error of at most {}, and no chance of winning is off \
             by more than {}.",
            bound(game.length.moments.error_bound),
            bound(game.odds.error_bound)
        );
    }
    let section = Section::new("How this was worked out").text(text);
    let Matrices { transitions, fundamental } = match &study.matrices {
        Ok(matrices) => matrices,
        Err(why) => {
            return Ok(section.text(left_out("The transition and fundamental matrices are", why)));
        }
    };
    let names = &transitions.names;
    let section = section.text(format!(
        "The transition matrix has the chances of one turn for {}. The fundamental \
         matrix has the turns expected on each column's square, from each row's. {}",
        lone_token(study.board),
        match fundamental {
            Ok((_, check)) => sentence(&matrix_tables::verdict(*check)),
            Err(why) => left_out("The fundamental matrix is", why),
        }
    ));
    let table = matrix_tables::transition(&transitions.chain, names)?;
    let section = section.table("transition", "The transition matrix", table);
    Ok(match fundamental {
        Ok((matrix, _)) => {
            let table = matrix_tables::fundamental(matrix, names, None);
            section.table("fundamental", "The fundamental matrix", table)
        }
        Err(_) => section,
    })
}
