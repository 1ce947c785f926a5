//! `chutes length`.

use crate::error::{Error, Result};

/// length
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: &Args) -> Result<()> {
    Err(Error::input("this command is not built yet"))
}
