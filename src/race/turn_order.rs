//! The advantage of moving first.

/// Sets `gets_turn[i]` to the chance that no other player has finished when player `i`'s turn comes
/// in round `k`: `prod_{j<i} S_j(k) * prod_{j>i} S_j(k-1)`. Times `f_i(k)`, it is the chance of a win.
///
/// `before` and `after` give a player's `S(k-1)` and `S(k)`. The result is the chance that the round
/// is begun at all. Products from both ends make this linear in the players.
#[inline(always)]
pub(crate) fn chances_of_turn(
    gets_turn: &mut [f64],
    before: impl Fn(usize) -> f64,
    after: impl Fn(usize) -> f64,
) -> f64 {
    let mut later_unfinished = 1.0;
    for (seat, chance) in gets_turn.iter_mut().enumerate().rev() {
        *chance = later_unfinished;
        later_unfinished *= before(seat);
    }
    let mut earlier_unfinished = 1.0;
    for (seat, chance) in gets_turn.iter_mut().enumerate() {
        *chance *= earlier_unfinished;
        earlier_unfinished *= after(seat);
    }
    later_unfinished
}
