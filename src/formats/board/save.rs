//! A board as a commented TOML file.

use std::fmt::Display;

use crate::board::{Board, Finish, Occupied, Seat};
use crate::formats::source::plain;

impl Board {
    /// A commented board file that [`Board::read`] reads back as the same board. Rules that are
    /// not in force appear as comments, ready to be switched on.
    pub fn to_toml(&self) -> String {
        let mut file = Settings(String::from(
            "# A board for chutes. Remove the # before a setting to use it; `chutes check` shows the\n\
             # board as it is understood. Each setting is also an option, such as --finish.\n",
        ));
        self.write_track(&mut file);
        self.write_players(&mut file);
        self.write_house_rules(&mut file);
        self.write_special_squares(&mut file);
        let (ladders, chutes): (Vec<_>, Vec<_>) =
            self.jumps.iter().partition(|(from, to)| to > from);
        file.jumps("ladders", "bottom = top, one on each line", &ladders);
        file.jumps("chutes", "top = bottom, one on each line", &chutes);
        file.0
    }

    /// Saves the board as a commented TOML file.
    ///
    /// # Errors
    /// The file cannot be written, or `options` protect it.
    pub fn save_with(
        &self,
        path: impl AsRef<std::path::Path>,
        options: &crate::formats::files::SaveOptions,
    ) -> crate::error::Result<()> {
        options.write_file(path.as_ref(), |out| out.write_all(self.to_toml().as_bytes()))
    }

    /// The warning, if one is due, that a `from,to` file would not read back as the same game.
    pub(crate) fn csv_warning(&self) -> Option<String> {
        let highest = self.jumps.iter().map(|&(from, to)| from.max(to)).max().unwrap_or(0);
        let is_d6 = |seat: &Seat| matches!(self.dice[seat.dice].to_string().as_str(), "d6" | "1d6");
        let rules = [
            ("start", self.start != 0),
            ("goal", self.goal != 100 || highest <= 80),
            ("finish", self.finish != Finish::Exact),
            ("dice", !self.seats.iter().all(is_d6)),
            ("players", self.players() != 2),
            ("at", self.seats.iter().any(|seat| seat.square != self.start)),
            ("names", self.seats.iter().any(|seat| seat.name.is_some())),
            ("chained", !self.chained),
            ("enter", !self.enter.is_empty()),
            ("skip", !self.skip.is_empty()),
            ("roll-again", !self.roll_again.is_never()),
            ("max-rolls", self.max_rolls.is_some()),
            ("occupied", self.occupied != Occupied::Share),
            ("move-again", !self.move_again.is_empty()),
            ("hold", !self.hold.is_empty()),
            ("openings", !self.openings.is_empty()),
            ("seconds-per-turn", self.seconds_per_turn.is_some()),
        ];
        let lost = rules.iter().filter(|(_, is_lost)| *is_lost).map(|(key, _)| key);
        joined(lost).map(|lost| {
            format!("CSV holds only the jumps and drops {lost}; a .toml file keeps the whole board")
        })
    }

    fn write_track(&self, file: &mut Settings) {
        file.always("name", string(&self.name));
        file.optional("description", self.description.as_deref().map(string), "\"A few words\"");
        file.comment("Tokens begin on `start`. The first to reach `goal` wins.");
        file.always("start", self.start);
        file.always("goal", self.goal);
        file.comment(
            "A roll past the goal: \"exact\" (stay put), \"pass\" (win) or \"bounce\" (go back).",
        );
        file.always("finish", string(self.finish));
        file.comment(
            "\"d6\", \"2d6\", \"d4+d8\", a spinner [1, 2, 3, -2] or weights \"1:0.4,2:0.6\".\n\
             # A list of those, such as [\"d6\", \"d8\"], gives each seat its own.",
        );
        let dice = self.seats.iter().map(|seat| string(&self.dice[seat.dice]));
        if self.seats.iter().all(|seat| seat.dice == self.seats[0].dice) {
            file.always("dice", string(&self.dice[self.seats[0].dice]));
        } else {
            file.optional("dice", array(dice), "");
        }
        file.comment("The board's width in pictures, and the pace of play.");
        file.optional("columns", self.columns, "10");
        file.optional("seconds-per-turn", self.seconds_per_turn.map(|s| format!("{s:?}")), "8");
    }

    fn write_players(&self, file: &mut Settings) {
        file.comment(
            "The players: their number or their names, and their squares in a game under way.",
        );
        let names = self.seats.iter().map(|seat| string(seat.name.as_deref().unwrap_or_default()));
        let named = self.seats.iter().any(|seat| seat.name.is_some());
        file.always("players", self.players());
        file.optional("names", array(names).filter(|_| named), "[\"Red\", \"Blue\"]");
        let placed = self.seats.iter().any(|seat| seat.square != self.start);
        let squares = array(self.seats.iter().map(|seat| seat.square));
        file.optional("at", squares.clone().filter(|_| placed), &squares.unwrap_or_default());
    }

    fn write_house_rules(&self, file: &mut Settings) {
        file.comment("Whether a jump that ends where another begins takes that one too.");
        let has_chain = self.jumps.iter().any(|jump| self.jump_from(jump.1).is_some());
        file.optional("chained", (has_chain || !self.chained).then_some(self.chained), "false");
        file.comment("Leave the start only with one of these totals.");
        file.optional("enter", array(&self.enter), "[6]");
        file.comment(
            "Roll again after these totals, or after \"doubles\". If roll number `max-rolls` would\n\
             # earn yet another, the penalty replaces it: \"forfeit\", \"cancel\" or \"restart\".",
        );
        let totals = self.roll_again.totals.iter().map(i32::to_string);
        let doubles = self.roll_again.doubles.then(|| string("doubles"));
        file.optional("roll-again", array(totals.chain(doubles)), "[6]");
        file.optional("max-rolls", self.max_rolls, "3");
        file.optional("penalty", self.max_rolls.map(|_| string(self.penalty)), "\"forfeit\"");
        file.comment("Landing on another token: \"share\", \"bump\", \"swap\" or \"block\".");
        let occupied = (self.occupied != Occupied::Share).then(|| string(self.occupied));
        file.optional("occupied", occupied, "\"bump\"");
        if let Some(most) = self.max_states {
            file.always("max-states", most);
        }
    }

    fn write_special_squares(&self, file: &mut Settings) {
        file.comment("Squares that cost turns, as square = turns missed.");
        file.optional("skip", inline_table(&self.skip), "{ 7 = 1 }");
        file.comment("Squares that move a token by the same total again.");
        file.optional("move-again", array(&self.move_again), "[5, 9]");
        file.comment("Squares that hold a token while it is alone there.");
        file.optional("hold", array(&self.hold), "[8]");
        file.comment("Faces of two dice that go from the start straight to a square.");
        let openings = self.openings.iter().map(|([a, b], to)| (format!("\"{a}+{b}\""), to));
        file.optional("openings", inline_table(openings), "{ \"4+5\" = 9 }");
    }
}

/// The text of a board file, as it grows.
struct Settings(String);

impl Settings {
    fn comment(&mut self, text: &str) {
        self.0 += &format!("\n# {text}\n");
    }

    fn always(&mut self, key: impl Display, value: impl Display) {
        self.0 += &format!("{key} = {value}\n");
    }

    fn optional(&mut self, key: &str, value: Option<impl Display>, example: &str) {
        match value {
            Some(value) => self.always(key, value),
            None => self.always(format!("# {key}"), example),
        }
    }

    fn jumps(&mut self, table: &str, comment: &str, jumps: &[(u32, u32)]) {
        self.comment(comment);
        self.0 += &format!("[{table}]\n");
        for (from, to) in jumps {
            self.always(from, to);
        }
    }
}

/// A TOML string, with escapes for what reading a file would otherwise tidy away.
fn string(text: impl Display) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() || plain(c) != Some(c) => format!("\\u{:04X}", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", text.to_string().chars().map(escaped).collect::<String>())
}

fn joined(items: impl IntoIterator<Item = impl Display>) -> Option<String> {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    (!items.is_empty()).then(|| items.join(", "))
}

fn array(items: impl IntoIterator<Item = impl Display>) -> Option<String> {
    joined(items).map(|items| format!("[{items}]"))
}

fn inline_table(pairs: impl IntoIterator<Item = (impl Display, impl Display)>) -> Option<String> {
    let pairs = pairs.into_iter().map(|(key, value)| format!("{key} = {value}"));
    joined(pairs).map(|pairs| format!("{{ {pairs} }}"))
}
