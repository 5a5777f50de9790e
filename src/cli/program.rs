//! The file that `run` or `compile` is given: loading its module, and reporting errors about it.
//!
//! Every back end verifies the module that it gets, so loading does not. Only once something has failed is the module
//! verified here, because the errors of an invalid module come before any other, and all at once.

use std::path::Path;

use super::{Failure, files::Input, foreign, report};
use crate::{
    editor,
    ir::{Arena, Context, Diagnostic, builtin::ModuleOperation},
    parser,
    weights::Weights,
};

pub(super) struct ProgramFile<'c> {
    context: &'c Context,
    input: Input,
    /// Whether loading had to verify the module. If it is invalid after that, the file is not to blame.
    is_verified: bool,
}

impl<'c> ProgramFile<'c> {
    pub(super) fn read(context: &'c Context, path: &Path) -> Result<Self, Failure> {
        Ok(Self { context, input: Input::read(path)?, is_verified: false })
    }

    /// Reads the module, supplies it from a file of weights, and applies its transform scripts.
    #[expect(unsafe_code, reason = "it maps a file")]
    pub(super) fn load(&mut self, ir: &mut Arena, weights: Option<&Path>) -> Result<ModuleOperation, Failure> {
        let module = parser::parse_module(ir, self.input.source()).map_err(|first| self.fail_as_invalid(first))?;
        let has_scripts = module.attribute(ir, "transform.with_named_sequence").is_some();
        // A script takes valid IR for granted.
        if has_scripts {
            self.verify(module, ir)?;
            self.is_verified = true;
        }
        if let Some(path) = weights {
            // SAFETY: as with any program that maps its input, the user must not change the file while it runs.
            let weights = self.unless_invalid(module, ir, unsafe { Weights::map(path) })?.map_err(|fault| {
                Failure::Message(format!("cannot read the weights {}: {}", path.display(), fault.message()))
            })?;
            self.check_step(module, ir, weights.supply(module, ir))?;
        }
        #[cfg(feature = "transforms")]
        if has_scripts {
            self.check(crate::transforms::script::apply_and_erase_scripts(*module, ir))?;
        }
        Ok(module)
    }

    /// Reports the warnings and remarks of a compilation, in the order of the source, and then its error.
    pub(super) fn check_compilation<T>(
        &self,
        module: ModuleOperation,
        ir: &Arena,
        result: Result<T, Diagnostic>,
    ) -> Result<T, Failure> {
        let mut remarks = ir.take_diagnostics();
        let result = self.unless_invalid(module, ir, result)?;
        remarks.sort_by_key(|remark| remark.position().map(|position| (position.line, position.column)));
        self.input.report(&remarks);
        self.check(result)
    }

    /// Reports the error of a step that may have been the first to meet an invalid module.
    pub(super) fn check_step<T>(
        &self,
        module: ModuleOperation,
        ir: &Arena,
        result: Result<T, Diagnostic>,
    ) -> Result<T, Failure> {
        self.check(self.unless_invalid(module, ir, result)?)
    }

    /// Reports an error about a program that was valid.
    pub(super) fn check<T>(&self, result: Result<T, Diagnostic>) -> Result<T, Failure> {
        result.map_err(|error| self.fail(&[editor::with_place_in_text(self.context, self.input.source(), error)]))
    }

    /// Later errors then have their position, but no excerpt.
    #[cfg(any(feature = "cpu", feature = "wgpu"))]
    pub(super) fn forget_if_large(&mut self) {
        if self.input.source().size() > 16 << 20 {
            self.input.forget_contents();
        }
    }

    /// Gives a result back, unless it is an error and the module is invalid. Then the module's errors are reported.
    fn unless_invalid<T>(
        &self,
        module: ModuleOperation,
        ir: &Arena,
        result: Result<T, Diagnostic>,
    ) -> Result<Result<T, Diagnostic>, Failure> {
        if result.is_err() && !self.is_verified {
            self.verify(module, ir)?;
        }
        Ok(result)
    }

    fn verify(&self, module: ModuleOperation, ir: &Arena) -> Result<(), Failure> {
        module.verify(ir).map_err(|first| self.fail_as_invalid(first))
    }

    /// Reports the first error in reading or verifying the module, and those that do not follow from it.
    fn fail_as_invalid(&self, first: Diagnostic) -> Failure {
        let source = self.input.source();
        if source.is_bytecode() {
            return self.fail(&[first]);
        }
        self.fail(&editor::with_independent_errors(self.context, source, first))
    }

    fn fail(&self, errors: &[Diagnostic]) -> Failure {
        report::diagnostics(self.input.source(), errors);
        report::advice(
            errors.iter().find_map(|it| foreign::advice_on_torch(it).or_else(|| foreign::advice_on_compiling(it))),
        );
        Failure::Reported
    }
}
