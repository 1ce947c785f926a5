//! A game from a built-in name and options, as the manual defines them.

use std::collections::BTreeMap;

/// One way for the dice to fall, or one kind of card.
#[derive(Clone, Debug)]
pub struct Fall {
    pub faces: Vec<i32>,
    pub card: Option<String>,
    pub chance: f64,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub start: i32,
    /// -1 on a loop.
    pub goal: i32,
    pub end: i32,
    pub is_loop: bool,
    pub paths: BTreeMap<i32, Vec<i32>>,
    pub events: BTreeMap<i32, String>,
    pub decks: BTreeMap<String, Vec<Fall>>,
    pub tags: BTreeMap<String, Vec<i32>>,
    pub enter_on: Option<i32>,
    pub tokens: usize,
    pub dice_choice: Vec<Vec<Fall>>,
    pub choose: Vec<String>,
    pub shared: (i32, i32),
    pub seat_offset: i32,
    pub safe: Vec<i32>,
    pub finish: String,
    pub jumps: BTreeMap<i32, i32>,
    pub chained: bool,
    pub enter: Vec<i32>,
    pub skip: BTreeMap<i32, i32>,
    pub roll_again: Vec<String>,
    pub max_rolls: Option<usize>,
    pub penalty: String,
    pub occupied: String,
    pub move_again: Vec<i32>,
    pub hold: Vec<i32>,
    pub openings: BTreeMap<Vec<i32>, i32>,
    /// Each player's square and dice.
    pub players: Vec<(i32, Vec<Fall>)>,
}

/// Each key with its texts, in the order given.
struct Settings(BTreeMap<String, Vec<String>>);

impl Game {
    /// From text such as `classic --players 4 --jumps 79:81`.
    pub fn of(options: &str) -> Self {
        let settings = Settings::of(options);
        let start = settings.number("start").unwrap_or(0);
        let dice = settings.0.get("dice").cloned().unwrap_or(vec!["d6".into()]);
        let mut squares = settings.numbers("at");
        if squares.is_empty() {
            let count = settings.number("players").map_or(dice.len().max(2), |n| n as usize);
            squares = settings.numbers("starts");
            squares.resize(count, start);
        }
        let mut jumps: BTreeMap<i32, i32> = settings.pairs("jumps", number);
        jumps.retain(|from, _| !settings.numbers("without").contains(from));
        let faces = |text: &str| {
            let mut faces: Vec<i32> = text.split('+').map(number).collect();
            faces.sort();
            faces
        };
        let decks: BTreeMap<String, Vec<Fall>> = settings
            .groups("decks")
            .into_iter()
            .map(|(name, cards)| (name, draws(&cards)))
            .collect();
        let seat = |(seat, square): (usize, i32)| match settings.items("draw").pop() {
            Some(deck) => (square, decks[&deck].clone()),
            None => (square, falls(&dice[seat % dice.len()])),
        };
        let players = squares.into_iter().enumerate().map(seat).collect();
        let is_loop = matches!(settings.word("loop", "no").as_str(), "yes" | "true");
        let goal = if is_loop { -1 } else { settings.number("goal").unwrap_or(100) };
        let numbers =
            |list: Vec<String>| list.iter().flat_map(|item| item.split('+')).map(number).collect();
        Self {
            end: settings.number("track-end").unwrap_or(goal),
            is_loop,
            paths: settings
                .groups("paths")
                .into_iter()
                .map(|(from, to)| (number(&from), numbers(to)))
                .collect(),
            events: settings
                .groups("events")
                .into_iter()
                .map(|(on, it)| (number(&on), it.concat()))
                .collect(),
            decks,
            tags: settings
                .groups("tags")
                .into_iter()
                .map(|(name, on)| (name, numbers(on)))
                .collect(),
            enter_on: settings.number("enter-on"),
            tokens: settings.number("tokens").unwrap_or(1) as usize,
            dice_choice: settings.items("dice-choice").iter().map(|dice| falls(dice)).collect(),
            choose: Some(settings.items("choose"))
                .filter(|all| !all.is_empty())
                .unwrap_or(vec!["fastest".into()]),
            shared: settings
                .word("shared", "0..9999")
                .split_once("..")
                .map(|(a, b)| (number(a), number(b)))
                .unwrap(),
            seat_offset: settings.number("seat-offset").unwrap_or(0),
            safe: settings.numbers("safe"),
            start,
            goal,
            finish: settings.word("finish", "exact"),
            jumps,
            chained: settings.word("chained", "yes") == "yes",
            enter: settings.numbers("enter"),
            skip: settings.pairs("skip", number),
            roll_again: settings.items("roll-again"),
            max_rolls: settings.number("max-rolls").map(|rolls| rolls as usize),
            penalty: settings.word("penalty", "forfeit"),
            occupied: settings.word("occupied", "share"),
            move_again: settings.numbers("move-again"),
            hold: settings.numbers("hold"),
            openings: settings.pairs("openings", faces),
            players,
        }
    }
}

impl Settings {
    fn of(options: &str) -> Self {
        let words = shlex::split(options).unwrap();
        let (name, options) = match words.split_first() {
            Some((name, options)) if !name.starts_with("--") => (name.as_str(), options),
            _ => ("empty", &words[..]),
        };
        let path = format!("{}/data/boards/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let file: toml::Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
        let mut settings: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (key, value) in &file {
            let key = if matches!(key.as_str(), "ladders" | "chutes") { "jumps" } else { key };
            settings.entry(key.into()).or_default().push(spelled(value, ":"));
        }
        for option in options.chunks(2).filter(|option| option[0] != "--jumps") {
            settings.remove(&option[0][2..]);
        }
        for option in options.chunks(2) {
            settings.entry(option[0][2..].into()).or_default().push(option[1].clone());
        }
        Self(settings)
    }

    fn items(&self, key: &str) -> Vec<String> {
        let texts = self.0.get(key).into_iter().flatten();
        let items = texts.flat_map(|text| text.split(','));
        items.filter(|item| !matches!(*item, "" | "none")).map(String::from).collect()
    }

    /// The items after each `name:`, as in `red:3,9,blue:4`.
    fn groups(&self, key: &str) -> Vec<(String, Vec<String>)> {
        let mut groups: Vec<(String, Vec<String>)> = Vec::new();
        for item in self.items(key) {
            match item.split_once(':') {
                Some((name, first)) => groups.push((name.into(), vec![first.into()])),
                None => groups.last_mut().unwrap().1.push(item),
            }
        }
        groups
    }

    fn word(&self, key: &str, default: &str) -> String {
        self.items(key).pop().unwrap_or(default.into())
    }

    fn number(&self, key: &str) -> Option<i32> {
        self.numbers(key).pop()
    }

    fn numbers(&self, key: &str) -> Vec<i32> {
        self.items(key).iter().map(|item| number(item)).collect()
    }

    fn pairs<K: Ord>(&self, key: &str, first: impl Fn(&str) -> K) -> BTreeMap<K, i32> {
        let pair = |item: &String| item.split_once(':').map(|(a, b)| (first(a), number(b)));
        self.items(key).iter().map(|item| pair(item).unwrap()).collect()
    }
}

/// A TOML value as an option would spell it.
fn spelled(value: &toml::Value, separator: &str) -> String {
    let parts: Vec<String> = match value {
        toml::Value::String(text) => return text.clone(),
        toml::Value::Array(items) => items.iter().map(|item| spelled(item, separator)).collect(),
        toml::Value::Table(map) => {
            map.iter().map(|(k, v)| format!("{k}{separator}{}", spelled(v, "="))).collect()
        }
        other => return other.to_string(),
    };
    parts.join(",")
}

fn number(text: &str) -> i32 {
    text.parse().expect(text)
}

/// A draw from cards such as `forward 3=4`.
fn draws(cards: &[String]) -> Vec<Fall> {
    let cards = cards.iter().map(|card| card.split_once('=').unwrap());
    let size: i32 = cards.clone().map(|(_, count)| number(count)).sum();
    let draw = |(card, count): (&str, &str)| Fall {
        faces: Vec::new(),
        card: Some(card.into()),
        chance: f64::from(number(count)) / f64::from(size),
    };
    cards.map(draw).collect()
}

/// Every way for `2d6`, a spinner `1,2,-2` or weights `1:3,2:1` to fall.
fn falls(dice: &str) -> Vec<Fall> {
    let mut falls = vec![Fall { faces: Vec::new(), card: None, chance: 1.0 }];
    let (count, faces): (i32, Vec<(i32, f64)>) = match dice.split_once('d') {
        Some((count, sides)) => {
            (count.parse().unwrap_or(1), (1..=number(sides)).map(|face| (face, 1.0)).collect())
        }
        None => {
            let weighted = |part: &str| {
                let (face, weight) = part.split_once(':').unwrap_or((part, "1"));
                (number(face), weight.parse().unwrap())
            };
            (1, dice.split(',').map(weighted).collect())
        }
    };
    let all: f64 = faces.iter().map(|(_, weight)| weight).sum();
    for _ in 0..count {
        let with_die = |fall: &Fall| -> Vec<Fall> {
            let with_face = |&(face, weight): &(i32, f64)| Fall {
                faces: [&fall.faces[..], &[face]].concat(),
                card: None,
                chance: fall.chance * weight / all,
            };
            faces.iter().map(with_face).collect()
        };
        falls = falls.iter().flat_map(with_die).collect();
    }
    falls
}
