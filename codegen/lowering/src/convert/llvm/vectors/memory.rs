//! Loads and stores, a row at a time.

use marlstone_ir::{
    ArrayAttribute, Attribute, DYNAMIC, DictionaryAttribute, IntegerAttribute, MemRefType, Operation, OperationView,
    Type, Value,
    definition::AttributeKind,
    kinds::{ArrayOf, Bool},
    rewrite::require,
};
use marlstone_llvm as llvm;
use marlstone_vector as vector;

use crate::{
    convert::{
        llvm::{
            Llvm, Lowered, Rules,
            descriptor::{ALLOCATED, SIZES, STRIDES},
        },
        vector::{is_row_transfer, rows_to_unroll},
    },
    lanes::{indices, shape_of},
};

pub(super) fn add(rules: &mut Rules) {
    rules.add(load::<vector::LoadOperation>);
    rules.add(load::<vector::MaskedLoadOperation>);
    rules.add(load::<vector::TransferReadOperation>);
    rules.add(load::<vector::ExpandLoadOperation>);
    rules.add(load::<vector::GatherOperation>);
    rules.add(store::<vector::StoreOperation>);
    rules.add(store::<vector::MaskedStoreOperation>);
    rules.add(store::<vector::TransferWriteOperation>);
    rules.add(store::<vector::CompressStoreOperation>);
    rules.add(store::<vector::ScatterOperation>);
    rules.add(|e, it: vector::TypeCastOperation, operands| {
        let ty = it.result(e).ty(e).cast::<MemRefType>().filter(|ty| ty.has_identity_layout())?;
        let pointers = [e.extract(operands[0], &[ALLOCATED]), e.element_address(it.memref(e), operands[0], &[])?];
        let extent = e.extent(ty.shape(), &[]);
        Some(vec![e.descriptor(it.result(e), pointers, &extent)])
    });
}

/// Where one row lies.
struct RowAccess {
    /// For a gather or a scatter, a row of addresses.
    address: Value,
    mask: Option<Value>,
}

/// The converted operands of the source's field of this name, if it has one.
fn field<'v>(e: &Llvm, operands: &'v [Value], name: &str) -> &'v [Value] {
    let fields = e.source.definition(e).operands;
    let Some(index) = fields.iter().position(|field| field.name == name) else { return &[] };
    let start: usize = (0..index).map(|earlier| e.source.operand_field(e, earlier).len()).sum();
    &operands[start..][..e.source.operand_field(e, index).len()]
}

fn is_indexed(operation: Operation, e: &Llvm) -> bool {
    operation.is::<vector::GatherOperation>(e) || operation.is::<vector::ScatterOperation>(e)
}

fn accesses(e: &mut Llvm, vector: Value, operands: &[Value]) -> Option<Vec<RowAccess>> {
    let source = e.source;
    let (memref, descriptor) = (source.values_of(e, "base")[0], field(e, operands, "base")[0]);
    let memory = memref.ty(e).cast::<MemRefType>()?;
    let start = field(e, operands, if is_indexed(source, e) { "offsets" } else { "indices" });
    let is_transfer = source.attribute(e, "permutation_map").is_some();
    require(!is_transfer || is_row_transfer(source, e))?;
    let shape = shape_of(vector, e);
    let (strides, _) = memory.strides_and_offset()?;
    let holds_vectors = memory.element_type().is_vector();
    // A row of any other operation than a transfer is adjacent elements by definition.
    let is_dense =
        strides.last().is_none_or(|&stride| stride == 1 || stride == DYNAMIC) || shape.iter().all(|&size| size == 1);
    require(holds_vectors || is_dense || is_indexed(source, e))?;
    if holds_vectors {
        return Some(vec![RowAccess { address: e.element_address(memref, descriptor, start)?, mask: None }]);
    }
    require(shape.is_empty() || rows_to_unroll(shape).is_some())?;

    let masks = field(e, operands, "mask").first().map(|&mask| e.rows_of(mask));
    let addresses: Vec<Value> = if is_indexed(source, e) {
        let first = e.element_address(memref, descriptor, start)?;
        let offsets = e.rows_of(field(e, operands, "indices")[0]);
        let stride = strides
            .last()
            .filter(|&&stride| stride != 1)
            .map(|&stride| e.fixed_or(stride, descriptor, &[STRIDES, strides.len() as i64 - 1]));
        let element = e.element_of(memref)?;
        offsets.into_iter().map(|offsets| spread_addresses(e, first, element, offsets, stride)).collect()
    } else {
        let outer = &shape[..shape.len().saturating_sub(1)];
        let row_address = |position: Vec<i64>| {
            let mut place = start.to_vec();
            for (index, step) in place.iter_mut().rev().skip(1).zip(position.into_iter().rev()) {
                let step = e.word(step);
                *index = e.apply::<llvm::AddOperation>(&[*index, step]);
            }
            e.element_address(memref, descriptor, &place)
        };
        indices(outer).map(row_address).collect::<Option<_>>()?
    };
    let mask_at = |row: usize| masks.as_ref().map(|masks| masks[row]);
    let mut rows: Vec<RowAccess> =
        addresses.into_iter().enumerate().map(|(row, address)| RowAccess { address, mask: mask_at(row) }).collect();

    if source.attribute(e, "in_bounds").and_then(ArrayOf::<Bool>::decode).is_some_and(|it| it[..] == [false]) {
        let axis = memory.rank() - 1;
        let size = e.fixed_or(memory.shape()[axis], descriptor, &[SIZES, axis as i64]);
        let rest = e.apply::<llvm::SubOperation>(&[size, start[axis]]);
        let inside = e.first_lanes(rest, e.type_for(vector).with_element_type(Type::i1(e.context())))?;
        rows[0].mask = Some(rows[0].mask.map_or(inside, |mask| e.apply::<llvm::AndOperation>(&[mask, inside])));
    }
    Some(rows)
}

fn spread_addresses<'c>(
    e: &mut Llvm<'_, 'c>,
    first: Value,
    element: Type<'c>,
    mut offsets: Value,
    stride: Option<Value>,
) -> Value {
    if let Some(stride) = stride {
        offsets = e.resize(offsets, offsets.ty(e).with_element_type(stride.ty(e)), true);
        let strides = e.splat(stride, offsets.ty(e));
        offsets = e.apply::<llvm::MulOperation>(&[offsets, strides]);
    }
    let addresses = e.advance(first, element, offsets);
    let ty = offsets.ty(e).with_element_type(first.ty(e));
    addresses.set_type(e, ty);
    addresses
}

/// In bytes: what the source says, or else that of an element.
fn alignment(e: &Llvm, row: Type) -> i64 {
    let given = e.source.attribute(e, "alignment").and_then(|it| it.cast::<IntegerAttribute>());
    let bits = i64::from(row.element_type_or_self().bit_width().unwrap_or(64));
    let lanes = row.shape().filter(|_| e.options.aligns_whole_vectors).map_or(1, |shape| shape[0]);
    let natural = (bits.saturating_mul(lanes) as u64).div_ceil(8).min(1 << 30).next_power_of_two();
    given.map_or(natural as i64, |given| given.to_i64())
}

fn masked<'c, V: OperationView>(
    e: &mut Llvm<'_, 'c>,
    operands: &[Value],
    results: &[Type<'c>],
    row: Type,
) -> Operation {
    let alignment = IntegerAttribute::new(Type::i32(e.context()), alignment(e, row));
    e.with::<V>(operands, results, &[("alignment", alignment.into())])
}

/// The intrinsics that pack lanes have their alignment on their pointer argument.
fn align_argument(e: &mut Llvm, intrinsic: Operation, pointer: usize) {
    let Some(alignment) = e.source.attribute(e, "alignment") else { return };
    let mut arguments: Vec<Attribute> = vec![DictionaryAttribute::empty(e.context()).into(); 3];
    arguments[pointer] = DictionaryAttribute::empty(e.context()).with("llvm.align", alignment).into();
    let arguments = ArrayAttribute::new(e.context(), arguments);
    intrinsic.set_attribute(e, "arg_attrs", arguments);
}

fn add_hints(e: &mut Llvm, access: Operation, row: Type) {
    let alignment = IntegerAttribute::new(Type::i64(e.context()), alignment(e, row));
    access.set_attribute(e, "alignment", alignment);
    if e.source.attribute(e, "nontemporal").and_then(Bool::decode) == Some(true) {
        let unit = Attribute::unit(e.context());
        access.set_attribute(e, "nontemporal", unit);
    }
}

fn holds_vectors(e: &Llvm) -> bool {
    e.source.values_of(e, "base")[0].ty(e).element_type_or_self().is_vector()
}

fn load<V: OperationView>(e: &mut Llvm, _: V, operands: &[Value]) -> Lowered {
    let (source, result, ty) = (e.source, e.source.results(e)[0], e.row_type());
    let accesses = accesses(e, result, operands)?;
    if holds_vectors(e) {
        return Some(vec![e.load(e.type_for(result), accesses[0].address)]);
    }
    let others = match field(e, operands, "padding") {
        &[padding] if accesses[0].mask.is_some() => vec![e.splat(padding, ty)],
        _ => field(e, operands, "pass_thru").first().map(|&others| e.rows_of(others)).unwrap_or_default(),
    };
    let load_row = |(row, RowAccess { address, mask }): (usize, RowAccess)| {
        let Some(mask) = mask else {
            let load = e.with::<llvm::LoadOperation>(&[address], &[ty], &[]);
            add_hints(e, load, ty);
            return load.results(e)[0];
        };
        let operands = [address, mask, others[row]];
        let load = if source.is::<vector::ExpandLoadOperation>(e) {
            let load = e.with::<llvm::MaskedExpandloadOperation>(&operands, &[ty], &[]);
            align_argument(e, load, 0);
            load
        } else if is_indexed(source, e) {
            masked::<llvm::MaskedGatherOperation>(e, &operands, &[ty], ty)
        } else {
            masked::<llvm::MaskedLoadOperation>(e, &operands, &[ty], ty)
        };
        load.results(e)[0]
    };
    let rows: Vec<Value> = accesses.into_iter().enumerate().map(load_row).collect();
    Some(vec![e.with_rows(result, &rows)])
}

fn store<V: OperationView>(e: &mut Llvm, _: V, operands: &[Value]) -> Lowered {
    let source = e.source;
    let stored = field(e, operands, "value_to_store")[0];
    let accesses = accesses(e, source.values_of(e, "value_to_store")[0], operands)?;
    if holds_vectors(e) {
        e.store(stored, accesses[0].address);
        return Some(Vec::new());
    }
    for (row, RowAccess { address, mask }) in e.rows_of(stored).into_iter().zip(accesses) {
        let ty = row.ty(e);
        match mask {
            None => {
                let store = e.store(row, address);
                add_hints(e, store, ty);
            }
            Some(mask) if source.is::<vector::CompressStoreOperation>(e) => {
                let store = e.with::<llvm::MaskedCompressstoreOperation>(&[row, address, mask], &[], &[]);
                align_argument(e, store, 1);
            }
            Some(mask) if is_indexed(source, e) => {
                masked::<llvm::MaskedScatterOperation>(e, &[row, address, mask], &[], ty);
            }
            Some(mask) => _ = masked::<llvm::MaskedStoreOperation>(e, &[row, address, mask], &[], ty),
        }
    }
    Some(Vec::new())
}
