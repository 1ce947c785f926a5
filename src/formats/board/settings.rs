//! Settings under the names, and in the shapes, that other programs give them.
//!
//! Each is put into our own shape and handed to [`BoardDraft::set`].

use super::draft::BoardDraft;
use super::vocabulary::SHARED_KEYS;
use super::{players, unknown};
use crate::board::Given;
use crate::board::settings::{square, whole};
use crate::error::Result;
use crate::formats::words::{has_digit, is_among, is_number, words};
use crate::tree::{TreeNode, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    /// A key of our own format, spelled as we spell it.
    Own(&'static str),
    /// Another name for one.
    Alias(&'static str),
    /// A key of ours, and its values for yes and for no.
    Switch(&'static str, [&'static str; 2]),
    Size,
    Rows,
    Width,
    DiceCount,
    DiceSides,
    /// One player's name, as in `player1 = Ada`.
    Player,
}

/// Names without their spaces, and without the words in `PADDING`.
const ALIASES: [(Setting, &str); 18] = [
    (Setting::Alias("name"), "name title boardname gamename"),
    (
        Setting::Alias("goal"),
        "goal end last target win winning winner final finish max squares cells tiles spaces fields maxsquares maxcells numsquares numcells numtiles lastsquare endsquare ziel",
    ),
    (Setting::Alias("start"), "start starting first initial"),
    (Setting::Alias("players"), "players numplayers nplayers playercount playernames spieler"),
    (
        Setting::Alias("at"),
        "playerpositions playersquares currentpositions positions startpositions startingpositions",
    ),
    (Setting::Alias("dice"), "dice die spinner dicetype dietype dicevalues"),
    (Setting::Alias("finish"), "finishrule overshoot wincondition endrule"),
    (
        Setting::Switch("finish", ["exact", "pass"]),
        "exact exactfinish exactwin exactroll exactlanding exactrolltowin requireexactroll exacttowin",
    ),
    (Setting::Switch("finish", ["bounce", ""]), "bounce bounceback"),
    (
        Setting::Switch("roll-again", ["6", ""]),
        "rollagainonsix rollagainon extraturnonsix extraturnon rerollonsix",
    ),
    (Setting::Switch("enter", ["6", ""]), "sixtostart needsixtostart startonsix"),
    (Setting::Size, "size boardsize gridsize length dimension dimensions"),
    (Setting::Rows, "rows row height"),
    (Setting::Width, "cols col column columns width"),
    (Setting::DiceCount, "dices dicecount numdice ndice"),
    (
        Setting::DiceSides,
        "sides faces dicesides diesides dicefaces diefaces dicesize diesize dicemax maxdice maxroll sidesdice sidesdie facesdice",
    ),
    (Setting::Player, "player playername"),
    (Setting::Alias("description"), "desc"),
];
const COUNTING: &str = "number num no nb n count total";
const PADDING: &str =
    "of the board grid game default const let var final static public private int export";
const PLACES: &str = "square cell tile position pos space field point score value";

impl Setting {
    pub fn named(name: &str) -> Option<Self> {
        let mut words = words(name);
        let spelled = words.join("-");
        if let Some(key) = SHARED_KEYS.split(' ').find(|key| *key == spelled && !has_digit(name)) {
            return Some(Self::Own(key));
        }
        let counts = words.iter().any(|word| is_among(word, COUNTING));
        words.retain(|word| !is_among(word, COUNTING) && !is_among(word, PADDING));
        if words.len() > 1 {
            words.retain(|word| !is_among(word, PLACES));
        }
        let joined = words.concat();
        match ALIASES.iter().find(|(_, names)| is_among(&joined, names))?.0 {
            Self::Alias("dice") if counts => Some(Self::DiceCount),
            Self::Player if counts => Some(Self::Alias("players")),
            Self::Player => Some(Self::Player),
            setting => {
                Some(setting).filter(|_| !has_digit(name) || matches!(setting, Self::Switch(..)))
            }
        }
    }
}

/// Applies a setting, and says whether its value made sense for it.
pub(super) fn apply(setting: Setting, node: &TreeNode, draft: &mut BoardDraft) -> Result<bool> {
    let applied = node.text() == Some("")
        || apply_value(setting, node, draft).map_err(|error| error.at(&draft.at(node.line)))?;
    draft.understood |= applied && node.text() != Some("");
    Ok(applied)
}

/// Applies the setting that `key` names, or accounts for the key as unknown.
pub(super) fn apply_key(key: &str, node: &TreeNode, draft: &mut BoardDraft) -> Result<()> {
    match Setting::named(key) {
        Some(setting) if apply(setting, node, draft)? => Ok(()),
        _ => unknown::key(key, node, draft),
    }
}

fn apply_value(setting: Setting, node: &TreeNode, draft: &mut BoardDraft) -> Result<bool> {
    let (text, origin) = (node.flat(), draft.at(node.line));
    let count = |text: &str| square(text).map(|value| Some(Given::new(value, &origin)));
    match setting {
        Setting::Alias("goal" | "start") if !is_number(&text) => return Ok(false),
        Setting::Own(key) | Setting::Alias(key) => return apply_own(key, node, draft),
        Setting::Switch(key, [yes, no]) => {
            let choice = match text.to_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => yes,
                "false" | "no" | "off" | "0" => no,
                _ => return Ok(false),
            };
            // A bounce is an exact finish of a sort, and both may be switched on.
            let is_settled = key == "finish" && choice != "bounce" && draft.board.finish.is_some();
            if !choice.is_empty() && !is_settled {
                draft.board.set(key, choice, &origin)?;
            }
        }
        Setting::Size => match text.split(['x', 'X', '×', '*', ',']).collect::<Vec<_>>()[..] {
            [size] if is_number(size.trim()) => draft.size.size = count(size)?,
            [rows, width] if is_number(rows.trim()) && is_number(width.trim()) => {
                (draft.size.rows, draft.size.width) = (count(rows)?, count(width)?);
            }
            _ => return apply_parts(node, draft),
        },
        Setting::DiceSides if matches!(node.value, Value::List(_)) => draft.set("dice", node)?,
        Setting::Player => return Ok(players::add_name(node, draft)),
        _ if !is_number(&text) => return Ok(false),
        Setting::Rows => draft.size.rows = count(&text)?,
        Setting::Width => draft.size.width = count(&text)?,
        Setting::DiceCount => draft.dice[0] = count(&text)?,
        Setting::DiceSides => draft.dice[1] = count(&text)?,
    }
    Ok(true)
}

/// A key of ours, whose value may have a shape or a meaning that ours does not.
fn apply_own(key: &str, node: &TreeNode, draft: &mut BoardDraft) -> Result<bool> {
    let number = node.text().filter(|text| is_number(text));
    let is_taken =
        if key == "name" { &draft.board.name } else { &draft.board.description }.is_some();
    match (key, number) {
        ("name" | "description", _) if is_taken || node.text().is_none() => return Ok(false),
        ("finish", Some(_)) => draft.set("goal", node)?,
        // Other programs write `dice: 2` for two dice and `dice: 6` for one with six sides.
        ("dice", Some(text)) => {
            let number: u32 = whole(text, "dice")?;
            if number > 3 {
                draft.assume_unless(
                    &format!("dice {number} was taken as the sides of a die"),
                    "dice",
                    "DICE",
                );
            }
            draft.dice[usize::from(number > 3)] = Some(Given::new(number, &draft.at(node.line)));
        }
        ("dice", _) if has_named_parts(node) => return apply_parts(node, draft),
        ("players", _) => return players::read(node, draft),
        ("at", _) if players::read_squares_by_name(node, draft) => {}
        _ => draft.set(key, node)?,
    }
    Ok(true)
}

pub(super) fn has_named_parts(node: &TreeNode) -> bool {
    node.entries().iter().any(|(key, _)| !is_number(key))
}

/// `size: {rows: 10, columns: 10}` or `dice: {count: 2, sides: 6}`.
fn apply_parts(node: &TreeNode, draft: &mut BoardDraft) -> Result<bool> {
    for (name, part) in node.entries() {
        match name.to_lowercase().as_str() {
            "count" | "number" | "num" | "amount" | "quantity" => {
                apply_key("dice count", part, draft)?
            }
            "max" => apply_key("sides", part, draft)?,
            "min" if part.text() == Some("1") => {}
            "min" => unknown::action("a lowest face other than 1", part.line, draft)?,
            "name" => unknown::key(name, part, draft)?,
            _ => apply_key(name, part, draft)?,
        }
    }
    Ok(!node.entries().is_empty())
}

/// Applies what a file gives in several parts, once it has been read to its end.
pub(super) fn finish(draft: &mut BoardDraft) -> Result<()> {
    if let Some(given) = draft.dice.iter().flatten().next() {
        let line = given.origin.line.unwrap_or(1) as usize;
        let [count, sides] = draft.dice.each_ref().map(|part| part.as_ref().map(|n| n.value));
        let count = count.filter(|&count| count != 1).map(|count| count.to_string());
        let dice = format!("{}d{}", count.unwrap_or_default(), sides.unwrap_or(6));
        if sides.is_none() {
            draft.assume_unless(&format!("the dice were taken to be {dice}"), "dice", "DICE");
        }
        draft.set_text("dice", &dice, line)?;
    }
    players::place_by_name(draft)
}
