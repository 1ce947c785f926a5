//! The library's answers, against published values and slow, plain oracles.

mod boards;
mod chains;
#[path = "../common/close.rs"]
mod close;
mod exact;
mod large;
mod oracle;
mod published;
mod slow;

/// The same cases on every run, and no files left behind.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1943),
        failure_persistence: None,
        ..Default::default()
    }
}
