//! `chutes odds`.

use crate::error::{Error, Result};

/// odds
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: &Args) -> Result<()> {
    Err(Error::input("this command is not built yet"))
}
