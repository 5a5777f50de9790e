//! Which indices are in range whatever the input.
//!
//! The analysis goes through each function once, and writes each `index` value as a linear form over variables: sizes of
//! memrefs, numbers of iterations, quotients, and values that it cannot see into. A form equals its value only modulo
//! 2^64, since arithmetic wraps. That is enough for an index: a form that is proven to lie in a dimension is the value.
//! Wherever a value is compared, its form is first proven not to wrap.
//!
//! What it knows of the variables comes from loop bounds, from `min`, `max` and divisions, and from the assertions and
//! conditions that hold at a place. All of that is what the IR does at run time, so no input can claim more.

mod launch;
mod linear;
mod values;

use hashbrown::{HashMap, HashSet};
use linear::Linear;
use marlstone_arith::AndIOperation;
use marlstone_cf::AssertOperation;
use marlstone_ir::{Arena, Block, MemRefType, Operation, Region, Value, VectorType};
use marlstone_memref::MemRefDialectOperation;
use marlstone_scf::{ForOperation, ScfDialectOperation};
use marlstone_support::{Mixed, Slice, dropped_dimensions};
use marlstone_vector as vector;
use values::Values;

/// What is proven of the accesses and loops in a tree. It holds until the IR changes.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    /// By operation, a bit for each dimension.
    proven: HashMap<Operation, u64>,
    narrow: HashSet<Operation>,
}

impl Bounds {
    /// Analyses a verified tree, in linear time.
    pub fn new(root: Operation, ir: &Arena) -> Self {
        let mut analysis = Analysis { ir, values: Values::new(ir), bounds: Self::default(), is_in_launch: false };
        analysis.visit(root);
        analysis.bounds
    }

    /// Whether an operation stays inside one dimension of its memref. It is answered for `memref.load`, `store` and
    /// `subview`, for atomic updates, and for vector loads and stores of one row, with or without a mask.
    pub fn stays_in_dimension(&self, access: Operation, dimension: usize) -> bool {
        dimension < 64 && self.proven.get(&access).is_some_and(|bits| bits >> dimension & 1 == 1)
    }

    /// Whether the step after a loop's last iteration cannot wrap. An `scf.for` has the one dimension 0.
    pub fn counter_cannot_wrap(&self, operation: Operation, dimension: usize) -> bool {
        self.stays_in_dimension(operation, dimension)
    }

    /// Whether an operation on indices comes to the same in 32 bits, if its operands fit in those. Then a division has
    /// a positive divisor and a dividend that is not negative, and an `scf.for` has a positive step and cannot wrap.
    /// It is answered only inside a `gpu.launch`.
    pub fn fits_in_32_bits(&self, operation: Operation) -> bool {
        self.narrow.contains(&operation)
    }
}

const ONE: Mixed = Mixed::Static(1);

/// How many neighbouring elements of a memref a vector takes, if it is one row of those.
fn row_length(memref: Value, vector: Value, ir: &Arena) -> Option<i64> {
    let ty = memref.ty(ir).cast::<MemRefType>()?;
    let row = vector.ty(ir).cast::<VectorType>().filter(|row| !row.is_scalable())?;
    let is_adjacent = ty.strides_and_offset().is_some_and(|(strides, _)| strides.last() == Some(&1));
    let [length] = *row.shape() else { return None };
    (is_adjacent && ty.element_type() == row.element_type()).then_some(length)
}

struct Analysis<'a> {
    ir: &'a Arena<'a>,
    values: Values<'a>,
    bounds: Bounds,
    is_in_launch: bool,
}

impl Analysis<'_> {
    fn record(&mut self, operation: Operation, dimension: usize) {
        if dimension < 64 {
            *self.bounds.proven.entry(operation).or_default() |= 1 << dimension;
        }
    }

    fn visit(&mut self, operation: Operation) {
        let ir = self.ir;
        if !operation.regions(ir).is_empty() {
            return self.visit_nested(operation);
        }
        if let Some(assertion) = operation.cast::<AssertOperation>(ir) {
            self.values.assume(assertion.arg(ir));
        } else if let Some(load) = operation.cast::<vector::LoadOperation>(ir) {
            self.visit_row_access(operation, load.base(ir), load.indices(ir), load.result(ir));
        } else if let Some(store) = operation.cast::<vector::StoreOperation>(ir) {
            self.visit_row_access(operation, store.base(ir), store.indices(ir), store.value_to_store(ir));
        } else if operation.is::<vector::MaskedLoadOperation>(ir) || operation.is::<vector::MaskedStoreOperation>(ir) {
            self.visit_masked_access(operation);
        } else if let Some(operation) = MemRefDialectOperation::of(operation, ir) {
            self.visit_memref_operation(operation);
        } else {
            self.values.learn_arithmetic(operation);
            if self.is_in_launch {
                self.record_narrow_arithmetic(operation);
            }
        }
    }

    fn visit_nested(&mut self, operation: Operation) {
        let ir = self.ir;
        if let Some(launch) = operation.cast(ir) {
            return self.visit_launch(launch);
        }
        match ScfDialectOperation::of(operation, ir) {
            Some(ScfDialectOperation::For(it)) if !it.unsigned_cmp(ir) => {
                let counter = it.region(ir).arguments(ir)[0];
                self.visit_counter(operation, 0, counter, [it.lower_bound(ir), it.upper_bound(ir), it.step(ir)]);
            }
            Some(ScfDialectOperation::Parallel(it)) => {
                for (dimension, &counter) in it.region(ir).arguments(ir).iter().enumerate() {
                    let bounds = [it.lower_bound(ir), it.upper_bound(ir), it.step(ir)].map(|all| all[dimension]);
                    self.visit_counter(operation, dimension, counter, bounds);
                }
            }
            Some(ScfDialectOperation::If(it)) => {
                let outer = self.values.system.assumption_count();
                self.values.assume(it.condition(ir));
                self.visit_region(it.then_region(ir));
                self.values.system.retract_to(outer);
                return self.visit_region(it.else_region(ir));
            }
            _ => {}
        }
        for &region in operation.regions(ir) {
            self.visit_region(region);
        }
    }

    fn visit_region(&mut self, region: Region) {
        // In this order a value is seen before its uses.
        for block in region.reverse_post_order(self.ir) {
            self.visit_block(block);
        }
    }

    fn visit_block(&mut self, block: Block) {
        let outer = self.values.system.assumption_count();
        for operation in block.operations(self.ir) {
            self.visit(operation);
        }
        self.values.system.retract_to(outer);
    }

    fn visit_counter(&mut self, operation: Operation, dimension: usize, counter: Value, bounds: [Value; 3]) {
        if !counter.ty(self.ir).is_index() {
            return;
        }
        let [lower, upper, step] = bounds.map(|bound| self.values.exact(bound));
        let next = self.values.learn_counter(counter, &lower, &upper, &step).and_then(|counter| counter.plus(&step));
        let Some(next) = next else { return };
        if self.values.system.proves(&next, &Linear::constant(i64::MAX)) {
            self.record(operation, dimension);
        }
        if self.is_in_launch && operation.is::<ForOperation>(self.ir) {
            self.record_narrow_loop(operation, &step, &next);
        }
    }

    fn visit_memref_operation(&mut self, operation: MemRefDialectOperation) {
        let ir = self.ir;
        match operation {
            MemRefDialectOperation::Load(it) => self.visit_access(*it, it.memref(ir), it.indices(ir), ONE),
            MemRefDialectOperation::Store(it) => self.visit_access(*it, it.memref(ir), it.indices(ir), ONE),
            MemRefDialectOperation::AtomicRmw(it) => self.visit_access(*it, it.memref(ir), it.indices(ir), ONE),
            MemRefDialectOperation::SubView(it) => self.visit_subview(*it, it.source(ir), it.result(ir)),
            MemRefDialectOperation::Dim(it) => self.values.learn_dimension(it),
            MemRefDialectOperation::Alloc(it) => self.values.learn_allocation(it.memref(ir), it.dynamic_sizes(ir)),
            MemRefDialectOperation::Alloca(it) => self.values.learn_allocation(it.memref(ir), it.dynamic_sizes(ir)),
            MemRefDialectOperation::Cast(it) => self.values.learn_cast(it.operands(ir)[0], it.results(ir)[0]),
            _ => {}
        }
    }

    fn visit_row_access(&mut self, operation: Operation, memref: Value, indices: &[Value], vector: Value) {
        if let Some(length) = row_length(memref, vector, self.ir) {
            self.visit_access(operation, memref, indices, Mixed::Static(length));
        }
    }

    fn visit_masked_access(&mut self, operation: Operation) {
        let ir = self.ir;
        let [memref, ref indices @ .., mask, vector] = *operation.operands(ir) else { return };
        let Some(lanes) = row_length(memref, vector, ir) else { return };
        let limiting = mask.defined_by::<AndIOperation>(ir).map_or(mask, |both| both.lhs(ir));
        let prefix = limiting.defined_by::<vector::CreateMaskOperation>(ir);
        let length = prefix.map_or(Mixed::Static(lanes), |prefix| Mixed::Dynamic(prefix.operands(ir)[0]));
        self.visit_access(operation, memref, indices, length);
    }

    /// An access of at most `length` elements along the last dimension.
    fn visit_access(&mut self, operation: Operation, memref: Value, indices: &[Value], length: Mixed) {
        for (dimension, &index) in indices.iter().enumerate() {
            let length = self.values.exact_of_mixed(if dimension + 1 == indices.len() { length } else { ONE });
            let first = self.values.form(index);
            if self.is_inside(&first, &length, memref, dimension) {
                self.record(operation, dimension);
            }
        }
    }

    fn visit_subview(&mut self, operation: Operation, source: Value, result: Value) {
        let slice = Slice::of(operation, self.ir);
        let Some(dropped) = dropped_dimensions(operation, self.ir) else { return };
        let mut kept = Vec::new();
        let steps = slice.sizes.iter().zip(slice.strides.iter());
        for (dimension, (offset, (size, stride))) in slice.offsets.iter().zip(steps).enumerate() {
            let first = self.values.form_of_mixed(offset);
            let size = self.values.exact_of_mixed(size);
            if stride == Mixed::Static(1)
                && self.values.system.proves(&Linear::constant(0), &size)
                && self.is_inside(&first, &size, source, dimension)
            {
                self.record(operation, dimension);
            }
            if !dropped[dimension] {
                kept.push(size);
            }
        }
        self.values.learn_sizes(result, kept);
    }

    fn is_inside(&mut self, first: &Linear, length: &Linear, memref: Value, dimension: usize) -> bool {
        let size = self.values.size(memref, dimension);
        let system = &self.values.system;
        system.proves(&Linear::constant(0), first) && first.plus(length).is_some_and(|end| system.proves(&end, &size))
    }
}
