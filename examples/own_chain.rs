//! A game of tennis from deuce as a Markov chain. Run with `cargo run --example own_chain`.

use chutes::MarkovChain;
use chutes::ndarray::array;

fn main() -> chutes::Result<()> {
    // Deuce, advantage in, advantage out, won, lost. The server wins 60% of the points.
    let points = array![
        [0.0, 0.6, 0.4, 0.0, 0.0],
        [0.4, 0.0, 0.0, 0.6, 0.0],
        [0.6, 0.0, 0.0, 0.0, 0.4],
        [0.0, 0.0, 0.0, 1.0, 0.0],
        [0.0, 0.0, 0.0, 0.0, 1.0],
    ];
    let game = MarkovChain::from_dense(points.view())?;
    let until_decided = game.until_absorbed()?;
    println!("The server wins {:.1}% of games.", 100.0 * game.absorption_probabilities()?[(0, 0)]);
    println!("It takes {:.2} more points on average.", until_decided.times()?.mean[0]);
    println!("99% are over within {} points.", until_decided.quantile(0, 0.99)?);
    Ok(())
}
