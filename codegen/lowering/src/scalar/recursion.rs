//! A function that ends by calling itself, as a loop. It then runs in constant stack, which functional languages count on.
//!
//! One sum or product of integers may stand between the call and the return. Its other operand goes into an accumulator,
//! which the remaining returns apply.

use marlstone_arith::{AddIOperation, MulIOperation};
use marlstone_cf::BranchOperation;
use marlstone_ir::{Arena, Block, InsertionPoint, Operation, OperationDefinition, Type, Value, rewrite::require};
use marlstone_llvm::{AllocaOperation, CallOperation, LLVMFuncOperation, Linkage, ReturnOperation};

use super::{branches::end_with_branch, functions, word_bits};
use crate::Emitter;

struct TailCall {
    call: CallOperation,
    /// What combines the call's result with another value, and that value.
    step: Option<(Operation, Value)>,
}

/// `eliminate-tail-recursion`.
pub(crate) fn eliminate_tail_recursion(root: Operation, ir: &mut Arena) {
    for function in functions(root, ir) {
        let Some(function) = function.cast::<LLVMFuncOperation>(ir) else { continue };
        let mut calls: Vec<TailCall> =
            function.body(ir).blocks(ir).filter_map(|block| TailCall::ending(block, function, ir)).collect();
        let combiner = calls.iter().find_map(|call| Some(call.step?.0.definition(ir)));
        calls.retain(|call| call.step.is_none_or(|(step, _)| Some(step.definition(ir)) == combiner));
        if !calls.is_empty() && may_reuse_frame(function, ir) {
            make_loop(function, &calls, combiner, ir);
        }
    }
}

fn may_reuse_frame(function: LLVMFuncOperation, ir: &Arena) -> bool {
    // A loop would break the promise that each call has its own copy, or is alone in using what an argument points to.
    let attributes = function.arg_attrs(ir).into_iter().flatten();
    let has_own_memory = attributes.into_iter().any(|it| it.contains("llvm.byval") || it.contains("llvm.noalias"));
    !has_own_memory
        && !function.function_type(ir).is_variadic()
        && !matches!(function.linkage(ir), Linkage::Weak | Linkage::Linkonce)
        && !function.walk(ir).any(|operation| operation.is::<AllocaOperation>(ir))
}

impl TailCall {
    fn ending(block: Block, function: LLVMFuncOperation, ir: &Arena) -> Option<Self> {
        let end = block.last_operation(ir)?;
        let returned = returned_by(end, ir)?;
        let last = end.previous(ir)?;
        require(returned == last.results(ir))?;
        let is_step = last.is::<AddIOperation>(ir) || last.is::<MulIOperation>(ir);
        let call = if is_step { last.previous(ir)? } else { last }.cast::<CallOperation>(ir)?;
        require(call.callee(ir) == Some(function.sym_name(ir)))?;
        if !is_step {
            return Some(Self { call, step: None });
        }
        let result = *call.results(ir).first()?;
        let used = result.single_use(ir).filter(|used| used.operation == last)?;
        word_bits(result.ty(ir))?;
        Some(Self { call, step: Some((last, last.operands(ir)[1 - used.index])) })
    }
}

/// What the function returns after a terminator, if it does nothing else.
fn returned_by(end: Operation, ir: &Arena) -> Option<Vec<Value>> {
    let Some(branch) = end.cast::<BranchOperation>(ir) else {
        return end.is::<ReturnOperation>(ir).then(|| end.operands(ir).to_vec());
    };
    let target = branch.dest(ir);
    let exit = target.first_operation(ir)?.cast::<ReturnOperation>(ir)?;
    let passed = |value: &Value| Some(branch.operands(ir)[target.arguments(ir).iter().position(|it| it == value)?]);
    exit.operands(ir).iter().map(passed).collect()
}

fn make_loop(
    function: LLVMFuncOperation,
    calls: &[TailCall],
    combiner: Option<&'static OperationDefinition>,
    ir: &mut Arena,
) {
    let (body, location) = (function.body(ir), function.location(ir));
    let header = body.entry_block(ir).expect("it has a body");
    let entry = ir.create_block();
    body.insert_block(ir, entry, Some(header));
    let types: Vec<Type> = header.argument_types(ir).collect();
    let mut first: Vec<Value> = types.into_iter().map(|ty| entry.add_argument(ir, ty, location)).collect();
    let result_type = function.function_type(ir).returned();
    let accumulator = combiner.and(result_type).map(|ty| header.add_argument(ir, ty, location));
    let emitter = &mut Emitter::new(ir, InsertionPoint::End(entry), location);
    let neutral = i64::from(combiner == Some(MulIOperation::definition()));
    first.extend(combiner.and(result_type).map(|ty| emitter.integer(ty, neutral)));
    BranchOperation::builder(location).dest_operands(&first).dest(header).build(emitter);

    let accumulate = |value: Value, place: Operation, ir: &mut Arena| {
        let (combiner, accumulator) = combiner.zip(accumulator)?;
        let ty = value.ty(ir);
        Some(Emitter::before(ir, place).plain(combiner, &[accumulator, value], &[ty]).results(ir)[0])
    };
    for &TailCall { call, step } in calls {
        let mut next = call.callee_operands(ir).to_vec();
        next.extend(step.and_then(|(_, other)| accumulate(other, *call, ir)).or(accumulator));
        end_with_branch(call.parent_block(ir).expect("it is in the body"), header, &next, ir);
        step.into_iter().for_each(|(step, _)| step.erase(ir));
        call.erase(ir);
    }
    for exit in crate::build::collect(*function, ir, |operation| operation.cast::<ReturnOperation>(ir)) {
        if let Some(total) = exit.operands(ir).first().copied().and_then(|value| accumulate(value, *exit, ir)) {
            exit.set_operand(ir, 0, total);
        }
    }
}
