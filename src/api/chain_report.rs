//! A [`MarkovChain`]'s illustrated report.

use crate::analysis::Tokens;
use crate::analysis::chain::over_time::OverTime;
use crate::analysis::chain::overview::ChainOverview;
use crate::error::Result;
use crate::markov::mix::Mix;
use crate::markov::named::MarkovChain;
use crate::report::page::contents::Report;
use crate::report::{chain, chain_over_time};

impl MarkovChain {
    /// A page with charts and tables: the cohort `start` over time, and its long run. If some of it
    /// is in transient states, the page begins with the time until absorption from the fullest.
    ///
    /// # Errors
    /// `start` has a state that the chain lacks, or the page's first figures cannot be had. Any
    /// other part that is refused is left out, with the reason.
    pub fn report(&self, start: &Mix) -> Result<Report> {
        let (mut amounts, transient) = (start.on::<f64>(self)?, self.chain.transient());
        amounts.retain(|&(state, _)| transient[state]);
        let Some(&(fullest, _)) = amounts.iter().min_by(|a, b| b.1.total_cmp(&a.1)) else {
            return Ok(chain_over_time::report(&OverTime::of(self, start.clone())?));
        };
        let passage = self.until_absorbed()?;
        let from = (!start.is_default).then_some(fullest);
        passage.tokens(from.as_slice(), 1)?.report_with(start.clone())
    }
}

impl Tokens<'_> {
    /// A page with charts and tables on the chain, as seen from these tokens.
    ///
    /// # Errors
    /// The mean times cannot be had. Any other part that is refused is left out, with the reason.
    pub fn report(&self) -> Result<Report> {
        self.report_with(Mix::at(self.starts[0]))
    }

    fn report_with(&self, cohort: Mix) -> Result<Report> {
        let overview = ChainOverview::of(self)?;
        Ok(chain::report(&overview, &OverTime::if_small(self.question.source, cohort)))
    }
}
