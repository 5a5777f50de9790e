//! Copying what a nest touches into a faster memory space, and back.
//!
//! For each memref the nest works on a buffer with a box of constant size around all that it touches. The box may move with
//! the loops around the nest, but always lies within the memref. It is copied in even if the nest only writes, because the
//! nest need not write all of it.

use indexmap::IndexMap;
use marlstone_affine::{self as affine, Access, Applied, ForOperation};
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::{
    AffineExpr, Arena, Attribute, InsertionPoint, IntegerAttribute, MemRefType, Operation, Result, Type, Value,
};
use marlstone_lowering::Emitter;
use marlstone_memref as memref;
use marlstone_support::editing::set_values;
use marlstone_support::shape_of;

use super::footprint::{element_bytes, footprint_in_bytes};
use crate::affine_bounds::{constant, empty_loop, shifted};
use crate::analysis::dependence::{Arguments, MemoryAccess, accesses_in};
use crate::analysis::facts::Facts;
use crate::analysis::linear_system::Linear;
use crate::loop_like::is_inside;

/// A box in a memref.
struct Window {
    memref: Value,
    /// The indices of its first element.
    start: Applied,
    shape: Vec<i64>,
}

impl Window {
    fn around(memref: Value, accesses: &[Operation], nest: Operation, ir: &Arena) -> Option<Self> {
        let mut window = Self { memref, start: Applied { results: Vec::new(), ..constant(0) }, shape: Vec::new() };
        let first = first_element(accesses[0], nest, ir);
        for (axis, &size) in shape_of(memref, ir).iter().enumerate() {
            let [least, most] = offsets_from(&constant(0), accesses, axis, ir).unwrap_or([0, size - 1]);
            let mut start = constant(least.max(0));
            let mut length = most.min(size - 1) - least.max(0) + 1;
            if let Some(first) = &first {
                let mut moving = Applied { results: vec![first.results[axis].clone()], ..first.clone() };
                if let Some([least, most]) = offsets_from(&moving, accesses, axis, ir) {
                    moving.results[0] = &moving.results[0] + least;
                    if most - least + 1 < length && stays_within(&moving, size - (most - least + 1), ir) {
                        (start, length) = (moving, most - least + 1);
                    }
                }
            }
            let start = window.start.absorb(&start);
            window.start.results.extend(start);
            window.shape.push(Some(length).filter(|&length| length > 0)?);
        }
        window.start.compose(ir);
        Some(window)
    }

    fn element_count(&self) -> i64 {
        self.shape.iter().fold(1, |count, &length| count.saturating_mul(length))
    }

    /// Indices into the memref as indices into the buffer.
    fn relative(&self, mut indices: Applied, ir: &Arena) -> Applied {
        let starts = indices.absorb(&self.start);
        indices.results.iter_mut().zip(starts).for_each(|(index, start)| *index = &*index - start);
        indices.compose(ir);
        indices
    }

    /// The operands that describe the gaps of a DMA: none, or a stride and a length. `None` if one DMA cannot do it.
    fn strides(&self, ir: &Arena) -> Option<Vec<i64>> {
        self.memref.ty(ir).cast::<MemRefType>().filter(|ty| ty.has_identity_layout())?;
        let whole = shape_of(self.memref, ir);
        let outermost = self.shape.iter().position(|&length| length > 1).unwrap_or(whole.len());
        let product = |sizes: &[i64]| sizes.iter().copied().try_fold(1, i64::checked_mul);
        match (outermost + 1..whole.len()).filter(|&axis| self.shape[axis] < whole[axis]).collect::<Vec<_>>()[..] {
            [] => Some(Vec::new()),
            [axis] => Some(vec![product(&whole[axis..])?, product(&self.shape[axis..])?]),
            _ => None,
        }
    }
}

/// The indices of an access in the first iteration of each loop of the nest, in terms of values from outside it.
fn first_element(access: Operation, nest: Operation, ir: &Arena) -> Option<Applied> {
    let mut indices = Applied::from(Access::of(access, ir)?.indices);
    loop {
        indices.compose(ir);
        let Some((variable, value)) = indices.variables().find(|&(_, value)| is_inside(value, nest, ir)) else {
            return Some(indices);
        };
        let owner = value.parent_block(ir)?.parent_operation(ir)?.cast::<ForOperation>(ir);
        let start =
            indices.absorb(&owner.filter(|it| it.induction_variable(ir) == value)?.lower_bound(ir).into()).pop()?;
        indices
            .results
            .iter_mut()
            .for_each(|index| *index = index.replace(|it| (*it == variable).then(|| start.clone())));
    }
}

/// How far before and after `base` the accesses reach along an axis.
fn offsets_from(base: &Applied, accesses: &[Operation], axis: usize, ir: &Arena) -> Option<[i64; 2]> {
    accesses.iter().try_fold([i64::MAX, i64::MIN], |[least, most], &access| {
        let mut facts = Facts::new(ir);
        let index = facts.results(Access::of(access, ir)?.indices).swap_remove(axis);
        let offset = index - facts.expression(&base.results[0], &base.dimensions, &base.symbols);
        Some([least.min(-facts.system.upper_bound(&-offset.clone())?), most.max(facts.system.upper_bound(&offset)?)])
    })
}

fn stays_within(start: &Applied, last: i64, ir: &Arena) -> bool {
    let mut facts = Facts::new(ir);
    let start = facts.expression(&start.results[0], &start.dimensions, &start.symbols);
    facts.system.implies(start.clone()) && facts.system.implies(Linear::from(last) - start)
}

/// A memref with indices.
struct Place {
    memref: Value,
    indices: Applied,
}

impl Place {
    fn operands(&self) -> Vec<Value> {
        [vec![self.memref], self.indices.operands()].concat()
    }

    fn first_of(e: &mut Emitter, memref: Value) -> Self {
        let rank = shape_of(memref, e).len();
        let results = (0..rank).map(AffineExpr::dimension).collect();
        Self { memref, indices: Applied { results, dimensions: vec![e.index(0); rank], symbols: Vec::new() } }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    In,
    Out,
}

fn copy_by_loops(e: &mut Emitter, window: &Window, buffer: Value, direction: Direction) {
    let mut indices = window.start.clone();
    let mut outermost = None;
    for (axis, &length) in window.shape.iter().enumerate().filter(|&(_, &length)| length > 1) {
        let mut bounds = [0, length]
            .map(|offset| Applied { results: vec![&window.start.results[axis] + offset], ..window.start.clone() });
        bounds.iter_mut().for_each(|bound| bound.compose(e));
        let r#loop = empty_loop(e, &bounds[0], &bounds[1], 1);
        let inside = InsertionPoint::Start(r#loop.body(e));
        outermost.get_or_insert(r#loop);
        e.set_insertion_point(inside);
        indices.results[axis] = indices.absorb(&shifted(r#loop.induction_variable(e), 0)).remove(0);
    }
    indices.compose(e);
    let fast = Place { memref: buffer, indices: window.relative(indices.clone(), e) };
    let slow = Place { memref: window.memref, indices };
    let (source, target) = if direction == Direction::In { (slow, fast) } else { (fast, slow) };
    let element = buffer.ty(e).element_type_or_self();
    let load = e.plain(affine::LoadOperation::definition(), &source.operands(), &[element]);
    source.indices.set_map_of(load, "map", e);
    let operands = [load.results(e), &target.operands()].concat();
    let store = e.plain(affine::StoreOperation::definition(), &operands, &[]);
    target.indices.set_map_of(store, "map", e);
    if let Some(outermost) = outermost {
        e.set_insertion_point(InsertionPoint::After(*outermost));
    }
}

fn copy_by_dma(e: &mut Emitter, window: &Window, [buffer, tag]: [Value; 2], direction: Direction) {
    let mut slow = Place { memref: window.memref, indices: window.start.clone() };
    if let Some(numbers) = slow.indices.map().constant_results() {
        slow = Place::first_of(e, window.memref);
        slow.indices.dimensions = numbers.into_iter().map(|number| e.index(number)).collect();
    }
    let [fast, tag] = [buffer, tag].map(|memref| Place::first_of(e, memref));
    let (source, target) = if direction == Direction::In { (slow, fast) } else { (fast, slow) };
    let count = vec![e.index(window.element_count())];
    let strides: Vec<Value> = window.strides(e).into_iter().flatten().map(|number| e.index(number)).collect();
    let operands = [source.operands(), target.operands(), tag.operands(), count.clone(), strides].concat();
    let start = e.plain(affine::DmaStartOperation::definition(), &operands, &[]);
    for (name, place) in [("src_map", &source), ("dst_map", &target), ("tag_map", &tag)] {
        place.indices.set_map_of(start, name, e);
    }
    let wait = e.plain(affine::DmaWaitOperation::definition(), &[tag.operands(), count].concat(), &[]);
    tag.indices.set_map_of(wait, "tag_map", e);
}

/// Space 0 is the default, which has no attribute.
pub(super) fn space_attribute<'c>(space: u32, ir: &Arena<'c>) -> Option<Attribute<'c>> {
    (space != 0).then(|| IntegerAttribute::new(Type::i64(ir.context()), space.into()).into())
}

/// `affine-data-copy-generate`.
#[derive(Clone)]
pub(super) struct Stage {
    capacity_kib: u64,
    fast_space: u32,
    slow_space: u32,
    tag_space: u32,
    uses_dma: bool,
    /// mlir-opt gives 1024 as its default, but makes smaller DMAs too. So there is no limit unless one is asked for.
    least_dma_bytes: u64,
    skips_strided_loops: bool,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            capacity_kib: u64::MAX,
            fast_space: 1,
            slow_space: 0,
            tag_space: 0,
            uses_dma: false,
            least_dma_bytes: 0,
            skips_strided_loops: false,
        }
    }
}

impl Stage {
    /// The memrefs of the slow space that the nest touches only by affine loads and stores, each with those.
    fn stageable(&self, nest: Operation, ir: &Arena) -> IndexMap<Value, Vec<Operation>> {
        let accesses = accesses_in(nest, ir);
        let mut users: IndexMap<Value, Vec<Operation>> = IndexMap::new();
        for access in &accesses {
            if let Some(memref) = access.memref {
                users.entry(memref).or_default().push(access.operation);
            }
        }
        users.retain(|&memref, users| {
            let (own, others): (Vec<&MemoryAccess>, Vec<_>) =
                accesses.iter().partition(|access| access.memref == Some(memref));
            let is_slow = |ty: MemRefType| ty.memory_space() == space_attribute(self.slow_space, ir);
            memref.ty(ir).cast().is_some_and(is_slow)
                && memref.ty(ir).has_static_shape()
                && !is_inside(memref, nest, ir)
                && users.iter().all(|user| matches!(user.name(ir), "affine.load" | "affine.store"))
                && !own.iter().any(|a| others.iter().any(|b| a.conflicts_with(b, Arguments::Disjoint, ir)))
        });
        users
    }

    fn stage(&self, nest: Operation, ir: &mut Arena) {
        let mut room = self.capacity_kib.saturating_mul(1024);
        let mut allocations = Vec::new();
        let mut end = nest;
        for (memref, accesses) in self.stageable(nest, ir) {
            let element = memref.ty(ir).element_type_or_self();
            let Some((window, bytes)) = Window::around(memref, &accesses, nest, ir).zip(element_bytes(element)) else {
                continue;
            };
            let bytes = bytes.saturating_mul(window.element_count().unsigned_abs());
            let Some(left) = room.checked_sub(bytes) else {
                nest.remark(ir, "touches more than the fast memory holds");
                continue;
            };
            room = left;
            let mut allocate = |ir: &mut Arena, shape: &[i64], is_tag: bool| {
                let (element, space) = match is_tag {
                    true => (Type::integer(ir.context(), 32), self.tag_space),
                    false => (memref.ty(ir).element_type_or_self(), self.fast_space),
                };
                let ty = MemRefType::new(shape, element, None, space_attribute(space, ir));
                let e = &mut Emitter::before(ir, nest);
                let allocation = memref::AllocOperation::builder(e.location).memref(ty).build(e).memref(e);
                allocations.push(allocation);
                allocation
            };
            let buffer = allocate(ir, &window.shape, false);
            let is_written = accesses.iter().any(|access| access.is::<affine::StoreOperation>(ir));
            let uses_dma = self.uses_dma && bytes >= self.least_dma_bytes && window.strides(ir).is_some();
            for direction in [Direction::In, Direction::Out].into_iter().take(1 + usize::from(is_written)) {
                let tag = uses_dma.then(|| allocate(ir, &[1], true));
                let point =
                    if direction == Direction::In { InsertionPoint::Before(nest) } else { InsertionPoint::After(end) };
                let location = nest.location(ir);
                let e = &mut Emitter::new(ir, point, location);
                match tag {
                    Some(tag) => copy_by_dma(e, &window, [buffer, tag], direction),
                    None => copy_by_loops(e, &window, buffer, direction),
                }
                if let (Direction::Out, InsertionPoint::After(last)) = (direction, e.insertion_point()) {
                    end = last;
                }
            }
            for access in accesses {
                let Some(old) = Access::of(access, ir) else { continue };
                let indices = window.relative(old.indices.into(), ir);
                set_values(access, ir, "memref", &[buffer]);
                set_values(access, ir, "indices", &indices.operands());
                indices.set_map_of(access, "map", ir);
            }
        }
        let location = nest.location(ir);
        let e = &mut Emitter::new(ir, InsertionPoint::After(end), location);
        for &allocation in allocations.iter().rev() {
            e.plain(memref::DeallocOperation::definition(), &[allocation], &[]);
        }
    }
}

impl Transform for Stage {
    const NAME: &str = "affine-data-copy-generate";
    const SUMMARY: &str = "Copy what affine loop nests touch into a faster memory space";
    const ANCHOR: Option<&str> = Some("func.func");
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("fast-mem-capacity", "The size of the fast memory, in KiB", |it| &mut it.capacity_kib),
        TypedOption::new("fast-mem-space", "The memory space to copy into", |it| &mut it.fast_space),
        TypedOption::new("slow-mem-space", "The memory space to copy from", |it| &mut it.slow_space),
        TypedOption::new("tag-mem-space", "The memory space for the tags of DMAs", |it| &mut it.tag_space),
        TypedOption::new("generate-dma", "Copy by DMA where one can do it", |it| &mut it.uses_dma),
        TypedOption::new("min-dma-transfer", "Copy fewer bytes than this by loops", |it| &mut it.least_dma_bytes),
        TypedOption::new("skip-non-unit-stride-loops", "Copy inside loops whose step is not 1", |it| {
            &mut it.skips_strided_loops
        }),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let mut parents = vec![root];
        while let Some(parent) = parents.pop() {
            let operations = parent.regions(ir).iter().flat_map(|region| region.operations(ir));
            for nest in operations.filter_map(|operation| operation.cast(ir)).collect::<Vec<ForOperation>>() {
                let is_too_large = self.capacity_kib != u64::MAX
                    && footprint_in_bytes(*nest, ir).is_some_and(|bytes| bytes.div_ceil(1024) > self.capacity_kib);
                if is_too_large || self.skips_strided_loops && nest.step(ir) != 1 {
                    parents.push(*nest);
                } else {
                    self.stage(*nest, ir);
                }
            }
        }
        Ok(())
    }
}
