//! What a block of rows may hold if it is to be the work of a GPU's workgroup.

use marlstone_ir::{Arena, DYNAMIC};
use marlstone_linalg::IteratorType;
use marlstone_support::Structured;

use super::group::Member;
use crate::WorkgroupLimits;

/// With fewer rows in a block, a product would read its other factor too often. It then does better in tiles of its own.
const PRODUCT_ROWS: std::ops::RangeInclusive<i64> = 4..=8;
/// Between the products of an attention, two tensors of f32 have a block of rows at once.
const BYTES_PER_SCORE: i64 = 8;
/// A few rows that are longer than this need several workgroups each.
const MOST_ROW: i64 = 1 << 14;
const MANY_ROWS: i64 = 64;
/// About so many elements of a block go to each thread.
const ELEMENTS_PER_THREAD: i64 = 2;

pub(super) struct WorkgroupBlocks {
    plain_height: i64,
    /// If products may join.
    product_height: Option<i64>,
}

impl WorkgroupBlocks {
    pub(super) fn around(seed: Structured, axes: &[usize], limits: WorkgroupLimits, ir: &Arena) -> Option<Self> {
        let sizes = seed.static_loop_ranges(ir);
        let mut inner = (0..sizes.len()).filter(|axis| !axes.contains(axis)).map(|axis| sizes[axis]);
        let row = inner.try_fold(1_i64, |row, size| row.checked_mul(size).filter(|_| size > 0))?;
        let outer = axes.iter().map(|&axis| if sizes[axis] == DYNAMIC { MANY_ROWS } else { sizes[axis] });
        if row > MOST_ROW && outer.fold(1, i64::saturating_mul) < MANY_ROWS {
            return None;
        }
        // The height divides the number of rows, so that all sizes in a block are static.
        let length = sizes[*axes.last()?];
        let dividing = |most: i64| (1..=most).rfind(|height| length != DYNAMIC && length % height == 0).unwrap_or(1);
        let fitting = i64::from(limits.memory_bytes) / BYTES_PER_SCORE / row;
        Some(Self {
            plain_height: dividing(ELEMENTS_PER_THREAD * i64::from(limits.invocations.min(256)) / row),
            product_height: Some(dividing(fitting.min(*PRODUCT_ROWS.end()))).filter(|it| PRODUCT_ROWS.contains(it)),
        })
    }

    pub(super) fn admits(&self, nest: Structured, axes: &[usize], ir: &Arena) -> bool {
        let sizes = nest.static_loop_ranges(ir);
        let is_static = (0..sizes.len()).all(|axis| axes.contains(&axis) || sizes[axis] != DYNAMIC);
        // Weights would be read anew for each block.
        let has_weights = nest.indexing_maps(ir).iter().any(|map| {
            let used = map.used_dimensions();
            used.iter().filter(|&&is_used| is_used).count() > 1 && !axes.iter().any(|&axis| used[axis])
        });
        is_static && (!is_product(nest, axes, ir) || self.product_height.is_some() && !has_weights)
    }

    pub(super) fn height(&self, members: &[Member], ir: &Arena) -> i64 {
        let has_product = members.iter().any(|member| is_product(member.nest, &member.axes, ir));
        self.product_height.filter(|_| has_product).unwrap_or(self.plain_height)
    }
}

/// Whether it folds, and has several results for each row.
fn is_product(nest: Structured, axes: &[usize], ir: &Arena) -> bool {
    let iterators = nest.iterator_types(ir);
    let parallel = iterators.iter().filter(|&&iterator| iterator == IteratorType::Parallel).count();
    axes.len() < parallel && parallel < iterators.len()
}
