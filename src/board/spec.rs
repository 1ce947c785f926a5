//! The one description of a board: its settings as they were written, before any check.

use hashbrown::{HashMap, HashSet};
use serde::{Serialize, Serializer};

use super::{Choose, Finish, Occupied, Penalty, RollAgain};
use crate::note::{Note, NoteKind};
use crate::origin::Origin;

/// A setting and where it was given, so that a later complaint can point there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Given<T> {
    pub value: T,
    #[serde(skip)]
    pub origin: Origin,
}

impl<T> Given<T> {
    pub fn new(value: T, origin: &Origin) -> Self {
        Self { value, origin: origin.clone() }
    }
}

impl<T> From<T> for Given<T> {
    fn from(value: T) -> Self {
        Self { value, origin: Origin::default() }
    }
}

pub(super) fn given<T>(value: T) -> Option<Given<T>> {
    Some(value.into())
}

pub(super) fn each_given<T>(values: impl IntoIterator<Item = T>) -> Vec<Given<T>> {
    values.into_iter().map(Given::from).collect()
}

/// A map as it was written: in order, and with any repeated keys.
pub(crate) type Entries<K, V> = Vec<Given<(K, V)>>;

/// A penalty as it was written.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum PenaltyRule {
    Word(Penalty),
    Action(String),
}

/// The squares of one player's tokens. Several are written as `3+7`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placing(pub Vec<u32>);

impl From<u32> for Placing {
    fn from(square: u32) -> Self {
        Self(vec![square])
    }
}

impl std::fmt::Display for Placing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.iter().map(u32::to_string).collect::<Vec<_>>().join("+"))
    }
}

impl Serialize for Placing {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if let [square] = self.0[..] { out.serialize_u32(square) } else { out.collect_str(self) }
    }
}

/// Two faces, the lower first, and the square to which they take a token from the start.
type Opening = ([u32; 2], u32);

/// The settings of a board as plain data, for `serde`. A board file is this type in TOML.
///
/// The keys are those of the manual's page on rules. Nothing is checked until the spec is built.
///
/// ```
/// use chutes::{BoardBuilder, BoardSpec};
///
/// let spec: BoardSpec = serde_json::from_str(r#"{"goal": 30, "jumps": {"3": 22}}"#).unwrap();
/// let board = BoardBuilder::from(spec).build()?;
/// assert_eq!(serde_json::to_value(board.spec()).unwrap()["jumps"]["3"], 22);
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct BoardSpec {
    pub(crate) name: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) start: Option<Given<u32>>,
    pub(crate) goal: Option<Given<u32>>,
    pub(crate) track_end: Option<Given<u32>>,
    #[serde(rename = "loop")]
    pub(crate) is_loop: Option<Given<bool>>,
    pub(crate) finish: Option<Finish>,
    /// One spelling for everyone, or one for each seat.
    #[serde(serialize_with = "one_or_several")]
    pub(crate) dice: Vec<Given<String>>,
    pub(crate) dice_choice: Option<Vec<Given<String>>>,
    /// The deck that replaces the dice. `Some(None)` brings the dice back.
    pub(crate) draw: Option<Given<Option<String>>>,
    pub(crate) columns: Option<Given<u32>>,
    pub(crate) seconds_per_turn: Option<Given<f64>>,
    pub(crate) players: Option<Given<usize>>,
    /// The first seats' names. An empty one leaves its seat unnamed.
    pub(crate) names: Option<Given<Vec<String>>>,
    pub(crate) at: Option<Given<Vec<Placing>>>,
    pub(crate) starts: Option<Given<Vec<u32>>>,
    pub(crate) tokens: Option<Given<u32>>,
    /// One way for everyone, or one for each seat.
    #[serde(serialize_with = "one_or_several")]
    pub(crate) choose: Vec<Given<Choose>>,
    pub(crate) chained: Option<bool>,
    pub(crate) enter: Option<Given<Vec<i32>>>,
    pub(crate) enter_on: Option<Given<u32>>,
    pub(crate) roll_again: Option<Given<RollAgain>>,
    /// `Some(None)` lifts a limit that the board has.
    pub(crate) max_rolls: Option<Given<Option<u32>>>,
    pub(crate) penalty: Option<Given<PenaltyRule>>,
    pub(crate) occupied: Option<Occupied>,
    /// The first and the last shared square. `Some(None)` shares them all.
    #[serde(serialize_with = "range")]
    pub(crate) shared: Option<Given<Option<[u32; 2]>>>,
    pub(crate) seat_offset: Option<Given<u32>>,
    pub(crate) safe: Option<Given<Vec<u32>>>,
    pub(crate) max_states: Option<u64>,
    #[serde(serialize_with = "optional_pairs")]
    pub(crate) skip: Option<Vec<Given<(u32, u32)>>>,
    pub(crate) move_again: Option<Given<Vec<u32>>>,
    pub(crate) hold: Option<Given<Vec<u32>>>,
    #[serde(serialize_with = "openings")]
    pub(crate) openings: Option<Vec<Given<Opening>>>,
    #[serde(serialize_with = "optional_pairs")]
    pub(crate) events: Option<Entries<u32, String>>,
    /// Each deck's cards, with how many there are of each.
    #[serde(serialize_with = "decks")]
    pub(crate) decks: Entries<String, Entries<String, u32>>,
    #[serde(serialize_with = "pairs")]
    pub(crate) tags: Entries<String, Vec<u32>>,
    #[serde(serialize_with = "optional_pairs")]
    pub(crate) paths: Option<Entries<u32, Vec<u32>>>,
    #[serde(serialize_with = "optional_pairs")]
    pub(crate) text: Option<Entries<u32, String>>,
    #[serde(serialize_with = "pairs")]
    pub(crate) jumps: Vec<Given<(u32, u32)>>,
    /// Jumps to remove from `jumps`, by their first square.
    pub(crate) without: Vec<Given<u32>>,
    #[serde(skip)]
    pub(crate) notes: Vec<Note>,
}

impl BoardSpec {
    /// These settings with `later` ones on top. Jumps, decks and tags add up; everything else is replaced.
    pub(crate) fn overridden_by(mut self, later: Self) -> Self {
        if let Some(count) = later.stated_players() {
            self.keep_seats(count, &later);
        }
        if later.roll_again.as_ref().is_some_and(|rule| rule.value.is_never()) {
            self.max_rolls = None;
            self.penalty = None;
        }
        if later.max_rolls.as_ref().is_some_and(|most| most.value.is_none()) {
            self.penalty = None;
        }
        self.make_way_for(&later);
        self.remove_jumps(later.without);
        self.replace_jumps(later.jumps);
        self.notes.extend(later.notes);
        Self {
            name: later.name.or(self.name),
            description: later.description.or(self.description),
            start: later.start.or(self.start),
            goal: later.goal.or(self.goal),
            track_end: later.track_end.or(self.track_end),
            is_loop: later.is_loop.or(self.is_loop),
            finish: later.finish.or(self.finish),
            dice: if later.dice.is_empty() { self.dice } else { later.dice },
            dice_choice: later.dice_choice.or(self.dice_choice),
            tokens: later.tokens.or(self.tokens),
            choose: if later.choose.is_empty() { self.choose } else { later.choose },
            shared: later.shared.or(self.shared),
            seat_offset: later.seat_offset.or(self.seat_offset),
            safe: later.safe.or(self.safe),
            draw: later.draw.or(self.draw),
            columns: later.columns.or(self.columns),
            seconds_per_turn: later.seconds_per_turn.or(self.seconds_per_turn),
            players: later.players.or(self.players),
            names: later.names.or(self.names),
            at: later.at.or(self.at),
            starts: later.starts.or(self.starts),
            chained: later.chained.or(self.chained),
            enter: later.enter.or(self.enter),
            enter_on: later.enter_on.or(self.enter_on),
            roll_again: later.roll_again.or(self.roll_again),
            max_rolls: later.max_rolls.or(self.max_rolls),
            penalty: later.penalty.or(self.penalty),
            occupied: later.occupied.or(self.occupied),
            max_states: later.max_states.or(self.max_states),
            skip: later.skip.or(self.skip),
            move_again: later.move_again.or(self.move_again),
            hold: later.hold.or(self.hold),
            openings: later.openings.or(self.openings),
            events: later.events.or(self.events),
            decks: replaced_by_name(self.decks, later.decks),
            tags: replaced_by_name(self.tags, later.tags),
            paths: later.paths.or(self.paths),
            text: later.text.or(self.text),
            jumps: self.jumps,
            without: self.without,
            notes: self.notes,
        }
    }

    /// Drops the settings that `later` ones stand in place of.
    fn make_way_for(&mut self, later: &Self) {
        if !later.dice.is_empty() {
            (self.draw, self.dice_choice) = (None, None);
        }
        if !later.dice_to_choose().is_empty() {
            (self.draw, self.dice) = (None, Vec::new());
        }
        if later.draw.as_ref().is_some_and(|deck| deck.value.is_some()) {
            (self.dice, self.dice_choice) = (Vec::new(), None);
        }
        if later.is_a_loop() {
            self.goal = None;
        }
        if later.enter.as_ref().is_some_and(|totals| totals.value.is_empty()) {
            self.enter_on = None;
        }
        if later.starts.is_some() {
            self.at = None;
        }
        let counts =
            [&self.events, &later.events].map(|events| events.as_ref().map_or(0, Vec::len));
        if !counts.contains(&0) {
            let note = "the events that were given replace all of the board's own";
            self.notes.push(Note::new(NoteKind::Unused, note));
        }
    }

    /// Drops what is said of each seat where it does not fit the `count` that `later` states.
    fn keep_seats(&mut self, count: usize, later: &Self) {
        self.players = None;
        let dropped = self.at.take_if(|at| at.value.len() != count);
        if let Some(at) = dropped.filter(|_| later.at.is_none()) {
            let note = format!(
                "the board's starting squares are for {} players, so all {count} begin on the start",
                at.value.len()
            );
            self.notes.push(Note::new(NoteKind::Unused, note).suggest("at", "SQUARES"));
        }
        if let Some(names) = &mut self.names {
            names.value.truncate(count);
        }
        self.choose.truncate(count);
        if self.dice.len() > count && later.dice.is_empty() {
            let note = format!(
                "the board has dice for {} seats; those after seat {count} are not used",
                self.dice.len()
            );
            self.notes.push(Note::new(NoteKind::Unused, note));
            self.dice.truncate(count);
        }
    }

    /// Removes jumps, and keeps in `without` the squares that had none, for the validator to refuse.
    pub(super) fn remove_jumps(&mut self, squares: Vec<Given<u32>>) {
        if squares.is_empty() {
            return;
        }
        let present: HashSet<u32> = self.jumps.iter().map(|jump| jump.value.0).collect();
        let unwanted: HashSet<u32> = squares.iter().map(|square| square.value).collect();
        self.jumps.retain(|jump| !unwanted.contains(&jump.value.0));
        self.without.extend(squares.into_iter().filter(|square| !present.contains(&square.value)));
    }

    /// Adds jumps, each in place of any that begins on its square.
    fn replace_jumps(&mut self, jumps: Vec<Given<(u32, u32)>>) {
        let ends: HashMap<u32, u32> = jumps.iter().map(|jump| jump.value).collect();
        self.jumps.retain(|&Given { value: (from, old), .. }| {
            let Some(new) = ends.get(&from) else { return true };
            let note = format!("the jump {from}:{new} replaces the board's {from}:{old}");
            self.notes.push(Note::new(NoteKind::Unused, note));
            false
        });
        self.jumps.extend(jumps);
    }

    pub(super) fn dice_to_choose(&self) -> &[Given<String>] {
        self.dice_choice.as_deref().unwrap_or_default()
    }

    pub(crate) fn is_a_loop(&self) -> bool {
        self.is_loop.as_ref().is_some_and(|is_loop| is_loop.value)
    }

    /// The number of players that these settings state or imply.
    pub(super) fn stated_players(&self) -> Option<usize> {
        let several = |count: usize| (count > 1).then_some(count);
        (self.players.as_ref().map(|players| players.value))
            .or(self.at.as_ref().map(|at| at.value.len()))
            .or(several(self.dice.len()))
            .or(several(self.choose.len()))
            .or(self.names.as_ref().and_then(|names| several(names.value.len())))
    }
}

fn range<S: Serializer>(ends: &Option<Given<Option<[u32; 2]>>>, out: S) -> Result<S::Ok, S::Error> {
    value_or_default(ends).map(|[first, last]| format!("{first}..{last}")).serialize(out)
}

fn one_or_several<S: Serializer>(
    values: &[Given<impl Serialize>],
    out: S,
) -> Result<S::Ok, S::Error> {
    match values {
        [only] => only.serialize(out),
        several => several.serialize(out),
    }
}

fn replaced_by_name<T>(
    mut earlier: Entries<String, T>,
    later: Entries<String, T>,
) -> Entries<String, T> {
    let names: HashSet<&String> = later.iter().map(|entry| &entry.value.0).collect();
    earlier.retain(|entry| !names.contains(&entry.value.0));
    drop(names);
    earlier.extend(later);
    earlier
}

fn pairs<S: Serializer>(
    pairs: &[Given<(impl ToString, impl Serialize)>],
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(pairs.iter().map(|pair| (pair.value.0.to_string(), &pair.value.1)))
}

/// A card that is listed twice is written once, with both counts.
fn decks<S: Serializer>(
    decks: &Entries<String, Entries<String, u32>>,
    out: S,
) -> Result<S::Ok, S::Error> {
    let counted = |cards: &Entries<String, u32>| {
        let mut counts = serde_json::Map::new();
        for Given { value: (card, count), .. } in cards {
            let earlier = counts.get(card).and_then(serde_json::Value::as_u64).unwrap_or(0);
            counts.insert(card.clone(), (earlier + u64::from(*count)).into());
        }
        counts
    };
    out.collect_map(decks.iter().map(|deck| (&deck.value.0, counted(&deck.value.1))))
}

fn optional_pairs<S: Serializer>(
    given: &Option<Entries<impl ToString, impl Serialize>>,
    out: S,
) -> Result<S::Ok, S::Error> {
    pairs(given.as_deref().unwrap_or_default(), out)
}

fn openings<S: Serializer>(given: &Option<Vec<Given<Opening>>>, out: S) -> Result<S::Ok, S::Error> {
    let entry = |&Given { value: ([a, b], to), .. }: &Given<Opening>| (format!("{a}+{b}"), to);
    out.collect_map(given.iter().flatten().map(entry))
}

pub(super) fn value_or_default<T: Clone + Default>(setting: &Option<Given<T>>) -> T {
    setting.as_ref().map(|given| given.value.clone()).unwrap_or_default()
}

pub(super) fn origin_of<T>(setting: &Option<Given<T>>) -> Origin {
    setting.as_ref().map(|given| given.origin.clone()).unwrap_or_default()
}
