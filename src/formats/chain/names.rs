//! The names of states.

use std::borrow::Cow;

use hashbrown::HashMap;

use crate::formats::words::plain_number;
pub(super) use crate::markov::named::Names;
use crate::text::unguarded;

/// The name that a cell means: without a guard against formulas, and `3` for `3.0` or `3.00e+00`.
pub(super) fn name_in(cell: &str) -> Cow<'_, str> {
    let is_float = cell.ends_with(".0") || cell.contains("e+");
    match cell.parse::<f64>() {
        Ok(number) if is_float && number.fract() == 0.0 && number.abs() < 1e15 => {
            number.to_string().into()
        }
        _ => unguarded(cell).into(),
    }
}

/// Numbers states in the order in which they are first named.
#[derive(Default)]
pub(super) struct Register {
    names: Vec<String>,
    by_name: HashMap<String, u32>,
    /// One more than the state of each name that is a small number, which saves hashing it.
    by_number: Vec<u32>,
}

impl Register {
    #[inline]
    pub fn state(&mut self, cell: &str) -> u32 {
        let number_in =
            |name: &str| plain_number(name).filter(|_| name == "0" || !name.starts_with('0'));
        if let Some(number) = number_in(cell) {
            return self.numbered(number as usize);
        }
        if let Some(&state) = self.by_name.get(cell).filter(|_| !cell.starts_with('\'')) {
            return state;
        }
        let name = name_in(cell);
        if let Some(number) = number_in(&name) {
            return self.numbered(number as usize);
        }
        *self.by_name.entry_ref(&*name).or_insert_with(|| {
            self.names.push(name.to_string());
            self.names.len() as u32 - 1
        })
    }

    fn numbered(&mut self, number: usize) -> u32 {
        if number >= self.by_number.len() {
            self.by_number.resize(number + 1, 0);
        }
        if self.by_number[number] == 0 {
            self.names.push(number.to_string());
            self.by_number[number] = self.names.len() as u32;
        }
        self.by_number[number] - 1
    }

    pub fn into_names(self) -> Vec<String> {
        self.names
    }
}
