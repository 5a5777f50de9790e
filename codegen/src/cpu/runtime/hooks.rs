//! Calls from compiled code to Rust: printing, clocks and the user's own functions.

use std::{
    io::{self, BufWriter, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    time::SystemTime,
};

use marlstone_ir::{Diagnostic, Result, bail, ensure};

use super::{Call, Failed, lock, printing};
use crate::{
    Tensor,
    cpu::boundary::{Form, Parameter, Strided, locate_all},
    tensor::describe,
    translate::imports::{Hook, HookKind},
};

pub(super) unsafe extern "C" fn run(call: &Call, hook: usize, arguments: *const u64, results: *mut u64) -> Failed {
    let hook = &call.runtime.hooks[hook];
    let word_count = |parameters: &[Parameter]| parameters.iter().map(Parameter::word_count).sum();
    // SAFETY: compiled code has laid out the arguments, and room for the results, by the hook's own parameters.
    let (arguments, results) = unsafe {
        let arguments = std::slice::from_raw_parts(arguments, word_count(&hook.arguments));
        (arguments, std::slice::from_raw_parts_mut(results, word_count(&hook.results)))
    };
    let arrays: Vec<Strided> = locate_all(&hook.arguments, arguments).collect();
    let copy = |(array, parameter): (&Strided, &Parameter)| {
        // SAFETY: the arrays are live memrefs or the words above, and no compiled code of this call runs meanwhile.
        let mut tensor = unsafe { array.gather() }?;
        parameter.normalize(tensor.bytes_mut());
        Ok(tensor)
    };
    let copies = arrays.iter().zip(&hook.arguments).map(copy).collect::<Result<Vec<_>>>();
    let outcome =
        copies.and_then(|copies| hook.perform(call, &arrays, &copies)).and_then(|values| hook.pack(call, &values));
    outcome
        .map(|words| results.copy_from_slice(&words))
        .is_err_and(|error| call.record(error.at(hook.position.clone())))
}

impl Hook {
    fn perform(&self, call: &Call, arrays: &[Strided], arguments: &[Tensor]) -> Result<Vec<Tensor>> {
        let print = |write: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
            let output = &mut **lock(&call.output);
            let mut buffered = BufWriter::new(output);
            write(&mut buffered)?;
            buffered.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
        };
        let printed = match &self.kind {
            HookKind::Print(style, ending) => print(&|output| {
                if let Some(numbers) = arguments.first() {
                    printing::vector(output, numbers, *style)?;
                }
                output.write_all(ending)
            }),
            HookKind::PrintMemRef => {
                let is_unranked = self.arguments[0].form == Form::Unranked;
                print(&|output| printing::memref(output, &arrays[0], &arguments[0], is_unranked))
            }
            HookKind::Clock => {
                return Ok(vec![Tensor::scalar(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64())]);
            }
            HookKind::Host(name, None) => bail!("@{name} has no body"),
            HookKind::Host(name, Some(function)) => {
                // A panic must not unwind through compiled code.
                let outcome = catch_unwind(AssertUnwindSafe(|| function(arguments)));
                return outcome
                    .unwrap_or_else(|_| Err(Diagnostic::error("it panicked")))
                    .map_err(|it| it.about(format_args!("in `{name}`:")));
            }
        };
        match printed {
            Err(fault) if fault.kind() != io::ErrorKind::BrokenPipe => {
                Err(Diagnostic::error(format_args!("cannot print: {fault}")))
            }
            _ => Ok(Vec::new()),
        }
    }

    fn pack(&self, call: &Call, values: &[Tensor]) -> Result<Vec<u64>> {
        let (given, wanted) = (values.len(), self.results.len());
        ensure!(given == wanted, "the host function gave {given} results, but is declared with {wanted}");
        let mut words = Vec::new();
        for (index, (value, parameter)) in values.iter().zip(&self.results).enumerate() {
            let given = describe(value.element_type(), value.shape());
            ensure!(
                parameter.accepts(value.element_type(), value.shape()),
                "the host function's result {index} must be {parameter}, not {given}"
            );
            call.pass(parameter, value.view(), false, &mut words)?;
        }
        Ok(words)
    }
}
