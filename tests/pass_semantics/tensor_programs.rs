//! Random programs of the [model](crate::tensor_model), and their MLIR text. They use few tensors many times, so that
//! most updates are near a conflict.

use std::fmt::Write;

use fastrand::Rng;

use crate::tensor_model::{Action, Body, ChoiceForm, Destination, LoopForm, Name, Program, Statement};

pub fn generate(seed: u64) -> Program {
    let mut generator =
        Generator { rng: Rng::with_seed(seed), count: 0, scope: Vec::new(), functions: Vec::new(), is_parallel: false };
    for _ in 0..2 {
        let counts = (generator.rng.usize(1..4), generator.rng.usize(1..4));
        let function = generator.body(counts.0, counts.1, 4, 1);
        generator.functions.push(function);
    }
    let main = generator.body(2, 4, 14, 2);
    generator.functions.push(main);
    Program { functions: generator.functions }
}

struct Generator {
    rng: Rng,
    count: usize,
    scope: Vec<Name>,
    functions: Vec<Body>,
    /// The iterations of a parallel loop leave the global alone.
    is_parallel: bool,
}

impl Generator {
    fn define(&mut self, count: usize) -> Vec<Name> {
        self.count += count;
        self.scope.extend(self.count - count..self.count);
        (self.count - count..self.count).collect()
    }

    fn pick(&mut self) -> Name {
        let recent = self.rng.choice([1, 2, 4, usize::MAX]).unwrap().min(self.scope.len());
        self.scope[self.scope.len() - 1 - self.rng.usize(..recent)]
    }

    fn picks(&mut self, count: usize) -> Vec<Name> {
        (0..count).map(|_| self.pick()).collect()
    }

    fn destination(&mut self) -> Destination {
        if self.rng.u8(..3) == 0 { Destination::Empty } else { Destination::Tensor(self.pick()) }
    }

    fn body(&mut self, argument_count: usize, result_count: usize, length: usize, depth: u32) -> Body {
        let outer = self.scope.len();
        let arguments = self.define(argument_count);
        let statements = (0..self.rng.usize(length / 3..=length)).map(|_| self.statement(depth)).collect();
        let results = self.picks(result_count);
        self.scope.truncate(outer);
        Body { arguments, statements, results }
    }

    fn statement(&mut self, depth: u32) -> Statement {
        let number = self.rng.i32(-9..9);
        let flag = self.rng.usize(..2);
        let (action, result_count) = match self.rng.u8(..if depth > 0 { 20 } else { 14 }) {
            0 => (Action::Fill { number, into: self.destination() }, 1),
            1 => (Action::Transpose { source: self.pick(), into: self.destination() }, 1),
            2 => (Action::Multiply { left: self.pick(), right: self.pick(), onto: self.pick() }, 1),
            3 => (Action::AddFlat { source: self.pick(), row: self.pick() }, 1),
            4 => (Action::SetElement { target: self.pick(), row: flag, column: self.rng.usize(..4), number }, 1),
            5 | 6 => {
                let source = self.pick();
                let target = if self.rng.bool() { source } else { self.pick() };
                (Action::MoveRows { source, from: flag, doubles: self.rng.bool(), target, to: self.rng.usize(..3) }, 1)
            }
            7 => (Action::Select { flag, first: self.pick(), second: self.pick() }, 1),
            8 if !self.is_parallel => (Action::Store(self.pick()), 0),
            9 => (Action::Load, 1),
            10 | 11 if !self.is_parallel && !self.functions.is_empty() => {
                let function = self.rng.usize(..self.functions.len());
                let arguments = self.picks(self.functions[function].arguments.len());
                (Action::Call { function, arguments }, self.functions[function].results.len())
            }
            14.. => self.control_flow(flag, depth - 1),
            _ => (Action::Subtract { left: self.pick(), right: self.pick(), into: self.destination() }, 1),
        };
        Statement { action, results: self.define(result_count) }
    }

    fn control_flow(&mut self, flag: usize, depth: u32) -> (Action, usize) {
        let count = self.rng.usize(1..4);
        match self.rng.u8(..6) {
            0 | 1 => {
                let form = self.rng.choice([ChoiceForm::If, ChoiceForm::If, ChoiceForm::Branches]).unwrap();
                (
                    Action::Choice { form, flag, arms: [self.body(0, count, 2, depth), self.body(0, count, 2, depth)] },
                    count,
                )
            }
            2 => {
                let was_parallel = std::mem::replace(&mut self.is_parallel, true);
                let action = Action::Rows {
                    shared: self.pick(),
                    mirrors_shared: self.rng.bool(),
                    body: self.body(0, 1, 2, depth),
                };
                self.is_parallel = was_parallel;
                (action, 1)
            }
            _ => {
                let form =
                    self.rng.choice([LoopForm::For, LoopForm::Affine, LoopForm::While, LoopForm::Branches]).unwrap();
                let initial = self.picks(count);
                (
                    Action::Loop { form, trips: self.rng.usize(..4), initial, body: self.body(count, count, 4, depth) },
                    count,
                )
            }
        }
    }
}

/// `@main` takes two `i1` and two tensors. `rows` is `4` or `?`.
pub fn text(program: &Program, rows: &'static str) -> String {
    let mut writer = Writer { text: String::new(), count: 0, rows, program };
    let flat = if rows == "?" { "?" } else { "16" };
    writer.line(format!(
        "!t = tensor<{rows}x4xi32>\n!flat = tensor<{flat}xi32>\n!two = tensor<2x4xi32>\n!row = tensor<4xi32>"
    ));
    writer.line("ml_program.global private mutable @state(dense<1> : tensor<4x4xi32>) : tensor<4x4xi32>".into());
    for (index, function) in program.functions.iter().enumerate() {
        writer.function(index, function);
    }
    writer.text
}

struct Writer<'a> {
    text: String,
    count: usize,
    rows: &'static str,
    program: &'a Program,
}

fn list(names: &[Name], format: impl Fn(Name) -> String) -> String {
    names.iter().map(|&name| format(name)).collect::<Vec<_>>().join(", ")
}

fn names(names: &[Name]) -> String {
    list(names, |name| format!("%v{name}"))
}

fn types(names: &[Name]) -> String {
    list(names, |_| "!t".into())
}

fn declared(names: &[Name]) -> String {
    list(names, |name| format!("%v{name}: !t"))
}

fn destination(into: Destination) -> String {
    match into {
        Destination::Tensor(name) => format!("outs(%v{name} : !t)"),
        Destination::Empty => "outs(%empty : !t)".into(),
    }
}

impl Writer<'_> {
    fn line(&mut self, line: String) {
        writeln!(self.text, "{line}").unwrap();
    }

    /// `%four`, where a type needs it for its dynamic size.
    fn size(&self) -> &'static str {
        if self.rows == "?" { "%four" } else { "" }
    }

    fn function(&mut self, index: usize, body: &Body) {
        let name =
            if index + 1 == self.program.functions.len() { "@main".into() } else { format!("private @f{index}") };
        let arguments = declared(&body.arguments);
        self.line(format!("func.func {name}(%flag0: i1, %flag1: i1, {arguments}) -> ({}) {{", types(&body.results)));
        for number in 0..5 {
            self.line(format!("%c{number} = arith.constant {number} : index"));
        }
        self.line(format!(
            "%four = tensor.dim %v{}, %c0 : !t\n%empty = tensor.empty({}) : !t",
            body.arguments[0],
            self.size()
        ));
        self.body(body, "return");
        self.line("}".into());
    }

    fn statements(&mut self, body: &Body) {
        for statement in &body.statements {
            self.count += 1;
            self.statement(statement, self.count);
        }
    }

    fn body(&mut self, body: &Body, terminator: &str) {
        self.statements(body);
        self.line(format!("{terminator} {} : {}", names(&body.results), types(&body.results)));
    }

    /// `n` makes the names of the statement's own values unique.
    fn statement(&mut self, statement: &Statement, n: usize) {
        let results = names(&statement.results);
        let text = match &statement.action {
            Action::Fill { number, into } => format!(
                "%x{n} = arith.constant {number} : i32
                {results} = linalg.fill ins(%x{n} : i32) {} -> !t",
                destination(*into)
            ),
            Action::Subtract { left, right, into } => {
                format!("{results} = linalg.sub ins(%v{left}, %v{right} : !t, !t) {} -> !t", destination(*into))
            }
            Action::Transpose { source, into } => format!(
                "{results} = linalg.generic {{indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                  iterator_types = [\"parallel\", \"parallel\"]}} ins(%v{source} : !t) {} {{
                ^bb0(%x{n}: i32, %y{n}: i32): linalg.yield %x{n} : i32 }} -> !t",
                destination(*into)
            ),
            Action::Multiply { left, right, onto } => {
                format!("{results} = linalg.matmul ins(%v{left}, %v{right} : !t, !t) outs(%v{onto} : !t) -> !t")
            }
            Action::AddFlat { source, row } => format!(
                "%r{n} = tensor.extract_slice %v{row}[0, 0] [1, 4] [1, 1] : !t to !row
                %b{n} = linalg.broadcast ins(%r{n} : !row) outs(%empty : !t) dimensions = [0]
                %s{n} = arith.addi %v{source}, %b{n} : !t
                %f{n} = tensor.collapse_shape %s{n} [[0, 1]] : !t into !flat
                %g{n} = linalg.map ins(%f{n} : !flat) outs(%f{n} : !flat) (%x{n}: i32, %o{n}: i32) {{
                  %i{n} = linalg.index 0 : index
                  %j{n} = arith.index_cast %i{n} : index to i32
                  %y{n} = arith.addi %x{n}, %j{n} : i32
                  linalg.yield %y{n} : i32
                }}
                {results} = tensor.expand_shape %g{n} [[0, 1]] output_shape [{}, 4] : !flat into !t",
                self.rows.replace('?', "%four")
            ),
            Action::SetElement { target, row, column, number } => format!(
                "%x{n} = arith.constant {number} : i32
                {results} = tensor.insert %x{n} into %v{target}[%c{row}, %c{column}] : !t"
            ),
            Action::MoveRows { source, from, doubles, target, to } => format!(
                "%s{n} = tensor.extract_slice %v{source}[{from}, 0] [2, 4] [1, 1] : !t to !two
                %d{n} = {}
                {results} = tensor.insert_slice %d{n} into %v{target}[{to}, 0] [2, 4] [1, 1] : !two into !t",
                if *doubles {
                    format!("linalg.add ins(%s{n}, %s{n} : !two, !two) outs(%s{n} : !two) -> !two")
                } else {
                    format!("tensor.cast %s{n} : !two to !two")
                }
            ),
            Action::Select { flag, first, second } => format!("{results} = arith.select %flag{flag}, %v{first}, %v{second} : !t"),
            Action::Store(source) => format!(
                "%x{n} = tensor.cast %v{source} : !t to tensor<4x4xi32>
                ml_program.global_store @state = %x{n} : tensor<4x4xi32>"
            ),
            Action::Load => format!(
                "%x{n} = ml_program.global_load @state : tensor<4x4xi32>
                {results} = tensor.cast %x{n} : tensor<4x4xi32> to !t"
            ),
            Action::Call { function, arguments } => format!(
                "{results} = func.call @f{function}(%flag0, %flag1, {}) : (i1, i1, {}) -> ({})",
                names(arguments),
                types(arguments),
                types(&statement.results)
            ),
            Action::Choice { form, flag, arms } => return self.choice(&results, *form, *flag, arms),
            Action::Loop { form, trips, initial, body } => return self.repeat(&results, n, *form, *trips, initial, body),
            Action::Rows { shared, mirrors_shared, body } => {
                self.line(format!("{results} = scf.forall (%i{n}) in (4) shared_outs(%o{n} = %v{shared}) -> !t {{"));
                self.statements(body);
                let mirrored = if *mirrors_shared { format!("%o{n}") } else { names(&body.results) };
                format!(
                    "%j{n} = arith.subi %c3, %i{n} : index
                    %m{n} = tensor.extract_slice {mirrored}[%j{n}, 0] [1, 4] [1, 1] : !t to !row
                    %s{n} = tensor.extract_slice %o{n}[%i{n}, 0] [1, 4] [1, 1] : !t to !row
                    %d{n} = linalg.sub ins(%s{n}, %m{n} : !row, !row) outs(%s{n} : !row) -> !row
                    scf.forall.in_parallel {{ tensor.parallel_insert_slice %d{n} into %o{n}[%i{n}, 0] [1, 4] [1, 1] : !row into !t }}
                    }}"
                )
            }
        };
        self.line(text);
    }

    fn choice(&mut self, results: &str, form: ChoiceForm, flag: usize, [first, second]: &[Body; 2]) {
        let types = types(&first.results);
        let (head, middle) = match form {
            ChoiceForm::If => (format!("scf.if %flag{flag} -> ({types}) {{"), "} else {"),
            ChoiceForm::Branches => {
                (format!("scf.execute_region -> ({types}) {{ cf.cond_br %flag{flag}, ^yes, ^no\n^yes:"), "^no:")
            }
        };
        self.line(format!("{results} = {head}"));
        self.body(first, "scf.yield");
        self.line(middle.into());
        self.body(second, "scf.yield");
        self.line("}".into());
    }

    fn repeat(&mut self, results: &str, n: usize, form: LoopForm, trips: usize, initial: &[Name], body: &Body) {
        let types = types(initial);
        let pairs = body.arguments.iter().zip(initial).map(|(argument, value)| format!("%v{argument} = %v{value}"));
        let carried = pairs.collect::<Vec<_>>().join(", ");
        let state = names(&body.arguments);
        let test = format!("%go{n} = arith.cmpi slt, %i{n}, %c{trips} : index");
        let step = format!("%k{n} = arith.addi %i{n}, %c1 : index");
        match form {
            LoopForm::For => {
                self.line(format!(
                    "{results} = scf.for %i{n} = %c0 to %c{trips} step %c1 iter_args({carried}) -> ({types}) {{"
                ));
                self.body(body, "scf.yield");
            }
            LoopForm::Affine => {
                self.line(format!("{results} = affine.for %i{n} = 0 to {trips} iter_args({carried}) -> ({types}) {{"));
                self.body(body, "affine.yield");
            }
            LoopForm::While => {
                self.line(format!(
                    "%w{n}, {results} = scf.while (%i{n} = %c0, {carried}) : (index, {types}) -> (index, {types}) {{
                    {test}\nscf.condition(%go{n}) %i{n}, {state} : index, {types}
                    }} do {{ ^bb0(%i{n}: index, {}):\n{step}",
                    declared(&body.arguments)
                ));
                self.statements(body);
                self.line(format!("scf.yield %k{n}, {} : index, {types}", names(&body.results)));
            }
            LoopForm::Branches => {
                self.line(format!(
                    "{results} = scf.execute_region -> ({types}) {{ cf.br ^head(%c0, {} : index, {types})
                    ^head(%i{n}: index, {}):\n{test}\ncf.cond_br %go{n}, ^body, ^end\n^body:\n{step}",
                    names(initial),
                    declared(&body.arguments)
                ));
                self.statements(body);
                self.line(format!("cf.br ^head(%k{n}, {} : index, {types})", names(&body.results)));
                self.line(format!("^end:\nscf.yield {state} : {types}"));
            }
        }
        self.line("}".into());
    }
}
