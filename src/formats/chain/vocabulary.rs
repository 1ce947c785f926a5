//! The words by which tables name the parts of a chain.

use crate::formats::words::{any_among, is_among, words};

pub(super) const FROM: &str = "from source src origin current previous prev before";
pub(super) const TO: &str = "to target dst dest destination next successor after";
/// These may also be the states of a matrix, so they count only beside a column of weights.
pub(super) const LOOSELY_FROM: &str = "start state i row old";
pub(super) const LOOSELY_TO: &str = "end j col column new";
/// In order of preference.
pub(super) const WEIGHT: &str = "probability probabilities prob proba pr p chance weight count \
    counts freq frequency value n percent percentage pct share proportion rate rates intensity";
pub(super) const RATE: &str = "rate rates intensity intensities ctmc generator";
pub(super) const ACTION: &str = "action actions choice decision";
pub(super) const ID: &str = "id index unnamed";
/// The header of a fitted chain.
pub(crate) const FIT_COLUMNS: [&str; 6] = ["from", "to", "count", "probability", "low", "high"];
/// Whom a row of a log is about, when, and what was visited.
pub(super) const LOG_ID: &str =
    "id user session customer client patient visitor subject person player";
pub(super) const LOG_TIME: &str = "time timestamp datetime date day week month year step";
pub(super) const LOG_STATE: &str =
    "state status page url screen event stage channel rating location place action activity";
/// PRISM's and Storm's names for the models that are not discrete-time Markov chains.
pub(super) const OTHER_MODELS: &str = "ctmc mdp ma ctmdp pomdp pta smg stpg lts imdp idtmc";

const REWARD: &str = "cost costs reward rewards qaly qalys utility utilities disutility payoff \
    profit revenue price duration";

/// Whether a row or column with this name holds what is earned or paid in a state.
pub(super) fn is_reward(name: &str) -> bool {
    any_among(&words(name), REWARD)
}

pub(super) fn is_total(name: &str) -> bool {
    is_among(
        &name.to_lowercase().replace([' ', '_'], ""),
        "total totals sum all rowsum rowtotal grandtotal check",
    )
}

/// Whether a cell is how R, pandas or a spreadsheet writes a missing value.
#[inline]
pub(super) fn is_missing(cell: &str) -> bool {
    matches!(cell, "NA" | "<NA>" | "NaN" | "nan" | "N/A" | "#N/A" | "#REF!" | "#VALUE!" | "#NAME?")
}

/// Whether headings such as `user,page` are those of a log, whose rows are visits and not moves.
pub(super) fn is_log_header<'a>(headings: impl Iterator<Item = &'a str>) -> bool {
    let all_words: Vec<String> = headings.flat_map(words).collect();
    let has = |list: &str| any_among(&all_words, list);
    let keys = LOG_ID.split(' ').chain(LOG_TIME.split(' ')).filter(|key| has(key)).count();
    keys > usize::from(!has(LOG_STATE)) && !has(FROM) && !has(TO) && !has(WEIGHT)
}
