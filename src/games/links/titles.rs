//! Titles as small numbers.

use std::hash::BuildHasher;
use std::hint::black_box;

use hashbrown::DefaultHashBuilder;

use crate::error::{Error, Result};

/// A title's number. They count from 0 in the order first met.
pub(crate) type Id = u32;

/// Keeps the slots within the reach of a 32-bit hash.
const MAX_TITLES: usize = 1 << 31;

/// An entry of the index. With the hash at hand, probing and growing read no text.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    hash: u32,
    id: Id,
}

const VACANT: Slot = Slot { hash: 0, id: Id::MAX };

/// Each title once, end to end in one string, because millions of `String`s would triple the memory.
///
/// The index is a hash table with linear probing. It is written out here for the sake of
/// [`preload`](Self::preload), which no library's table offers.
pub(super) struct Titles {
    text: String,
    /// Where each title begins, and where the last one ends.
    bounds: Vec<usize>,
    /// At most two thirds full.
    slots: Vec<Slot>,
    hasher: DefaultHashBuilder,
}

impl Default for Titles {
    fn default() -> Self {
        let hasher = DefaultHashBuilder::default();
        Self { text: String::new(), bounds: vec![0], slots: vec![VACANT; 16], hasher }
    }
}

impl Titles {
    pub fn get(&self, id: Id) -> &str {
        &self.text[self.bounds[id as usize]..self.bounds[id as usize + 1]]
    }

    pub fn find(&self, title: &str) -> Option<Id> {
        let slot = self.slots[self.place(self.hash(title), |id| self.get(id) == title)];
        (slot != VACANT).then_some(slot.id)
    }

    /// The title's id, which is new if the title is.
    pub fn intern(&mut self, title: &str) -> Result<Id> {
        let hash = self.hash(title);
        let place = self.place(hash, |id| self.get(id) == title);
        if self.slots[place] != VACANT {
            return Ok(self.slots[place].id);
        }
        let count = self.bounds.len() - 1;
        if count == MAX_TITLES {
            return Err(Error::limit("the input has more than 2 billion titles"));
        }
        self.text.push_str(title);
        self.bounds.push(self.text.len());
        self.slots[place] = Slot { hash, id: count as Id };
        if count > self.slots.len() / 3 * 2 {
            self.grow();
        }
        Ok(count as Id)
    }

    /// Brings what looking up these titles will read into the processor's cache.
    ///
    /// One lookup waits for memory three times in a row: slot, bounds, text. Taking each step for
    /// many titles lets those waits overlap.
    pub fn preload<'a>(&self, titles: impl Iterator<Item = &'a str>) {
        let hashes: Vec<u32> = titles.map(|title| self.hash(title)).collect();
        black_box(hashes.iter().fold(0, |all, &hash| all ^ self.slots[self.home(hash)].id));
        let slots = hashes.iter().map(|&hash| self.slots[self.place(hash, |_| true)]);
        self.preload_text(slots.filter(|&slot| slot != VACANT).map(|slot| slot.id));
    }

    /// The same for reading the titles with these ids.
    pub fn preload_text(&self, ids: impl Iterator<Item = Id>) {
        let ids: Vec<usize> = ids.map(|id| id as usize).collect();
        let bounds: Vec<usize> =
            ids.iter().flat_map(|&id| [self.bounds[id], self.bounds[id + 1]]).collect();
        let bytes = bounds.iter().filter_map(|&at| self.text.as_bytes().get(at));
        black_box(bytes.fold(0, |all, byte| all ^ byte));
    }

    fn hash(&self, title: &str) -> u32 {
        (self.hasher.hash_one(title) >> 32) as u32
    }

    /// Homes ascend with the hash, so growing moves through both tables in order.
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The slot with this hash whose id `is_wanted`, or else the vacant one where it would go.
    fn place(&self, hash: u32, is_wanted: impl Fn(Id) -> bool) -> usize {
        let mut place = self.home(hash);
        loop {
            let slot = self.slots[place];
            if slot == VACANT || (slot.hash == hash && is_wanted(slot.id)) {
                return place;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    fn grow(&mut self) {
        let doubled = vec![VACANT; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, doubled) {
            if slot != VACANT {
                let place = self.place(slot.hash, |_| false);
                self.slots[place] = slot;
            }
        }
    }
}
