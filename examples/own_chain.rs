//! A game of tennis as a chain, from a step function. Run with `cargo run --example own_chain`.

use chutes::{MarkovChain, Model};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Score {
    /// The points of the server and of the receiver. Deuce is 3 all.
    Points(u8, u8),
    Held,
    Broken,
}

/// The server's chance of winning a point.
struct Tennis(f64);

impl Model for Tennis {
    type State = Score;

    fn start(&self) -> Score {
        Score::Points(0, 0)
    }

    fn step(&self, score: &Score) -> Vec<(Score, f64)> {
        let Score::Points(server, receiver) = *score else { return Vec::new() };
        let after = |server: u8, receiver: u8| match (server, receiver) {
            (4, 4) => Score::Points(3, 3),
            _ if server >= 4 && server >= receiver + 2 => Score::Held,
            _ if receiver >= 4 && receiver >= server + 2 => Score::Broken,
            _ => Score::Points(server, receiver),
        };
        vec![(after(server + 1, receiver), self.0), (after(server, receiver + 1), 1.0 - self.0)]
    }
}

fn main() -> chutes::Result<()> {
    let (game, _) = MarkovChain::explore(&Tennis(0.6), 1_000)?;
    let until_decided = game.until_absorbed()?;
    println!("{}", until_decided.absorption(&[])?.table());
    println!("99% of games are over within {} points.", until_decided.quantile(0, 0.99)?);
    Ok(())
}
