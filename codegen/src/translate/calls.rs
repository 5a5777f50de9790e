//! Functions, calls between them, and calls to Rust.

use cranelift_codegen::ir::{
    InstBuilder,
    condcodes::IntCC,
    types::{I8, I64},
};
use marlstone_func::{CallIndirectOperation, CallOperation, FuncOperation};
use marlstone_ir::{Diagnostic, IntegerAttribute, Operation, Result, Type, Value, bail, ensure_supported};
use marlstone_lowering::KERNEL_OPERATIONS;

use super::{
    Host, Translator,
    code::Reg,
    imports::{self, Hook, HookKind, KernelSite},
    representation::Numbers,
};
use crate::{Parameter, pipeline::is_needed_once};

impl Translator<'_, '_, '_> {
    pub(super) fn function(&mut self, function: FuncOperation, arguments: &[Reg]) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        ensure_supported!(!function.body(ir).is_empty(ir), "has no body, so it can only be called directly");
        if self.unit.settings.host != Host::C {
            let top = code.builder().ins().get_stack_pointer(I64);
            let is_exhausted = code.icmp(IntCC::UnsignedLessThan, top, code.load(I64, self.call, 0));
            code.leave_if(is_exhausted, || self.fail("recurses too deeply: the stack is exhausted", &[]));
        }
        self.begin_allocas(*function);
        self.region(function.body(ir), arguments, &|this, values| {
            this.spill(values, this.results)?;
            this.end_allocas(values)?;
            code.finish(&[code.truth(false)]);
            Ok(())
        })
    }

    pub(super) fn entry(&mut self, function: FuncOperation, arguments: Reg) -> Result<()> {
        let registers = self.reload(function.function_type(self.ir).inputs().iter(), arguments)?;
        let has_failed = self.call_function(function, self.results, &registers)?;
        self.code.finish(&[has_failed]);
        Ok(())
    }

    pub(super) fn call_function(&mut self, function: FuncOperation, results: Reg, arguments: &[Reg]) -> Result<Reg> {
        let id = self.unit.function(self.ir, function)?;
        let reference = self.reference_to(id);
        let mut builder = self.code.builder();
        let call = builder.ins().call(reference, &[&[self.call, results], arguments].concat());
        Ok(builder.inst_results(call)[0])
    }

    pub(super) fn callee(&mut self, user: Operation, name: &str) -> Result<FuncOperation> {
        let symbol = self.unit.symbols.resolve_name(self.ir, user, name).and_then(|symbol| symbol.cast(self.ir));
        symbol.ok_or_else(|| Diagnostic::error(format_args!("names @{name}, which is no function")))
    }

    pub(super) fn call(&mut self, call: CallOperation) -> Result<()> {
        let ir = self.ir;
        let callee = self.callee(*call, call.callee(ir))?;
        if callee.body(ir).is_empty(ir) {
            return self.call_declared(call);
        }
        if self.unit.settings.host == Host::Wasm && is_needed_once(callee, ir) {
            return self.call_once(callee);
        }
        let (room, arguments) = (self.room_for(call.results(ir))?, self.all_parts(call.operands(ir))?);
        let operations = callee.attribute(ir, KERNEL_OPERATIONS).and_then(|it| it.cast::<IntegerAttribute>());
        let measured = operations.filter(|_| self.unit.settings.is_profiled);
        let start = measured.map(|_| self.call_import(imports::CLOCK, &[], Some(I64))[0]);
        let has_failed = self.call_function(callee, room, &arguments)?;
        if let Some((operations, start)) = measured.zip(start) {
            self.record_kernel(call, operations.to_i64().cast_unsigned(), start)?;
        }
        self.receive(has_failed, call.results(ir), room)
    }

    /// Calls a function unless this call has succeeded before.
    fn call_once(&mut self, function: FuncOperation) -> Result<()> {
        let code = self.code;
        let flag = self.define_data(vec![0], true, 1)?;
        let flag = self.address_of_data(flag);
        let (first, done) = (code.block(&[]), code.block(&[]));
        code.branch(code.load(I8, flag, 0), (done, &[]), (first, &[]));
        code.enter(first);
        let has_failed = self.call_function(function, code.word(0), &[])?;
        self.propagate(has_failed);
        code.store(code.truth(true), flag, 0);
        code.jump(done, &[]);
        code.enter(done);
        Ok(())
    }

    fn record_kernel(&mut self, call: CallOperation, operations: u64, start: Reg) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let mut bytes = code.word(0);
        for &operand in call.operands(ir).iter().filter(|operand| operand.ty(ir).is_memref()) {
            let element = code.word(Numbers::of(operand.ty(ir).element_type_or_self())?.bytes() as i64);
            bytes = code
                .plus(bytes, self.memref(operand)?.sizes.into_iter().fold(element, |all, size| code.times(all, size)));
        }
        let sites = &mut self.unit.output.kernels;
        let site = code.word(sites.len() as i64);
        sites.push(KernelSite { name: call.callee(ir).to_owned(), position: call.position(ir), operations });
        self.call_import(imports::RECORD_KERNEL, &[self.call, site, start, bytes], None);
        Ok(())
    }

    pub(super) fn call_indirectly(&mut self, call: CallIndirectOperation) -> Result<()> {
        let ir = self.ir;
        let room = self.room_for(call.results(ir))?;
        let arguments = [&[self.call, room], &self.all_parts(call.callee_operands(ir))?[..]].concat();
        let types: Vec<_> = arguments.iter().map(|&argument| self.code.type_of(argument)).collect();
        let address = self.scalar(call.callee(ir))?;
        let has_failed = self.call_address(address, self.unit.signature(&types, Some(I8)), &arguments)[0];
        self.receive(has_failed, call.results(ir), room)
    }

    fn receive(&mut self, has_failed: Reg, results: &[Value], room: Reg) -> Result<()> {
        self.propagate(has_failed);
        let registers = self.reload(results.iter().map(|result| result.ty(self.ir)), room)?;
        self.bind_all(results, &registers)
    }

    fn call_declared(&mut self, call: CallOperation) -> Result<()> {
        let (ir, name) = (self.ir, call.callee(self.ir));
        let settings = self.unit.settings;
        if settings.host == Host::C || settings.is_from_library(name) {
            return self.call_c(call);
        }
        self.call_hook(call.operands(ir), call.results(ir), |this, arguments, results| {
            let (settings, host) = (this.unit.settings, |body| HookKind::Host(name.to_owned(), body));
            let registered = settings.host_functions.and_then(|all| all.get(name)).map(|it| host(Some(it.clone())));
            let kind = registered.or_else(|| HookKind::builtin(name, arguments, results));
            let Some(kind) = kind.or_else(|| (settings.host == Host::Wasm).then(|| host(None))) else {
                bail!("calls @{name}, which has no body and is not a registered host function");
            };
            Ok(kind)
        })
    }

    pub(super) fn call_hook(
        &mut self,
        arguments: &[Value],
        results: &[Value],
        kind: impl FnOnce(&Self, &[Parameter], &[Parameter]) -> Result<HookKind>,
    ) -> Result<()> {
        let ir = self.ir;
        ensure_supported!(
            self.unit.settings.host != Host::C,
            "needs Marlstone's runtime, so it cannot go in an object file"
        );
        let (input, output) = (self.room_for(arguments)?, self.room_for(results)?);
        self.spill(arguments, input)?;
        let parameter = |ty: Type| {
            Parameter::new(ty, ty).ok_or_else(|| Diagnostic::unsupported(format_args!("cannot pass {ty} to the host")))
        };
        let [given, taken] =
            [arguments, results].map(|values| values.iter().map(|it| parameter(it.ty(ir))).collect::<Result<Vec<_>>>());
        let (given, taken, position) = (given?, taken?, self.current.location(ir).position());
        let hook = Hook { kind: kind(self, &given, &taken)?, arguments: given, results: taken, position };
        let index = self.code.word(self.unit.output.hooks.len() as i64);
        self.unit.output.hooks.push(hook);
        let has_failed = self.call_import(imports::HOOK, &[self.call, index, input, output], Some(I8))[0];
        self.receive(has_failed, results, output)
    }
}
