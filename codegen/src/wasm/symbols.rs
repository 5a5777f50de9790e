//! Collects the functions and data that the translator declares.

use cranelift_codegen::{
    Context,
    control::ControlPlane,
    ir::Signature,
    isa::{CallConv, TargetFrontendConfig, TargetIsa},
};
use cranelift_module::{
    DataDescription, DataId, FuncId, Linkage, Module, ModuleDeclarations, ModuleReloc, ModuleResult,
};

/// The translator only declares. It hands over its functions as IR, so nothing asks this module for machine code.
const NO_MACHINE_CODE: &str = "a WebAssembly module has no machine code";

#[derive(Default)]
pub(super) struct Symbols {
    pub(super) declarations: ModuleDeclarations,
    pub(super) data: Vec<(DataId, DataDescription)>,
}

impl Module for Symbols {
    fn declarations(&self) -> &ModuleDeclarations {
        &self.declarations
    }

    /// Addresses are 64 bits wide, like `index`, until an access wraps them.
    fn target_config(&self) -> TargetFrontendConfig {
        let pointer_width = target_lexicon::PointerWidth::U64;
        TargetFrontendConfig { default_call_conv: CallConv::Fast, pointer_width, page_size_align_log2: 16 }
    }

    fn make_signature(&self) -> Signature {
        Signature::new(CallConv::Fast)
    }

    fn declare_function(&mut self, name: &str, linkage: Linkage, signature: &Signature) -> ModuleResult<FuncId> {
        Ok(self.declarations.declare_function(name, linkage, signature)?.0)
    }

    fn declare_anonymous_function(&mut self, signature: &Signature) -> ModuleResult<FuncId> {
        self.declarations.declare_anonymous_function(signature)
    }

    fn declare_data(&mut self, name: &str, linkage: Linkage, writable: bool, tls: bool) -> ModuleResult<DataId> {
        Ok(self.declarations.declare_data(name, linkage, writable, tls)?.0)
    }

    fn declare_anonymous_data(&mut self, writable: bool, tls: bool) -> ModuleResult<DataId> {
        self.declarations.declare_anonymous_data(writable, tls)
    }

    fn define_data(&mut self, id: DataId, data: &DataDescription) -> ModuleResult<()> {
        self.data.push((id, data.clone()));
        Ok(())
    }

    fn isa(&self) -> &dyn TargetIsa {
        unreachable!("{NO_MACHINE_CODE}")
    }

    fn define_function_with_control_plane(
        &mut self,
        _: FuncId,
        _: &mut Context,
        _: &mut ControlPlane,
    ) -> ModuleResult<()> {
        unreachable!("{NO_MACHINE_CODE}")
    }

    fn define_function_bytes(&mut self, _: FuncId, _: u64, _: &[u8], _: &[ModuleReloc]) -> ModuleResult<()> {
        unreachable!("{NO_MACHINE_CODE}")
    }
}
