//! Running the iterations of an `scf.forall` on the workgroups or threads of a `gpu.launch`.
//!
//! A loop's `mapping` names an axis for each counter: `x`, `y` and `z` of the launch, or the digits of one linear number.
//! Processors for which there is no iteration skip the body.

use marlstone_arith::{AndIOperation, IntegerPredicate};
use marlstone_gpu::{
    self as gpu, BlockMappingAttribute, Dimension, LaneMappingAttribute, LaunchOperation, MappingId,
    ThreadMappingAttribute, WarpMappingAttribute, WarpgroupMappingAttribute,
};
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, InsertionPoint, Operation, OperationDefinition, Result, Type, Value,
};
use marlstone_lowering::Emitter;
use marlstone_scf::ForallOperation;
use marlstone_support::Mixed::{self, Dynamic};
use marlstone_support::editing::set_values;

use crate::build::{self, check, refuse};
use crate::indices::{apply, d};
use crate::loop_like::{ranges_of, statements_of};

pub(super) const MAX_THREADS: i64 = 1024;
const WARPS_PER_GROUP: i64 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Processor {
    Block,
    Warpgroup,
    Warp,
    Thread,
    Lane,
}

fn decode(entry: Attribute) -> Option<(Processor, MappingId)> {
    (entry.cast::<BlockMappingAttribute>().map(|it| (Processor::Block, it.block())))
        .or_else(|| entry.cast::<WarpgroupMappingAttribute>().map(|it| (Processor::Warpgroup, it.warpgroup())))
        .or_else(|| entry.cast::<WarpMappingAttribute>().map(|it| (Processor::Warp, it.warp())))
        .or_else(|| entry.cast::<ThreadMappingAttribute>().map(|it| (Processor::Thread, it.thread())))
        .or_else(|| entry.cast::<LaneMappingAttribute>().map(|it| (Processor::Lane, it.lane())))
}

fn product(sizes: &[i64]) -> i64 {
    sizes.iter().fold(1, |product, &size| product.saturating_mul(size))
}

/// A loop that can be mapped.
struct Distribution {
    forall: Operation,
    processor: Processor,
    is_linear: bool,
    /// The axis of each counter.
    axes: Vec<usize>,
    /// The number of iterations along each axis. There are at least three.
    sizes: Vec<i64>,
    /// The number of threads in one processor.
    width: i64,
}

impl Distribution {
    fn of(forall: Operation, warp_size: i64, ir: &Arena) -> Result<Self> {
        check(forall.results(ir).is_empty(), forall, ir, "must work on memrefs to be mapped")?;
        let entries = forall.attribute(ir, "mapping").and_then(|it| it.cast::<ArrayAttribute>());
        let entries: Option<Vec<_>> = entries.and_then(|entries| entries.iter().map(decode).collect());
        let Some(entries @ [(processor, first), ..]) = entries.as_deref() else {
            return refuse(forall, ir, "needs a mapping to processors, without a mask");
        };
        let linear_axis = |id: MappingId| (id as usize).checked_sub(MappingId::Linear0 as usize);
        let is_linear = linear_axis(*first).is_some();
        let (mut axes, mut sizes) = (Vec::new(), vec![1; 3]);
        for (&(own, id), range) in entries.iter().zip(ranges_of(forall, ir)) {
            let axis = linear_axis(id).unwrap_or(id as usize);
            let is_alike = own == *processor && linear_axis(id).is_some() == is_linear && !axes.contains(&axis);
            check(is_alike, forall, ir, "mixes kinds of mapping, or repeats an axis")?;
            let [Some(0), Some(size @ 1..), Some(1)] = range.map(|bound| bound.constant(ir)) else {
                return refuse(forall, ir, "must count from 0 by 1 to a positive constant");
            };
            sizes.resize(sizes.len().max(axis + 1), 1);
            sizes[axis] = size;
            axes.push(axis);
        }
        check(is_linear || *processor != Processor::Lane, forall, ir, "needs a linear mapping for lanes")?;
        let width = match processor {
            Processor::Warpgroup => WARPS_PER_GROUP * warp_size,
            Processor::Warp => warp_size,
            _ => 1,
        };
        Ok(Self { forall, processor: *processor, is_linear, axes, sizes, width })
    }

    /// How many workgroups or threads have an iteration, along each axis.
    fn active(&self) -> Vec<i64> {
        let mut active = if self.is_linear { vec![product(&self.sizes), 1, 1] } else { self.sizes.clone() };
        active[0] = active[0].saturating_mul(self.width);
        active
    }

    /// How many there are, along the axes of [`Self::active`].
    fn available(&self, launched: [i64; 3], warp_size: i64) -> [i64; 3] {
        match self.processor {
            Processor::Lane => [warp_size.min(product(&launched)), 1, 1],
            _ if self.is_linear => [product(&launched), 1, 1],
            _ => launched,
        }
    }

    fn check_fits(&self, launched: [i64; 3], warp_size: i64, ir: &Arena) -> Result<()> {
        let available = self.available(launched, warp_size);
        let fits = self.active().into_iter().zip(available).all(|(active, available)| active <= available);
        check(fits, self.forall, ir, "has more iterations than there are processors")?;
        check(available[0] % self.width == 0, self.forall, ir, "needs a launch of whole warps or groups of them")
    }

    fn replace(&self, launched: [i64; 3], warp_size: i64, ir: &mut Arena) {
        let e = &mut Emitter::before(ir, self.forall);
        let is_block = self.processor == Processor::Block;
        let mut ids =
            ids(e, if is_block { gpu::BlockIdOperation::definition() } else { gpu::ThreadIdOperation::definition() });
        if self.is_linear {
            let linear = d(0) + d(1) * launched[0] + d(2) * (launched[0] * launched[1]);
            ids[0] =
                apply(e, if self.processor == Processor::Lane { linear.modulo(warp_size) } else { linear }, &ids, &[]);
        }
        let mut counters = Vec::new();
        for &axis in &self.axes {
            let counter = match (self.is_linear, axis) {
                (true, _) => {
                    let stride = self.width * product(&self.sizes[..axis]);
                    apply(e, d(0).floor_div(stride).modulo(self.sizes[axis]), &ids[..1], &[])
                }
                (false, 0) => apply(e, d(0).floor_div(self.width), &ids[..1], &[]),
                (false, _) => ids[axis],
            };
            counters.push(e.value(counter));
        }
        let mut condition = None;
        for ((id, active), available) in ids.into_iter().zip(self.active()).zip(self.available(launched, warp_size)) {
            if active < available {
                let (id, end) = (e.value(id), e.index(active));
                let has_work = e.compare(IntegerPredicate::UnsignedLess, id, end);
                condition = Some(condition.map_or(has_work, |all| e.apply::<AndIOperation>(&[all, has_work])));
            }
        }
        let arguments = build::body(self.forall, e).arguments(e).to_vec();
        arguments.into_iter().zip(counters).for_each(|(old, new)| old.replace_all_uses_with(e, new));
        let move_body = |e: &mut Emitter| statements_of(self.forall, e).into_iter().for_each(|it| _ = e.insert(it));
        match condition {
            Some(condition) => e.when(condition, move_body),
            None => move_body(e),
        }
        self.forall.erase(ir);
    }
}

pub(super) fn ids(e: &mut Emitter, definition: &'static OperationDefinition) -> [Mixed; 3] {
    [Dimension::X, Dimension::Y, Dimension::Z].map(|axis| {
        let (index, axis) = (Type::index(e.context()), Dimension::encode(e.context(), axis));
        Dynamic(build::result(build::create(e, definition, &[], &[index], &[("dimension", axis)]), e))
    })
}

/// Sets the `grid_size` or the `block_size` of a launch.
fn resize(launch: LaunchOperation, field: &str, sizes: [i64; 3], ir: &mut Arena) {
    for (axis, size) in ["x", "y", "z"].into_iter().zip(sizes) {
        let size = Emitter::before(ir, launch).index(size);
        set_values(*launch, ir, &format!("{field}_{axis}"), &[size]);
    }
}

fn foralls_in(root: Operation, ir: &Arena) -> Vec<Operation> {
    root.walk(ir).filter(|it| it.is::<ForallOperation>(ir)).collect()
}

/// A launch of one thread, into which an operation moves.
fn launch_around(operation: Operation, ir: &mut Arena) -> LaunchOperation {
    let e = &mut Emitter::before(ir, operation);
    let one: Value = e.index(1);
    let builder = LaunchOperation::builder(e.location).grid_size_x(one).grid_size_y(one).grid_size_z(one);
    let launch = builder.block_size_x(one).block_size_y(one).block_size_z(one).build(e);
    // The position and the size of the grid and of the workgroup, along three axes.
    let (region, arguments) = (launch.body(e), [Type::index(e.context()); 12]);
    e.fill_region::<gpu::TerminatorOperation>(region, &arguments, |_, _| Vec::new());
    let block = build::body(*launch, ir);
    operation.move_to(ir, InsertionPoint::Start(block));
    launch
}

/// Gives each iteration of the one outermost `scf.forall` in `root` to a workgroup. With `makes_launch`, the loop gets a
/// launch of its own, and else `root` must be one. Without a `grid`, there are just enough workgroups.
pub fn map_to_blocks(
    root: Operation,
    grid: Option<[i64; 3]>,
    makes_launch: bool,
    ir: &mut Arena,
) -> Result<LaunchOperation> {
    let all = foralls_in(root, ir);
    let Some(&outermost) = all.first().filter(|first| all.iter().all(|&it| first.contains(ir, it))) else {
        return refuse(root, ir, "needs exactly one outermost scf.forall");
    };
    let is_launched = outermost.ancestors(ir).any(|it| it.is::<LaunchOperation>(ir));
    let given = root.cast::<LaunchOperation>(ir);
    check(
        if makes_launch { !is_launched } else { given.is_some() },
        root,
        ir,
        "must be a gpu.launch, or else get a new one",
    )?;
    let distribution = Distribution::of(outermost, 1, ir)?;
    check(distribution.processor == Processor::Block, outermost, ir, "is not mapped to blocks")?;
    let active = distribution.active();
    let grid = grid.unwrap_or([active[0], active[1], active[2]]);
    check(product(&grid) < i64::MAX, outermost, ir, "needs too large a grid")?;
    distribution.check_fits(grid, 1, ir)?;
    let launch = given.unwrap_or_else(|| launch_around(outermost, ir));
    distribution.replace(grid, 1, ir);
    resize(launch, "grid_size", grid, ir);
    Ok(launch)
}

/// Gives each iteration of every `scf.forall` in a launch to a thread, lane, warp or group of warps of a workgroup of size
/// `block`. With `synchronizes`, a barrier follows each loop.
pub fn map_to_threads(
    launch: LaunchOperation,
    block: [i64; 3],
    warp_size: i64,
    synchronizes: bool,
    ir: &mut Arena,
) -> Result<()> {
    let is_possible = block.iter().chain([&warp_size, &product(&block)]).all(|size| (1..=MAX_THREADS).contains(size));
    check(is_possible, launch, ir, "can have between 1 and 1024 threads in a workgroup or a warp")?;
    let mut distributions = Vec::new();
    for forall in foralls_in(*launch, ir) {
        let distribution = Distribution::of(forall, warp_size, ir)?;
        check(distribution.processor != Processor::Block, forall, ir, "is mapped to blocks")?;
        distribution.check_fits(block, warp_size, ir)?;
        // The threads that run one iteration of the outer loop must be those that the inner one is spread over.
        let inner = foralls_in(forall, ir).into_iter().skip(1).map(|it| Distribution::of(it, warp_size, ir));
        for inner in inner {
            let is_finer = distribution.processor == Processor::Warp && inner?.processor == Processor::Lane;
            check(
                is_finer && !synchronizes,
                forall,
                ir,
                "can hold only loops over a warp's lanes, and no barriers after them",
            )?;
        }
        distributions.push(distribution);
    }
    for distribution in distributions {
        if synchronizes {
            build::after(ir, distribution.forall).plain(gpu::BarrierOperation::definition(), &[], &[]);
        }
        distribution.replace(block, warp_size, ir);
    }
    resize(launch, "block_size", block, ir);
    Ok(())
}
