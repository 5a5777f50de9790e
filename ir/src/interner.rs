//! Uniqued, append-only storage that many threads share.

use std::{
    hash::{BuildHasher, Hash},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

const SHARDS: usize = 16;
const RECENT: usize = 4096;

/// Gives equal values the same index. Entries never move, so reading one takes no lock.
pub(crate) struct Interner<T> {
    entries: boxcar::Vec<T>,
    /// Indices into `entries` with their hashes, so that growing never rehashes a large value.
    shards: [Mutex<HashTable<(u32, u64)>>; SHARDS],
    /// By hash, an entry that was asked for lately. Most requests end here, and take no lock.
    recent: Box<[AtomicU32]>,
    hasher: RandomState,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        let recent = std::iter::repeat_with(AtomicU32::default).take(RECENT).collect();
        Self { entries: boxcar::Vec::new(), shards: Default::default(), recent, hasher: RandomState::default() }
    }
}

impl<T> Interner<T> {
    /// Indices count from 0 in order of first insertion.
    ///
    /// Looks an entry up by a borrowed `key`, and calls `make` only for a new one.
    /// One value must always be looked up by the same kind of key.
    pub(crate) fn intern_with<K: Hash>(
        &self,
        key: K,
        matches: impl Fn(&T, &K) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> u32 {
        let hash = self.hasher.hash_one(&key);
        let recent = &self.recent[(hash >> 40) as usize % RECENT];
        let guess = recent.load(Relaxed);
        if self.entries.get(guess as usize).is_some_and(|entry| matches(entry, &key)) {
            return guess;
        }
        // The table itself uses the lowest and highest bits.
        let shard = &self.shards[(hash >> 32) as usize % SHARDS];
        let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(index, _)) = table.find(hash, |&(index, seen)| seen == hash && matches(self.get(index), &key)) {
            recent.store(index, Relaxed);
            return index;
        }
        let index = u32::try_from(self.entries.push(make(key))).expect("fewer than 2^32 distinct entries");
        table.insert_unique(hash, (index, hash), |&(_, hash)| hash);
        index
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> &T {
        &self.entries[index as usize]
    }
}
