//! Functions that return memrefs as functions that do not.

use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, Attribute, DictionaryAttribute, FunctionType, MemRefType, Operation, Result, Type, Value, Visibility,
    pass::{Transform, TypedOption},
};
use marlstone_lowering::Emitter;
use marlstone_memref::{AllocOperation, CastOperation};

use crate::signatures::{directly_called, drop_call_results, drop_results, returns_of};

fn before_casts(mut buffer: Value, ir: &Arena) -> Value {
    while let Some(cast) = buffer.defined_by::<CastOperation>(ir) {
        buffer = cast.source(ir);
    }
    buffer
}

fn cast<'c>(e: &mut Emitter<'_, 'c>, buffer: Value, ty: Type<'c>) -> Value {
    if buffer.ty(e) == ty { buffer } else { e.yielding::<CastOperation>(&[buffer], ty) }
}

/// Drops each result of a private function that is always one of its arguments. Callers use what they passed.
pub fn drop_equivalent_results(root: Operation, ir: &mut Arena) {
    for (function, calls) in directly_called(root, ir) {
        let (returns, arguments) = (returns_of(function, ir), function.body(ir).arguments(ir));
        let argument_at = |result: usize| {
            let mut returned = returns.iter().map(|exit| before_casts(exit.operands(ir)[result], ir));
            let buffer = returned.next().filter(|it| it.ty(ir).is_memref() && returned.all(|other| other == *it))?;
            arguments.iter().position(|&argument| argument == buffer)
        };
        let passed: Vec<Option<usize>> = (0..function.function_type(ir).results().len()).map(argument_at).collect();
        let is_dropped: Vec<bool> = passed.iter().map(Option::is_some).collect();
        if function.visibility(ir) == Visibility::Public || !is_dropped.contains(&true) {
            continue;
        }
        drop_results(function, &is_dropped, ir);
        for call in calls {
            drop_call_results(call, &is_dropped, ir, |e, result| {
                let argument = call.operands(e)[passed[result].expect("it is dropped")];
                let ty = call.results(e)[result].ty(e);
                cast(e, argument, ty)
            });
        }
    }
}

/// `buffer-results-to-out-params`: a function copies each memref that it returned into a new last argument.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OutParameters {
    /// Whether the new arguments get the attribute `bufferize.result`.
    pub add_result_attr: bool,
    /// Whether a returned allocation of static size is replaced by the argument, in place of the copy.
    pub hoist_static_allocs: bool,
    /// Whether public functions change too.
    pub modify_public_functions: bool,
}

impl Transform for OutParameters {
    const NAME: &str = "buffer-results-to-out-params";
    const SUMMARY: &str = "Have callers pass the memrefs that functions returned";
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("add-result-attr", "Mark the new arguments with bufferize.result", |it| {
            &mut it.add_result_attr
        }),
        TypedOption::new("hoist-static-allocs", "Compute in the new argument, and copy nothing", |it| {
            &mut it.hoist_static_allocs
        }),
        TypedOption::new("modify-public-functions", "Change public functions too", |it| {
            &mut it.modify_public_functions
        }),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let mut functions = directly_called(root, ir);
        functions.retain(|(function, _)| {
            let may_change = self.modify_public_functions || function.visibility(ir) != Visibility::Public;
            may_change && function.function_type(ir).results().iter().any(|ty| ty.is::<MemRefType>())
        });
        for &call in functions.iter().flat_map(|(_, calls)| calls) {
            let is_allocatable = |ty: MemRefType| ty.has_static_shape() && accepts_row_major(ty);
            if let Some(ty) = call.result_types(ir).filter_map(Type::cast::<MemRefType>).find(|&ty| !is_allocatable(ty))
            {
                return Err(call.error(ir, format_args!("cannot allocate its result of the type {ty} beforehand")));
            }
        }
        for (function, calls) in functions {
            let is_moved: Vec<bool> =
                function.function_type(ir).results().iter().map(|ty| ty.is::<MemRefType>()).collect();
            calls.into_iter().for_each(|call| pass_outputs(call, &is_moved, ir));
            self.take_outputs(function, &is_moved, ir);
        }
        Ok(())
    }
}

fn accepts_row_major(ty: MemRefType) -> bool {
    let is_free =
        |(strides, offset): (Vec<i64>, i64)| strides.iter().chain([&offset]).all(|&it| it == marlstone_ir::DYNAMIC);
    ty.has_identity_layout() || ty.strides_and_offset().is_some_and(is_free)
}

fn pass_outputs<'c>(call: CallOperation, is_moved: &[bool], ir: &mut Arena<'c>) {
    let types: Vec<Option<MemRefType>> = call.result_types(ir).map(Type::cast).collect();
    let e = &mut Emitter::before(ir, call);
    let allocate = |ty: Option<MemRefType<'c>>| {
        let ty = ty?;
        let buffer = AllocOperation::builder(e.location).memref(ty.with_layout(None)).build(e).memref(e);
        Some(cast(e, buffer, ty.into()))
    };
    let outputs: Vec<Option<Value>> = types.into_iter().map(allocate).collect();
    let operands: Vec<Value> = call.operands(ir).iter().chain(outputs.iter().flatten()).copied().collect();
    call.set_operands(ir, &operands);
    call.remove_attribute(ir, "arg_attrs");
    drop_call_results(call, is_moved, ir, |_, result| outputs[result].expect("it is a memref"));
}

impl OutParameters {
    fn take_outputs(&self, function: FuncOperation, is_moved: &[bool], ir: &mut Arena) {
        let (context, ty, location) = (ir.context(), function.function_type(ir), function.location(ir));
        let empty = DictionaryAttribute::empty(context);
        let mut inputs: Vec<Type> = ty.inputs().iter().collect();
        let mut attributes = function.arg_attrs(ir).map_or_else(|| vec![empty; inputs.len()], Vec::from_iter);
        let result_attributes = function.res_attrs(ir).map_or_else(|| vec![empty; is_moved.len()], Vec::from_iter);
        for (result, output) in ty.results().iter().enumerate().filter(|&(result, _)| is_moved[result]) {
            inputs.push(output);
            let own = result_attributes[result];
            attributes.push(if self.add_result_attr {
                own.with("bufferize.result", Attribute::unit(context))
            } else {
                own
            });
            let Some(entry) = function.body(ir).entry_block(ir) else { continue };
            let argument = entry.add_argument(ir, output, location);
            let returns = returns_of(function, ir);
            for &exit in &returns {
                let returned = exit.operands(ir)[result];
                // With several ways out, two allocations might both be live.
                let is_hoisted = self.hoist_static_allocs && returns.len() == 1 && output.has_static_shape();
                match returned
                    .defined_by::<AllocOperation>(ir)
                    .filter(|it| is_hoisted && it.parent_block(ir) == Some(entry))
                {
                    Some(allocation) => allocation.replace_with(ir, &[argument]),
                    None => Emitter::before(ir, exit).copy(returned, argument),
                }
            }
        }
        function.set_function_type(ir, FunctionType::new(context, inputs, ty.results().iter()));
        function.set_arg_attrs(ir, Some(attributes).filter(|all| all.iter().any(|it| !it.is_empty())));
        drop_results(function, is_moved, ir);
    }
}
