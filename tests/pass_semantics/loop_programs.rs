//! Random nests of affine and scf loops that read and write three matrices, with dependences in all directions.

use std::fmt::Write;

use fastrand::Rng;

const MATRIX: &str = "memref<24x24xi64>";
/// Every subscript starts from here, so that it may go below its loop's counter.
const MARGIN: i32 = 8;

#[derive(Clone, Copy)]
pub enum Dialect {
    Affine,
    Scf,
}

/// `@main` takes the three matrices, and two bounds from -3 to 7.
pub fn generate(seed: u64, dialect: Dialect) -> String {
    let mut writer = Writer { random: Rng::with_seed(seed), dialect, text: String::new(), names: 0 };
    for _ in 0..writer.random.usize(1..=3) {
        let depth = writer.pick(&[1, 2, 2, 2, 3]);
        writer.nest(&[], depth);
    }
    let constants: String = (0..8).map(|number| format!("%c{number} = arith.constant {number} : index\n")).collect();
    format!(
        "func.func @main(%A: {MATRIX}, %B: {MATRIX}, %C: {MATRIX}, %n: index, %m: index) {{
        {constants}%factor = arith.constant 31 : i64\n{}return\n}}",
        writer.text
    )
}

struct Writer {
    random: Rng,
    dialect: Dialect,
    text: String,
    names: usize,
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn define(&mut self, operation: &str) -> String {
        let name = self.name();
        writeln!(self.text, "{name} = {operation}").unwrap();
        name
    }

    fn nest(&mut self, outer: &[String], depth: usize) {
        let counter = self.name();
        let header = match self.dialect {
            Dialect::Affine => {
                let irregular =
                    ["0 to %n", "0 to %m", "1 to 7 step 2", "%m to %n", "0 to 1", "2 to %n step 3", "0 to 0"];
                format!("affine.for {counter} = {}", if self.random.bool() { "0 to 6" } else { self.pick(&irregular) })
            }
            Dialect::Scf => {
                let start = self.pick(&["%c0", "%c0", "%c1", "%m", "%c3"]);
                let end = self.pick(&["%c6", "%c7", "%n", "%m", "%c2"]);
                format!("scf.for {counter} = {start} to {end} step {}", self.pick(&["%c1", "%c2", "%c3"]))
            }
        };
        writeln!(self.text, "{header} {{").unwrap();
        let counters = [outer, &[counter]].concat();
        if depth == 1 || self.random.u8(..7) == 0 {
            self.statement(&counters);
        }
        if depth > 1 {
            self.nest(&counters, depth - 1);
        }
        self.text += "}\n";
    }

    fn subscript(&mut self, counters: &[String], axis: usize) -> String {
        let in_order = axis.min(counters.len() - 1);
        let any = self.random.usize(..counters.len());
        let counter = &counters[self.pick(&[in_order, in_order, any])];
        let (scale, shift) = (self.pick(&[1, 1, 1, 1, 0]), MARGIN + self.pick(&[0, 0, 0, 0, 1, -1]));
        match self.dialect {
            Dialect::Affine => format!("{counter} * {scale} + {shift}"),
            Dialect::Scf => self.define(&format!("affine.apply affine_map<(i) -> (i * {scale} + {shift})>({counter})")),
        }
    }

    fn element(&mut self, counters: &[String]) -> String {
        let [row, column] = [0, 1].map(|axis| self.subscript(counters, axis));
        format!("{}[{row}, {column}] : {MATRIX}", self.pick(&["%A", "%B", "%C"]))
    }

    fn statement(&mut self, counters: &[String]) {
        let dialect = if matches!(self.dialect, Dialect::Affine) { "affine" } else { "memref" };
        let [first, second, target] = [(); 3].map(|()| self.element(counters));
        let [first, second] = [first, second].map(|element| self.define(&format!("{dialect}.load {element}")));
        let product = self.define(&format!("arith.muli {first}, %factor : i64"));
        let sum = self.define(&format!("arith.addi {product}, {second} : i64"));
        writeln!(self.text, "{dialect}.store {sum}, {target}").unwrap();
    }
}
