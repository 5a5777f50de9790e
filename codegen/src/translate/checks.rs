//! Run-time checks, and calls to the runtime.

use cranelift_codegen::ir::{self as clif, InstBuilder, TrapCode, condcodes::IntCC, types::I32};
use cranelift_module::{FuncId, FuncOrDataId};

use super::{
    Host, Translator,
    code::Reg,
    imports::{self, Check},
};

impl Translator<'_, '_, '_> {
    /// Fails the call unless the condition holds. `{0}` and `{1}` in the reason stand for the words in `numbers`.
    pub(super) fn require(&mut self, condition: Reg, reason: &str, numbers: &[Reg]) {
        let code = self.code;
        if self.unit.settings.is_checked && (!self.is_foreign || self.unit.settings.host == Host::C) {
            code.leave_if(code.not(condition), || self.fail(reason, numbers));
        }
    }

    /// Ends the block with a failure.
    pub(super) fn fail(&mut self, reason: &str, numbers: &[Reg]) {
        let (code, ir) = (self.code, self.ir);
        let (operation, position) = (self.current.name(ir), self.current.position(ir));
        if self.unit.settings.host == Host::C {
            let reason =
                if numbers.is_empty() { reason.to_owned() } else { reason.replace("{0}", "?").replace("{1}", "?") };
            let message =
                format!("{}\n", marlstone_ir::Diagnostic::error(format_args!("'{operation}' {reason}")).at(position));
            let text = self.text(message.as_bytes());
            self.call_import("write", &[code.bits(I32, 2), text, code.word(message.len() as i64)], None);
            self.call_import("abort", &[], None);
            code.builder().ins().trap(TrapCode::unwrap_user(1));
            return;
        }
        let checks = &mut self.unit.output.checks;
        checks.push(Check {
            operation: operation.to_owned(),
            reason: reason.to_owned(),
            has_numbers: !numbers.is_empty(),
            position,
        });
        let check = code.word(checks.len() as i64 - 1);
        let [first, second] = [0, 1].map(|index| numbers.get(index).copied().unwrap_or(check));
        self.call_import(imports::FAIL, &[self.call, check, first, second], None);
        code.finish(&[code.truth(true)]);
    }

    /// Passes on the failure of something called.
    pub(super) fn propagate(&self, has_failed: Reg) {
        self.code.leave_if(has_failed, || self.code.finish(&[has_failed]));
    }

    pub(super) fn require_equal(&mut self, actual: Reg, expected: Reg, reason: &str) {
        if actual != expected {
            self.require(self.code.test(IntCC::Equal, actual, expected), reason, &[actual, expected]);
        }
    }

    /// Calls a function of the runtime or the C library.
    pub(super) fn call_import(&mut self, name: &str, arguments: &[Reg], result: Option<clif::Type>) -> Vec<Reg> {
        let parameters: Vec<_> = arguments.iter().map(|&argument| self.code.type_of(argument)).collect();
        let signature = self.unit.signature(&parameters, result);
        // A program's own declaration of a library function may differ from ours. Calling through a pointer lets each
        // call have its own signature.
        let address = match self.unit.module.get_name(name) {
            Some(FuncOrDataId::Data(id)) => self.address_of_data(id),
            _ => {
                let id = self.unit.import(name, &signature).expect("the name is free, or a function's");
                self.address_of(id)
            }
        };
        self.call_address(address, signature, arguments)
    }

    pub(super) fn call_address(&self, address: Reg, signature: clif::Signature, arguments: &[Reg]) -> Vec<Reg> {
        let mut builder = self.code.builder();
        let signature = builder.import_signature(signature);
        let call = builder.ins().call_indirect(signature, address, arguments);
        builder.inst_results(call).to_vec()
    }

    pub(super) fn reference_to(&mut self, id: FuncId) -> clif::FuncRef {
        *self.imports.entry(id).or_insert_with(|| {
            let mut builder = self.code.builder();
            let function = &mut *builder.func;
            let reference = self.unit.module.declare_func_in_func(id, function);
            let is_own = function.name == clif::UserFuncName::user(0, id.as_u32());
            function.dfg.ext_funcs[reference].colocated &= is_own || self.unit.is_one_image();
            reference
        })
    }

    pub(super) fn address_of(&mut self, id: FuncId) -> Reg {
        let reference = self.reference_to(id);
        self.code.builder().ins().func_addr(clif::types::I64, reference)
    }
}
