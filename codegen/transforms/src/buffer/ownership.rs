//! Deallocation in mlir-opt's steps, with `bufferization.dealloc` between them.

use hashbrown::HashSet;
use marlstone_bufferization::{self as bufferization, CloneOperation};
use marlstone_func::{FuncOperation, ReturnOperation};
use marlstone_ir::{Arena, InsertionPoint, Operation, Result, Value, Visibility, pass::PassOptions};
use marlstone_lowering::{
    BUFFER_DEALLOCATION_PIPELINE, DYNAMIC_OWNERSHIP, Emitter, aliases_of, before_reshapes, build::collect,
};
use marlstone_memref::{AllocOperation, DeallocOperation, GetGlobalOperation};

pub(super) fn insert_deallocations(root: Operation, ir: &mut Arena, options: &PassOptions) -> Result<()> {
    for function in
        collect(root, ir, |it| it.cast::<FuncOperation>(ir).filter(|it| it.visibility(ir) != Visibility::Private))
    {
        return_new_buffers(function, ir);
    }
    let written: HashSet<DeallocOperation> = collect(root, ir, |it| it.cast(ir)).into_iter().collect();
    let option = DYNAMIC_OWNERSHIP.name();
    PassOptions::new(&BUFFER_DEALLOCATION_PIPELINE).with(option, options.text(option))?.run(root, ir)?;
    for added in collect(root, ir, |it| it.cast::<DeallocOperation>(ir).filter(|it| !written.contains(it))) {
        let e = &mut Emitter::before(ir, added);
        let (buffer, always) = (added.memref(e), e.truth(true));
        bufferization::DeallocOperation::builder(e.location).memrefs(&[buffer]).conditions(&[always]).build(e);
        added.erase(ir);
    }
    Ok(())
}

/// A caller from outside frees whatever it gets, so it must not get back an argument or a global, or one buffer twice.
fn return_new_buffers(function: FuncOperation, ir: &mut Arena) {
    let globals = function.walk(ir).filter_map(|it| it.cast::<GetGlobalOperation>(ir)).map(|it| it.result(ir));
    let lenders = function.body(ir).arguments(ir).iter().copied().chain(globals).filter(|it| it.ty(ir).is_memref());
    let borrowed: HashSet<Value> = lenders.flat_map(|lender| aliases_of(lender, ir)).collect();
    for exit in collect(*function, ir, |it| it.cast::<ReturnOperation>(ir)) {
        let mut returned = HashSet::new();
        for (index, buffer) in
            exit.operands(ir).to_vec().into_iter().enumerate().filter(|it| it.1.ty(ir).is_memref()).collect::<Vec<_>>()
        {
            if borrowed.contains(&buffer) || !returned.insert(before_reshapes(buffer, ir)) {
                let ty = buffer.ty(ir);
                let copy = Emitter::before(ir, exit).yielding::<CloneOperation>(&[buffer], ty);
                exit.set_operand(ir, index, copy);
            }
        }
    }
}

/// Gives a buffer a deallocation of its own where it cannot be any of the others, and drops what is never freed.
pub(super) fn simplify_deallocations(root: Operation, ir: &mut Arena) {
    for old in collect(root, ir, |it| it.cast::<bufferization::DeallocOperation>(ir)) {
        let pairs = old.memrefs(ir).iter().copied().zip(old.conditions(ir).iter().copied());
        let pairs: Vec<(Value, Value)> = pairs.filter(|(_, condition)| !condition.is_zero(ir)).collect();
        let retained = old.retained(ir).to_vec();
        let is_alone = |&(index, &(buffer, _)): &(usize, &(Value, Value))| {
            let others = pairs.iter().enumerate().filter(|other| other.0 != index).map(|(_, other)| other.0);
            others.chain(retained.iter().copied()).all(|other| are_apart(buffer, other, ir))
        };
        let (alone, tested): (Vec<_>, Vec<_>) = pairs.iter().enumerate().partition(is_alone);
        if tested.len() == old.memrefs(ir).len() || old.operands(ir).len() == 2 && alone.len() == 1 {
            continue;
        }
        let location = old.location(ir);
        let e = &mut Emitter::new(ir, InsertionPoint::Before(*old), location);
        for (_, &(buffer, condition)) in alone {
            bufferization::DeallocOperation::builder(location).memrefs(&[buffer]).conditions(&[condition]).build(e);
        }
        let (buffers, conditions): (Vec<Value>, Vec<Value>) = tested.into_iter().map(|(_, &pair)| pair).unzip();
        let results = match buffers.is_empty() {
            true => retained.iter().map(|_| e.truth(false)).collect(),
            false => {
                let rest = bufferization::DeallocOperation::builder(location).memrefs(&buffers).conditions(&conditions);
                rest.retained(&retained).build(e).results(e).to_vec()
            }
        };
        old.replace_with(ir, &results);
    }
}

/// Whether two memrefs are sure to be in different allocations.
fn are_apart(one: Value, other: Value, ir: &Arena) -> bool {
    let [one, other] = [one, other].map(|buffer| before_reshapes(buffer, ir));
    let is_new = |buffer: Value| buffer.defined_by::<AllocOperation>(ir).is_some();
    let is_parameter = |buffer: Value| {
        let block =
            buffer.parent_block(ir).filter(|block| buffer.defining_operation(ir).is_none() && block.is_entry(ir));
        block.and_then(|block| block.parent_operation(ir)).is_some_and(|owner| owner.is::<FuncOperation>(ir))
    };
    one != other && (is_new(one) && (is_new(other) || is_parameter(other)) || is_parameter(one) && is_new(other))
}
