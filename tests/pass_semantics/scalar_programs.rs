//! Random programs that are free of undefined behaviour, and full of what folds look for.

use std::fmt::Write;

use fastrand::Rng;

const FLOATS: [&str; 9] = ["0.0", "-0.0", "1.0", "-1.0", "0.5", "3.0e+38", "0x7FC00000", "0x7F800000", "0xFF800000"];

/// The text of a module with `@main(i64, i64, f64)`, which returns `i64` and `f64` values.
pub fn program(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let width = rng.choice([3, 7, 8, 16, 24, 32, 33, 63]).unwrap();
    let mut generator = Generator { rng, width, text: String::new(), values: Vec::new(), count: 0, may_call: false };
    let ty = generator.integer_type();
    generator.line(format!("func.func private @helper(%p: {ty}, %q: {ty}) -> {ty} {{"));
    generator.values = vec![("%p".into(), ty.clone()), ("%q".into(), ty.clone())];
    generator.slot();
    let result = generator.body(1, &[&ty]);
    generator.line(format!("return {result} : {ty}\n}}"));

    let types = [vec!["i64"; 10], vec!["f64"; 4]].concat().join(", ");
    generator.line(format!("func.func @main(%a: i64, %b: i64, %x: f64) -> ({types}) {{"));
    (generator.values, generator.may_call) = (Vec::new(), true);
    generator.define(&ty, format!("arith.trunci %a : i64 to {ty}"));
    generator.define(&ty, format!("arith.trunci %b : i64 to {ty}"));
    generator.define("f32", "arith.truncf %x : f64 to f32".into());
    generator.slot();
    (0..40).for_each(|_| generator.statement(2));
    let mut results = Vec::new();
    for (count, narrow, extend, wide) in
        [(8, &*ty, "extsi", "i64"), (2, "i1", "extui", "i64"), (4, "f32", "extf", "f64")]
    {
        for _ in 0..count {
            let value = generator.pick_among(narrow, usize::MAX);
            results.push(generator.define(wide, format!("arith.{extend} {value} : {narrow} to {wide}")));
        }
    }
    generator.line(format!("return {} : {types}\n}}", results.join(", ")));
    generator.text
}

struct Generator {
    rng: Rng,
    width: u32,
    text: String,
    /// The names and types that are in scope.
    values: Vec<(String, String)>,
    count: usize,
    may_call: bool,
}

impl Generator {
    fn integer_type(&self) -> String {
        format!("i{}", self.width)
    }

    fn line(&mut self, line: String) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn name(&mut self) -> String {
        self.count += 1;
        format!("%v{}", self.count)
    }

    fn define(&mut self, ty: &str, operation: String) -> String {
        let name = self.name();
        self.line(format!("{name} = {operation}"));
        self.values.push((name.clone(), ty.to_owned()));
        name
    }

    fn choose(&mut self, words: &'static str) -> &'static str {
        self.rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
    }

    fn number(&mut self, number: i64, ty: &str) -> String {
        let name = self.name();
        self.line(format!("{name} = arith.constant {number} : {ty}"));
        name
    }

    fn constant(&mut self, ty: &str) -> String {
        let greatest = (1_i64 << (self.width - 1)) - 1;
        let literal = match ty {
            "f32" => format!("{} : f32", self.rng.choice(FLOATS).unwrap()),
            "i1" => self.rng.bool().to_string(),
            _ => format!("{} : {ty}", self.rng.choice([0, 1, -1, 2, 3, -2, greatest, -greatest - 1]).unwrap()),
        };
        self.define(ty, format!("arith.constant {literal}"))
    }

    fn pick_among(&mut self, ty: &str, latest: usize) -> String {
        let fitting: Vec<_> =
            self.values.iter().rev().filter(|it| it.1 == ty).take(latest).map(|it| it.0.clone()).collect();
        self.rng.choice(fitting).unwrap_or_else(|| self.constant(ty))
    }

    fn pick(&mut self, ty: &str) -> String {
        if self.rng.u8(..4) == 0 { self.constant(ty) } else { self.pick_among(ty, 5) }
    }

    fn slot(&mut self) {
        let ty = self.integer_type();
        let value = self.pick(&ty);
        self.line(format!("%slot = memref.alloca() : memref<{ty}>\nmemref.store {value}, %slot[] : memref<{ty}>"));
    }

    /// Some statements, and a list of values of the given types.
    fn body(&mut self, depth: u32, types: &[&str]) -> String {
        (0..self.rng.u8(..6)).for_each(|_| self.statement(depth));
        types.iter().map(|ty| self.pick(ty)).collect::<Vec<_>>().join(", ")
    }

    fn region(&mut self, depth: u32, arguments: &[&String], ty: &str) {
        let outer = self.values.len();
        self.values.extend(arguments.iter().map(|&name| (name.clone(), ty.to_owned())));
        let yielded = self.body(depth - 1, &[ty, ty]);
        self.line(format!("scf.yield {yielded} : {ty}, {ty}\n}}"));
        self.values.truncate(outer);
    }

    fn statement(&mut self, depth: u32) {
        let ty = &self.integer_type();
        let (a, b) = (self.pick(ty), self.pick(ty));
        let (ty, operation) = match self.rng.u8(..if depth > 0 { 20 } else { 17 }) {
            0..=4 => (
                &**ty,
                format!("arith.{} {a}, {b} : {ty}", self.choose("addi addi subi subi muli andi ori xori maxsi minui")),
            ),
            5 => {
                let divisor = self.rng.choice([1, 2, 3, -2]).unwrap();
                let (name, divisor) =
                    (self.choose("divsi divui ceildivsi ceildivui floordivsi remsi remui"), self.number(divisor, ty));
                (&**ty, format!("arith.{name} {a}, {divisor} : {ty}"))
            }
            6 => {
                let amount = self.rng.choice([0, 1, i64::from(self.width) - 1]).unwrap();
                (&**ty, format!("arith.{} {a}, {} : {ty}", self.choose("shli shrsi shrui"), self.number(amount, ty)))
            }
            7 => {
                ("i1", format!("arith.cmpi {}, {a}, {b} : {ty}", self.choose("eq ne slt sle sgt sge ult ule ugt uge")))
            }
            8 => {
                ("i1", format!("arith.{} {}, {} : i1", self.choose("andi ori xori"), self.pick("i1"), self.pick("i1")))
            }
            9 => (&**ty, format!("arith.select {}, {a}, {b} : {ty}", self.pick("i1"))),
            10 => (&**ty, format!("arith.{} {} : i1 to {ty}", self.choose("extsi extui"), self.pick("i1"))),
            11 | 12 => {
                let name = self.choose("addf subf mulf divf maximumf minimumf");
                ("f32", format!("arith.{name} {}, {} : f32", self.pick("f32"), self.pick("f32")))
            }
            13 if self.rng.bool() => ("f32", format!("arith.{} {a} : {ty} to f32", self.choose("sitofp uitofp"))),
            13 => (
                "f32",
                format!("{} {} : f32", self.choose("arith.negf math.absf math.floor math.sqrt"), self.pick("f32")),
            ),
            14 => {
                let predicate = self.choose("oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno");
                ("i1", format!("arith.cmpf {predicate}, {}, {} : f32", self.pick("f32"), self.pick("f32")))
            }
            15 if self.rng.bool() => return self.line(format!("memref.store {a}, %slot[] : memref<{ty}>")),
            16 if self.may_call => (&**ty, format!("func.call @helper({a}, {b}) : ({ty}, {ty}) -> {ty}")),
            15 | 16 => (&**ty, format!("memref.load %slot[] : memref<{ty}>")),
            _ => return self.control_flow(depth, &a, &b),
        };
        self.define(ty, operation);
    }

    fn control_flow(&mut self, depth: u32, a: &str, b: &str) {
        let (ty, [results, first, second, counter]) = (&self.integer_type(), [(); 4].map(|()| self.name()));
        if self.rng.bool() {
            let condition = self.pick_among("i1", 2);
            self.line(format!("{results}:2 = scf.if {condition} -> ({ty}, {ty}) {{"));
            self.region(depth, &[], ty);
            self.line("else {".into());
            self.region(depth, &[], ty);
        } else {
            let [start, end, step] = [0, self.rng.i64(-1..4), self.rng.i64(1..3)].map(|it| self.number(it, "index"));
            let carried = format!("iter_args({first} = {a}, {second} = {b}) -> ({ty}, {ty})");
            self.line(format!("{results}:2 = scf.for {counter} = {start} to {end} step {step} {carried} {{"));
            self.region(depth, &[&first, &second], ty);
        }
        self.values.extend([0, 1].map(|index| (format!("{results}#{index}"), ty.clone())));
    }
}
