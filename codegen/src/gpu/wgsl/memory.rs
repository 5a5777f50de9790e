//! Memrefs in a shader.

use marlstone_ir::{MemRefType, Operation, Result, Value, bail, ensure};
use marlstone_memref::MemRefDialectOperation;
use marlstone_support::{Mixed, MixedList, Slice};

use super::{Array, Bound, Source, Space, Writer, product};
use crate::gpu::{
    number::Number,
    plan::Layout,
    planner::{dropped_dimensions, unsupported},
};

/// The elements that a workgroup's or a thread's own memref may have.
const MAX_LOCAL_ELEMENTS: i64 = 1 << 16;

/// Its numbers are `u32` expressions that count elements. A negative stride wraps around.
#[derive(Clone)]
pub(super) struct View {
    pub(super) array: usize,
    pub(super) offset: String,
    pub(super) sizes: Vec<String>,
    pub(super) strides: Vec<String>,
}

impl View {
    pub(super) fn address(&self, indices: &[String]) -> String {
        let terms = indices.iter().zip(&self.strides).map(|(index, stride)| product([index, stride]));
        terms.fold(self.offset.clone(), |sum, term| format!("{sum} + {term}"))
    }
}

fn literal(number: i64) -> String {
    format!("{}u", number as u32)
}

impl Writer<'_, '_> {
    pub(super) fn view(&mut self, value: Value) -> Result<View> {
        match self.bound(value)? {
            Bound::View(view) => Ok(view),
            Bound::Named(_) => Err(unsupported()),
        }
    }

    pub(super) fn capture_array(&mut self, value: Value) -> Result<View> {
        let ty = value.ty(self.ir);
        Ok(self.bind_array(Source::Value(value), Number::of(ty.element_type_or_self())?, Layout::of(ty)?))
    }

    /// An array that the host allocates for the dispatch.
    pub(super) fn scratch(&mut self, element: Number, count: i64) -> View {
        let layout = Layout { sizes: vec![Some(count)], strides: vec![Some(1)] };
        self.bind_array(Source::Scratch(element, count), element, layout)
    }

    fn bind_array(&mut self, source: Source, element: Number, layout: Layout) -> View {
        let array = self.arrays.len();
        self.arrays.push(Array::new(element, Space::Storage));
        let mut field = |name: String| {
            self.array_fields.push(format!("array{array}_{name}"));
            format!("parameters.array{array}_{name}")
        };
        let offset = field("offset".to_owned());
        let [sizes, strides] = [(&layout.sizes, "size"), (&layout.strides, "stride")].map(|(list, noun)| {
            let word =
                |(axis, fixed): (usize, &Option<i64>)| fixed.map_or_else(|| field(format!("{noun}{axis}")), literal);
            list.iter().enumerate().map(word).collect()
        });
        self.inputs.arrays.push((source, layout));
        View { array, offset, sizes, strides }
    }

    /// Binds a memref of a static shape to memory of the workgroup or the thread.
    pub(super) fn allocate(&mut self, value: Value, space: fn(u32) -> Space) -> Result<()> {
        let ty = value.ty(self.ir);
        let count = ty.cast::<MemRefType>().filter(|it| it.has_identity_layout()).and_then(|it| it.element_count());
        let Some(count) = count.filter(|&count| count <= MAX_LOCAL_ELEMENTS) else {
            bail!(
                "needs {ty} in a shader, whose own memrefs are plain, static and at most {MAX_LOCAL_ELEMENTS} elements"
            );
        };
        self.arrays.push(Array::new(Number::of(ty.element_type_or_self())?, space(count as u32)));
        self.bind_static_view(value, self.arrays.len() - 1, "0u".to_owned())
    }

    fn bind_static_view(&mut self, value: Value, array: usize, offset: String) -> Result<()> {
        let Layout { sizes, strides } = Layout::of(value.ty(self.ir))?;
        let fixed = |list: Vec<Option<i64>>| list.into_iter().map(|it| it.map(literal)).collect::<Option<Vec<_>>>();
        let Some((sizes, strides)) = fixed(sizes).zip(fixed(strides)) else {
            bail!("needs static sizes and strides in a shader")
        };
        self.values.insert(value, Bound::View(View { array, offset, sizes, strides }));
        Ok(())
    }

    pub(super) fn load(&mut self, array: usize, address: &str) -> String {
        self.define(self.arrays[array].element.wgsl(), &format!("load{array}({address})"))
    }

    pub(super) fn store(&mut self, array: usize, address: &str, value: &str) {
        self.arrays[array].is_written = true;
        line!(self, "store{array}({address}, {value});");
    }

    /// The array and address of an element, whose indices are checked.
    pub(super) fn locate(&mut self, memref: Value, indices: &[Value]) -> Result<(usize, String)> {
        let (view, indices) = (self.view(memref)?, self.names(indices)?);
        let tests: Vec<String> =
            indices.iter().zip(&view.sizes).map(|(index, size)| format!("({index} < {size})")).collect();
        if !tests.is_empty() {
            self.check(&tests.join(" & "), "has an index that is out of bounds");
        }
        Ok((view.array, view.address(&indices)))
    }

    pub(super) fn memory_operation(&mut self, operation: Operation) -> Result<()> {
        use MemRefDialectOperation::*;
        let ir = self.ir;
        let (operands, results) = (operation.operands(ir), operation.results(ir));
        let view = match MemRefDialectOperation::of(operation, ir).ok_or_else(unsupported)? {
            Load(_) => {
                let (array, address) = self.locate(operands[0], &operands[1..])?;
                return self.define_result(results[0], &format!("load{array}({address})"));
            }
            Store(_) => {
                let ((array, address), value) = (self.locate(operands[1], &operands[2..])?, self.name(operands[0])?);
                self.store(array, &address, &value);
                return Ok(());
            }
            AtomicRmw(update) => return self.atomic_update(update),
            GenericAtomicRmw(_) => return self.generic_atomic_update(operation),
            Alloc(_) | Alloca(_) => return self.allocate(results[0], Space::Private),
            Dealloc(_) | Prefetch(_) => return Ok(()),
            Dim(_) => {
                let (sizes, axis) = (self.view(operands[0])?.sizes, self.name(operands[1])?);
                self.check(&format!("{axis} < {}u", sizes.len()), "asks for a dimension that is not there");
                let pick = |other, (position, size)| format!("select({other}, {size}, {axis} == {position}u)");
                return self.define_result(results[0], &sizes.iter().enumerate().fold("0u".to_owned(), pick));
            }
            CollapseShape(_) | ExpandShape(_) => {
                let source = self.view(operands[0])?;
                return self.bind_static_view(results[0], source.array, source.offset);
            }
            Cast(_) | MemorySpaceCast(_) | AssumeAlignment(_) => self.cast(operands[0], results[0])?,
            SubView(_) => self.subview(operation)?,
            Transpose(transpose) => {
                let source = self.view(operands[0])?;
                let order = transpose.permutation(ir).map().dimension_positions().unwrap_or_default();
                let permuted = |list: &[String]| order.iter().map(|&axis| list[axis].clone()).collect();
                self::View { sizes: permuted(&source.sizes), strides: permuted(&source.strides), ..source }
            }
            _ => bail!("cannot run inside a shader"),
        };
        self.values.insert(results[0], Bound::View(view));
        Ok(())
    }

    fn cast(&mut self, source: Value, result: Value) -> Result<View> {
        let (view, layout) = (self.view(source)?, Layout::of(result.ty(self.ir))?);
        ensure!(view.sizes.len() == layout.sizes.len(), "changes the rank");
        for (size, fixed) in view.sizes.iter().zip(layout.sizes) {
            if let Some(fixed) = fixed.map(literal).filter(|fixed| fixed != size) {
                self.check(&format!("{size} == {fixed}"), "has a size that its type does not allow");
            }
        }
        Ok(view)
    }

    fn subview(&mut self, operation: Operation) -> Result<View> {
        let (source, slice) = (self.view(operation.operands(self.ir)[0])?, Slice::of(operation, self.ir));
        let (offsets, sizes, steps) = (self.list(slice.offsets)?, self.list(slice.sizes)?, self.list(slice.strides)?);
        let offset = self.define("u32", &source.address(&offsets));
        let mut view = View { array: source.array, offset, sizes: Vec::new(), strides: Vec::new() };
        for (axis, is_dropped) in dropped_dimensions(operation, self.ir)?.into_iter().enumerate() {
            let (first, size, step, bound) = (&offsets[axis], &sizes[axis], &steps[axis], &source.sizes[axis]);
            self.check(&format!("is_slice_inside({first}, {size}, {step}, {bound})"), "reaches out of bounds");
            if !is_dropped {
                view.sizes.push(size.clone());
                view.strides.push(product([&source.strides[axis], step]));
            }
        }
        Ok(view)
    }

    fn list(&mut self, list: MixedList) -> Result<Vec<String>> {
        let word = |item| match item {
            Mixed::Static(number) => Number::Index.literal((number as u64).into()),
            Mixed::Dynamic(value) => self.name(value),
        };
        list.iter().map(word).collect()
    }
}
