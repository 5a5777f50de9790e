//! Functions that return memrefs as functions that do not.

use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, Attribute, DictionaryAttribute, FunctionType, MemRefType, Operation, Result, Type, Value, Visibility,
    pass::{Transform, TypedOption},
};
use marlstone_lowering::{Emitter, before_casts};
use marlstone_memref::AllocOperation;

use crate::signatures::{directly_called, drop_call_results, drop_results, returns_of};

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
                e.cast_memref(argument, ty)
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
    /// Whether the caller makes a returned allocation whose dynamic sizes are arguments of the function.
    pub hoist_dynamic_allocs: bool,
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
        TypedOption::new("hoist-dynamic-allocs", "Have callers allocate what has their arguments as its sizes", |it| {
            &mut it.hoist_dynamic_allocs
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
        for (function, calls) in &functions {
            let Some(call) = calls.first() else { continue };
            for (result, ty) in call.result_types(ir).enumerate() {
                let Some(ty) = ty.cast::<MemRefType>() else { continue };
                let has_known_sizes = ty.has_static_shape() || self.hoisted(*function, result, ir).is_some();
                if !has_known_sizes || !accepts_row_major(ty) {
                    return Err(call.error(ir, format_args!("cannot allocate its result of the type {ty} beforehand")));
                }
            }
        }
        for (function, calls) in functions {
            let is_moved: Vec<bool> =
                function.function_type(ir).results().iter().map(|ty| ty.is::<MemRefType>()).collect();
            calls.into_iter().for_each(|call| self.pass_outputs(call, function, &is_moved, ir));
            self.take_outputs(function, &is_moved, ir);
        }
        Ok(())
    }
}

/// A returned allocation that the function's callers can make in its place.
struct Hoisted {
    allocation: AllocOperation,
    /// The positions of the arguments that are its dynamic sizes.
    size_arguments: Vec<usize>,
}

fn accepts_row_major(ty: MemRefType) -> bool {
    let is_free =
        |(strides, offset): (Vec<i64>, i64)| strides.iter().chain([&offset]).all(|&it| it == marlstone_ir::DYNAMIC);
    ty.has_identity_layout() || ty.strides_and_offset().is_some_and(is_free)
}

impl OutParameters {
    fn hoisted(&self, function: FuncOperation, result: usize, ir: &Arena) -> Option<Hoisted> {
        // With several ways out, two allocations might both be live.
        let [exit] = returns_of(function, ir)[..] else { return None };
        let returned = exit.operands(ir)[result];
        let allocation = returned.defined_by::<AllocOperation>(ir)?;
        let arguments = function.body(ir).arguments(ir);
        let position_of = |size: &Value| arguments.iter().position(|argument| argument == size);
        let size_arguments: Vec<usize> = allocation.dynamic_sizes(ir).iter().map(position_of).collect::<Option<_>>()?;
        let is_wanted = if size_arguments.is_empty() { self.hoist_static_allocs } else { self.hoist_dynamic_allocs };
        let is_returned_once = exit.operands(ir).iter().filter(|&&it| it == returned).count() == 1;
        let runs_once = allocation.parent_block(ir) == function.body(ir).entry_block(ir);
        (is_wanted && runs_once && (is_returned_once || size_arguments.is_empty()))
            .then_some(Hoisted { allocation, size_arguments })
    }

    fn pass_outputs(&self, call: CallOperation, callee: FuncOperation, is_moved: &[bool], ir: &mut Arena) {
        let mut outputs = vec![None; is_moved.len()];
        for (result, output) in outputs.iter_mut().enumerate() {
            let Some(ty) = call.results(ir)[result].ty(ir).cast::<MemRefType>() else { continue };
            let positions = self.hoisted(callee, result, ir).map(|it| it.size_arguments).unwrap_or_default();
            let sizes: Vec<Value> = positions.into_iter().map(|position| call.operands(ir)[position]).collect();
            let e = &mut Emitter::before(ir, call);
            let allocation = AllocOperation::builder(e.location).dynamic_sizes(&sizes).memref(ty.with_layout(None));
            let buffer = allocation.build(e).memref(e);
            *output = Some(e.cast_memref(buffer, ty.into()));
        }
        let operands: Vec<Value> = call.operands(ir).iter().chain(outputs.iter().flatten()).copied().collect();
        call.set_operands(ir, &operands);
        call.remove_attribute(ir, "arg_attrs");
        drop_call_results(call, is_moved, ir, |_, result| outputs[result].expect("it is a memref"));
    }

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
            if let Some(hoisted) = self.hoisted(function, result, ir) {
                hoisted.allocation.replace_with(ir, &[argument]);
                continue;
            }
            for exit in returns_of(function, ir) {
                let returned = exit.operands(ir)[result];
                Emitter::before(ir, exit).copy(returned, argument);
            }
        }
        function.set_function_type(ir, FunctionType::new(context, inputs, ty.results().iter()));
        function.set_arg_attrs(ir, Some(attributes).filter(|all| all.iter().any(|it| !it.is_empty())));
        drop_results(function, is_moved, ir);
    }
}
