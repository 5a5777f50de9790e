//! The lowering that comes before a back end: from any supported dialect down to loops on memrefs and short vectors.

use hashbrown::{HashMap, HashSet};
use marlstone_func::FuncOperation;
use marlstone_ir::{
    Arena, FunctionType, Mapping, Operation, Result, bail,
    builtin::ModuleOperation,
    pass::{Pass, PassObserver, PassOptions},
};
use marlstone_lowering::{
    COMPUTES_CONSTANTS, Donation, FuncGraph, Pipeline, STORE_CONSTANTS_IN_GLOBALS, STORE_TO_DONATED_ARGUMENTS, Stage,
};

use crate::{
    Signature,
    entries::{find_entries, host_functions},
};

/// Sees the module after each step, with the step's name.
pub(crate) type Observe<'a> = &'a mut dyn FnMut(&str, Operation, &Arena);

struct AfterEachStep<'a>(Observe<'a>);

impl PassObserver for AfterEachStep<'_> {
    fn after(&mut self, pass: &Pass, root: Operation, ir: &Arena) -> Result<()> {
        self.0(pass.name(), root, ir);
        Ok(())
    }
}

/// Whether a function only stores constants, so that every call after its first can be left out.
pub(crate) fn is_needed_once(function: FuncOperation, ir: &Arena) -> bool {
    let ty = function.function_type(ir);
    function.attribute(ir, COMPUTES_CONSTANTS).is_some() && ty.inputs().is_empty() && ty.results().is_empty()
}

/// A copy of a module on its way through the pipeline, to loops over memrefs.
pub(crate) struct Buffered<'c> {
    pub(crate) ir: Arena<'c>,
    pub(crate) module: ModuleOperation,
    /// With the types that they had while tensors were still tensors.
    pub(crate) entries: Vec<(FuncOperation, FunctionType<'c>)>,
    donations: HashMap<FuncOperation, Vec<Donation>>,
}

impl<'c> Buffered<'c> {
    /// Copies the named functions, or else the public ones, and all that they reach. Nothing is lowered yet.
    pub(crate) fn copy_of(source: ModuleOperation, source_ir: &Arena<'c>, names: &[String]) -> Result<Self> {
        source.verify(source_ir)?;
        let mut ir = Arena::new(source_ir.context());
        ir.collect_remarks(source_ir.wants_remarks());
        let module: ModuleOperation = Operation::clone_into(*source, source_ir, &mut ir, &mut Mapping::new())
            .cast(&ir)
            .expect("a copy has the same kind");
        let functions = find_entries(module, &ir, names)?;
        let entries = functions.iter().map(|&function| (function, function.function_type(&ir))).collect();
        let reached: HashSet<FuncOperation> =
            FuncGraph::reached_from(functions.iter().copied(), &ir).functions().iter().copied().collect();
        for function in host_functions(module, &ir).collect::<Vec<_>>() {
            if reached.contains(&function) {
                function.set_sym_visibility(&mut ir, (!functions.contains(&function)).then_some("private"));
            } else {
                function.erase(&mut ir);
            }
        }
        Ok(Self { ir, module, entries, donations: HashMap::new() })
    }

    /// That of each entry, once tensors have become memrefs.
    pub(crate) fn signatures(&self) -> Result<Vec<Signature>> {
        let signature = |&(function, declared): &_| {
            Signature::new(function, declared, self.donations.get(&function).map_or(&[], Vec::as_slice), &self.ir)
        };
        self.entries.iter().map(signature).collect()
    }

    /// Notes the donations that the module has, and those that are asked for by the functions' names.
    pub(crate) fn find_donations(&mut self, asked: &[(String, Donation)]) -> Result<()> {
        let mut marked = Vec::new();
        for (name, donation) in asked {
            let Some(&(function, _)) = self.entries.iter().find(|(it, _)| it.sym_name(&self.ir) == name) else {
                bail!("@{name} is not among the compiled entries");
            };
            donation.mark(function, &mut self.ir);
            marked.push((function, donation));
        }
        self.donations = Donation::all(*self.module, &self.ir).into_iter().collect();
        for (function, donation @ Donation { argument, result }) in marked {
            if !self.donations.get(&function).is_some_and(|all| all.contains(donation)) {
                let message = format_args!(
                    "cannot donate argument {argument} to result {result}: that takes ranked tensors of one type, \
                     each in one donation, and a function that the module does not call"
                );
                return Err(function.error(&self.ir, message));
            }
        }
        Ok(())
    }

    /// Lets the functions compute their results in the donated arguments.
    pub(crate) fn store_to_donors(&mut self, observe: Observe) -> Result<()> {
        if self.donations.is_empty() { Ok(()) } else { self.run(&STORE_TO_DONATED_ARGUMENTS, observe) }
    }

    /// For a back end that computes constants in the first call, and not while it compiles.
    pub(crate) fn store_constants(&mut self, observe: Observe) -> Result<()> {
        self.run(&STORE_CONSTANTS_IN_GLOBALS, observe)
    }

    fn run(&mut self, pass: &'static Pass, observe: Observe) -> Result<()> {
        PassOptions::from(pass).run(*self.module, &mut self.ir)?;
        observe(pass.name(), *self.module, &self.ir);
        Ok(())
    }

    /// Runs the stages that leave tensors.
    pub(crate) fn optimize_tensors(&mut self, pipeline: &Pipeline, observe: Observe) -> Result<()> {
        for &stage in Stage::ALL.iter().filter(|&&stage| stage < Stage::Buffers) {
            pipeline.run_stage(stage, *self.module, &mut self.ir, &mut AfterEachStep(observe))?;
            // The steps so far may change a signature, as flattening a tuple does.
            if stage == Stage::Conversion {
                for (function, declared) in &mut self.entries {
                    *declared = function.function_type(&self.ir);
                }
            }
        }
        Ok(())
    }

    /// Runs the buffer stage.
    pub(crate) fn bufferize(&mut self, pipeline: &Pipeline, observe: Observe) -> Result<()> {
        pipeline.run_stage(Stage::Buffers, *self.module, &mut self.ir, &mut AfterEachStep(observe))
    }

    /// Runs the loop stage.
    pub(crate) fn lower_loops(&mut self, pipeline: &Pipeline, observe: Observe) -> Result<()> {
        pipeline.run_stage(Stage::Loops, *self.module, &mut self.ir, &mut AfterEachStep(observe))
    }
}
