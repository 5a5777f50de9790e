//! Spreading a copy over the threads of a GPU.

use marlstone_ir::{Arena, Operation, Result};
use marlstone_parser::Parser;
use marlstone_support::Mixed;

use super::tiling::{LoopKind, TiledNest, Tiling, tile};
use crate::build::{self, check, refuse};

/// The widest load of one thread, in bits.
const VECTOR_BITS: i64 = 128;
/// No GPU has more threads in a block, and the search for divisors is quadratic in it.
const MAX_THREADS: i64 = 4096;

pub(super) fn greatest_common_divisor(lhs: i64, rhs: i64) -> i64 {
    if rhs == 0 { lhs } else { greatest_common_divisor(rhs, lhs % rhs) }
}

/// Divisors of the sizes with the greatest product up to `limit`. The last size is taken whole, so that accesses
/// coalesce.
fn most_threads(sizes: &[i64], limit: i64) -> Option<Vec<i64>> {
    let (&size, inner) = sizes.split_first()?;
    if inner.is_empty() {
        return (size <= limit).then(|| vec![size]);
    }
    let divisors = (1..=size.min(limit)).rev().filter(|divisor| size % divisor == 0);
    let choices = divisors.filter_map(|divisor| Some([vec![divisor], most_threads(inner, limit / divisor)?].concat()));
    choices.max_by_key(|counts| counts.iter().product::<i64>())
}

/// Tiles a `linalg.copy` or `tensor.pad` into an `scf.forall` of at most `threads` iterations, each of which moves the
/// widest vectors that keep all threads busy. `alignment` is in bits.
pub fn map_copy_to_threads(operation: Operation, threads: i64, alignment: i64, ir: &mut Arena) -> Result<TiledNest> {
    let whole = match operation.name(ir) {
        "linalg.copy" => operation.operands(ir)[1],
        "tensor.pad" => build::result(operation, ir),
        _ => return refuse(operation, ir, "is neither a linalg.copy nor a tensor.pad"),
    };
    let (shape, bits) = (build::shape(whole, ir), i64::from(build::element(whole, ir).bit_width().unwrap_or(0)));
    let is_small = (1..=3).contains(&shape.len()) && shape.iter().all(|&size| size > 0) && bits > 0;
    check(is_small, operation, ir, "needs a static shape of one to three dimensions, and elements of a known width")?;
    check((1..=MAX_THREADS).contains(&threads), operation, ir, "can be mapped to between 1 and 4096 threads")?;
    let aligned = if alignment > 0 && alignment % bits == 0 { alignment / bits } else { 1 };
    let last = shape.len() - 1;
    let widest = greatest_common_divisor(greatest_common_divisor(aligned, shape[last]), (VECTOR_BITS / bits).max(1));
    let counts_for = |width: i64| most_threads(&[&shape[..last], &[shape[last] / width]].concat(), threads);
    let widths = std::iter::successors(Some(widest), |&width| (width % 2 == 0).then_some(width / 2));
    let full = widths.map_while(counts_for).find(|counts| counts.iter().product::<i64>() == threads);
    let Some(counts) = full.or_else(|| counts_for(widest)) else {
        return refuse(operation, ir, "has rows that are too long for this number of threads");
    };
    let mapping: Vec<String> = (0..shape.len()).rev().map(|axis| format!("#gpu.thread<linear_dim_{axis}>")).collect();
    let mapping = Parser::new(ir.context(), &format!("[{}]", mapping.join(", ")), "mapping").parse_attribute()?;
    let sizes = counts.into_iter().map(Mixed::Static).collect();
    tile(operation, &Tiling { sizes, kind: LoopKind::Threads, mapping: Some(mapping), ..Tiling::default() }, ir)
}
