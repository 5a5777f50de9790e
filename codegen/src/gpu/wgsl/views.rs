//! Memrefs in a shader.
//!
//! A view is a set of expressions, and costs nothing until an element is reached. WGSL cannot choose between arrays, so
//! where control flow passes a memref on, the view is packed into a *descriptor*: an array of words that starts with
//! the number of its [array](super::arrays). What comes out is a view of a stand-in, whose functions test that number.

use marlstone_ir::{MemRefType, Operation, Result, Type, Value, bail_unsupported, ensure_supported};
use marlstone_memref::{CollapseShapeOperation, ExpandShapeOperation, MemRefDialectOperation as MemRef};
use marlstone_support::{Mixed, MixedList, Slice, dropped_dimensions};

use super::{
    Held, Writer,
    arrays::{MAX_COPIES, Space},
};
use crate::gpu::{number::Number, plan::Layout, unsupported};

/// The elements that a workgroup's or a thread's own memref may have.
const MAX_LOCAL_ELEMENTS: i64 = 1 << 16;

/// Its numbers are `u32` expressions that count elements. A negative stride wraps around.
#[derive(Clone)]
pub(super) struct View {
    pub(super) array: usize,
    /// If that array is a stand-in: the number of the one that is meant.
    pub(super) choice: Option<String>,
    pub(super) offset: String,
    pub(super) sizes: Vec<String>,
    pub(super) strides: Vec<String>,
}

impl View {
    pub(super) fn address(&self, indices: &[String]) -> String {
        let terms = indices.iter().zip(&self.strides).map(|(index, stride)| product(index, stride));
        terms.fold(self.offset.clone(), |sum, term| format!("{sum} + {term}"))
    }
}

pub(super) fn literal(number: i64) -> String {
    format!("{}u", number as u32)
}

/// Multiplies `u32` expressions that are names, literals or products.
fn product(x: &str, y: &str) -> String {
    match (x, y) {
        ("1u", other) | (other, "1u") => other.to_owned(),
        _ => format!("({x} * {y})"),
    }
}

/// The array's number, the offset, the sizes and the strides.
pub(super) fn descriptor_type(memref: Type) -> Result<String> {
    Ok(format!("array<u32, {}>", 2 + 2 * Layout::of(memref)?.sizes.len()))
}

impl Writer<'_, '_> {
    pub(super) fn view(&mut self, value: Value) -> Result<View> {
        match self.held(value)? {
            Held::MemRef(view) => Ok(view),
            _ => Err(unsupported()),
        }
    }

    pub(super) fn descriptor(&mut self, view: &View) -> String {
        let number = view.choice.clone().unwrap_or_else(|| {
            let array = &mut self.bindings.arrays[view.array];
            array.is_choosable = true;
            array.has_element_access = true;
            format!("{}u", view.array)
        });
        let words = [&[number, view.offset.clone()], &view.sizes[..], &view.strides[..]].concat();
        format!("array({})", words.join(", "))
    }

    pub(super) fn view_of_descriptor(&mut self, descriptor: &str, ty: Type) -> Result<View> {
        let layout = Layout::of(ty)?;
        let word = |position: usize| format!("{descriptor}[{position}]");
        let numbers = |fixed: &[Option<i64>], first: usize| {
            fixed.iter().zip(first..).map(|(fixed, position)| fixed.map_or_else(|| word(position), literal)).collect()
        };
        Ok(View {
            array: self.bindings.chosen_array(Number::of(ty.element_type_or_self())?),
            choice: Some(word(0)),
            offset: word(1),
            sizes: numbers(&layout.sizes, 2),
            strides: numbers(&layout.strides, 2 + layout.sizes.len()),
        })
    }

    /// Binds a memref of a static shape to memory of the workgroup or the thread.
    pub(super) fn allocate(&mut self, memref: Value, space: fn(u32) -> Space) -> Result<()> {
        let ty = memref.ty(self.ir);
        let count = ty.cast::<MemRefType>().filter(|it| it.has_identity_layout()).and_then(|it| it.element_count());
        let Some(count) = count.filter(|&count| count <= MAX_LOCAL_ELEMENTS) else {
            bail_unsupported!(
                "needs {ty} in a shader, whose own memrefs are plain, static and at most {MAX_LOCAL_ELEMENTS} elements"
            );
        };
        // A loop may still carry what this operation gave on earlier turns, so there is room for each of those too.
        let element = Number::of(ty.element_type_or_self())?;
        let carried = self.flow.carried_memrefs.iter().filter(|it| it.element == element);
        let carried: Vec<String> = carried.map(|it| it.descriptor.clone()).collect();
        let copies = carried.len() as u32 + 1;
        ensure_supported!(copies <= MAX_COPIES, "is in loops that carry {MAX_COPIES} memrefs or more");
        let count = count.max(1) as u32;
        let array = self.bindings.add_array(element, space(count * copies));
        self.bindings.arrays[array].copies = copies;
        let mut offset = literal(0);
        if !carried.is_empty() {
            let slot_bit = |it: &String| format!("(u32({it}[0] == {array}u) << ({it}[1] / {count}u))");
            let taken = carried.iter().map(slot_bit).collect::<Vec<_>>().join(" | ");
            offset = self.code.define("u32", &format!("firstTrailingBit(~({taken})) * {count}u"));
        }

        let layout = Layout::of(ty)?;
        let [sizes, strides] =
            [layout.sizes, layout.strides].map(|list| list.into_iter().map(|it| literal(it.unwrap_or(0))).collect());
        self.values.insert(memref, Held::MemRef(View { array, choice: None, offset, sizes, strides }));
        Ok(())
    }

    /// An operation that makes one view of another.
    pub(super) fn view_operation(&mut self, typed: MemRef) -> Result<()> {
        let ir = self.ir;
        let operation = Operation::from(typed);
        let (Some(&source), &[result]) = (operation.operands(ir).first(), operation.results(ir)) else {
            bail_unsupported!("cannot run inside a shader");
        };
        let view = match typed {
            MemRef::Cast(_) | MemRef::MemorySpaceCast(_) | MemRef::AssumeAlignment(_) => self.cast(source, result)?,
            MemRef::SubView(_) => self.subview(operation)?,
            MemRef::CollapseShape(collapse) => self.collapse(collapse, source)?,
            MemRef::ExpandShape(expand) => self.expand(expand, source)?,
            MemRef::Transpose(transpose) => {
                let source = self.view(source)?;
                let order = transpose.permutation(ir).map().dimension_positions().unwrap_or_default();
                let permuted = |list: &[String]| order.iter().map(|&axis| list[axis].clone()).collect();
                View { sizes: permuted(&source.sizes), strides: permuted(&source.strides), ..source }
            }
            _ => bail_unsupported!("cannot run inside a shader"),
        };
        self.values.insert(result, Held::MemRef(view));
        Ok(())
    }

    fn cast(&mut self, source: Value, result: Value) -> Result<View> {
        let view = self.view(source)?;
        let layout = Layout::of(result.ty(self.ir))?;
        ensure_supported!(view.sizes.len() == layout.sizes.len(), "changes the rank");
        for (size, fixed) in view.sizes.iter().zip(layout.sizes) {
            let Some(fixed) = fixed else { continue };
            let fixed = index_literal(fixed)?;
            if fixed != *size {
                self.check(&format!("{size} == {fixed}"), "has a size that its type does not allow");
            }
        }
        Ok(view)
    }

    fn subview(&mut self, operation: Operation) -> Result<View> {
        let source = self.view(operation.operands(self.ir)[0])?;
        let slice = Slice::of(operation, self.ir);
        let offsets = self.list(slice.offsets)?;
        let sizes = self.list(slice.sizes)?;
        let steps = self.list(slice.strides)?;
        let offset = self.code.define("u32", &source.address(&offsets));
        let mut view = View { offset, sizes: Vec::new(), strides: Vec::new(), ..source.clone() };
        let dropped = dropped_dimensions(operation, self.ir).ok_or_else(unsupported)?;
        for (axis, is_dropped) in dropped.into_iter().enumerate() {
            if self.may_leave(axis) {
                let arguments = format!("{}, {}, {}, {}", offsets[axis], sizes[axis], steps[axis], source.sizes[axis]);
                self.check(&format!("is_slice_inside({arguments})"), "reaches out of bounds");
            }
            if !is_dropped {
                view.sizes.push(sizes[axis].clone());
                view.strides.push(product(&source.strides[axis], &steps[axis]));
            }
        }
        Ok(view)
    }

    fn collapse(&mut self, collapse: CollapseShapeOperation, source: Value) -> Result<View> {
        let source = self.view(source)?;
        let mut view = View { sizes: Vec::new(), strides: Vec::new(), ..source.clone() };
        let is_empty = source.sizes.iter().fold("false".to_owned(), |any, size| format!("{any} | ({size} == 0u)"));
        for group in collapse.reassociation(self.ir).iter() {
            let mut size = literal(1);
            let mut stride = literal(1);
            // The stride is that of the innermost dimension with more than one element.
            for &axis in group.iter().rev() {
                let outer_size = &source.sizes[axis as usize];
                let outer_stride = &source.strides[axis as usize];
                let is_adjacent =
                    format!("({size} == 1u) | ({outer_size} == 1u) | ({outer_stride} == {size} * {stride})");
                self.check(&format!("{is_empty} | {is_adjacent}"), "merges dimensions that are not contiguous");
                stride = self.code.define("u32", &format!("select({stride}, {outer_stride}, {size} == 1u)"));
                size = self.code.define("u32", &format!("index_multiply({size}, {outer_size})"));
            }
            view.sizes.push(size);
            view.strides.push(stride);
        }
        Ok(view)
    }

    fn expand(&mut self, expand: ExpandShapeOperation, source: Value) -> Result<View> {
        let ir = self.ir;
        let source = self.view(source)?;
        let sizes = self.list(MixedList::new(expand.static_output_shape(ir), expand.output_shape(ir)))?;
        let mut strides = vec![literal(1); sizes.len()];
        for (whole, group) in expand.reassociation(ir).iter().enumerate() {
            let mut count = literal(1);
            for &axis in group.iter().rev() {
                let size = &sizes[axis as usize];
                strides[axis as usize] = product(&count, &source.strides[whole]);
                count = self.code.define("u32", &format!("index_multiply({count}, index_from_unsigned({size}))"));
            }
            self.check(&format!("{count} == {}", source.sizes[whole]), "changes the number of elements");
        }
        Ok(View { sizes, strides, ..source })
    }

    fn list(&mut self, list: MixedList) -> Result<Vec<String>> {
        let word = |item| match item {
            Mixed::Static(number) => index_literal(number),
            Mixed::Dynamic(value) => self.name(value),
        };
        list.iter().map(word).collect()
    }
}

pub(super) fn index_literal(number: i64) -> Result<String> {
    Number::Index.literal((number as u64).into())
}
