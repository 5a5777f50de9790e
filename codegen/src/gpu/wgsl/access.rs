//! Loads and stores, of elements and of short vectors.

use marlstone_arith::MulIOperation;
use marlstone_ir::{IntegerAttribute, MemRefType, Operation, Result, Value, VectorType, ensure_supported};
use marlstone_memref::{DimOperation, MemRefDialectOperation as MemRef};
use marlstone_vector::VectorDialectOperation as Vector;

use super::{Held, Writer, arrays::Space, views::View};
use crate::gpu::{number::Number, unsupported};

const MAX_LANES: i64 = 16;

/// Where an element lies.
pub(super) struct Address {
    pub(super) array: usize,
    /// What the array's functions take to find it. It ends in a sum, to which more can be added.
    pub(super) arguments: String,
}

impl Address {
    fn new(view: &View, indices: &[String]) -> Self {
        let offset = view.address(indices);
        let arguments = view.choice.as_ref().map_or(offset.clone(), |choice| format!("{choice}, {offset}"));
        Self { array: view.array, arguments }
    }

    /// So many elements further on.
    pub(super) fn plus(&self, distance: &str) -> Self {
        Self { array: self.array, arguments: format!("{} + {distance}", self.arguments) }
    }
}

impl Writer<'_, '_> {
    pub(super) fn memref_operation(&mut self, operation: MemRef) -> Result<()> {
        let ir = self.ir;
        match operation {
            MemRef::Load(load) => {
                let address = self.locate(load.memref(ir), load.indices(ir))?;
                let element = self.load(&address);
                self.values.insert(load.result(ir), Held::Name(element));
                Ok(())
            }
            MemRef::Store(store) => {
                let address = self.locate(store.memref(ir), store.indices(ir))?;
                let value = self.name(store.value(ir))?;
                self.store(&address, &value);
                Ok(())
            }
            MemRef::AtomicRmw(update) => self.atomic_update(update),
            MemRef::GenericAtomicRmw(update) => self.generic_atomic_update(update),
            MemRef::Alloc(allocation) => self.allocate(allocation.memref(ir), Space::Private),
            MemRef::Alloca(allocation) => self.allocate(allocation.memref(ir), Space::Private),
            MemRef::Dealloc(_) | MemRef::Prefetch(_) => Ok(()),
            MemRef::ExtractAlignedPointerAsIndex(extract) => {
                let view = self.view(extract.source(ir))?;
                let pointer = self.bindings.pointer(&view);
                self.define(extract.aligned_pointer(ir), &pointer)
            }
            MemRef::Dim(dim) => self.dimension(dim),
            _ => self.view_operation(operation),
        }
    }

    pub(super) fn load(&mut self, address: &Address) -> String {
        let array = &mut self.bindings.arrays[address.array];
        array.has_element_access = true;
        self.code.define(array.element.wgsl(), &format!("load{}({})", address.array, address.arguments))
    }

    pub(super) fn store(&mut self, address: &Address, value: &str) {
        let array = &mut self.bindings.arrays[address.array];
        array.has_element_access = true;
        array.is_written = true;
        line!(self, "store{}({}, {value});", address.array, address.arguments);
    }

    /// The address of an element, whose indices are checked.
    pub(super) fn locate(&mut self, memref: Value, indices: &[Value]) -> Result<Address> {
        let view = self.view(memref)?;
        let indices = self.names(indices)?;
        let unproven = (0..indices.len()).filter(|&dimension| self.may_leave(dimension));
        let tests: Vec<String> = unproven.map(|it| format!("({} < {})", indices[it], view.sizes[it])).collect();
        if !tests.is_empty() {
            self.check(&tests.join(" & "), "has an index that is out of bounds");
        }
        Ok(Address::new(&view, &indices))
    }

    fn dimension(&mut self, dim: DimOperation) -> Result<()> {
        let ir = self.ir;
        let sizes = self.view(dim.source(ir))?.sizes;
        if let Some(size) = dim.index(ir).constant_i64(ir).and_then(|axis| sizes.get(axis as usize)) {
            return self.define(dim.result(ir), size);
        }
        let axis = self.name(dim.index(ir))?;
        self.check(&format!("{axis} < {}u", sizes.len()), "asks for a dimension that is not there");
        let pick = |other, (position, size)| format!("select({other}, {size}, {axis} == {position}u)");
        self.define(dim.result(ir), &sizes.iter().enumerate().fold("0u".to_owned(), pick))
    }

    /// A vector is a name for each lane, so it can only go between memory and its elements.
    pub(super) fn vector_operation(&mut self, operation: Vector) -> Result<()> {
        let ir = self.ir;
        let generic = Operation::from(operation);
        match operation {
            Vector::Load(load) => {
                let lanes = self.load_lanes(load.result(ir), load.base(ir), load.indices(ir))?;
                self.values.insert(load.result(ir), Held::Vector(lanes));
            }
            Vector::Store(store) => self.store_lanes(store.value_to_store(ir), store.base(ir), store.indices(ir))?,
            Vector::FromElements(vector) => {
                let lanes = self.names(generic.operands(ir))?;
                self.values.insert(vector.dest(ir), Held::Vector(lanes));
            }
            Vector::ToElements(vector) => {
                let lanes = self.lanes(vector.source(ir))?;
                self.values.extend(generic.results(ir).iter().copied().zip(lanes.into_iter().map(Held::Name)));
            }
            _ => return Err(unsupported()),
        }
        Ok(())
    }

    fn lanes(&mut self, vector: Value) -> Result<Vec<String>> {
        match self.held(vector)? {
            Held::Vector(lanes) => Ok(lanes),
            _ => Err(unsupported()),
        }
    }

    fn load_lanes(&mut self, vector: Value, memref: Value, indices: &[Value]) -> Result<Vec<String>> {
        let (address, count) = self.locate_lanes(vector, memref, indices)?;
        if !self.reaches_quad(&address, count, memref, indices) {
            return Ok((0..count).map(|lane| self.load(&address.plus(&format!("{lane}u")))).collect());
        }
        let element = self.bindings.arrays[address.array].element;
        let quad = self.code.define("vec4<u32>", &format!("load{}_quad({})", address.array, address.arguments));
        Ok((0..4)
            .map(|lane| self.code.define(element.wgsl(), &element.with_bits(&format!("{quad}[{lane}]"))))
            .collect())
    }

    fn store_lanes(&mut self, vector: Value, memref: Value, indices: &[Value]) -> Result<()> {
        let (address, count) = self.locate_lanes(vector, memref, indices)?;
        let lanes = self.lanes(vector)?;
        if self.reaches_quad(&address, count, memref, indices) {
            let array = &mut self.bindings.arrays[address.array];
            array.is_written = true;
            let words: Vec<String> = lanes.iter().map(|lane| array.element.bits(lane)).collect();
            line!(self, "store{}_quad({}, vec4({}));", address.array, address.arguments, words.join(", "));
        } else {
            for (position, lane) in lanes.iter().enumerate() {
                self.store(&address.plus(&format!("{position}u")), lane);
            }
        }
        Ok(())
    }

    /// The address of the first lane, and the number of lanes.
    fn locate_lanes(&mut self, vector: Value, memref: Value, indices: &[Value]) -> Result<(Address, i64)> {
        let ty = vector.ty(self.ir);
        let is_fixed = ty.cast::<VectorType>().is_some_and(|it| !it.is_scalable());
        let (Some(&[count @ 1..=MAX_LANES]), Some(&last), true) = (ty.shape(), indices.last(), is_fixed) else {
            return Err(Number::refusal(ty));
        };
        ensure_supported!(!ty.element_type_or_self().is_bool(), "cannot be compiled for the GPU on a vector of i1");
        let address = self.locate(memref, indices)?;
        let dimension = indices.len() - 1;
        if self.may_leave(dimension) {
            let size = self.view(memref)?.sizes.swap_remove(dimension);
            let last = self.name(last)?;
            self.check(&format!("{last} + {count}u <= {size}"), "has an index that is out of bounds");
        }
        Ok((address, count))
    }

    /// Whether lanes are four words that start at a multiple of four. If so, the array gets its functions.
    fn reaches_quad(&mut self, address: &Address, count: i64, memref: Value, indices: &[Value]) -> bool {
        let ir = self.ir;
        let is_plain = memref.ty(ir).cast::<MemRefType>().is_some_and(|it| it.has_identity_layout());
        let alignment = self.current.attribute(ir, "alignment").and_then(|it| it.cast::<IntegerAttribute>());
        let is_promised = alignment.is_some_and(|bytes| bytes.to_u64() >= 16);
        let is_aligned = is_promised
            || match *indices {
                [index] => index.defined_by::<MulIOperation>(ir).is_some_and(|product| {
                    product.operands(ir).iter().any(|it| it.constant_i64(ir).is_some_and(|factor| factor % 4 == 0))
                }),
                _ => false,
            };
        let array = &mut self.bindings.arrays[address.array];
        let has_quads = array.is_bound() || matches!(array.space, Space::Workgroup(length) if length % 4 == 0);
        if count != 4 || !is_plain || !is_aligned || !has_quads || array.element.bytes() != 4 {
            return false;
        }
        array.has_quad_access = true;
        // A cast can give the identity layout to a view that has an offset.
        if array.is_bound() {
            self.check(&format!("({}) % 4u == 0u", address.arguments), "has an offset that its type does not allow");
        }
        true
    }
}
