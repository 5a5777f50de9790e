//! What all mappings build: a launch, its barriers, and the arithmetic that gives each thread its iterations.

use hashbrown::HashMap;
use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_gpu::{self as gpu, AddressSpace, BarrierOperation, LaunchOperation};
use marlstone_ir::{
    Arena, ArrayAttribute, Block, ComplexType, InsertionPoint, IntegerAttribute, MemRefType, Traits, Type, Value,
    definition::AttributeKind,
};
use marlstone_support::Mixed;

use crate::{Emitter, Target, WorkgroupLimits};

/// More threads in a workgroup than this leave a multiprocessor too few workgroups to hide their barriers.
const MOST_THREADS: u32 = 256;
/// Shaders count in 32 bits with a sign.
const MOST_ITERATIONS: i64 = i32::MAX as i64;
/// On a barrier: the kinds of memory that it orders, as later versions of MLIR spell it.
const ADDRESS_SPACES: &str = "address_spaces";

/// The workgroups that mappings make for a target.
#[derive(Clone, Copy)]
pub(super) struct Workgroup {
    /// A power of two.
    pub(super) threads: i64,
    memory_bytes: i64,
}

impl Workgroup {
    /// A target that is no GPU gets what every WebGPU adapter offers.
    pub(super) fn of(target: &Target) -> Self {
        let limits = target.workgroups.unwrap_or(WorkgroupLimits::WEBGPU);
        let threads = 1 << limits.invocations.clamp(1, MOST_THREADS).ilog2();
        Self { threads, memory_bytes: limits.memory_bytes.into() }
    }

    /// Whether its memory has room for so many elements of each of these types. An element takes at least a word.
    pub(super) fn holds(self, count: i64, elements: &[Type]) -> bool {
        let bytes = elements.iter().map(|&element| array_bytes(count, element)).sum::<Option<i64>>();
        bytes.is_some_and(|bytes| bytes <= self.memory_bytes)
    }

    /// Takes the room of an array from its memory.
    pub(super) fn reserve(&mut self, count: i64, element: Type) {
        self.memory_bytes -= array_bytes(count, element).unwrap_or(0);
    }
}

fn array_bytes(count: i64, element: Type) -> Option<i64> {
    let bits = match element.cast::<ComplexType>() {
        Some(complex) => 2 * complex.element_type().bit_width()?,
        None if element.is_index() => 32,
        None => element.bit_width()?,
    };
    let count = i64::from(i32::try_from(count).ok()?);
    Some((count * i64::from(bits.next_power_of_two().max(32) / 8) + 15) & !15)
}

/// A launch to be made, of workgroups whose threads are in a row.
pub(super) struct Launch<'a, 'c> {
    /// What its kernel is named after.
    pub(super) name: &'a str,
    pub(super) grid: [Mixed; 3],
    pub(super) threads: i64,
    /// The shape and element type of each memref that a workgroup shares.
    pub(super) tiles: &'a [(Vec<i64>, Type<'c>)],
}

/// What the body of a launch starts from.
pub(super) struct Thread {
    pub(super) block: [Value; 3],
    pub(super) id: Value,
    pub(super) tiles: Vec<Value>,
}

impl<'c> Launch<'_, 'c> {
    pub(super) fn build(&self, e: &mut Emitter<'_, 'c>, body: impl FnOnce(&mut Emitter<'_, 'c>, &Thread)) {
        const ID_ARGUMENTS: usize = 12;
        let context = e.context();
        let [x, y, z] = self.grid.map(|size| e.value(size));
        let threads = e.index(self.threads);
        let one = e.index(1);
        let builder = LaunchOperation::builder(e.location).grid_size_x(x).grid_size_y(y).grid_size_z(z);
        let launch = builder.block_size_x(threads).block_size_y(one).block_size_z(one).function(self.name).build(e);
        let tile_count = IntegerAttribute::new(Type::i64(context), self.tiles.len() as i64);
        launch.set_attribute(e, gpu::WORKGROUP_ATTRIBUTIONS, tile_count);

        let space = AddressSpace::encode(context, AddressSpace::Workgroup);
        let mut types = vec![Type::index(context); ID_ARGUMENTS];
        for (shape, element) in self.tiles {
            types.push(MemRefType::new(shape, *element, None, Some(space)).into());
        }
        let region = launch.body(e);
        e.fill_region::<gpu::TerminatorOperation>(region, &types, |e, arguments| {
            let block = [arguments[0], arguments[1], arguments[2]];
            body(e, &Thread { block, id: arguments[3], tiles: arguments[ID_ARGUMENTS..].to_vec() });
            Vec::new()
        });
        let entry = region.entry_block(e).expect("the body was just made");
        pool_constants(entry, e);
    }
}

/// Keeps one of each constant, at the start of a kernel.
fn pool_constants(kernel: Block, ir: &mut Arena) {
    let mut constants = Vec::new();
    for operation in kernel.operations(ir) {
        let mut walk = operation.walk(ir);
        while let Some(nested) = walk.next() {
            constants.extend(nested.cast::<arith::ConstantOperation>(ir));
            if nested.has(ir, Traits::IsolatedFromAbove) {
                walk.skip_nested();
            }
        }
    }
    let mut pool = HashMap::new();
    let mut last = None;
    for constant in constants {
        let result = constant.result(ir);
        let pooled = *pool.entry(result.constant(ir)).or_insert(result);
        if pooled != result {
            constant.replace_with(ir, &[pooled]);
        } else {
            constant.move_to(ir, last.map_or(InsertionPoint::Start(kernel), InsertionPoint::After));
            last = Some(*constant);
        }
    }
}

/// Launches a thread for each number below `count`, which `body` gets.
pub(super) fn launch_thread_for_each<'c>(
    e: &mut Emitter<'_, 'c>,
    name: &str,
    workgroup: Workgroup,
    count: Mixed,
    body: impl FnOnce(&mut Emitter<'_, 'c>, Value),
) {
    let threads = workgroup.threads;
    let grid = [tile_count(e, count, threads), Mixed::Static(1), Mixed::Static(1)];
    Launch { name, grid, threads, tiles: &[] }.build(e, |e, thread| {
        let item = scale_and_add(e, thread.block[0], threads, thread.id);
        let is_inside = is_inside(e, item, count, threads);
        when_all(e, &[is_inside], |e| body(e, item));
    });
}

/// A barrier for what the threads have written to their tiles.
pub(super) fn barrier(e: &mut Emitter) {
    let context = e.context();
    let barrier = e.plain(BarrierOperation::definition(), &[], &[]);
    let space = AddressSpace::encode(context, AddressSpace::Workgroup);
    barrier.set_attribute(e, ADDRESS_SPACES, ArrayAttribute::new(context, [space]));
}

/// Whether a barrier says that it need not order accesses to buffers, which makes it cheaper.
pub fn orders_workgroup_memory_only(barrier: BarrierOperation, ir: &Arena) -> bool {
    let spaces = barrier.attribute(ir, ADDRESS_SPACES).and_then(|it| it.cast::<ArrayAttribute>());
    spaces.is_some_and(|spaces| spaces.iter().all(|space| AddressSpace::decode(space) == Some(AddressSpace::Workgroup)))
}

/// Some loops of a nest, taken as one in which the last runs fastest.
pub(super) struct FusedLoops {
    axes: Vec<usize>,
    sizes: Vec<Mixed>,
    pub(super) count: Mixed,
}

impl FusedLoops {
    /// `sizes` are those of all loops of the nest. The host asserts that a shader can count the iterations.
    pub(super) fn new(e: &mut Emitter, axes: &[usize], sizes: &[Mixed]) -> Self {
        let sizes: Vec<Mixed> = axes.iter().map(|&axis| sizes[axis]).collect();
        let count = bounded_product(e, &sizes);
        if !matches!(count, Mixed::Static(..=MOST_ITERATIONS)) {
            let [count, most] = [count, Mixed::Static(MOST_ITERATIONS)].map(|it| e.value(it));
            let fits = e.compare(IntegerPredicate::UnsignedLessOrEqual, count, most);
            e.assert(fits, "the loops have more iterations than a shader can count (2^31)");
        }
        Self { axes: axes.to_vec(), sizes, count }
    }

    pub(super) fn axes(&self) -> &[usize] {
        &self.axes
    }

    /// Sets the counters of its loops, among those of the nest, from the number of an iteration.
    pub(super) fn set_counters(&self, e: &mut Emitter, mut number: Value, counters: &mut [Mixed]) {
        let outermost = self.sizes.iter().position(|&size| size != Mixed::Static(1));
        for (position, (&axis, &size)) in self.axes.iter().zip(&self.sizes).enumerate().rev() {
            counters[axis] = if size == Mixed::Static(1) {
                Mixed::Static(0)
            } else if Some(position) == outermost {
                Mixed::Dynamic(number)
            } else {
                let operands = [number, e.value(size)];
                let counter = e.apply::<arith::RemUIOperation>(&operands);
                number = e.apply::<arith::DivUIOperation>(&operands);
                Mixed::Dynamic(counter)
            };
        }
    }
}

/// The product of sizes, or some number above [`MOST_ITERATIONS`] if it is. It never wraps.
pub(super) fn bounded_product(e: &mut Emitter, sizes: &[Mixed]) -> Mixed {
    let bounded = |e: &mut Emitter, size| {
        let least = |x: i64, y: i64| Some((x as u64).min(y as u64) as i64);
        e.combine::<arith::MinUIOperation>(size, Mixed::Static(MOST_ITERATIONS + 1), least)
    };
    let mut factors = sizes.iter().copied().filter(|&size| size != Mixed::Static(1));
    let mut product = factors.next().unwrap_or(Mixed::Static(1));
    for factor in factors {
        let left = bounded(e, product);
        let right = bounded(e, factor);
        product = e.multiply(left, right);
    }
    product
}

/// How many tiles of a length it takes to cover an extent.
pub(super) fn tile_count(e: &mut Emitter, extent: Mixed, length: i64) -> Mixed {
    let quotient = |x: i64, y: i64| Some((x as u64).div_ceil(y as u64) as i64);
    e.combine::<arith::CeilDivUIOperation>(extent, Mixed::Static(length), quotient)
}

/// `index * factor + addend`
pub(super) fn scale_and_add(e: &mut Emitter, index: Value, factor: i64, addend: Value) -> Value {
    let scaled = e.multiply(Mixed::Dynamic(index), Mixed::Static(factor));
    let sum = e.add(scaled, Mixed::Dynamic(addend));
    e.value(sum)
}

/// The quotient and the remainder.
pub(super) fn divide(e: &mut Emitter, index: Value, divisor: i64) -> (Value, Value) {
    let operands = [index, e.index(divisor)];
    (e.apply::<arith::DivUIOperation>(&operands), e.apply::<arith::RemUIOperation>(&operands))
}

pub(super) fn is_whole_tiles(extent: Mixed, length: i64) -> bool {
    matches!(extent, Mixed::Static(extent) if extent % length == 0)
}

/// The condition that an index in the tiles that cover an extent is inside it, unless all are.
pub(super) fn is_inside(e: &mut Emitter, index: Value, extent: Mixed, tile_length: i64) -> Option<Value> {
    if is_whole_tiles(extent, tile_length) {
        return None;
    }
    let extent = e.value(extent);
    Some(e.compare(IntegerPredicate::UnsignedLess, index, extent))
}

/// Emits `body` under the conditions that there are.
pub(super) fn when_all<'c>(
    e: &mut Emitter<'_, 'c>,
    conditions: &[Option<Value>],
    body: impl FnOnce(&mut Emitter<'_, 'c>),
) {
    let conditions = conditions.iter().flatten().copied();
    match conditions.reduce(|left, right| e.apply::<arith::AndIOperation>(&[left, right])) {
        Some(condition) => e.when(condition, body),
        None => body(e),
    }
}

/// Emits `body` for loops of these sizes, unless one of them is zero. The others may then be huge, and cost nothing.
pub(super) fn unless_empty<'c>(e: &mut Emitter<'_, 'c>, sizes: &[Mixed], body: impl FnOnce(&mut Emitter<'_, 'c>)) {
    if sizes.contains(&Mixed::Static(0)) {
        return;
    }
    let mut conditions = Vec::new();
    for &size in sizes {
        if let Mixed::Dynamic(size) = size {
            let zero = e.index(0);
            conditions.push(Some(e.compare(IntegerPredicate::NotEqual, size, zero)));
        }
    }
    when_all(e, &conditions, body);
}
