//! The solvers, against exact fractions and closed forms.

mod exact;
mod large;
mod properties;
mod slow;
