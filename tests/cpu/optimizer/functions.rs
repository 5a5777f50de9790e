//! Random functions as a front end emits them: each variable in memory, loops as branches, and slices behind small
//! functions. A failed check of an index returns early.

use std::fmt::Write;

use fastrand::Rng;

/// No access lies beyond so many.
pub const MOST_ELEMENTS: usize = 1024;
const SLICE: &str = "!llvm.struct<(ptr, i64)>";
const VARIABLES: [&str; 3] = ["%x", "%y", "%z"];

struct Writer {
    random: Rng,
    ty: &'static str,
    text: String,
    names: usize,
    /// The type and the variable of each loop's counter, and the block after the loop.
    loops: Vec<(&'static str, String, String)>,
}

pub fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let ty = ["i8", "i16", "i32", "i64"][random.usize(..4)];
    let mut text = format!(
        "llvm.func internal @length(%slice: !llvm.ptr) -> i64 {{
            %field = llvm.getelementptr inbounds %slice[0, 1] : (!llvm.ptr) -> !llvm.ptr, {SLICE}
            %length = llvm.load %field : !llvm.ptr -> i64
            llvm.return %length : i64
        }}
        llvm.func internal @at(%slice: !llvm.ptr, %index: i64) -> !llvm.ptr {{
            %start = llvm.load %slice : !llvm.ptr -> !llvm.ptr
            %element = llvm.getelementptr inbounds %start[%index] : (!llvm.ptr, i64) -> !llvm.ptr, {ty}
            llvm.return %element : !llvm.ptr
        }}
        llvm.func @main(%memory: !llvm.ptr, %n: i64, %p: i64, %q: i64) -> i64 {{
        %one = llvm.mlir.constant(1) : i64
        %base = llvm.getelementptr %memory[8] : (!llvm.ptr) -> !llvm.ptr, {ty}\n"
    );
    for (slice, offset, length) in [("%a", "%p", 150), ("%b", "%q", 210)] {
        writeln!(
            text,
            "{slice} = llvm.alloca %one x {SLICE} : (i64) -> !llvm.ptr
            {slice}0 = llvm.getelementptr %base[{offset}] : (!llvm.ptr, i64) -> !llvm.ptr, {ty}
            {slice}1 = llvm.getelementptr {slice}[0, 1] : (!llvm.ptr) -> !llvm.ptr, {SLICE}
            {slice}2 = llvm.mlir.constant({length}) : i64
            llvm.store {slice}0, {slice} : !llvm.ptr, !llvm.ptr
            llvm.store {slice}2, {slice}1 : i64, !llvm.ptr"
        )
        .unwrap();
    }
    for variable in VARIABLES.iter().chain(&["%i0", "%i1"]) {
        writeln!(text, "{variable} = llvm.alloca %one x i64 : (i64) -> !llvm.ptr").unwrap();
    }
    let mut writer = Writer { random, ty, text, names: 0, loops: Vec::new() };
    for variable in VARIABLES {
        let first = writer.constant();
        writer.store(&first, ty, variable);
    }
    (0..writer.random.usize(1..4)).for_each(|_| writer.repetition());
    writer.line("llvm.br ^end(%one : i64)\n^end(%status: i64):");
    let mut result = "%status".to_owned();
    for variable in VARIABLES {
        let value = writer.load(variable, ty);
        let value = writer.resize(value, ty, "i64");
        let twice = writer.define(&format!("llvm.add {result}, {result} : i64"));
        result = writer.define(&format!("llvm.add {twice}, {value} : i64"));
    }
    format!("{}llvm.return {result} : i64\n}}\n", writer.text)
}

impl Writer {
    fn line(&mut self, text: &str) {
        writeln!(self.text, "{text}").unwrap();
    }

    fn name(&mut self, sigil: char) -> String {
        self.names += 1;
        format!("{sigil}n{}", self.names)
    }

    fn define(&mut self, operation: &str) -> String {
        let name = self.name('%');
        self.line(&format!("{name} = {operation}"));
        name
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn number(&mut self, number: i64, ty: &str) -> String {
        self.define(&format!("llvm.mlir.constant({number} : {ty}) : {ty}"))
    }

    fn constant(&mut self) -> String {
        let number = self.pick(&[2, 3, 4, 7, -5, 100]);
        self.number(number, self.ty)
    }

    fn load(&mut self, address: &str, ty: &str) -> String {
        self.define(&format!("llvm.load {address} : !llvm.ptr -> {ty}"))
    }

    fn store(&mut self, value: &str, ty: &str, address: &str) {
        self.line(&format!("llvm.store {value}, {address} : {ty}, !llvm.ptr"));
    }

    fn resize(&mut self, value: String, from: &str, to: &str) -> String {
        let bits = |ty: &str| ty[1..].parse::<u32>().unwrap();
        let cast = if bits(from) < bits(to) { "sext" } else { "trunc" };
        if from == to { value } else { self.define(&format!("llvm.{cast} {value} : {from} to {to}")) }
    }

    fn counter(&mut self, to: &str) -> String {
        let level = if self.random.u8(..8) == 0 { 0 } else { self.loops.len() - 1 };
        let (ty, variable, _) = self.loops[level].clone();
        let value = self.load(&variable, ty);
        self.resize(value, ty, to)
    }

    fn element(&mut self) -> String {
        let (slice, counter, offset) = (self.pick(&["%a", "%b"]), self.counter("i64"), self.pick(&[0, 0, 0, 1, 2, -1]));
        let offset = self.number(offset, "i64");
        let index = self.define(&format!("llvm.add {counter}, {offset} : i64"));
        if self.random.u8(..3) == 0 {
            let length = self.define(&format!("llvm.call @length({slice}) : (!llvm.ptr) -> i64"));
            let fits = self.define(&format!("llvm.icmp \"ult\" {index}, {length} : i64"));
            let next = self.name('^');
            self.line(&format!("llvm.cond_br {fits}, {next}, ^end({index} : i64)\n{next}:"));
        }
        self.define(&format!("llvm.call @at({slice}, {index}) : (!llvm.ptr, i64) -> !llvm.ptr"))
    }

    fn expression(&mut self, depth: u32) -> String {
        let ty = self.ty;
        match self.random.u8(if depth == 0 { 0..6 } else { 2..12 }) {
            0 => self.constant(),
            1 => self.counter(ty),
            2 => {
                let variable = self.pick(&VARIABLES[1..]);
                self.load(variable, ty)
            }
            3..6 => {
                let element = self.element();
                self.load(&element, ty)
            }
            6 => {
                let (x, divisor) = (self.expression(depth - 1), self.constant());
                let name = self.pick(&["sdiv", "udiv", "srem", "urem"]);
                self.define(&format!("llvm.{name} {x}, {divisor} : {ty}"))
            }
            _ => {
                let (x, y) = (self.expression(depth - 1), self.expression(depth - 1));
                let name = self.pick(&["add", "sub", "mul", "xor", "and", "or"]);
                self.define(&format!("llvm.{name} {x}, {y} : {ty}"))
            }
        }
    }

    /// Branches on a comparison, or on several with `&&` and `||` between them.
    fn branch(&mut self, then: &str, otherwise: &str, depth: u32) {
        if depth > 0 && self.random.bool() {
            let middle = self.name('^');
            let (first, second) = if self.random.bool() { (&*middle, otherwise) } else { (then, &*middle) };
            self.branch(first, second, depth - 1);
            self.line(&format!("{middle}:"));
            return self.branch(then, otherwise, depth - 1);
        }
        let x = if self.random.bool() { self.load("%z", self.ty) } else { self.expression(0) };
        let (y, predicate) = (self.constant(), self.pick(&["slt", "sge", "ugt", "ne"]));
        let holds = self.define(&format!("llvm.icmp \"{predicate}\" {x}, {y} : {}", self.ty));
        self.line(&format!("llvm.cond_br {holds}, {then}, {otherwise}"));
    }

    fn statement(&mut self, depth: u32) {
        let ty = self.ty;
        match self.random.u8(if depth == 0 { 0..6 } else { 0..9 }) {
            0..3 => {
                let (value, element) = (self.expression(2), self.element());
                self.store(&value, ty, &element);
            }
            3..5 => {
                let (old, value, name) = (self.load("%x", ty), self.expression(1), self.pick(&["add", "add", "xor"]));
                let new = self.define(&format!("llvm.{name} {old}, {value} : {ty}"));
                self.store(&new, ty, "%x");
            }
            5 => {
                let (value, variable) = (self.expression(1), self.pick(&VARIABLES[1..]));
                self.store(&value, ty, variable);
            }
            _ => {
                let [then, otherwise, join] = [(); 3].map(|()| self.name('^'));
                self.branch(&then, &otherwise, 2);
                self.line(&format!("{then}:"));
                self.statement(depth - 1);
                let next = if self.random.u8(..6) == 0 { &self.loops.last().unwrap().2 } else { &join };
                self.line(&format!("llvm.br {next}\n{otherwise}:"));
                if self.random.bool() {
                    self.statement(depth - 1);
                }
                self.line(&format!("llvm.br {join}\n{join}:"));
            }
        }
    }

    fn repetition(&mut self) {
        let (ty, variable) = (self.pick(&["i32", "i64"]), format!("%i{}", self.loops.len()));
        let is_outer = self.loops.is_empty() && self.random.u8(..4) == 0;
        let length = match self.random.u8(..4) {
            _ if is_outer => self.number(3, ty),
            0 => {
                let length = self.pick(&[2, 4, 64, 140]);
                self.number(length, ty)
            }
            _ => self.resize("%n".to_owned(), "i64", ty),
        };
        let (predicate, step) = self.pick(&[
            ("slt", 1),
            ("slt", 1),
            ("ult", 1),
            ("sle", 1),
            ("ne", 1),
            ("slt", 3),
            ("sgt", -1),
            ("sge", -2),
        ]);
        let zero = self.number(0, ty);
        let (start, bound) = if step > 0 { (zero, length) } else { (length, zero) };
        let [header, body, after] = [(); 3].map(|()| self.name('^'));
        self.store(&start, ty, &variable);
        self.line(&format!("llvm.br {header}\n{header}:"));
        let counter = self.load(&variable, ty);
        let goes_on = self.define(&format!("llvm.icmp \"{predicate}\" {counter}, {bound} : {ty}"));
        self.line(&format!("llvm.cond_br {goes_on}, {body}, {after}\n{body}:"));
        self.loops.push((ty, variable.clone(), after.clone()));
        if is_outer {
            self.repetition();
        }
        (0..self.random.usize(1..3)).for_each(|_| self.statement(2));
        self.loops.pop();
        let (old, step, flags) = (self.load(&variable, ty), self.number(step, ty), self.pick(&["", "overflow<nsw>"]));
        let new = self.define(&format!("llvm.add {old}, {step} {flags} : {ty}"));
        self.store(&new, ty, &variable);
        self.line(&format!("llvm.br {header}\n{after}:"));
    }
}
