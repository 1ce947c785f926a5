//! Titles as small numbers.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::error::{Error, Result};

/// A title's number. They count from 0 in the order first met.
pub(crate) type Id = u32;

/// Each title once, end to end in one string, because millions of `String`s would triple the memory.
#[derive(Default)]
pub(super) struct Titles {
    text: String,
    ends: Vec<usize>,
    /// Each id with its title's hash, so that growing the table reads no text.
    index: HashTable<(Id, u32)>,
    hasher: DefaultHashBuilder,
}

impl Titles {
    pub fn get(&self, id: Id) -> &str {
        let id = id as usize;
        let start = id.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[id]]
    }

    pub fn find(&self, title: &str) -> Option<Id> {
        self.find_hashed(title, self.hash(title))
    }

    /// The title's id, which is new if the title is.
    pub fn intern(&mut self, title: &str) -> Result<Id> {
        let hash = self.hash(title);
        if let Some(id) = self.find_hashed(title, hash) {
            return Ok(id);
        }
        let id = (Id::try_from(self.ends.len()).ok().filter(|&id| id < Id::MAX))
            .ok_or_else(|| Error::limit("the input has more than 4 billion titles"))?;
        self.text.push_str(title);
        self.ends.push(self.text.len());
        self.index.insert_unique(widened(hash), (id, hash), |&(_, hash)| widened(hash));
        Ok(id)
    }

    fn hash(&self, title: &str) -> u32 {
        self.hasher.hash_one(title) as u32
    }

    fn find_hashed(&self, title: &str, hash: u32) -> Option<Id> {
        let is_title = |&(id, other): &(Id, u32)| other == hash && self.get(id) == title;
        self.index.find(widened(hash), is_title).map(|&(id, _)| id)
    }
}

/// The table uses both the lowest and the highest bits of a 64-bit hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
