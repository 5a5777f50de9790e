//! Results of analyses, kept until the IR changes.
//!
//! The arena counts its writes. A result is stored with the count at which it was computed, and is handed out again
//! only while the count is the same. No pass has to declare what it preserves, so none can be wrong about it.

use std::{
    any::{Any, TypeId},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use hashbrown::HashMap;

use crate::{Arena, Operation};

/// Facts about an operation and what it contains, which [`Operation::analysis`] computes once and shares.
pub trait Analysis: Any + Send + Sync {
    /// Computes the facts from the IR alone. It may ask for other analyses.
    fn compute(root: Operation, ir: &Arena) -> Self;
}

#[derive(Default)]
pub(crate) struct AnalysisCache(Mutex<Results>);

#[derive(Default)]
struct Results {
    revision: u64,
    by_root: HashMap<(Operation, TypeId), Arc<dyn Any + Send + Sync>>,
}

impl AnalysisCache {
    /// The results that hold at this revision of the arena.
    fn at(&self, revision: u64) -> MutexGuard<'_, Results> {
        let mut results = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if results.revision != revision {
            *results = Results { revision, by_root: HashMap::new() };
        }
        results
    }
}

impl Operation {
    /// The analysis `A` of this operation. It is computed again only if the arena has changed since the last request.
    ///
    /// The result is a snapshot: a pass may hold it while it edits, and answers for the parts that it has not touched
    /// remain true.
    pub fn analysis<A: Analysis>(self, ir: &Arena) -> Arc<A> {
        let key = (self, TypeId::of::<A>());
        let cached = ir.analyses.at(ir.revision()).by_root.get(&key).cloned();
        if let Some(result) = cached.and_then(|result| result.downcast().ok()) {
            return result;
        }
        // The lock is not held here, since one analysis may ask for another.
        let result = Arc::new(A::compute(self, ir));
        ir.analyses.at(ir.revision()).by_root.insert(key, result.clone());
        result
    }
}
