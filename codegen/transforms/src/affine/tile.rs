//! Tiling nests of `affine.for`.

use marlstone_affine::{self as affine, Applied, ForOperation};
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::{
    AffineConstraint, AffineExpr, Arena, Diagnostic, InsertionPoint, IntegerSet, IntegerSetAttribute, Mapping,
    Operation, Result, Value, ensure,
};
use marlstone_lowering::Emitter;

use super::footprint::footprint_in_bytes;
use crate::affine_bounds::{empty_loop, runs_a_multiple_of, set_upper_bound, shifted, trip_count};
use crate::analysis::dependence::Dependence;
use crate::analysis::linear_system::Linear;
use crate::loop_like::{is_inside, move_statements, perfect_nest};

const DEFAULT_TILE_SIZE: u64 = 4;

/// The loops that tiling makes, each list from the outermost.
#[derive(Clone, Debug)]
pub struct Tiled {
    /// The loops over tiles.
    pub tiles: Vec<ForOperation>,
    /// The loops within one tile.
    pub points: Vec<ForOperation>,
}

/// Replaces perfectly nested loops by loops over tiles of these numbers of iterations, and loops within a tile.
pub fn tile(band: &[ForOperation], sizes: &[u64], ir: &mut Arena) -> Result<Tiled> {
    let (Some(&outermost), Some(&innermost)) = (band.first(), band.last()) else {
        return Err(Diagnostic::error("tiling needs a loop"));
    };
    let strides = check(band, sizes, ir)?;
    let e = &mut Emitter::before(ir, outermost);
    let mut loops: Vec<ForOperation> = Vec::new();
    let mut nest = |e: &mut Emitter, lower: Applied, upper: Applied, step: i64| {
        let r#loop = empty_loop(e, &lower, &upper, step);
        let inside = InsertionPoint::Start(r#loop.body(e));
        e.set_insertion_point(inside);
        loops.push(r#loop);
        r#loop.induction_variable(e)
    };
    let mut starts = Vec::new();
    for (&original, &stride) in band.iter().zip(&strides) {
        let [lower, upper] = [original.lower_bound(e), original.upper_bound(e)].map(Applied::from);
        starts.push(nest(e, lower, upper, stride));
    }
    for ((&original, start), stride) in band.iter().zip(starts).zip(strides) {
        let (upper, step) = (end_of_tile(original, start, stride, e), original.step(e));
        let counter = nest(e, shifted(start, 0), upper, step);
        original.induction_variable(e).replace_all_uses_with(e, counter);
    }
    move_statements(innermost, loops[loops.len() - 1], ir);
    outermost.erase(ir);
    let points = loops.split_off(band.len());
    Ok(Tiled { tiles: loops, points })
}

fn end_of_tile(original: ForOperation, start: Value, stride: i64, ir: &Arena) -> Applied {
    let step = original.step(ir);
    let size = stride / step;
    if let Some(count) = trip_count(original, ir).filter(|&count| count < size.unsigned_abs()) {
        return shifted(start, count as i64 * step);
    }
    if runs_a_multiple_of(size, original, ir) {
        return shifted(start, stride);
    }
    let mut upper = Applied::from(original.upper_bound(ir));
    upper.results.insert(0, AffineExpr::dimension(upper.dimensions.len()) + stride);
    upper.dimensions.push(start);
    upper
}

/// Gives the step of each loop over tiles.
fn check(band: &[ForOperation], sizes: &[u64], ir: &Arena) -> Result<Vec<i64>> {
    let outermost = band[0];
    let refusal = |reason: &str| outermost.unsupported(ir, format_args!("cannot be tiled: {reason}"));
    if sizes.len() != band.len() || !perfect_nest(outermost, ir).starts_with(band) {
        return Err(refusal("there must be one size for each of some perfectly nested loops"));
    }
    if band.iter().any(|r#loop| !r#loop.inits(ir).is_empty()) {
        return Err(refusal("a loop carries values"));
    }
    if band.iter().flat_map(|r#loop| r#loop.operands(ir)).any(|&bound| is_inside(bound, *outermost, ir)) {
        return Err(refusal("a loop's bound depends on another's counter"));
    }
    if !is_permutable(band, ir) {
        return Err(refusal("accesses to memory would change their order"));
    }
    let stride = |(r#loop, &size): (&ForOperation, &u64)| {
        i64::try_from(size).ok().filter(|&size| size > 0)?.checked_mul(r#loop.step(ir))
    };
    band.iter().zip(sizes).map(stride).collect::<Option<_>>().ok_or_else(|| refusal("a size is zero or too large"))
}

/// Whether no dependence runs forward along one of these nested loops and backward along another. Then any order of the
/// loops, and any tiling, keeps all of them.
pub(super) fn is_permutable(band: &[ForOperation], ir: &Arena) -> bool {
    let has_opposite_directions = |(_, mut dependence): (_, Dependence)| {
        let distances: Vec<_> = band.iter().map(|it| dependence.distance([it.induction_variable(ir); 2])).collect();
        distances.iter().enumerate().any(|(axis, outer)| {
            let opposes = |inner: &Linear| dependence.facts.system.allows([outer.clone() - 1, -inner.clone() - 1]);
            distances[axis + 1..].iter().any(opposes)
        })
    };
    band.len() < 2 || !Dependence::within(*band[0], ir).any(has_opposite_directions)
}

/// Puts the loops within a tile under an `affine.if`, whose first branch has a copy with fixed lengths for whole tiles.
fn separate_whole_tiles(points: &[ForOperation], ir: &mut Arena) {
    let mut conditions = Applied { results: Vec::new(), dimensions: Vec::new(), symbols: Vec::new() };
    for r#loop in points {
        let ends = conditions.absorb(&r#loop.upper_bound(ir).into());
        if r#loop.step(ir) != 1 || !ends.iter().all(AffineExpr::is_pure_affine) {
            return;
        }
        conditions.results.extend(ends[1..].iter().map(|end| end - &ends[0]));
    }
    conditions.canonicalize(ir);
    let constraints = conditions.results.iter().map(|room| AffineConstraint::non_negative(room.simplify()));
    let set = IntegerSet::new(conditions.dimensions.len(), conditions.symbols.len(), constraints);
    let set = IntegerSetAttribute::new(ir.context(), set);

    let e = &mut Emitter::before(ir, points[0]);
    let choice = affine::IfOperation::builder(e.location).arguments(&conditions.operands()).condition(set);
    let choice = choice.results(&[]).build(e);
    let whole: ForOperation = points[0].clone_with(e, &mut Mapping::new()).cast(e).expect("a copy is of the same kind");
    for (region, nest) in [(choice.then_region(e), whole), (choice.else_region(e), points[0])] {
        e.fill_region::<affine::YieldOperation>(region, &[], |e, _| {
            e.insert(nest);
            Vec::new()
        });
    }
    for r#loop in perfect_nest(whole, ir).into_iter().take(points.len()) {
        let mut upper = Applied::from(r#loop.upper_bound(ir));
        upper.results.truncate(1);
        upper.canonicalize(ir);
        set_upper_bound(r#loop, &upper, ir);
    }
}

/// `affine-loop-tile`.
#[derive(Clone)]
pub(super) struct Tile {
    cache_kib: u64,
    separates: bool,
    size: u32,
    sizes: Vec<u32>,
}

impl Default for Tile {
    fn default() -> Self {
        Self { cache_kib: 512, separates: false, size: 0, sizes: Vec::new() }
    }
}

impl Tile {
    fn sizes_for(&self, band: &[ForOperation], ir: &Arena) -> Vec<u64> {
        if self.size > 0 {
            return vec![self.size.into(); band.len()];
        }
        if !self.sizes.is_empty() {
            let given = self.sizes.iter().map(|&size| u64::from(size));
            return given.chain(std::iter::repeat(DEFAULT_TILE_SIZE)).take(band.len()).collect();
        }
        if self.cache_kib == 0 {
            return vec![1; band.len()];
        }
        let mut sizes = vec![DEFAULT_TILE_SIZE; band.len()];
        if let Some(bytes) = footprint_in_bytes(*band[0], ir) {
            // Each loop takes an equal share of the factor by which the nest exceeds the cache.
            let excess = bytes.div_ceil(self.cache_kib.saturating_mul(1024)).clamp(1, u32::MAX.into());
            let share = (excess as f64).powf(1.0 / band.len() as f64) as u64;
            sizes.fill(share);
            sizes[band.len() - 1] = (excess / share.saturating_pow(band.len() as u32 - 1)).max(1);
        }
        // A size that divides the trip count needs no minimum in the bound.
        for (size, &r#loop) in sizes.iter_mut().zip(band) {
            if let Some(count) = trip_count(r#loop, ir) {
                let most = if count > 1 { (*size).min(count / 2) } else { *size };
                *size = (1..=most).rev().take(1 << 16).find(|size| count % size == 0).unwrap_or(most);
            }
        }
        sizes
    }
}

impl Transform for Tile {
    const NAME: &str = "affine-loop-tile";
    const SUMMARY: &str = "Tile the nests of affine loops at the top of a function";
    const ANCHOR: Option<&str> = Some("func.func");
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("cache-size", "The cache to choose sizes for, in KiB", |it| &mut it.cache_kib),
        TypedOption::new("separate", "Give whole tiles a nest of their own", |it| &mut it.separates),
        TypedOption::new("tile-size", "One size for all loops", |it| &mut it.size),
        TypedOption::new("tile-sizes", "A size for each loop of a nest", |it| &mut it.sizes),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        ensure!(!self.sizes.contains(&0), "tile-sizes must be positive");
        let operations = root.regions(ir).iter().flat_map(|region| region.operations(ir));
        let roots: Vec<ForOperation> = operations.filter_map(|operation| operation.cast(ir)).collect();
        for outermost in roots {
            let band = perfect_nest(outermost, ir);
            match tile(&band, &self.sizes_for(&band, ir), ir) {
                Ok(tiled) if self.separates => separate_whole_tiles(&tiled.points, ir),
                Ok(_) => {}
                Err(refusal) => outermost.remark(ir, refusal.message()),
            }
        }
        Ok(())
    }
}
