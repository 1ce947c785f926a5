//! Settings under the names, and in the shapes, that files give them.

use super::draft::Draft;
use crate::board::Given;
use crate::board::settings::{KEYS, square, whole};
use crate::error::Result;
use crate::formats::tree::{Node, Value};
use crate::formats::words::{has_digit, is_among, is_number, words};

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
    (Setting::Alias("at"), "playerpositions positions startpositions startingpositions"),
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
        if let Some(key) = KEYS.iter().find(|key| **key == spelled && !has_digit(name)) {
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

impl Draft<'_> {
    /// Applies a setting, and says whether its value made sense for it. `strict` is for our own
    /// format, where nothing is guessed.
    pub fn apply(&mut self, setting: Setting, node: &Node, strict: bool) -> Result<bool> {
        if node.text() == Some("") {
            return Ok(true);
        }
        let origin = self.at(node.line);
        let applied = self.apply_value(setting, node, strict).map_err(|error| error.at(&origin))?;
        self.understood |= applied;
        Ok(applied)
    }

    fn apply_value(&mut self, setting: Setting, node: &Node, strict: bool) -> Result<bool> {
        let text = node.flat();
        let origin = self.at(node.line);
        let count = |text: &str| {
            Ok::<_, crate::Error>(Some(Given { value: square(text)?, origin: origin.clone() }))
        };
        match setting {
            Setting::Own("finish") if is_number(&text) && !strict => {
                self.set("goal", &text, node.line)?
            }
            Setting::Own("dice") if is_number(&text) && node.text().is_some() && !strict => {
                self.lone_dice_number(&text, node.line)?;
            }
            Setting::Alias("dice") if is_number(&text) => {
                self.lone_dice_number(&text, node.line)?
            }
            Setting::Alias("goal" | "start") if !is_number(&text) => return Ok(false),
            Setting::Own(key) | Setting::Alias(key) => return self.set_key(key, node),
            Setting::Switch(key, [yes, no]) => {
                let choice = match text.to_lowercase().as_str() {
                    "true" | "yes" | "on" | "1" => yes,
                    "false" | "no" | "off" | "0" => no,
                    _ => return Ok(false),
                };
                // A bounce is an exact finish of a sort, and both may be switched on.
                let is_settled =
                    key == "finish" && choice != "bounce" && self.board.finish.is_some();
                if !choice.is_empty() && !is_settled {
                    self.board.set(key, choice, &origin)?;
                }
            }
            Setting::Size => match text.split(['x', 'X', '×', '*', ',']).collect::<Vec<_>>()[..] {
                [size] if is_number(size.trim()) => self.size.size = count(size)?,
                [rows, width] if is_number(rows.trim()) && is_number(width.trim()) => {
                    (self.size.rows, self.size.width) = (count(rows)?, count(width)?);
                }
                _ => return self.apply_parts(node),
            },
            Setting::DiceSides if matches!(node.value, Value::List(_)) => {
                self.set("dice", &text, node.line)?
            }
            Setting::Player
                if !is_number(&text) && !text.contains(':') && node.text().is_some() =>
            {
                let names = self.board.names.get_or_insert(Given { value: Vec::new(), origin });
                names.value.push(text);
            }
            Setting::Player => return Ok(false),
            _ if !is_number(&text) => return Ok(false),
            Setting::Rows => self.size.rows = count(&text)?,
            Setting::Width => self.size.width = count(&text)?,
            Setting::DiceCount => self.dice[0] = count(&text)?,
            Setting::DiceSides => self.dice[1] = count(&text)?,
        }
        Ok(true)
    }

    /// `size: {rows: 10, columns: 10}` or `dice: {count: 2, sides: 6}`.
    fn apply_parts(&mut self, node: &Node) -> Result<bool> {
        for (name, part) in node.entries() {
            let setting = match name.to_lowercase().as_str() {
                "count" | "number" | "num" | "amount" | "quantity" => Some(Setting::DiceCount),
                "max" => Some(Setting::DiceSides),
                "min" if part.text() == Some("1") => continue,
                _ => {
                    Setting::named(name).filter(|setting| !matches!(setting, Setting::Own("name")))
                }
            };
            if !setting.map_or(Ok(false), |setting| self.apply(setting, part, false))? {
                self.pass_over_key(name, part.line)?;
            }
        }
        Ok(!node.entries().is_empty())
    }

    /// Other programs write `dice: 2` for two dice and `dice: 6` for one with six sides.
    fn lone_dice_number(&mut self, text: &str, line: usize) -> Result<()> {
        let number: u32 = whole(text, "dice")?;
        if number > 3 {
            self.note(&format!(
                "dice {number} was taken as the sides of a die; --dice changes that"
            ));
        }
        self.dice[usize::from(number > 3)] = Some(Given { value: number, origin: self.at(line) });
        Ok(())
    }

    fn set_key(&mut self, key: &'static str, node: &Node) -> Result<bool> {
        let line = node.line;
        match (key, &node.value) {
            ("name" | "description", Value::Text(text)) => {
                let slot =
                    if key == "name" { &mut self.board.name } else { &mut self.board.description };
                return Ok(slot.get_or_insert_with(|| text.clone()) == text);
            }
            ("name" | "description", _) => return Ok(false),
            ("dice", _) => return self.set_dice(node),
            ("players", _) => return self.set_players(node),
            ("names", Value::List(names)) => {
                self.set_names(names.iter().map(Node::flat).collect(), line)
            }
            ("skip" | "openings", Value::Map(entries)) => {
                for (name, part) in entries {
                    self.set(key, &format!("{name}:{}", part.flat()), part.line)?;
                }
            }
            ("skip" | "openings", Value::List(items)) => {
                for item in items {
                    self.set(key, &item.flat().replace(',', ":"), item.line)?;
                }
            }
            ("roll-again" | "enter", Value::Text(text)) if text == "false" => {
                self.set(key, "none", line)?
            }
            _ => self.set(key, &node.flat(), line)?,
        }
        Ok(true)
    }

    /// A list of numbers is one spinner. Any other list has dice for each seat.
    fn set_dice(&mut self, node: &Node) -> Result<bool> {
        let is_face = |item: &Node| item.text().is_some_and(is_number);
        match &node.value {
            Value::Map(parts) if !parts.iter().all(|(face, _)| is_number(face)) => {
                return self.apply_parts(node);
            }
            Value::List(seats) if !seats.iter().all(is_face) => {
                let is_weight = |seat: &Node| {
                    seat.text().is_some_and(|text| text.contains(':') && !text.contains(','))
                };
                if seats.iter().all(is_weight) {
                    self.set("dice", &node.flat(), node.line)?;
                } else {
                    for seat in seats {
                        self.board.set("dice", &seat.flat(), &self.origin.at_line(seat.line))?;
                    }
                }
            }
            _ => self.set("dice", &node.flat(), node.line)?,
        }
        Ok(true)
    }

    pub fn pass_over_key(&mut self, key: &str, line: usize) -> Result<()> {
        let meant = likely_meant(key).map(|meant| format!("; did you mean `{meant}`?"));
        let key = crate::text::quoted(key);
        self.pass_over(format!("the key {key} (line {line}{})", meant.unwrap_or_default()))
    }
}

/// The keys of our own format.
pub(super) fn own_keys() -> Vec<&'static str> {
    KEYS.into_iter().chain(["ladders", "chutes", "snakes"]).collect()
}

/// The key of ours that this is a slip of the finger for.
pub(super) fn likely_meant(key: &str) -> Option<&'static str> {
    let key = words(key).join("-");
    let slips = |own: &str| strsim::damerau_levenshtein(&key, own);
    own_keys()
        .into_iter()
        .find(|own| own.len() > 3 && (1..=1 + own.len() / 7).contains(&slips(own)))
}
