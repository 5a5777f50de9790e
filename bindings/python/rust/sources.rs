//! Reading programs, and the functions that give a program back.

use std::path::PathBuf;

use marlstone::{
    ir::{Arena, Diagnostic, Result, Severity, SharedBytes, builtin::ModuleOperation},
    parser::{self, Source, bytecode},
    weights::{self, Weights},
};
use pyo3::{prelude::*, pybacked::PyBackedBytes};

use crate::errors::raised;

/// Text or bytecode, with the name that locations give it.
#[derive(FromPyObject)]
pub struct Program(String, PyBackedBytes);

#[derive(FromPyObject)]
pub enum WeightsFile {
    Contents(PyBackedBytes),
    Path(PathBuf),
}

impl Program {
    pub fn parse(self, ir: &mut Arena) -> Result<ModuleOperation> {
        let Self(name, bytes) = self;
        parser::parse_module(ir, Source::from_bytes(&name, &SharedBytes::from_owner(bytes))?)
    }
}

impl WeightsFile {
    #[expect(unsafe_code, reason = "it maps a file")]
    pub fn open(self) -> Result<Weights> {
        match self {
            Self::Contents(bytes) => Weights::from_bytes(SharedBytes::from_owner(bytes)),
            // SAFETY: as with any program that maps its input, the user must not change the file while it is in use.
            Self::Path(path) => unsafe { Weights::map(&path) }
                .map_err(|error| error.about(format_args!("cannot read the weights {}:", path.display()))),
        }
    }
}

/// What `marlstone opt` would print, whether that is bytecode, its warnings and its log.
#[pyfunction]
pub fn opt(python: Python, program: Program, flags: Vec<String>) -> PyResult<(Vec<u8>, bool, Vec<String>, String)> {
    let run = || {
        let Program(name, bytes) = program;
        let context = marlstone::context();
        let options = marlstone::opt::Options::from_flags(&context, flags)?;
        let outcome =
            marlstone::opt::run(&context, Source::from_bytes(&name, &SharedBytes::from_owner(bytes))?, &options);
        if let Some(error) = outcome.diagnostics.iter().find(|it| it.severity() == Severity::Error) {
            return Err(error.clone());
        }
        let warnings = outcome.diagnostics.iter().map(Diagnostic::to_string).collect();
        Ok((outcome.output.concat(), options.emit_bytecode, warnings, outcome.log))
    };
    python.detach(run).map_err(raised)
}

/// The program as bytecode without its large constants, and those as a safetensors file.
#[pyfunction]
pub fn split_weights(python: Python, program: Program) -> PyResult<(Vec<u8>, Vec<u8>)> {
    let run = || {
        let context = marlstone::context();
        let mut ir = Arena::new(&context);
        let module = program.parse(&mut ir)?;
        module.verify(&ir)?;
        let weights = weights::export(module, &mut ir)?;
        Ok((bytecode::write(module, &ir)?, weights))
    };
    python.detach(run).map_err(raised)
}
