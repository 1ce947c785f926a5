//! The words that tell a rule from a decoration, in parts of a file that are not understood.

use super::vocabulary::words_of;
use crate::formats::words::{any_among, has_digit, is_among, is_blank, words};

/// A text speaks of a rule if it has a word from both lists of a pair.
const RULES: [(&str, &str); 7] = [
    (
        "miss misses missed skip skips skipped lose loses lost extra another free bonus wait waits forfeit",
        "turn turns go round rounds roll rolls throw throws",
    ),
    ("roll rolls throw throws spin spins play plays go move", "again twice"),
    ("swap swaps switch change trade", "places positions player players leader"),
    ("draw draws take pick", "card cards"),
    ("six sixes doubles", "start enter begin need needs needed"),
    ("need needs must", "enter begin"),
    (LONE_RULES, LONE_RULES),
];
const LONE_RULES: &str =
    "bounce bounces bounceback reroll skipturn missturn loseturn extraturn rollagain aussetzen";
/// Beside a number, as in `19 skip` or `traps: [12, 40]`, one of these is a rule.
const HAZARDS: &str = "skip skips miss jail prison trap traps mine mines freeze frozen stuck swap \
                       bump bumps capture captures penalty penalties";
const MOVES: &str = "back backward backwards forward forwards ahead advance return returns \
                     restart goto teleport reset";
/// What a square without a rule is called.
const PLAIN: &str = "normal plain empty regular blank default basic standard ordinary simple neutral \
    none no null nothing false start finish end goal home win winning winner final first last safe \
    tile square cell space field action type red green blue yellow white black orange purple";
/// Words for things that have no effect on play.
const DECORATIONS: &str = "x y z row col column color colors colour colours rgb rgba background \
    image images img icon sprite font text texts label labels name names title note notes comment \
    comments remark description message author version date time year created seed window screen \
    resolution pixel pixels px width height size margin padding radius angle scale offset coords \
    coordinates layout style theme sound sounds music volume fps speed delay duration animation \
    port id uuid score scores count total num number simulations games trials runs iterations";

/// Whether the text speaks of a rule other than a jump, such as a missed turn.
pub(super) fn names_other_rule(text: &str) -> bool {
    let words = words(text);
    RULES.iter().any(|(verbs, objects)| any_among(&words, verbs) && any_among(&words, objects))
}

/// Whether the text speaks of any rule, a move included.
pub(super) fn names_rule(text: &str) -> bool {
    let words = words(text);
    let has = |list| any_among(&words, list);
    let has_move = has(MOVES) && (has_digit(text) || has("start beginning"));
    let has_entry = has("roll throw need") && has("to") && has("start enter begin");
    names_other_rule(text) || has_move || has_entry || has_digit(text) && has(HAZARDS)
}

/// Whether a key or a column is named after a rule, as `skipTurn` is.
pub(super) fn is_rule_name(name: &str) -> bool {
    let words = words(name);
    let is_rule = names_rule(name) || any_among(&words, HAZARDS) || any_among(&words, "restart");
    is_rule && !words.last().is_some_and(|word| is_among(word, DECORATIONS))
}

/// Whether a key or a column holds what a square does.
pub(super) fn is_action_name(name: &str) -> bool {
    let actions =
        "action actions effect effects event events special rule rules power powerup bonus";
    !is_decoration(name) && (any_among(&words(name), actions) || any_among(&words(name), MOVES))
}

pub(super) fn is_decoration(name: &str) -> bool {
    any_among(&words(name), DECORATIONS)
}

/// Whether a square's kind or action says that it does nothing.
pub(super) fn is_plain(text: &str) -> bool {
    is_off(text) || !has_digit(text) && words_of(text).iter().all(|word| is_among(word, PLAIN))
}

/// Whether a value switches its key off.
pub(super) fn is_off(value: &str) -> bool {
    is_blank(value)
        || ["0", "0.0", "false", "no", "off"].iter().any(|off| value.eq_ignore_ascii_case(off))
}
