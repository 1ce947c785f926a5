//! Proofs that a game can no longer end. No game is given up without one.

use hashbrown::{HashMap, HashSet};

use crate::board::roll::{Next, Token, Turn};
use crate::board::throws::Throw;
use crate::board::{Board, Occupied, Penalty};
use crate::markov::complement;
use crate::markov::graph::leading_to;

/// The squares from which a token cannot reach the goal, whatever the other tokens do.
///
/// Where tokens are independent and roll once a turn, no such square is missed, so a game is
/// endless exactly when every token comes to stand on one. Costs O(squares × throws).
pub(super) struct Hopeless {
    /// Sets of squares, indexed from the start.
    sets: Vec<Vec<bool>>,
    set_of_seat: Vec<usize>,
    /// Whether there is such a square for every seat.
    pub can_hold_all: bool,
}

impl Hopeless {
    pub fn new(board: &Board) -> Self {
        // A swap hands a token a square that other dice reached, so there the dice are pooled.
        let pooled = board.occupied == Occupied::Swap;
        let together = board.throws.chunks(if pooled { board.throws.len() } else { 1 });
        let sets: Vec<_> = together.map(|dice| hopeless_squares(board, &dice.concat())).collect();
        let seats = board.seats.iter();
        let set_of_seat: Vec<_> = seats.map(|seat| if pooled { 0 } else { seat.dice }).collect();
        let can_hold_all = set_of_seat.iter().all(|&set| sets[set].contains(&true));
        Self { sets, set_of_seat, can_hold_all }
    }

    /// Whether every seat's token, given by its distance from the start, is on a hopeless square.
    pub fn holds_all(&self, distances: impl Iterator<Item = u32>) -> bool {
        distances.zip(&self.set_of_seat).all(|(distance, &set)| self.sets[set][distance as usize])
    }
}

/// Searches back from the goal along every move that some roll, card or penalty could make.
fn hopeless_squares(board: &Board, throws: &[Throw]) -> Vec<bool> {
    let moves = LoneMoves::new(board, throws);
    let mut goal = vec![false; board.square_count() + moves.drawing.len()];
    goal[board.slot(board.goal)] = true;
    let mut hopeless = complement(&leading_to(goal, |node| moves.successors(node)));
    hopeless.truncate(board.square_count());
    let may_be_bumped = board.occupied == Occupied::Bump && board.players() > 1;
    if (may_be_bumped || board.penalty == Penalty::Restart) && !hopeless[0] {
        hopeless.fill(false);
    }
    hopeless
}

/// A graph of what one step can do to a token. Its nodes are the squares, and then the points
/// within a roll at which a card is drawn.
struct LoneMoves<'a> {
    board: &'a Board,
    throws: &'a [Throw],
    /// Where the penalty is an action, the board on which the first roll can incur it.
    strict: Option<Board>,
    drawing: Vec<(Token, Turn)>,
    nodes: HashMap<(Token, Turn), u32>,
}

impl<'a> LoneMoves<'a> {
    fn new(board: &'a Board, throws: &'a [Throw]) -> Self {
        let strict = board.actions.penalty.as_ref().map(|_| {
            let mut strict = board.clone();
            strict.max_rolls = Some(1);
            strict
        });
        let mut moves = Self { board, throws, strict, drawing: Vec::new(), nodes: HashMap::new() };
        let (mut node, mut found) = (0, Vec::new());
        while board.draws_cards() && node < board.square_count() + moves.drawing.len() {
            found.extend(moves.steps(node).filter(|(_, turn)| turn.deck().is_some()));
            for point in found.drain(..) {
                moves.nodes.entry(point).or_insert_with(|| {
                    moves.drawing.push(point);
                    (board.square_count() + moves.drawing.len() - 1) as u32
                });
            }
            node += 1;
        }
        moves
    }

    fn successors(&self, node: usize) -> impl Iterator<Item = u32> {
        self.steps(node).map(|(token, turn)| match turn.deck() {
            Some(_) => self.nodes[&(token, turn)],
            None => token.square - self.board.start,
        })
    }

    fn steps(&self, node: usize) -> impl Iterator<Item = (Token, Turn)> {
        let board = self.board;
        let (token, turn) = match node.checked_sub(board.square_count()) {
            Some(index) => (self.drawing[index].0, Some(self.drawing[index].1)),
            None => {
                // Another token frees a held one, so assume one wherever tokens interact.
                let company = if board.tokens_interact() { 2 } else { 1 };
                let token = Token::on(board.start + node as u32);
                (token, board.begin_turn(&mut [token; 2][..company], 0))
            }
        };
        let throws = turn.map_or(&[][..], |turn| board.throws_in(&turn, self.throws));
        let penalised = self.strict.iter().zip(throws.iter().find(|throw| throw.again));
        let usual = throws.iter().map(move |throw| (board, throw));
        usual.chain(penalised).filter_map(move |(board, throw)| {
            let (mut lone, mut turn) = ([token], turn?);
            board.roll(&mut lone, 0, &mut turn, throw, |_| {});
            Some((lone[0], turn))
        })
    }
}

/// Everything that decides a game's future.
#[derive(Clone, PartialEq, Eq, Hash)]
struct GameState {
    tokens: Box<[Token]>,
    mover: usize,
    /// `None` before the mover's turn has begun.
    turn: Option<Turn>,
}

/// Finds the endless games that hopeless squares do not explain: deadlocks, endless turns, and
/// tokens that keep each other from the goal.
pub(super) struct Referee<'a> {
    board: &'a Board,
    hopeless: &'a Hopeless,
    /// Positions from earlier proofs.
    known: HashSet<GameState>,
}

impl<'a> Referee<'a> {
    /// The tokens that `known` may hold between its positions before it is emptied.
    const MEMORY: usize = 1 << 21;

    pub fn new(board: &'a Board, hopeless: &'a Hopeless) -> Self {
        Self { board, hopeless, known: HashSet::new() }
    }

    pub fn all_hopeless(&self, tokens: &[Token]) -> bool {
        self.hopeless.holds_all(tokens.iter().map(|token| token.square - self.board.start))
    }

    /// Whether no rolls can end the game, as `mover` begins a turn or goes on with `turn`. It gives
    /// up, and says no, after trying about `effort` rolls.
    #[cold]
    pub fn proves_endless(
        &mut self,
        tokens: &[Token],
        mover: usize,
        turn: Option<Turn>,
        effort: u64,
    ) -> bool {
        // Within a turn, a block or a penalty may yet take the token back to where it was.
        if turn.is_none() && self.all_hopeless(tokens) {
            return true;
        }
        if !self.board.tokens_interact() && !self.board.turns_have_steps() {
            return false;
        }
        let position = GameState { tokens: tokens.into(), mover, turn };
        // A roll copies every token.
        let rolls = effort as usize / tokens.len().div_ceil(4);
        let Some(closed) = self.closed_set(position, rolls) else { return false };
        if (self.known.len() + closed.len()) * tokens.len() > Self::MEMORY {
            self.known = closed;
        } else {
            self.known.extend(closed);
        }
        true
    }

    /// The new positions that can follow `first`, unless a roll wins or `rolls` are too few.
    fn closed_set(&self, first: GameState, mut rolls: usize) -> Option<HashSet<GameState>> {
        let mut seen = HashSet::new();
        let mut open = vec![first];
        while let Some(position) = open.pop() {
            if self.known.contains(&position) || !seen.insert(position.clone()) {
                continue;
            }
            let GameState { mut tokens, mover, turn } = position;
            let turn_over = |tokens| GameState {
                tokens,
                mover: (mover + 1) % self.board.players(),
                turn: None,
            };
            let Some(turn) = turn.or_else(|| self.board.begin_turn(&mut tokens, mover)) else {
                rolls = rolls.checked_sub(1)?;
                open.push(turn_over(tokens));
                continue;
            };
            let throws = self.board.throws_in(&turn, self.board.throws_of(mover));
            rolls = rolls.checked_sub(throws.len())?;
            for throw in throws {
                let (mut tokens, mut turn) = (tokens.clone(), turn);
                open.push(match self.board.roll(&mut tokens, mover, &mut turn, throw, |_| {}) {
                    Next::Won => return None,
                    Next::TurnOver => turn_over(tokens),
                    Next::GoesOn => GameState { tokens, mover, turn: Some(turn) },
                });
            }
        }
        Some(seen)
    }
}
