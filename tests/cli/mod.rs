//! The commands: their options, output and exit statuses, and the manual that shows them.

mod boards;
mod chain;
mod docs;
mod export;
mod long_run;
mod pictures;
mod saving;
