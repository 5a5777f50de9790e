//! Tensors that go into and out of functions.

use marlstone_func::CallOperation;
use marlstone_ir::{Operation, Use, Value, Visibility};
use marlstone_support::{Placement, TensorAccess};

use super::Analysis;
use crate::{
    buffer::bufferize::{Summary, access::tensor_operands},
    region_flow::exits,
};

impl Analysis<'_> {
    pub(super) fn function(&mut self) {
        let ir = self.ir;
        let body = self.function.body(ir);
        let Some(entry) = body.entry_block(ir) else { return };
        let has_known_callers =
            self.function.visibility(ir) == Visibility::Private && !self.graph.is_reentered(self.function);
        self.region(body, has_known_callers);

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

    /// A function without a summary only reads its arguments, and returns new allocations.
    pub(super) fn call(&mut self, call: CallOperation) {
        let ir = self.ir;
        let summary = self.graph.callee(*call).and_then(|callee| self.decisions.summaries.get(&callee));
        let accesses = summary.map(|summary| summary.accesses.clone()).unwrap_or_default();
        let returned = summary.map(|summary| summary.returned.clone()).unwrap_or_default();
        let access = |operand: Use| accesses.get(operand.index).copied().unwrap_or(TensorAccess::Read);
        let placement = |result: Value| match returned.get(result.index(ir)) {
            Some(&Some(argument)) => Some(Placement::Same(argument)),
            _ => Some(Placement::Allocated),
        };
        self.plain(*call, access, placement);
    }
}
