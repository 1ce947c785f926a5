//! Everything that a report says, solved once. A part that costs too much is left out.

use crate::analysis;
use crate::analysis::{Length, Moments, Odds, Request, Squares, Transitions};
use crate::board::Board;
use crate::design::effects::JumpEffects;
use crate::error::{Error, ErrorKind, Result};
use crate::markov::CrossCheck;
use crate::markov::fundamental::Fundamental;
use crate::race::Rounds;
use crate::tables::board::DEFAULT_MAX_ROUNDS;
use crate::text::{grouped, listed};

/// The multiplications that each optional part may take: a few seconds.
const MAX_WORK: f64 = 1e10;
/// The same for the game itself: about half a minute.
const MAX_GAME_WORK: f64 = 3e10;
/// What a move costs where tokens interact. It is below 1 since many positions never occur.
const JOINT_COST: f64 = 0.3;
const MAX_PLAYER_ROWS: usize = 100_000;
/// The rows and columns of a matrix that a spreadsheet still opens whole.
const MAX_MATRIX_STATES: usize = 1_000;
/// With more curves than this, none can be followed.
const MAX_SOLO_CURVES: usize = 6;

/// A part of the report, or why it is left out, as a clause.
pub(super) type Part<T> = std::result::Result<T, String>;

pub(crate) struct Study<'a> {
    pub(super) board: &'a Board,
    /// Left out only where the board is too large for anything but a lone token's means.
    pub(super) game: Part<Game>,
    /// The first player alone.
    pub(super) lone: Part<Moments>,
    /// Without a `game`, these are a lone token's.
    pub(super) squares: Part<Squares>,
    pub(super) matrices: Part<Matrices>,
}

pub(super) struct Game {
    pub odds: Odds,
    pub length: Length,
    pub rounds: Part<Rounds>,
    pub player_rounds: Part<Rounds>,
    /// Players who differ in square or dice, each alone. Empty where tokens interact.
    pub solos: Vec<Solo>,
    /// How many such players there are, drawn or not.
    pub kinds_of_player: usize,
    pub variants: Part<Variants>,
    pub effects: Part<JumpEffects>,
}

pub(super) struct Solo {
    pub seats: Vec<usize>,
    pub length: Length,
}

/// The same game with fewer jumps.
pub(super) struct Variants {
    pub bare: Part<Moments>,
    /// Ladders alone and chutes alone, on a board that has both.
    pub halves: Option<[Part<Moments>; 2]>,
    /// The first player alone, with no jumps.
    pub bare_lone: Part<Moments>,
}

pub(super) struct Matrices {
    pub transitions: Transitions,
    pub fundamental: Part<(Fundamental, CrossCheck)>,
}

impl<'a> Study<'a> {
    pub fn new(board: &'a Board) -> Result<Self> {
        let wanted = Request { landmarks: Some(&Length::SHARES), visits: true, rolls: true };
        let lone = analysis::moments(&board.solo(0));
        let played = check_game_work(board, &lone).and_then(|()| analysis::solve(board, wanted));
        let (game, squares) = match played {
            Ok(played) => {
                let game = Game::new(
                    board,
                    analysis::odds_of(board, &played)?,
                    analysis::length_of(board, &played)?,
                );
                (Ok(game), analysis::squares_of(board, Some(&played)))
            }
            Err(error) if error.kind() == ErrorKind::Limit && !board.tokens_interact() => {
                lone.clone()?;
                (Err(reason(error)), analysis::squares(&board.solo(0)))
            }
            Err(error) => return Err(error),
        };
        let (squares, lone) = (squares.map_err(reason), lone.map_err(reason));
        Ok(Self { board, game, lone, squares, matrices: Matrices::new(board) })
    }

    /// A figure for each square, from the start. Empty where the squares are left out.
    pub(super) fn visits(&self) -> Vec<f64> {
        let squares = self.squares.iter().flat_map(|squares| &squares.squares);
        squares.map(|square| square.expected_visits).collect()
    }
}

impl Game {
    fn new(board: &Board, odds: Odds, length: Length) -> Self {
        let kinds = kinds_of_player(board);
        let step = work_of_a_round(board, kinds.len());
        let solve = step * length.samples.len() as f64;
        let most_rounds = DEFAULT_MAX_ROUNDS.min(MAX_PLAYER_ROWS / board.players());
        let rounds = |most: usize, by_player| {
            let expected = (most as f64).min(length.samples.len() as f64);
            // A joint chain that was solved can be stepped again for as much.
            affordable(if board.tokens_interact() { 0.0 } else { step * expected })?;
            analysis::rounds(board, most, by_player).map_err(reason)
        };
        let player_rounds = rounds(most_rounds, true);
        let rounds = match board.tokens_interact() {
            true => player_rounds.clone(),
            false => rounds(DEFAULT_MAX_ROUNDS, false),
        };
        let has_solos = board.players() > 1 && !board.tokens_interact();
        let kinds = if has_solos { kinds } else { Vec::new() };
        let solo = |seats: &Vec<usize>| {
            affordable(solve / kinds.len() as f64).ok()?;
            Some(Solo {
                length: analysis::length(&board.solo(seats[0])).ok()?,
                seats: seats.clone(),
            })
        };
        let with_jumps = |solves: usize| match board.jumps.is_empty() {
            true => Err("the board has no jumps".into()),
            false => affordable(solves as f64 * solve),
        };
        Self {
            solos: kinds.iter().take(MAX_SOLO_CURVES).filter_map(solo).collect(),
            kinds_of_player: kinds.len(),
            variants: with_jumps(3).map(|()| Variants::new(board)),
            effects: with_jumps(board.jumps.len())
                .and_then(|()| board.jump_effects().map_err(reason)),
            odds,
            length,
            rounds,
            player_rounds,
        }
    }

    pub fn can_end(&self) -> bool {
        self.length.shortest_rounds.is_some()
    }

    /// Each player's share of the games that end, were the seats even.
    pub fn fair_share(&self) -> f64 {
        self.length.moments.finish_probability / self.odds.win.len() as f64
    }
}

impl Solo {
    /// `Each player alone`, or `Ada and Ben alone`.
    pub fn name(&self, board: &Board) -> String {
        match self.seats.len() {
            all if all == board.players() => "Each player alone".into(),
            ..=2 => format!("{} alone", listed(self.seats.iter().map(|&s| board.player_name(s)))),
            many => format!("{} and {} others alone", board.player_name(self.seats[0]), many - 1),
        }
    }
}

type JumpFilter = fn(&(u32, u32)) -> bool;

impl Variants {
    fn new(board: &Board) -> Self {
        let keeping = |board: &Board, keep: JumpFilter| {
            let mut settings = board.edit();
            settings.0.jumps.retain(|jump| keep(&jump.value));
            settings.build().and_then(|variant| analysis::moments(&variant)).map_err(reason)
        };
        let kinds: [JumpFilter; 2] = [|jump| jump.1 > jump.0, |jump| jump.1 < jump.0];
        let has_both = kinds.iter().all(|kind| board.jumps.iter().any(kind));
        Self {
            bare: keeping(board, |_| false),
            halves: has_both.then(|| kinds.map(|kind| keeping(board, kind))),
            bare_lone: keeping(&board.solo(0), |_| false),
        }
    }
}

impl Matrices {
    fn new(board: &Board) -> Part<Self> {
        let too_large =
            || format!("they would have over {} rows", grouped(MAX_MATRIX_STATES as u64));
        if board.square_count() > 10 * MAX_MATRIX_STATES {
            return Err(too_large());
        }
        let transitions: Transitions = analysis::transitions(board, 0, false).map_err(reason)?;
        let chain = &transitions.chain;
        if chain.states() > MAX_MATRIX_STATES + 1 {
            return Err(too_large());
        }
        let fundamental = chain.fundamental(&chain.transient()).map_err(reason);
        let fundamental = fundamental.and_then(|matrix| match matrix.states.is_empty() {
            true => Err("a token can return to every square that it reaches, without end".into()),
            false => Ok((chain.cross_check(&matrix), matrix)),
        });
        Ok(Self { fundamental: fundamental.map(|(check, matrix)| (matrix, check)), transitions })
    }
}

/// The seats, grouped by their square and dice, in the order of play.
pub(super) fn kinds_of_player(board: &Board) -> Vec<Vec<usize>> {
    let key = |seat: usize| (board.seats[seat].square, board.seats[seat].dice);
    let mut kinds: Vec<Vec<usize>> = Vec::new();
    for seat in 0..board.players() {
        match kinds.iter_mut().find(|kind| key(kind[0]) == key(seat)) {
            Some(kind) => kind.push(seat),
            None => kinds.push(vec![seat]),
        }
    }
    kinds
}

fn work_of_a_round(board: &Board, kinds_of_player: usize) -> f64 {
    let throws = board.throws.iter().map(Vec::len).max().unwrap_or(1) as f64;
    let (squares, players) = (board.square_count() as f64, board.players() as f64);
    match board.tokens_interact() {
        true => JOINT_COST * players * throws * squares.powf(players),
        false => kinds_of_player as f64 * throws * squares,
    }
}

/// Refuses a game whose rounds would take minutes to follow. The joint chain has its own limit.
fn check_game_work(board: &Board, lone: &Result<Moments>) -> Result<()> {
    let Some(lone) = lone.as_ref().ok().filter(|_| !board.tokens_interact()) else { return Ok(()) };
    let mean = lone.mean_rounds_if_finished.unwrap_or(0.0);
    // A slow game is not followed to its end, but only until its shape has settled.
    let rounds = (mean + 10.0 * lone.sd_rounds.min(mean)).min(20.0 * board.square_count() as f64);
    if rounds * work_of_a_round(board, kinds_of_player(board).len()) <= MAX_GAME_WORK {
        return Ok(());
    }
    Err(Error::limit("following so large a game round by round would take too long"))
}

fn affordable(work: f64) -> Part<()> {
    if work <= MAX_WORK { Ok(()) } else { Err("that would take too long for this game".into()) }
}

/// The error's message, without its advice on options that a report does not have.
pub(super) fn reason(error: Error) -> String {
    error.message().into()
}
