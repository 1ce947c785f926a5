//! The answers about boards, against published values and the slow oracle.

mod against_oracle;
mod joint;
mod published;
mod simulation;
