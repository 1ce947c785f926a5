//! Where a chain starts: `--from` and `--mix`.

use chutes::{MarkovChain, Mix};

use super::failure::{Failure, Result};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Where it starts")]
pub(crate) struct StartArgs {
    /// Start from these states [default: all; or where one is needed, the label init or else the first]
    #[arg(long, value_name = "STATES")]
    from: Vec<String>,
    /// Start from a cohort, as in a=700,b=300. Head counts are kept
    #[arg(long, value_name = "STATE=N,..", conflicts_with = "from")]
    mix: Vec<String>,
}

impl StartArgs {
    pub fn is_given(&self) -> bool {
        !(self.from.is_empty() && self.mix.is_empty())
    }

    /// The states of `--from`, which may be none.
    pub fn states(&self, chain: &MarkovChain) -> chutes::Result<Vec<usize>> {
        states_listed(chain, &self.from)
    }

    pub fn is_mix(&self) -> bool {
        !self.mix.is_empty()
    }

    /// The cohort of `--mix`.
    pub fn mix(&self, chain: &MarkovChain) -> chutes::Result<Option<Mix>> {
        (!self.mix.is_empty()).then(|| Mix::parse(&self.mix.join(","), chain)).transpose()
    }

    /// For a question with a single start: `--mix`, or the one state of `--from`.
    pub fn single(&self, chain: &MarkovChain) -> Result<Option<Mix>> {
        match self.states(chain)?[..] {
            [] => Ok(self.mix(chain)?),
            [state] => Ok(Some(Mix::at(state))),
            _ => Err(Failure::usage(
                "this question has one start, and --from names several states",
                "name one, or give each an amount, as in --mix a=1,b=1",
            )),
        }
    }
}

/// The states for lists such as `A,B`. A name that has a comma in it is taken whole.
pub(crate) fn states_listed(chain: &MarkovChain, lists: &[String]) -> chutes::Result<Vec<usize>> {
    let mut states = Vec::new();
    for list in lists {
        match chain.states_named(list) {
            Ok(whole) => states.extend(whole),
            Err(_) => {
                for word in list.split(',') {
                    states.extend(chain.states_named(word)?);
                }
            }
        }
    }
    Ok(states)
}
