//! Which sets of jumps are allowed.

use super::{Jump, is_ladder};
use crate::board::Board;
use crate::design::Random;
use crate::design::range::Range;
use crate::error::{Error, Result};
use crate::origin::Origin;
use crate::text::{counted, listed};

/// For a board that has no jumps yet.
const DEFAULT_COUNT: usize = 10;

/// What the user asks of the jumps.
#[derive(Clone, Debug)]
pub(crate) struct Limits {
    /// The most jumps. By default as many as the board has.
    pub count: Option<usize>,
    pub ladders: Range,
    pub chutes: Range,
    /// Of every jump that is not kept.
    pub length: Range,
    /// The first squares of the jumps that stay as they are.
    pub keep: Vec<u32>,
}

/// Limits that agree with each other, on one board.
pub(super) struct Layout<'a> {
    board: &'a Board,
    limits: &'a Limits,
    pub count: usize,
    /// Ascending.
    pub kept: Vec<Jump>,
}

/// Where one more jump may go, beside some others.
pub(super) struct Room {
    /// Both ascending.
    pub starts: Vec<u32>,
    pub ends: Vec<u32>,
    kinds: Kinds,
    length: Range,
}

#[derive(Clone, Copy)]
struct Kinds {
    ladder: bool,
    chute: bool,
}

impl Kinds {
    fn allow(self, jump: Jump) -> bool {
        if is_ladder(jump) { self.ladder } else { self.chute }
    }
}

impl Room {
    /// Given one of `starts` and one of `ends`.
    #[inline]
    pub fn allows(&self, jump: Jump) -> bool {
        jump.0 != jump.1 && self.length.contains(jump.0.abs_diff(jump.1)) && self.kinds.allow(jump)
    }

    /// Any allowed jump, and a ladder or a chute as `ladder` says if that is possible.
    fn draw(mut self, ladder: bool, random: &mut Random) -> Option<Jump> {
        random.shuffle(&mut self.starts);
        random.shuffle(&mut self.ends);
        let jumps =
            self.starts.iter().flat_map(|&from| self.ends.iter().map(move |&to| (from, to)));
        let mut allowed = jumps.filter(|&jump| self.allows(jump));
        let possible = if ladder { self.kinds.ladder } else { self.kinds.chute };
        let preferred = allowed.clone().take_while(|_| possible).find(|&j| is_ladder(j) == ladder);
        preferred.or_else(|| allowed.next())
    }
}

impl<'a> Layout<'a> {
    pub fn new(board: &'a Board, limits: &'a Limits) -> Result<Self> {
        let kept =
            board.jumps_on(&limits.keep).map_err(|error| error.at(&Origin::setting("keep")))?;
        let kept = kept.into_iter().map(|index| board.jumps[index]).collect();
        let mut layout = Self { board, limits, count: 0, kept };
        let usual = if board.jumps.is_empty() { DEFAULT_COUNT } else { board.jumps.len() };
        let needed = layout.kept.len() + layout.lacking(&layout.kept).iter().sum::<usize>();
        layout.count = limits.count.unwrap_or(usual.max(needed));
        layout.check_kept()?;
        layout.check_room(needed)?;
        let kinds = (limits.ladders.most as usize).saturating_add(limits.chutes.most as usize);
        layout.count = layout.count.min(kinds).min(board.square_count());
        Ok(layout)
    }

    /// The jumps that the search begins from, ascending.
    pub fn original(&self) -> &'a [Jump] {
        &self.board.jumps
    }

    /// Whether no jump can be moved or added.
    pub fn is_frozen(&self) -> bool {
        self.count == self.kept.len()
    }

    pub fn notes(&self) -> Vec<String> {
        let odd = self.kept.iter().filter(|jump| !self.fits_length(**jump));
        let odd = listed(odd.map(|(from, to)| format!("{from} to {to}")));
        let note = format!("--length does not apply to the jumps that are kept ({odd})");
        (!odd.is_empty()).then_some(note).into_iter().collect()
    }

    /// No set of ladders within the limits gains more squares than this.
    pub fn most_climb(&self) -> u64 {
        let climb = |jump: &Jump| u64::from(jump.1.saturating_sub(jump.0));
        let [kept_ladders, _] = tally(&self.kept);
        let [_, lacking_chutes] = self.lacking(&self.kept);
        let free = (self.count - self.kept.len() - lacking_chutes)
            .min(self.limits.ladders.most as usize - kept_ladders);
        self.kept.iter().map(climb).sum::<u64>() + free as u64 * u64::from(self.limits.length.most)
    }

    /// How many of the board's own jumps were moved or removed, or how many were added.
    pub fn changes(&self, jumps: &[Jump]) -> usize {
        let same = jumps.iter().filter(|jump| self.is_original(**jump)).count();
        jumps.len().max(self.original().len()) - same
    }

    pub fn is_original(&self, jump: Jump) -> bool {
        self.original().binary_search(&jump).is_ok()
    }

    /// Whether there are enough ladders and chutes.
    pub fn is_complete(&self, jumps: &[Jump]) -> bool {
        self.lacking(jumps) == [0, 0]
    }

    /// Allowed jumps: `jumps`, and as many of the board's own as fit beside them. An empty board is
    /// filled, since one or two jumps make a dull game.
    pub fn draw(&self, mut jumps: Vec<Jump>, random: &mut Random) -> Option<Vec<Jump>> {
        let mut own = self.original().to_vec();
        random.shuffle(&mut own);
        for jump in own {
            let clashes =
                |other: &Jump| other.0 == jump.0 || other.0 == jump.1 || other.1 == jump.0;
            if self.fits_length(jump)
                && self.kinds(&jumps).allow(jump)
                && !jumps.iter().any(clashes)
            {
                jumps.push(jump);
            }
        }
        let wanted = match self.original().len() {
            0 => self.board.square_count() / 4,
            own => own,
        };
        while jumps.len() < wanted.min(self.count) || !self.is_complete(&jumps) {
            let [ladders, chutes] = tally(&jumps);
            let Some(jump) = self.room(&jumps).draw(ladders <= chutes, random) else { break };
            jumps.push(jump);
        }
        self.is_complete(&jumps).then_some(jumps)
    }

    /// New jumps stay off the squares that have another rule or a token, and off the start and the
    /// ends of other jumps wherever a token would have to jump twice.
    pub fn room(&self, jumps: &[Jump]) -> Room {
        let board = self.board;
        let mut can_end = vec![true; board.square_count()];
        let special = board.skip.keys().chain(&board.hold).chain(&board.move_again);
        let taken = special.copied().chain(jumps.iter().map(|jump| jump.0));
        // Square 0 is beside the board, so nothing can be drawn to it.
        taken.chain((board.start == 0).then_some(0)).for_each(|s| can_end[board.slot(s)] = false);
        let mut can_start = can_end.clone();
        let arrivals = jumps.iter().map(|jump| jump.1).chain(board.openings.values().copied());
        let placed = board.seats.iter().map(|seat| seat.square);
        for square in arrivals.chain(placed).chain([board.start, board.goal]) {
            can_start[board.slot(square)] = false;
        }
        let squares = |can: Vec<bool>| {
            (board.start..=board.goal).filter(|&square| can[board.slot(square)]).collect()
        };
        let (starts, ends) = (squares(can_start), squares(can_end));
        Room { starts, ends, kinds: self.kinds(jumps), length: self.limits.length }
    }

    /// The kinds of which one more can be added, leaving room for those still lacking.
    fn kinds(&self, jumps: &[Jump]) -> Kinds {
        let ([ladders, chutes], lacking) = (tally(jumps), self.lacking(jumps));
        let spare = self.count > jumps.len() + lacking[0] + lacking[1];
        Kinds {
            ladder: lacking[0] > 0 || (spare && ladders < self.limits.ladders.most as usize),
            chute: lacking[1] > 0 || (spare && chutes < self.limits.chutes.most as usize),
        }
    }

    /// The ladders and the chutes that are still needed.
    fn lacking(&self, jumps: &[Jump]) -> [usize; 2] {
        let [ladders, chutes] = tally(jumps);
        [(self.limits.ladders, ladders), (self.limits.chutes, chutes)]
            .map(|(range, have)| (range.least as usize).saturating_sub(have))
    }

    fn fits_length(&self, jump: Jump) -> bool {
        self.limits.length.contains(jump.0.abs_diff(jump.1))
    }

    fn check_kept(&self) -> Result<()> {
        let [ladders, chutes] = tally(&self.kept);
        for (kind, kept, range) in
            [("ladder", ladders, self.limits.ladders), ("chute", chutes, self.limits.chutes)]
        {
            if kept > range.most as usize {
                let kept_ones = counted(kept, kind);
                return Err(Error::input(format!(
                    "--keep holds {kept_ones}, which contradicts --{kind}s {range}"
                ))
                .fix(format!("allow at least {kept}, or keep fewer")));
            }
        }
        let is_kept_start = |square: u32| self.limits.keep.contains(&square);
        match self.kept.iter().find(|jump| is_kept_start(jump.1)) {
            None => Ok(()),
            Some((from, to)) => Err(Error::input(format!(
                "the kept jump from {from} ends on {to}, where another kept one begins, and a tuned board has no such pair"
            ))
            .fix(format!("leave {from} or {to} out of --keep"))),
        }
    }

    fn check_room(&self, needed: usize) -> Result<()> {
        if needed > self.count {
            return Err(Error::input(format!(
                "--keep, --ladders and --chutes need {}, which contradicts --count {}",
                counted(needed, "jump"),
                self.count
            ))
            .fix(format!("use --count {needed} or more, or ask for fewer")));
        }
        let (length, longest) = (self.limits.length, self.board.goal - self.board.start - 1);
        if self.count > self.kept.len() && (length.most == 0 || length.least > longest) {
            return Err(Error::input(format!("no jump on this board can have --length {length}"))
                .fix(format!("allow a length from 1 to {}", longest.max(1))));
        }
        let free = self.room(&self.kept).starts.len();
        if needed - self.kept.len() > free {
            return Err(Error::input(format!(
                "--ladders and --chutes need {}, and only {} can begin one",
                counted(needed - self.kept.len(), "more jump"),
                counted(free, "square")
            ))
            .fix("ask for fewer"));
        }
        Ok(())
    }
}

/// The ladders and the chutes.
fn tally(jumps: &[Jump]) -> [usize; 2] {
    let ladders = jumps.iter().filter(|jump| is_ladder(**jump)).count();
    [ladders, jumps.len() - ladders]
}
