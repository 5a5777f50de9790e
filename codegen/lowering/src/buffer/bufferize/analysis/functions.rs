//! Tensors that go into and out of functions.

use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{BoolAttribute, Operation, StringAttribute, Use, Value, Visibility};
use marlstone_support::{Placement, TensorAccess};

use super::Analysis;
use crate::{
    buffer::bufferize::{
        Summary,
        access::{argument_attribute, tensor_operands},
    },
    region_flow::exits,
};

impl Analysis<'_> {
    pub(super) fn function(&mut self) {
        let ir = self.ir;
        let body = self.function.body(ir);
        let Some(entry) = body.entry_block(ir) else { return };
        let borders = self.decisions.borders.as_ref();
        let is_private = self.function.visibility(ir) == Visibility::Private;
        // By mlir-opt's convention, even an unknown caller gives its arguments away.
        let has_known_callers =
            borders.map_or(is_private, |borders| borders.converts_functions) && !self.graph.is_reentered(self.function);
        let has_no_caller = borders.is_some_and(|it| !it.converts_functions || !it.called.contains(&self.function));
        self.region(body, has_known_callers);
        if has_no_caller {
            return;
        }

        let returns = exits(*self.function, ir);
        let result_count = self.function.function_type(ir).results().len();
        let mut returned = vec![None; result_count];
        if has_known_callers {
            returned = (0..result_count).map(|position| self.returned_argument(&returns, position)).collect();
        }
        for &exit in &returns {
            let new =
                tensor_operands(exit, ir).filter(|operand| returned.get(operand.index).is_some_and(Option::is_none));
            self.make_exclusive(new, self.timeline.start_of(entry));
        }
        if has_known_callers {
            let accesses = entry.arguments(ir).iter().map(|&argument| self.access_to(argument)).collect();
            self.decisions.summaries.insert(self.function, Summary { accesses, returned });
        }
    }

    pub(super) fn is_marked_read_only(&self, argument: Value) -> bool {
        let ir = self.ir;
        let is_parameter = argument.parent_block(ir) == self.function.body(ir).entry_block(ir);
        let writable = || argument_attribute(self.function, argument.index(ir), "bufferization.writable", ir);
        is_parameter && writable().and_then(|it| it.cast::<BoolAttribute>()).is_some_and(|it| !it.value())
    }

    /// What a function that has no summary does with an argument.
    fn unknown_access(&self, callee: Option<FuncOperation>, argument: usize) -> TensorAccess {
        let Some(callee) = callee.filter(|it| self.decisions.borders.is_some() && it.body(self.ir).is_empty(self.ir))
        else {
            return TensorAccess::Read;
        };
        let declared = argument_attribute(callee, argument, "bufferization.access", self.ir);
        let only_reads = declared.and_then(|it| it.cast::<StringAttribute>()).is_some_and(|it| it.as_str() == "read");
        if only_reads { TensorAccess::Read } else { TensorAccess::Update }
    }

    /// The argument whose very buffer every return gives at a position.
    fn returned_argument(&self, returns: &[Operation], position: usize) -> Option<usize> {
        let ir = self.ir;
        let buffer_at = |exit: &Operation| {
            let result = *exit.operands(ir).get(position).filter(|result| result.ty(ir).is_tensor())?;
            Some(self.aliases.first_equivalent(result)).filter(|buffer| buffer.ty(ir) == result.ty(ir))
        };
        let buffer = buffer_at(returns.first()?)?;
        if !returns.iter().all(|exit| buffer_at(exit) == Some(buffer)) {
            return None;
        }
        self.function.body(ir).arguments(ir).iter().position(|&argument| argument == buffer)
    }

    fn access_to(&self, argument: Value) -> TensorAccess {
        if !argument.ty(self.ir).is_tensor() {
            return TensorAccess::Read;
        }
        let set = self.aliases.set(argument);
        if set.is_exposed {
            TensorAccess::Expose { is_written: set.is_written }
        } else if set.is_written {
            TensorAccess::Update
        } else {
            TensorAccess::Read
        }
    }

    /// A function without a summary returns new allocations.
    pub(super) fn call(&mut self, call: CallOperation) {
        let ir = self.ir;
        let callee = self.graph.callee(*call);
        let summary = callee.and_then(|callee| self.decisions.summaries.get(&callee));
        let unknown = || (0..call.operands(ir).len()).map(|argument| self.unknown_access(callee, argument)).collect();
        let accesses: Vec<TensorAccess> = summary.map_or_else(unknown, |summary| summary.accesses.clone());
        let returned = summary.map(|summary| summary.returned.clone()).unwrap_or_default();
        let access = |operand: Use| accesses.get(operand.index).copied().unwrap_or(TensorAccess::Read);
        let placement = |result: Value| match returned.get(result.index(ir)) {
            Some(&Some(argument)) => Some(Placement::Same(argument)),
            _ => Some(Placement::Allocated),
        };
        self.plain(*call, access, placement);
    }
}
