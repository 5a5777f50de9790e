//! Random loop nests on memrefs. Two of those may overlap, and an index may be out of range.

use std::fmt::Write;

use fastrand::Rng;
use marlstone::codegen::Tensor;

/// A result's bytes, with all NaNs alike.
pub fn canonical_bytes(tensor: &Tensor) -> Vec<u8> {
    let wide = |number: f64| if number.is_nan() { f64::NAN } else { number }.to_le_bytes();
    match (tensor.as_slice::<f32>(), tensor.as_slice::<f64>()) {
        (Ok(numbers), _) => numbers.iter().flat_map(|&number| wide(number.into())).collect(),
        (_, Ok(numbers)) => numbers.iter().copied().flat_map(wide).collect(),
        _ => tensor.view().bytes().to_vec(),
    }
}

struct Writer {
    random: Rng,
    ty: &'static str,
    text: String,
    names: usize,
    /// The numbers in scope.
    values: Vec<String>,
    counters: Vec<String>,
}

pub fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let ty = ["i8", "i16", "i32", "i64", "f32", "f64"][random.usize(..6)];
    let convert = if ty.starts_with('f') { "%x = arith.sitofp %small : i7" } else { "%x = arith.extsi %small : i7" };
    let text = format!(
        "func.func @main(%n: index, %p: index, %q: index) -> (memref<600x{ty}>, memref<6x210x{ty}>, {ty}) {{
        %all = memref.alloc() : memref<600x{ty}>
        %m = memref.alloc() : memref<6x210x{ty}>
        %cells = memref.collapse_shape %m [[0, 1]] : memref<6x210x{ty}> into memref<1260x{ty}>
        affine.for %i = 0 to 1260 {{
            %mixed = affine.apply affine_map<(i) -> (i * 7919 + i floordiv 11)>(%i)
            %small = arith.index_cast %mixed : index to i7
            {convert} to {ty}
            affine.store %x, %all[%i mod 600] : memref<600x{ty}>
            affine.store %x, %cells[%i] : memref<1260x{ty}>
        }}
        %a = memref.subview %all[%p][202][1] : memref<600x{ty}> to memref<202x{ty}, strided<[1], offset: ?>>
        %b = memref.subview %all[%q][260][1] : memref<600x{ty}> to memref<260x{ty}, strided<[1], offset: ?>>\n"
    );
    let mut writer = Writer { random, ty, text, names: 0, values: Vec::new(), counters: Vec::new() };
    let start = writer.constant();
    writer.values.push(start);
    for _ in 0..writer.random.usize(1..3) {
        let depth = writer.random.usize(1..3);
        writer.nest(depth);
    }
    let last = writer.values.last().unwrap();
    format!("{}return %all, %m, {last} : memref<600x{ty}>, memref<6x210x{ty}>, {ty}\n}}\n", writer.text)
}

impl Writer {
    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn define(&mut self, operation: &str) -> String {
        let name = self.name();
        writeln!(self.text, "{name} = {operation}").unwrap();
        name
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn is_float(&self) -> bool {
        self.ty.starts_with('f')
    }

    fn constant(&mut self) -> String {
        let (number, point) = (self.pick(&[1, 2, 3, 7, -5, 16]), if self.is_float() { ".0" } else { "" });
        self.define(&format!("arith.constant {number}{point} : {}", self.ty))
    }

    fn value(&mut self) -> String {
        let recent = self.values[self.values.len().saturating_sub(3)..].to_vec();
        self.pick(&recent)
    }

    fn combine(&mut self, x: &str, y: &str) -> String {
        let names: &[&str] = match self.is_float() {
            true => &["addf", "subf", "mulf", "maximumf", "minnumf"],
            false => &["addi", "addi", "subi", "muli", "xori", "andi", "maxsi", "minui"],
        };
        let name = self.pick(names);
        self.define(&format!("arith.{name} {x}, {y} : {}", self.ty))
    }

    fn condition(&mut self) -> String {
        let (x, y) = (self.value(), self.constant());
        let test = if self.is_float() { "cmpf olt" } else { self.pick(&["cmpi slt", "cmpi ugt", "cmpi ne"]) };
        self.define(&format!("arith.{test}, {x}, {y} : {}", self.ty))
    }

    fn index(&mut self) -> String {
        let (inner, outer) = (self.counters.last().unwrap().clone(), self.counters[0].clone());
        let rare = ["i * 2", "199 - i", "i - 1", "4", "o", "i + 9", "i + o", "i * 3 + 1", "i * 4", "200 - i"];
        let form = if self.random.u8(..4) == 0 { self.pick(&rare) } else { self.pick(&["i", "i", "i + 1", "i + 2"]) };
        let [inner, outer] = [inner, outer].map(|counter| self.define(&format!("arith.addi {counter}, %zero : index")));
        self.define(&format!("affine.apply affine_map<(i, o) -> ({form})>({inner}, {outer})"))
    }

    fn place(&mut self) -> String {
        let (index, ty) = (self.index(), self.ty);
        match self.random.u8(..3) {
            0 => format!("%a[{index}] : memref<202x{ty}, strided<[1], offset: ?>>"),
            1 => format!("%b[{index}] : memref<260x{ty}, strided<[1], offset: ?>>"),
            _ => {
                let row = if self.counters.len() > 1 && self.random.bool() { &self.counters[0] } else { "%zero" };
                format!("%m[{row}, {index}] : memref<6x210x{ty}>")
            }
        }
    }

    fn load(&mut self) -> String {
        let place = self.place();
        self.define(&format!("memref.load {place}"))
    }

    fn store(&mut self) {
        let (value, place) = (self.value(), self.place());
        writeln!(self.text, "memref.store {value}, {place}").unwrap();
    }

    fn statement(&mut self) {
        let (x, y, ty) = (self.value(), self.value(), self.ty);
        let value = match self.random.u8(..10) {
            0..3 => self.load(),
            3..5 => self.combine(&x, &y),
            5 => {
                let condition = self.condition();
                self.define(&format!("arith.select {condition}, {x}, {y} : {ty}"))
            }
            6 => {
                let name = if self.is_float() { "divf" } else { self.pick(&["divsi", "remui", "remsi"]) };
                let divisor = self.constant();
                self.define(&format!("arith.{name} {x}, {divisor} : {ty}"))
            }
            7 => {
                let condition = self.condition();
                let result = self.define(&format!("scf.if {condition} -> {ty} {{"));
                if self.random.bool() {
                    self.store();
                }
                let loaded = self.load();
                writeln!(self.text, "scf.yield {loaded} : {ty}\n}} else {{\nscf.yield {x} : {ty}\n}}").unwrap();
                result
            }
            8 => {
                let place = self.place();
                let old = self.define(&format!("memref.load {place}"));
                let new = self.combine(&old, &x);
                return writeln!(self.text, "memref.store {new}, {place}").unwrap();
            }
            _ => return self.store(),
        };
        self.values.push(value);
    }

    fn nest(&mut self, depth: usize) {
        if self.counters.is_empty() && !self.text.contains("%zero =") {
            self.text += "%zero = arith.constant 0 : index\n";
        }
        let (lower, step) = (self.pick(&[0, 0, 1, 2]), self.pick(&[1, 1, 1, 1, 1, 2]));
        let upper = if depth > 1 { "5" } else { self.pick(&["%n", "%n", "%n", "3", "64", "150"]) };
        let (counter, carried, start, ty) = (self.name(), self.name(), self.value(), self.ty);
        let dialect = self.pick(&["affine", "scf"]);
        let mut bounds = [lower.to_string(), upper.to_owned(), step.to_string()];
        for bound in bounds.iter_mut().filter(|bound| dialect == "scf" && !bound.starts_with('%')) {
            *bound = self.define(&format!("arith.constant {bound} : index"));
        }
        let [lower, upper, step] = bounds;
        let head = format!("{counter} = {lower} to {upper} step {step} iter_args({carried} = {start}) -> {ty}");
        let result = self.define(&format!("{dialect}.for {head} {{"));

        let outside = self.values.len();
        self.counters.push(counter);
        if depth > 1 {
            self.nest(depth - 1);
        } else {
            let loaded = self.load();
            self.values.push(loaded);
            (0..self.random.usize(1..5)).for_each(|_| self.statement());
            self.store();
        }
        let value = self.value();
        let next = if self.random.bool() { self.combine(&carried, &value) } else { carried };
        writeln!(self.text, "{dialect}.yield {next} : {ty}\n}}").unwrap();
        self.counters.pop();
        self.values.truncate(outside);
        self.values.push(result);
    }
}
