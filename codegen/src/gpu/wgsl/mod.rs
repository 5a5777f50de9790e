//! Writes operations as WGSL. Every name in a shader is made here, so no text of the input reaches one.

/// Appends a formatted line to a [`Writer`].
macro_rules! line {
    ($writer:expr, $($format:tt)*) => {{
        let text = format!($($format)*);
        $writer.line(&text)
    }};
}

mod atomics;
mod blocks;
mod collectives;
mod contraction;
mod control;
mod divergence;
mod floats;
mod integers;
mod kernel;
mod launch;
mod library;
mod lockstep;
mod matrices;
mod memory;
mod nest;
mod quads;
mod reduction;
mod tiles;
mod transposition;

use std::fmt::Write;

pub(super) use collectives::SUBGROUP;
use hashbrown::{HashMap, HashSet};
use kernel::{Array, Space};
pub(super) use kernel::{Kernel, Variant};
use lockstep::Meeting;
use marlstone_gpu::MmaMatrixType;
use marlstone_ir::{Arena, Block, Diagnostic, Operation, Result, SymbolTables, Traits, Value, bail};
use memory::View;
pub(super) use tiles::Product;
use tiles::Tiles;

use super::{
    number::{Number, constant_bits},
    operator::Choice,
    plan::Layout,
    planner::unsupported,
};

/// Where the host gets an array of a kernel from.
pub(super) enum Source {
    Value(Value),
    /// So many elements that last for the dispatch.
    Scratch(Number, i64),
}

/// What a dispatch must give a kernel, and what the kernel may report.
#[derive(Default)]
pub(super) struct Inputs {
    pub(super) arrays: Vec<(Source, Layout)>,
    pub(super) scalars: Vec<Value>,
    pub(super) checks: Vec<Diagnostic>,
}

#[derive(Clone)]
enum Bound {
    Named(String),
    View(View),
}

/// Writes one kernel. A value that it meets with no definition comes from the host.
pub(super) struct Writer<'a, 'c> {
    ir: &'a Arena<'c>,
    symbols: SymbolTables,
    current: Operation,
    values: HashMap<Value, Bound>,
    name_count: usize,
    /// Declarations outside the function, at its start, and the rest of it.
    globals: String,
    prologue: String,
    text: String,
    depth: usize,
    /// Among blocks that branch, a value outlives the braces that define it.
    is_among_blocks: bool,
    arrays: Vec<Array>,
    array_fields: Vec<String>,
    scalar_fields: Vec<String>,
    inputs: Inputs,
    /// The counters of the `linalg.generic` whose body is being written.
    counters: Vec<String>,
    /// The calls that are being inlined.
    calls: Vec<Operation>,
    /// In a `gpu` kernel: the values that differ between the threads of a workgroup.
    divergent: Option<HashSet<Value>>,
    meetings: HashMap<Operation, Meeting>,
    /// In lockstep: the variable that says whether a thread is at this place.
    mask: Option<String>,
    /// Set if matrices are written for a matrix unit.
    tiles: Option<Tiles>,
}

impl<'a, 'c> Writer<'a, 'c> {
    pub(super) fn new(ir: &'a Arena<'c>, origin: Operation) -> Self {
        // The library knows this check by its number.
        let checks = vec![origin.error(ir, "computes an index beyond the 32 bits that shaders have for one")];
        Self {
            ir,
            symbols: SymbolTables::new(),
            current: origin,
            values: HashMap::new(),
            name_count: 0,
            globals: String::new(),
            prologue: String::new(),
            text: String::new(),
            depth: 1,
            is_among_blocks: false,
            arrays: Vec::new(),
            array_fields: Vec::new(),
            scalar_fields: Vec::new(),
            inputs: Inputs { checks, ..Inputs::default() },
            counters: Vec::new(),
            calls: Vec::new(),
            divergent: None,
            meetings: HashMap::new(),
            mask: None,
            tiles: None,
        }
    }

    /// Makes it write cooperative matrices, and fail on those that cannot be.
    pub(super) fn for_matrix_unit(self) -> Self {
        Self { tiles: Some(Tiles::default()), ..self }
    }

    pub(super) fn finish(self) -> (Kernel, Inputs) {
        let Self { globals, prologue, text, .. } = &self;
        let body = format!("{globals}fn run(group: vec3<u32>, local: vec3<u32>, thread: u32) {{\n{prologue}{text}}}\n");
        (Kernel::new(body, self.arrays, [self.array_fields, self.scalar_fields].concat(), self.tiles), self.inputs)
    }

    /// The whole kernel is these operations. Each result goes to four words of a scratch array.
    pub(super) fn serial(&mut self, operations: &[Operation], results: &[Value]) -> Result<()> {
        operations.iter().try_for_each(|&operation| self.operation(operation))?;
        if results.is_empty() {
            return Ok(());
        }
        let scratch = self.scratch(Number::WORD, 4 * results.len() as i64);
        for (index, &result) in results.iter().enumerate() {
            let mut words = self.number(result)?.words(&self.name(result)?);
            words.resize(4, "0u".to_owned());
            for (word, address) in words.iter().zip(4 * index..) {
                self.store(scratch.array, &scratch.address(&[format!("{address}u")]), word);
            }
        }
        Ok(())
    }

    /// Writes a block with these arguments, and gives its terminator, which is left to the caller.
    fn block(&mut self, block: Block, arguments: &[String]) -> Result<Operation> {
        self.bind_all(block.arguments(self.ir), arguments);
        let (ir, outer) = (self.ir, self.current);
        block.operations(ir).filter(|it| !it.has(ir, Traits::Terminator)).try_for_each(|it| self.operation(it))?;
        self.current = outer;
        block.terminator(ir).ok_or_else(unsupported)
    }

    /// Writes a block with these arguments, and gives what it yields.
    fn yielded(&mut self, block: Block, arguments: &[String]) -> Result<Vec<String>> {
        let terminator = self.block(block, arguments)?;
        self.names(terminator.operands(self.ir))
    }

    fn operation(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        if self.mask.is_some() && self.meeting(operation) == Meeting::Nobody {
            return self.alone(|writer| writer.operation(operation));
        }
        self.current = operation;
        let written = match operation.name(ir).split_once('.').unwrap_or_default() {
            _ if operation.has(ir, Traits::ConstantLike) => Ok(()),
            _ if Choice::of(operation, ir).is_some() => self.choose_region(operation),
            ("scf" | "func" | "cf", _) => self.control_operation(operation),
            ("memref", _) if self.mask.is_none() => self.memory_operation(operation),
            ("linalg", _) if self.mask.is_none() => self.linalg_operation(operation),
            ("gpu", name) => self.gpu_operation(operation, name),
            ("arith" | "index" | "math" | "complex" | "builtin", name) => self.arithmetic(operation, name),
            _ => Err(unsupported()),
        };
        written.map_err(|error| operation.blame(ir, error))
    }

    fn line(&mut self, text: &str) {
        self.depth -= usize::from(text.starts_with('}'));
        _ = writeln!(self.text, "{:1$}{text}", "", 4 * self.depth);
        self.depth += usize::from(text.ends_with('{'));
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.name_count += 1;
        format!("{stem}{}", self.name_count)
    }

    /// Names the value of an expression.
    fn define(&mut self, ty: &str, expression: &str) -> String {
        let name = self.fresh("v");
        if self.is_among_blocks {
            _ = writeln!(self.prologue, "    var {name}: {ty};");
            line!(self, "{name} = {expression};");
        } else {
            line!(self, "let {name} = {expression};");
        }
        name
    }

    fn define_result(&mut self, result: Value, expression: &str) -> Result<()> {
        let name = self.define(&self.type_name(result)?, expression);
        self.values.insert(result, Bound::Named(name));
        Ok(())
    }

    /// A variable that the whole function sees.
    fn variable(&mut self, ty: &str) -> String {
        let name = self.fresh("x");
        _ = writeln!(self.prologue, "    var {name}: {ty};");
        name
    }

    fn variables_for(&mut self, values: &[Value]) -> Result<Vec<String>> {
        values.iter().map(|&value| Ok(self.variable(&self.type_name(value)?))).collect()
    }

    fn assign(&mut self, variables: &[String], expressions: &[String]) {
        variables.iter().zip(expressions).for_each(|(variable, value)| line!(self, "{variable} = {value};"));
    }

    /// Gives values what variables hold now, whatever is assigned later.
    fn snapshot(&mut self, values: &[Value], variables: &[String]) -> Result<()> {
        values.iter().zip(variables).try_for_each(|(&value, variable)| self.define_result(value, variable))
    }

    fn bind_all(&mut self, values: &[Value], names: &[String]) {
        self.values.extend(values.iter().copied().zip(names.iter().cloned().map(Bound::Named)));
    }

    /// Makes the call fail unless a condition holds. The shader goes on, which wgpu's own bounds make harmless.
    fn check(&mut self, condition: &str, message: &str) {
        self.inputs.checks.push(self.current.error(self.ir, message));
        line!(self, "check({condition}, {}u);", self.inputs.checks.len());
    }

    fn number(&self, value: Value) -> Result<Number> {
        Number::of(value.ty(self.ir))
    }

    fn type_name(&self, value: Value) -> Result<String> {
        match value.ty(self.ir).cast::<MmaMatrixType>() {
            Some(matrix) => self.matrix_type_name(matrix),
            None => Ok(self.number(value)?.wgsl().to_owned()),
        }
    }

    fn bound(&mut self, value: Value) -> Result<Bound> {
        if let Some(bound) = self.values.get(&value) {
            return Ok(bound.clone());
        }
        let bound = if value.ty(self.ir).is_shaped() && !value.ty(self.ir).is_vector() {
            Bound::View(self.capture_array(value)?)
        } else {
            Bound::Named(self.capture_scalar(value)?)
        };
        self.values.insert(value, bound.clone());
        Ok(bound)
    }

    fn name(&mut self, value: Value) -> Result<String> {
        match self.bound(value)? {
            Bound::Named(name) => Ok(name),
            Bound::View(_) => bail!("passes a memref on in a way that shaders cannot"),
        }
    }

    fn names(&mut self, values: &[Value]) -> Result<Vec<String>> {
        values.iter().map(|&value| self.name(value)).collect()
    }

    fn capture_scalar(&mut self, value: Value) -> Result<String> {
        let (number, name) = (self.number(value)?, self.fresh("c"));
        let expression = if let Some(bits) = constant_bits(value, self.ir) {
            number.literal(bits)?
        } else {
            let fields: Vec<String> = (0..number.word_count()).map(|word| format!("{name}_word{word}")).collect();
            let words: Vec<String> = fields.iter().map(|field| format!("parameters.{field}")).collect();
            self.scalar_fields.extend(fields);
            self.inputs.scalars.push(value);
            number.with_words(&words)
        };
        _ = writeln!(self.prologue, "    let {name} = {expression};");
        Ok(name)
    }

    /// An array that a workgroup shares, for the generated code's own use.
    fn shared(&mut self, ty: &str, length: &str, bytes: u32) -> String {
        let name = self.fresh("shared");
        _ = writeln!(self.globals, "var<workgroup> {name}: array<{ty}, {length}>;\n");
        self.arrays.push(Array::new(Number::Integer(8), Space::Reserved { bytes, is_per_thread: length == "THREADS" }));
        name
    }
}

/// Multiplies `u32` expressions that are names, literals or products.
fn product<'t>(factors: impl IntoIterator<Item = &'t String>) -> String {
    let factors: Vec<&str> = factors.into_iter().map(String::as_str).filter(|&it| it != "1u").collect();
    match factors[..] {
        [] => "1u".to_owned(),
        [only] => only.to_owned(),
        _ => format!("({})", factors.join(" * ")),
    }
}
