//! Setting a board's rules one by one.

use super::spec::{PenaltyRule, each_given, given};
use super::{Board, BoardSpec, Finish, Occupied, Penalty, RollAgain};
use crate::error::Result;
use crate::origin::Origin;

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
pub struct BoardBuilder(pub(crate) BoardSpec);

impl From<BoardSpec> for BoardBuilder {
    fn from(spec: BoardSpec) -> Self {
        Self(spec)
    }
}

impl BoardBuilder {
    /// Names the board.
    pub fn name(self, name: &str) -> Self {
        Self(BoardSpec { name: Some(name.into()), ..self.0 })
    }

    /// Describes the board in a few words, for its report.
    pub fn description(self, description: &str) -> Self {
        Self(BoardSpec { description: Some(description.into()), ..self.0 })
    }

    /// Sets the square on which tokens begin.
    pub fn start(self, square: u32) -> Self {
        Self(BoardSpec { start: given(square), ..self.0 })
    }

    /// Sets the square that wins.
    pub fn goal(self, square: u32) -> Self {
        Self(BoardSpec { goal: given(square), ..self.0 })
    }

    /// Sets what a roll past the goal does.
    pub fn finish(self, finish: Finish) -> Self {
        Self(BoardSpec { finish: Some(finish), ..self.0 })
    }

    /// Gives everyone these dice: `d6`, `2d6+1`, a spinner `1,2,3,-2` or weights `1:0.4,2:0.6`.
    pub fn dice(self, spelling: &str) -> Self {
        self.dice_by_seat([spelling])
    }

    /// Gives each seat its own dice.
    pub fn dice_by_seat<'a>(self, spellings: impl IntoIterator<Item = &'a str>) -> Self {
        Self(BoardSpec {
            draw: None,
            dice: each_given(spellings.into_iter().map(String::from)),
            ..self.0
        })
    }

    /// Adds ladders and chutes, each as `(from, to)`.
    pub fn jumps(mut self, jumps: impl IntoIterator<Item = (u32, u32)>) -> Self {
        self.0.jumps.extend(each_given(jumps));
        self
    }

    /// Removes the jumps, among those added so far, that begin on these squares.
    pub fn without(mut self, squares: impl IntoIterator<Item = u32>) -> Self {
        self.0.remove_jumps(each_given(squares));
        self
    }

    /// Sets whether a jump that ends on the start of another takes that one too.
    pub fn chained(self, chained: bool) -> Self {
        Self(BoardSpec { chained: Some(chained), ..self.0 })
    }

    /// Lets a token leave the start only with one of these totals.
    pub fn enter(self, totals: impl IntoIterator<Item = i32>) -> Self {
        Self(BoardSpec { enter: given(totals.into_iter().collect()), ..self.0 })
    }

    /// Sets the squares that cost turns, each as `(square, turns missed)`.
    pub fn skip(self, squares: impl IntoIterator<Item = (u32, u32)>) -> Self {
        Self(BoardSpec { skip: Some(each_given(squares)), ..self.0 })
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
        Self(BoardSpec {
            max_rolls: given(Some(rolls)),
            penalty: given(PenaltyRule::Word(penalty)),
            ..self.0
        })
    }

    /// As [`max_rolls`](Self::max_rolls), with an action such as `go to 10` for the penalty.
    pub fn max_rolls_then(self, rolls: u32, action: &str) -> Self {
        let penalty = given(PenaltyRule::Action(action.into()));
        Self(BoardSpec { max_rolls: given(Some(rolls)), penalty, ..self.0 })
    }

    /// Sets the event squares, each with its action, as in `(7, "back 2 and miss 1")`.
    pub fn events<'a>(self, events: impl IntoIterator<Item = (u32, &'a str)>) -> Self {
        let events = events.into_iter().map(|(square, action)| (square, action.into()));
        Self(BoardSpec { events: Some(each_given(events)), ..self.0 })
    }

    /// Defines a deck by its cards, each an action with how many there are of it.
    pub fn deck<'a>(self, name: &str, cards: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        let cards = each_given(cards.into_iter().map(|(action, count)| (action.into(), count)));
        self.overridden_by(Self(BoardSpec {
            decks: each_given([(name.into(), cards)]),
            ..BoardSpec::default()
        }))
    }

    /// Gives squares a tag, such as a colour, that actions can name.
    pub fn tag(self, name: &str, squares: impl IntoIterator<Item = u32>) -> Self {
        let tags = each_given([(name.into(), squares.into_iter().collect())]);
        self.overridden_by(Self(BoardSpec { tags, ..BoardSpec::default() }))
    }

    /// Replaces the dice by a card from this deck.
    pub fn draw(self, deck: &str) -> Self {
        self.overridden_by(Self(BoardSpec {
            draw: given(Some(deck.into())),
            ..BoardSpec::default()
        }))
    }

    /// Sets the squares that lead to other squares than the next, as in `(43, [48])`.
    pub fn paths(
        self,
        paths: impl IntoIterator<Item = (u32, impl IntoIterator<Item = u32>)>,
    ) -> Self {
        let paths = paths.into_iter().map(|(from, to)| (from, to.into_iter().collect()));
        Self(BoardSpec { paths: Some(each_given(paths)), ..self.0 })
    }

    /// Sets the words that are printed on squares. They have no effect on play.
    pub fn text<'a>(self, text: impl IntoIterator<Item = (u32, &'a str)>) -> Self {
        let text = text.into_iter().map(|(square, words)| (square, words.into()));
        Self(BoardSpec { text: Some(each_given(text)), ..self.0 })
    }

    /// Lets the track run on past the goal to this square.
    pub fn track_end(self, square: u32) -> Self {
        Self(BoardSpec { track_end: given(square), ..self.0 })
    }

    /// Makes the track a loop, on which `end` leads to the start. It has no goal, and nobody wins.
    pub fn looped(self, end: u32) -> Self {
        Self(BoardSpec { track_end: given(end), is_loop: given(true), goal: None, ..self.0 })
    }

    /// Gives each seat its first square. Unlike [`at`](Self::at), it leaves their number open.
    pub fn starts(self, squares: impl IntoIterator<Item = u32>) -> Self {
        Self(BoardSpec { starts: given(squares.into_iter().collect()), at: None, ..self.0 })
    }

    /// Puts a token that may [`enter`](Self::enter) on this square, whatever the total.
    pub fn enter_on(self, square: u32) -> Self {
        Self(BoardSpec { enter_on: given(square), ..self.0 })
    }

    /// Sets what happens when a token lands where another stands.
    pub fn occupied(self, rule: Occupied) -> Self {
        Self(BoardSpec { occupied: Some(rule), ..self.0 })
    }

    /// Gives each player this many tokens, which must all reach the goal.
    pub fn tokens(self, count: u32) -> Self {
        Self(BoardSpec { tokens: given(count), ..self.0 })
    }

    /// Puts each player's tokens on squares, and so sets the number of players. Tokens that are
    /// not listed are on the start.
    pub fn tokens_at<P: IntoIterator<Item = u32>>(
        self,
        players: impl IntoIterator<Item = P>,
    ) -> Self {
        let placings =
            players.into_iter().map(|squares| super::spec::Placing(squares.into_iter().collect()));
        self.overridden_by(Self(BoardSpec {
            at: given(placings.collect()),
            ..BoardSpec::default()
        }))
    }

    /// Sets the squares on which different players' tokens can meet.
    pub fn shared(self, squares: std::ops::RangeInclusive<u32>) -> Self {
        Self(BoardSpec { shared: given(Some([*squares.start(), *squares.end()])), ..self.0 })
    }

    /// Makes the shared squares a ring, round which each seat begins this much further.
    pub fn seat_offset(self, squares: u32) -> Self {
        Self(BoardSpec { seat_offset: given(squares), ..self.0 })
    }

    /// Sets the squares on which a token blocks, and is never bumped or swapped.
    pub fn safe(self, squares: impl IntoIterator<Item = u32>) -> Self {
        Self(BoardSpec { safe: given(squares.into_iter().collect()), ..self.0 })
    }

    /// Lets a player pick one of these dice before each roll.
    pub fn dice_choice<'a>(self, dice: impl IntoIterator<Item = &'a str>) -> Self {
        let dice_choice = Some(each_given(dice.into_iter().map(String::from)));
        self.overridden_by(Self(BoardSpec { dice_choice, ..BoardSpec::default() }))
    }

    /// Sets how players decide: one way for everyone, or one for each seat.
    pub fn choose(self, ways: impl IntoIterator<Item = super::Choose>) -> Self {
        Self(BoardSpec { choose: each_given(ways), ..self.0 })
    }

    /// Sets the squares that move a token by the same total again.
    pub fn move_again(self, squares: impl IntoIterator<Item = u32>) -> Self {
        Self(BoardSpec { move_again: given(squares.into_iter().collect()), ..self.0 })
    }

    /// Sets the squares that hold a token while it is alone there.
    pub fn hold(self, squares: impl IntoIterator<Item = u32>) -> Self {
        Self(BoardSpec { hold: given(squares.into_iter().collect()), ..self.0 })
    }

    /// Sets the faces of two dice that go from the start straight to a square, as `([4, 5], 53)`.
    pub fn openings(self, openings: impl IntoIterator<Item = ([u32; 2], u32)>) -> Self {
        let ordered = openings.into_iter().map(|([a, b], to)| ([a.min(b), a.max(b)], to));
        Self(BoardSpec { openings: Some(each_given(ordered)), ..self.0 })
    }

    /// Sets the number of players. Their squares are kept only if their number is.
    pub fn players(self, count: usize) -> Self {
        self.overridden_by(Self(BoardSpec { players: given(count), ..BoardSpec::default() }))
    }

    /// Puts each player on a square, and so sets their number.
    pub fn at(self, squares: impl IntoIterator<Item = u32>) -> Self {
        self.overridden_by(Self(BoardSpec {
            at: given(squares.into_iter().map(Into::into).collect()),
            ..BoardSpec::default()
        }))
    }

    /// Names the first players. Several names also set their number.
    pub fn names<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        let names = given(names.into_iter().map(String::from).collect());
        self.overridden_by(Self(BoardSpec { names, ..BoardSpec::default() }))
    }

    /// Sets the pace of play, which adds minutes to lengths.
    pub fn seconds_per_turn(self, seconds: f64) -> Self {
        Self(BoardSpec { seconds_per_turn: given(seconds), ..self.0 })
    }

    /// Sets the board's width in pictures.
    pub fn columns(self, columns: u32) -> Self {
        Self(BoardSpec { columns: given(columns), ..self.0 })
    }

    /// Moves the limit on the positions of a game in which tokens affect each other.
    pub fn max_states(self, states: u64) -> Self {
        Self(BoardSpec { max_states: Some(states), ..self.0 })
    }

    /// Sets any rule from its key and its text, as in `set("skip", "19:1,50:2")`. The keys `dice`,
    /// `jumps`, `without`, `skip` and `openings` add to what is there, and the others replace it.
    ///
    /// # Errors
    /// The key is unknown, or the text is not a value for it.
    pub fn set(mut self, key: &str, text: &str) -> Result<Self> {
        self.0.set(key, text, &Origin::setting(key))?;
        Ok(self)
    }

    /// These settings with the `later` ones on top. A later jump replaces any that begins on its
    /// square, and every other setting is replaced whole.
    pub fn overridden_by(self, later: Self) -> Self {
        Self(self.0.overridden_by(later.0))
    }

    /// Checks the settings and makes the board.
    ///
    /// # Errors
    /// Names the first setting that is impossible, contradicts another or is past a limit.
    pub fn build(self) -> Result<Board> {
        self.0.build()
    }

    fn roll_again_rule(&mut self) -> &mut RollAgain {
        &mut self.0.roll_again.get_or_insert_with(|| RollAgain::default().into()).value
    }
}
