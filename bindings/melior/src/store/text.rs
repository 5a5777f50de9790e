//! Strings that outlive every context.

use std::sync::{LazyLock, PoisonError, RwLock};

use hashbrown::HashSet;

/// A copy of the text that is never freed, one for each distinct text. melior returns `&'c str` where `'c` can be
/// made `'static`, so such a string cannot point into a context.
pub(crate) fn lasting(text: &str) -> &'static str {
    static TEXTS: LazyLock<RwLock<HashSet<&'static str>>> = LazyLock::new(RwLock::default);
    if let Some(known) = TEXTS.read().unwrap_or_else(PoisonError::into_inner).get(text) {
        return known;
    }
    TEXTS.write().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(text, |text| String::from(text).leak())
}
