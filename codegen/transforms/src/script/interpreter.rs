//! What each handle lists, and which handles are no longer valid.

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{Arena, Block, IntegerAttribute, Operation, SourcePosition, Traits, Type, Use, Value};
use marlstone_transform::{
    AffineMapParamType, HANDLE, ParamType, TypeParamType, VALUE_HANDLE, consumes, required_name,
};

use super::step::ScriptStep;
use super::{Entry, Failure, Outcome, steps};

/// Blocks nest at most this deep, which also ends a sequence that includes itself.
const MAX_DEPTH: usize = 64;

pub(super) type Lists<'c> = Vec<Vec<Entry<'c>>>;

pub(super) struct Interpreter<'a, 'c> {
    pub ir: &'a mut Arena<'c>,
    bound: HashMap<Value, Vec<Entry<'c>>>,
    /// For each invalid handle, where it was consumed.
    invalid: HashMap<Value, Option<SourcePosition>>,
    finds_aliases: bool,
    depth: usize,
}

impl<'a, 'c> Interpreter<'a, 'c> {
    pub fn new(ir: &'a mut Arena<'c>, finds_aliases: bool) -> Self {
        Self { ir, bound: HashMap::new(), invalid: HashMap::new(), finds_aliases, depth: 0 }
    }

    /// Runs a named sequence.
    pub fn call(&mut self, sequence: Operation, arguments: Lists<'c>, suppresses: bool) -> Outcome<Lists<'c>> {
        match sequence.regions(self.ir)[0].entry_block(self.ir) {
            Some(body) => self.run_block(body, arguments, suppresses),
            None => Err(Failure::Definite(sequence.error(self.ir, "has no body to run"))),
        }
    }

    /// Runs the steps of a block, and gives what it yields.
    pub fn run_block(&mut self, block: Block, arguments: Lists<'c>, suppresses: bool) -> Outcome<Lists<'c>> {
        let owner = block.parent_operation(self.ir).expect("a script's block is in an operation");
        let mut handles = block.arguments(self.ir).to_vec();
        if handles.len() != arguments.len() {
            let message = format!("takes {} arguments, but is given {}", handles.len(), arguments.len());
            return Err(Failure::Definite(owner.error(self.ir, message)));
        }
        if self.depth == MAX_DEPTH {
            return Err(Failure::Definite(
                owner.error(self.ir, format!("runs inside more than {MAX_DEPTH} others, or inside itself")),
            ));
        }
        self.depth += 1;
        let bound = handles.iter().zip(arguments).try_for_each(|(&handle, entries)| self.bind(owner, handle, entries));
        let steps: Vec<Operation> = block.operations(self.ir).collect();
        handles.extend(steps.iter().flat_map(|step| step.results(self.ir)));
        let outcome = bound.and_then(|()| self.run_steps(&steps, suppresses));
        handles.iter().for_each(|handle| _ = self.bound.remove(handle));
        self.depth -= 1;
        outcome
    }

    fn run_steps(&mut self, steps: &[Operation], suppresses: bool) -> Outcome<Lists<'c>> {
        for &step in steps {
            if step.has(self.ir, Traits::Terminator) {
                return self.inputs(step);
            }
            match self.run_step(step) {
                Err(Failure::Silenceable(_)) if suppresses => {}
                outcome => outcome?,
            }
        }
        Ok(Vec::new())
    }

    fn run_step(&mut self, script: Operation) -> Outcome {
        let Some(run) = steps::find(script.name(self.ir)) else {
            return Err(Failure::Definite(script.unsupported(self.ir, "cannot run yet")));
        };
        let inputs = self.inputs(script)?;
        let (position, results) = (script.position(self.ir), script.results(self.ir).to_vec());
        let consumed = self.consume(script, &inputs);
        let mut step = ScriptStep { outputs: vec![Vec::new(); results.len()], state: self, script, inputs };
        let outcome = consumed.and_then(|()| run(&mut step));
        let outputs = step.outputs;
        if !script.is_alive(self.ir) {
            return Err(Failure::Definite(
                marlstone_ir::Diagnostic::error("the script has erased itself").at(position),
            ));
        }
        results.into_iter().zip(outputs).try_for_each(|(handle, entries)| self.bind(script, handle, entries))?;
        let note = |diagnostic: marlstone_ir::Diagnostic| {
            let is_located = diagnostic.position() == position.as_ref() || !diagnostic.notes().is_empty();
            if is_located { diagnostic } else { diagnostic.with_note("in this step of the script", position.clone()) }
        };
        outcome.map_err(|failure| match failure {
            Failure::Silenceable(diagnostic) => Failure::Silenceable(note(diagnostic)),
            Failure::Definite(diagnostic) => Failure::Definite(note(diagnostic)),
        })
    }

    pub fn is_alive(&self, entry: &Entry) -> bool {
        match *entry {
            Entry::Operation(operation) => operation.is_alive(self.ir),
            Entry::Value(value) => value.is_alive(self.ir),
            Entry::Attribute(_) => true,
        }
    }

    fn inputs(&self, script: Operation) -> Outcome<Lists<'c>> {
        let mut lists = Vec::new();
        for (position, handle) in script.operands(self.ir).iter().enumerate() {
            if let Some(consumer) = self.invalid.get(handle) {
                let error = script
                    .error(self.ir, format_args!("uses, as operand {position}, a handle that is no longer valid"));
                return Err(Failure::Definite(error.with_note("this step consumed its payload", consumer.clone())));
            }
            lists.push(self.bound.get(handle).into_iter().flatten().copied().filter(|it| self.is_alive(it)).collect());
        }
        Ok(lists)
    }

    fn bind(&mut self, script: Operation, handle: Value, mut entries: Vec<Entry<'c>>) -> Outcome {
        let ty = handle.ty(self.ir);
        entries.retain(|entry| self.is_alive(entry));
        if !entries.iter().all(|&entry| fits(entry, ty, self.ir)) {
            return Err(Failure::Definite(script.error(self.ir, format_args!("has a payload that does not fit {ty}"))));
        }
        self.invalid.remove(&handle);
        self.bound.insert(handle, entries);
        Ok(())
    }

    fn consume(&mut self, script: Operation, inputs: &Lists<'c>) -> Outcome {
        let ir = &*self.ir;
        for (index, entries) in inputs.iter().enumerate() {
            let handle = script.operands(ir)[index];
            let is_handle = HANDLE.accepts(handle.ty(ir)) || VALUE_HANDLE.accepts(handle.ty(ir));
            if !is_handle || !consumes(Use { operation: script, index }, ir) {
                continue;
            }
            let consumed: HashSet<Entry> = entries.iter().copied().collect();
            if consumed.len() < entries.len()
                && script.regions(ir).is_empty()
                && !script.is::<marlstone_transform::FuseIntoContainingOpOperation>(ir)
            {
                return Err(Failure::Silenceable(script.error(ir, "consumes a handle that lists something twice")));
            }
            let is_consumed = |entry: &Entry| {
                let holder = match *entry {
                    Entry::Operation(operation) => Some(operation).filter(|it| it.is_alive(ir)),
                    Entry::Value(value) if value.is_alive(ir) => {
                        value.defining_operation(ir).or_else(|| value.parent_block(ir)?.parent_operation(ir))
                    }
                    _ => None,
                };
                let mut around = holder.into_iter().flat_map(|holder| holder.ancestors(ir));
                consumed.contains(entry) || around.any(|it| consumed.contains(&Entry::Operation(it)))
            };
            let is_stale = |other: &Value, list: &mut Vec<Entry>| {
                *other == handle || self.finds_aliases && list.iter().any(is_consumed)
            };
            let position = script.position(ir);
            self.invalid.extend(self.bound.extract_if(is_stale).map(|(stale, _)| (stale, position.clone())));
        }
        Ok(())
    }

    /// Has every handle that lists an operation list its replacement.
    pub fn redirect(&mut self, old: Operation, new: Operation) {
        let listings = self.bound.values_mut().flatten().filter(|entry| **entry == Entry::Operation(old));
        listings.for_each(|entry| *entry = Entry::Operation(new));
    }

    /// Runs a rewrite of unknown operations. A listed operation that it replaces by another of the same name stays
    /// listed. The replacement is found through a use of the old one.
    pub fn tracking<T>(&mut self, rewrite: impl FnOnce(&mut Arena<'c>) -> T) -> T {
        let mut witnesses: HashMap<Operation, (&str, Use)> = HashMap::new();
        for entry in self.bound.values().flatten().filter(|entry| self.is_alive(entry)) {
            if let Entry::Operation(operation) = *entry
                && let Some(used) = operation.results(self.ir).iter().find_map(|result| result.uses(self.ir).next())
            {
                witnesses.insert(operation, (operation.name(self.ir), used));
            }
        }
        let result = rewrite(self.ir);
        let ir = &*self.ir;
        let replacement = |old: Operation| {
            let &(name, used) =
                witnesses.get(&old).filter(|(_, used)| !old.is_alive(ir) && used.operation.is_alive(ir))?;
            let mut producer = used.operation.operands(ir).get(used.index)?.defining_operation(ir)?;
            while producer.name(ir) != name && matches!(producer.name(ir), "tensor.cast" | "memref.cast") {
                producer = producer.operands(ir)[0].defining_operation(ir)?;
            }
            (producer.name(ir) == name).then_some(producer)
        };
        for entry in self.bound.values_mut().flatten() {
            if let Entry::Operation(operation) = entry {
                *operation = replacement(*operation).unwrap_or(*operation);
            }
        }
        result
    }
}

/// Whether a handle of a type may list an entry.
pub(super) fn fits<'c>(entry: Entry<'c>, ty: Type<'c>, ir: &Arena<'c>) -> bool {
    match entry {
        Entry::Operation(operation) => {
            HANDLE.accepts(ty) && required_name(ty).is_none_or(|name| name == operation.name(ir))
        }
        Entry::Value(_) => VALUE_HANDLE.accepts(ty),
        Entry::Attribute(attribute) => match ty.cast::<ParamType>() {
            Some(ty) => attribute.cast::<IntegerAttribute>().is_some_and(|it| it.ty() == ty.element()),
            None if ty.cast::<AffineMapParamType>().is_some() => {
                attribute.cast::<marlstone_ir::AffineMapAttribute>().is_some()
            }
            None if ty.cast::<TypeParamType>().is_some() => attribute.cast::<marlstone_ir::TypeAttribute>().is_some(),
            None => marlstone_transform::PARAMETER.accepts(ty),
        },
    }
}
