//! Casts, aggregates, vectors and memory.

use marlstone_ir::{Arena, Operation, Result, Type, VectorType, bail, definition::AttributeKind, ensure, kinds::I64};

use crate::{constraints::*, *};

fn ends<'c>(cast: Operation, ir: &Arena<'c>) -> (Type<'c>, Type<'c>) {
    (cast.operands(ir)[0].ty(ir), cast.results(ir)[0].ty(ir))
}

/// The number of elements of a vector, and whether it is scalable.
fn lanes(ty: Type) -> Option<(i64, bool)> {
    Some((ty.cast::<VectorType>()?.element_count()?, ty.is_scalable_vector()))
}

pub(crate) fn extension(cast: Operation, ir: &Arena) -> Result<()> {
    let (from, to) = ends(cast, ir);
    ensure!(lanes(from) == lanes(to), "cannot change the shape of {from}");
    ensure!(
        from.element_type_or_self().bit_width() < to.element_type_or_self().bit_width(),
        "needs {to} to be wider than {from}"
    );
    Ok(())
}

pub(crate) fn bitcast(cast: BitcastOperation, ir: &Arena) -> Result<()> {
    let (from, to) = ends(*cast, ir);
    let [source, target] = [from, to].map(|ty| ty.element_type_or_self().cast::<PointerType>());
    ensure!(source == target, "can turn a pointer only into one of the same address space");
    ensure!(
        source.is_none() || from.is_vector() == to.is_vector(),
        "cannot cast between a pointer and a vector of them"
    );
    Ok(())
}

pub(crate) fn member_type<'c>(aggregate: Type<'c>, position: &[i64]) -> Result<Type<'c>> {
    ensure!(is_compatible(aggregate), "needs a type that LLVM has, not {aggregate}");
    position.iter().try_fold(aggregate, |ty, &index| {
        let member = match ty.cast::<LlvmArrayType>() {
            Some(array) => (index >= 0 && (index as u64) < array.length() as u64).then(|| array.element_type()),
            None => ty.cast().and_then(StructType::fields).and_then(|fields| fields.get(index.try_into().ok()?)),
        };
        let Some(member) = member else { bail!("names member {index}, which {ty} lacks") };
        Ok(member)
    })
}

pub(crate) fn extract_value(extraction: ExtractValueOperation, ir: &Arena) -> Result<()> {
    let member = member_type(extraction.container(ir).ty(ir), extraction.position(ir))?;
    ensure!(member == extraction.res(ir).ty(ir), "gives {member} from that position");
    Ok(())
}

pub(crate) fn insert_value(insertion: InsertValueOperation, ir: &Arena) -> Result<()> {
    let member = member_type(insertion.container(ir).ty(ir), insertion.position(ir))?;
    ensure!(member == insertion.value(ir).ty(ir), "needs {member} for that position");
    Ok(())
}

pub(crate) fn shuffle_vector(shuffle: ShuffleVectorOperation, ir: &Arena) -> Result<()> {
    let is_splat = shuffle.mask(ir).iter().all(|&lane| lane == 0);
    ensure!(
        is_splat || !shuffle.v1(ir).ty(ir).is_scalable_vector(),
        "can only repeat the first element of a scalable vector"
    );
    Ok(())
}

pub(crate) fn alloca(alloca: AllocaOperation, ir: &Arena) -> Result<()> {
    let ty = alloca.elem_type(ir);
    ensure!(ty.cast().is_none_or(TargetExtensionType::can_be_stored), "cannot allocate {ty}");
    Ok(())
}

pub(crate) fn gep(address: GEPOperation, ir: &Arena) -> Result<()> {
    let (indices, flags) = (address.raw_constant_indices(ir), address.no_wrap_flags(ir));
    let count = indices.iter().filter(|&&index| index == GEPOperation::DYNAMIC_INDEX).count();
    ensure!(count == address.dynamic_indices(ir).len(), "needs {count} values among its indices");
    ensure!(flags != NoWrapFlags::INBOUNDS_FLAG, "takes `inbounds`, not the bit `inbounds_flag` alone");
    let mut ty = address.elem_type(ir);
    for &index in indices.iter().skip(1) {
        ty = if let Some(structure) = ty.cast::<StructType>() {
            let field = structure.fields().and_then(|fields| fields.get(index.try_into().ok()?));
            let Some(field) = field else { bail!("needs the constant number of a field of {ty}") };
            field
        } else if let Some(array) = ty.cast::<LlvmArrayType>() {
            array.element_type()
        } else {
            ensure!(ty.is_vector(), "cannot index into {ty}");
            ty.element_type_or_self()
        };
    }
    Ok(())
}

fn is_atomic(ty: Type) -> bool {
    let is_number = ty.is_integer() || FLOAT.accepts(ty);
    ty.is::<PointerType>() || is_number && ty.bit_width().is_none_or(|width| width >= 8 && width.is_power_of_two())
}

/// A load or store of `ty`, which cannot have the ordering `unsupported`.
fn access(
    access: Operation,
    ty: Type,
    ordering: AtomicOrdering,
    unsupported: AtomicOrdering,
    ir: &Arena,
) -> Result<()> {
    if ordering == AtomicOrdering::NotAtomic {
        ensure!(access.attribute(ir, "syncscope").is_none(), "has a `syncscope`, but is not atomic");
        return Ok(());
    }
    ensure!(is_atomic(ty), "cannot access {ty} atomically");
    ensure!(ordering != unsupported && ordering != AtomicOrdering::AcqRel, "cannot have the ordering `{ordering}`");
    ensure!(access.attribute(ir, "alignment").and_then(I64::decode).is_some(), "is atomic, so it needs an `alignment`");
    Ok(())
}

pub(crate) fn dereferenceable(operation: Operation, ir: &Arena) -> Result<()> {
    let gives_pointer = operation.results(ir)[0].ty(ir).is::<PointerType>();
    ensure!(
        gives_pointer || operation.attribute(ir, "dereferenceable").is_none(),
        "is `dereferenceable`, but gives no pointer"
    );
    Ok(())
}

pub(crate) fn load(load: LoadOperation, ir: &Arena) -> Result<()> {
    dereferenceable(*load, ir)?;
    access(*load, load.res(ir).ty(ir), load.ordering(ir), AtomicOrdering::Release, ir)
}

pub(crate) fn store(store: StoreOperation, ir: &Arena) -> Result<()> {
    access(*store, store.value(ir).ty(ir), store.ordering(ir), AtomicOrdering::Acquire, ir)
}

fn is_ordered(ordering: AtomicOrdering) -> Result<()> {
    ensure!(
        !matches!(ordering, AtomicOrdering::NotAtomic | AtomicOrdering::Unordered),
        "needs at least `monotonic`, not `{ordering}`"
    );
    Ok(())
}

pub(crate) fn atomic_rmw(update: AtomicRMWOperation, ir: &Arena) -> Result<()> {
    use AtomicUpdate::{Fadd, Fmax, Fmaximum, Fmin, Fminimum, Fsub, Xchg};
    let (ty, kind) = (update.val(ir).ty(ir), update.bin_op(ir));
    let fits = match kind {
        Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum => FLOATS.accepts(ty) && !ty.is_scalable_vector(),
        Xchg => is_atomic(ty),
        _ => ty.is_integer() && matches!(ty.bit_width(), Some(8 | 16 | 32 | 64)),
    };
    ensure!(fits, "cannot update {ty} with `{kind}`");
    is_ordered(update.ordering(ir))
}

/// A [`TypeMap`](marlstone_ir::definition::TypeMap): a structure of the type and an `i1`.
pub(crate) fn with_success(ty: Type<'_>) -> Option<Type<'_>> {
    Some(*StructType::literal(ty.context(), [ty, Type::i1(ty.context())], false))
}

pub(crate) fn atomic_cmp_xchg(exchange: AtomicCmpXchgOperation, ir: &Arena) -> Result<()> {
    let (ty, failure) = (exchange.val(ir).ty(ir), exchange.failure_ordering(ir));
    ensure!(is_atomic(ty), "cannot access {ty} atomically");
    ensure!(
        !matches!(failure, AtomicOrdering::Release | AtomicOrdering::AcqRel),
        "writes nothing when it fails, so cannot then be `{failure}`"
    );
    is_ordered(exchange.success_ordering(ir)).and(is_ordered(failure))
}

pub(crate) fn fence(fence: FenceOperation, ir: &Arena) -> Result<()> {
    use AtomicOrdering::{AcqRel, Acquire, Release, SeqCst};
    ensure!(
        matches!(fence.ordering(ir), Acquire | Release | AcqRel | SeqCst),
        "needs an ordering stronger than `monotonic`"
    );
    Ok(())
}

pub(crate) fn inline_asm(assembly: InlineAsmOperation, ir: &Arena) -> Result<()> {
    ensure!(assembly.tail_call_kind(ir) != TailCallKind::Musttail, "cannot be `musttail`");
    Ok(())
}

pub(crate) fn sincos(sincos: SincosOperation, ir: &Arena) -> Result<()> {
    let (angle, result) = ends(*sincos, ir);
    let fields = result.cast().and_then(StructType::fields);
    ensure!(fields.is_some_and(|fields| fields.iter().eq([angle, angle])), "gives a structure of two {angle}");
    Ok(())
}

pub(crate) fn pointer_per_lane(access: Operation, ir: &Arena) -> Result<()> {
    let data = access.results(ir).first().unwrap_or(&access.operands(ir)[0]).ty(ir);
    ensure!(
        access.values_of(ir, "ptrs").iter().all(|it| lanes(it.ty(ir)) == lanes(data)),
        "needs a pointer for each element of {data}"
    );
    Ok(())
}

fn subvector(part: Type, whole: Type) -> Result<()> {
    /// The widest vector that LLVM's code generator handles.
    const MAX_BITS: i64 = 1 << 17;
    for ty in [part, whole] {
        let width = ty.element_type_or_self().bit_width().unwrap_or(0);
        ensure!(
            lanes(ty).is_none_or(|(count, _)| count.saturating_mul(width.into()) <= MAX_BITS),
            "takes vectors of at most {MAX_BITS} bits"
        );
    }
    ensure!(whole.is_scalable_vector() || !part.is_scalable_vector(), "cannot have a scalable part of a fixed vector");
    Ok(())
}

pub(crate) fn vector_extract(extraction: Operation, ir: &Arena) -> Result<()> {
    let (whole, part) = ends(extraction, ir);
    subvector(part, whole)
}

pub(crate) fn vector_insert(insertion: Operation, ir: &Arena) -> Result<()> {
    subvector(insertion.operands(ir)[1].ty(ir), insertion.operands(ir)[0].ty(ir))
}

pub(crate) fn interleave(interleaving: Operation, ir: &Arena) -> Result<()> {
    let (half, whole) = ends(interleaving, ir);
    let doubled = lanes(half).map(|(count, is_scalable)| (count.wrapping_mul(2), is_scalable));
    ensure!(
        lanes(whole) == doubled && half.element_type_or_self() == whole.element_type_or_self(),
        "gives twice the elements of {half}"
    );
    Ok(())
}
