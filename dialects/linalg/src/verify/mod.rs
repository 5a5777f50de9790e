//! The checks that no declaration can state.

mod contraction;
mod general;
mod relayout;
mod structured;
mod window;

pub(crate) use contraction::*;
pub(crate) use general::*;
pub(crate) use relayout::*;
pub(crate) use structured::*;
pub(crate) use window::*;

/// Whether each entry is below `rank`, is not negative, and comes once.
fn are_distinct_dimensions(dimensions: &[i64], rank: usize) -> bool {
    let mut seen = vec![false; rank];
    dimensions.iter().all(|&dimension| {
        let slot = usize::try_from(dimension).ok().and_then(|index| seen.get_mut(index));
        slot.is_some_and(|was_seen| !std::mem::replace(was_seen, true))
    })
}
