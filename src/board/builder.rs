//! A board as it was asked for, before it is checked.

use super::{Board, Finish, Occupied, Penalty, RollAgain};
use crate::error::Origin;

/// A setting and where it was given, so that a later complaint can point there.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Given<T> {
    pub value: T,
    pub origin: Origin,
}

impl<T> From<T> for Given<T> {
    fn from(value: T) -> Self {
        Self { value, origin: Origin::default() }
    }
}

/// Two faces, the lower first, and the square to which they take a token from the start.
type Opening = ([u32; 2], u32);

/// The settings of a [`Board`]. Nothing is checked until [`build`](Self::build).
///
/// ```
/// use chutes::{Board, Finish};
///
/// let board = Board::builder().goal(30).jumps([(3, 22), (27, 1)]).finish(Finish::Pass).build()?;
/// assert_eq!(board.jumps().len(), 2);
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct BoardBuilder {
    pub(crate) name: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) start: Option<Given<u32>>,
    pub(crate) goal: Option<Given<u32>>,
    pub(crate) finish: Option<Finish>,
    /// One spelling for everyone, or one for each seat.
    pub(crate) dice: Vec<Given<String>>,
    pub(crate) jumps: Vec<Given<(u32, u32)>>,
    /// Jumps to remove from `jumps`, by their first square.
    pub(crate) without: Vec<Given<u32>>,
    pub(crate) chained: Option<bool>,
    pub(crate) enter: Option<Given<Vec<i32>>>,
    pub(crate) skip: Option<Vec<Given<(u32, u32)>>>,
    pub(crate) roll_again: Option<Given<RollAgain>>,
    /// `Some(None)` lifts a limit that the board has.
    pub(crate) max_rolls: Option<Given<Option<u32>>>,
    pub(crate) penalty: Option<Given<Penalty>>,
    pub(crate) occupied: Option<Occupied>,
    pub(crate) move_again: Option<Given<Vec<u32>>>,
    pub(crate) hold: Option<Given<Vec<u32>>>,
    pub(crate) openings: Option<Vec<Given<Opening>>>,
    pub(crate) players: Option<Given<usize>>,
    pub(crate) at: Option<Given<Vec<u32>>>,
    /// The first seats' names. An empty one leaves its seat unnamed.
    pub(crate) names: Option<Given<Vec<String>>>,
    pub(crate) columns: Option<Given<u32>>,
    pub(crate) seconds_per_turn: Option<Given<f64>>,
    pub(crate) max_states: Option<u64>,
    pub(crate) notes: Vec<String>,
}

fn given<T>(value: T) -> Option<Given<T>> {
    Some(value.into())
}

fn each_given<T>(values: impl IntoIterator<Item = T>) -> Vec<Given<T>> {
    values.into_iter().map(Given::from).collect()
}

impl BoardBuilder {
    /// Names the board.
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the square on which tokens begin.
    pub fn start(self, square: u32) -> Self {
        Self { start: given(square), ..self }
    }

    /// Sets the square that wins.
    pub fn goal(self, square: u32) -> Self {
        Self { goal: given(square), ..self }
    }

    /// Sets what a roll past the goal does.
    pub fn finish(self, finish: Finish) -> Self {
        Self { finish: Some(finish), ..self }
    }

    /// Gives everyone these dice: `d6`, `2d6+1`, a spinner `1,2,3,-2` or weights `1:0.4,2:0.6`.
    pub fn dice(self, spelling: &str) -> Self {
        self.dice_by_seat([spelling])
    }

    /// Gives each seat its own dice.
    pub fn dice_by_seat<'a>(self, spellings: impl IntoIterator<Item = &'a str>) -> Self {
        Self { dice: each_given(spellings.into_iter().map(String::from)), ..self }
    }

    /// Adds ladders and chutes, each as `(from, to)`.
    pub fn jumps(mut self, jumps: impl IntoIterator<Item = (u32, u32)>) -> Self {
        self.jumps.extend(each_given(jumps));
        self
    }

    /// Removes the jumps, among those added so far, that begin on these squares.
    pub fn without(mut self, squares: impl IntoIterator<Item = u32>) -> Self {
        self.remove_jumps(each_given(squares));
        self
    }

    /// Sets whether a jump that ends on the start of another takes that one too.
    pub fn chained(self, chained: bool) -> Self {
        Self { chained: Some(chained), ..self }
    }

    /// Lets a token leave the start only with one of these totals.
    pub fn enter(self, totals: impl IntoIterator<Item = i32>) -> Self {
        Self { enter: given(totals.into_iter().collect()), ..self }
    }

    /// Sets the squares that cost turns, each as `(square, turns missed)`.
    pub fn skip(self, squares: impl IntoIterator<Item = (u32, u32)>) -> Self {
        Self { skip: Some(each_given(squares)), ..self }
    }

    /// Sets the totals that earn another roll in the same turn.
    pub fn roll_again(mut self, totals: impl IntoIterator<Item = i32>) -> Self {
        self.roll_again_rule().totals = totals.into_iter().collect();
        self
    }

    /// Sets whether doubles on two dice earn another roll in the same turn.
    pub fn roll_again_on_doubles(mut self, doubles: bool) -> Self {
        self.roll_again_rule().doubles = doubles;
        self
    }

    /// Replaces a turn's last allowed roll by `penalty`, if it would earn yet another.
    pub fn max_rolls(self, rolls: u32, penalty: Penalty) -> Self {
        Self { max_rolls: given(Some(rolls)), penalty: given(penalty), ..self }
    }

    /// Sets what happens when a token lands where another stands.
    pub fn occupied(self, rule: Occupied) -> Self {
        Self { occupied: Some(rule), ..self }
    }

    /// Sets the number of players. Their squares are kept only if their number is.
    pub fn players(self, count: usize) -> Self {
        self.overridden_by(Self { players: given(count), ..Self::default() })
    }

    /// Puts each player on a square, and so sets their number.
    pub fn at(self, squares: impl IntoIterator<Item = u32>) -> Self {
        self.overridden_by(Self { at: given(squares.into_iter().collect()), ..Self::default() })
    }

    /// Moves the limit on the positions of a game in which tokens affect each other.
    pub fn max_states(self, states: u64) -> Self {
        Self { max_states: Some(states), ..self }
    }

    fn roll_again_rule(&mut self) -> &mut RollAgain {
        &mut self.roll_again.get_or_insert_with(|| RollAgain::default().into()).value
    }

    /// Removes jumps, and keeps in `without` the squares that had none, for `build` to refuse.
    fn remove_jumps(&mut self, squares: Vec<Given<u32>>) {
        if squares.is_empty() {
            return;
        }
        let present: hashbrown::HashSet<u32> = self.jumps.iter().map(|jump| jump.value.0).collect();
        let unwanted: hashbrown::HashSet<u32> = squares.iter().map(|square| square.value).collect();
        self.jumps.retain(|jump| !unwanted.contains(&jump.value.0));
        self.without.extend(squares.into_iter().filter(|square| !present.contains(&square.value)));
    }

    /// These settings with `options` on top. Jumps add up; everything else is replaced.
    pub(crate) fn overridden_by(mut self, options: Self) -> Self {
        if let Some(count) = options.stated_players() {
            self.players = None;
            self.at.take_if(|at| at.value.len() != count);
            if let Some(names) = &mut self.names {
                names.value.truncate(count);
            }
            if self.dice.len() > count && options.dice.is_empty() {
                self.notes.push(format!(
                    "the board has dice for {} seats; those after seat {count} are not used",
                    self.dice.len()
                ));
                self.dice.truncate(count);
            }
        }
        if options.roll_again.as_ref().is_some_and(|rule| rule.value.is_never()) {
            self.max_rolls = None;
            self.penalty = None;
        }
        if options.max_rolls.as_ref().is_some_and(|most| most.value.is_none()) {
            self.penalty = None;
        }
        self.remove_jumps(options.without);
        self.replace_jumps(options.jumps);
        self.notes.extend(options.notes);
        Self {
            name: options.name.or(self.name),
            description: options.description.or(self.description),
            start: options.start.or(self.start),
            goal: options.goal.or(self.goal),
            finish: options.finish.or(self.finish),
            dice: if options.dice.is_empty() { self.dice } else { options.dice },
            chained: options.chained.or(self.chained),
            enter: options.enter.or(self.enter),
            skip: options.skip.or(self.skip),
            roll_again: options.roll_again.or(self.roll_again),
            max_rolls: options.max_rolls.or(self.max_rolls),
            penalty: options.penalty.or(self.penalty),
            occupied: options.occupied.or(self.occupied),
            move_again: options.move_again.or(self.move_again),
            hold: options.hold.or(self.hold),
            openings: options.openings.or(self.openings),
            players: options.players.or(self.players),
            at: options.at.or(self.at),
            names: options.names.or(self.names),
            columns: options.columns.or(self.columns),
            seconds_per_turn: options.seconds_per_turn.or(self.seconds_per_turn),
            max_states: options.max_states.or(self.max_states),
            ..self
        }
    }

    /// Adds jumps, each in place of any that begins on its square.
    fn replace_jumps(&mut self, jumps: Vec<Given<(u32, u32)>>) {
        let ends: hashbrown::HashMap<u32, u32> = jumps.iter().map(|jump| jump.value).collect();
        self.jumps.retain(|&Given { value: (from, old), .. }| {
            let Some(new) = ends.get(&from) else { return true };
            self.notes.push(format!("the jump {from}:{new} replaces the board's {from}:{old}"));
            false
        });
        self.jumps.extend(jumps);
    }

    /// The number of players that these settings state or imply.
    pub(super) fn stated_players(&self) -> Option<usize> {
        let several = |count: usize| (count > 1).then_some(count);
        (self.players.as_ref().map(|players| players.value))
            .or(self.at.as_ref().map(|at| at.value.len()))
            .or(several(self.dice.len()))
            .or(self.names.as_ref().and_then(|names| several(names.value.len())))
    }
}

impl Board {
    /// This board's settings, to change and build again.
    pub fn edit(&self) -> BoardBuilder {
        let same_dice = self.seats.iter().all(|seat| seat.dice == self.seats[0].dice);
        let throwers = if same_dice { &self.seats[..1] } else { &self.seats };
        let placed = self.seats.iter().any(|seat| seat.square != self.start);
        let named = self.seats.iter().any(|seat| seat.name.is_some());
        let names = self.seats.iter().map(|seat| seat.name.clone().unwrap_or_default());
        BoardBuilder {
            name: Some(self.name.clone()),
            description: self.description.clone(),
            start: given(self.start),
            goal: given(self.goal),
            finish: Some(self.finish),
            dice: each_given(throwers.iter().map(|seat| self.dice[seat.dice].to_string())),
            jumps: each_given(self.jumps.iter().copied()),
            without: Vec::new(),
            chained: Some(self.chained),
            enter: given(self.enter.clone()),
            skip: Some(each_given(self.skip.clone())),
            roll_again: given(self.roll_again.clone()),
            max_rolls: given(self.max_rolls),
            penalty: self.max_rolls.and(given(self.penalty)),
            occupied: Some(self.occupied),
            move_again: given(self.move_again.clone()),
            hold: given(self.hold.clone()),
            openings: Some(each_given(self.openings.clone())),
            players: given(self.players()),
            at: given(self.seats.iter().map(|seat| seat.square).collect()).filter(|_| placed),
            names: given(names.collect()).filter(|_| named),
            columns: self.columns.map(Given::from),
            seconds_per_turn: self.seconds_per_turn.map(Given::from),
            max_states: self.max_states,
            notes: Vec::new(),
        }
    }
}
