//! Each elementwise operation on each type must give on vectors what it gives one element at a time.

use marlstone::codegen::{Tensor, cpu};

use super::compile_with;

/// Enough for the long vectors, the short ones and the scalar remainder.
const LENGTH: usize = 23;

/// `bodies` compute `%r` of type `T` from `%a` and `%b`.
fn check(ty: &str, storage: &str, samples: &[&str], bodies: &[String]) {
    let function = |(index, body): (usize, &String)| {
        format!(
            "func.func @f{index}(%x: tensor<?xT>, %y: tensor<?xT>) -> tensor<?xT> {{
                %z = linalg.map ins(%x, %y : tensor<?xT>, tensor<?xT>) outs(%x : tensor<?xT>) (%a: T, %b: T, %old: T) {{
                    {body}
                    linalg.yield %r : T
                }}
                return %z : tensor<?xT>
            }}\n"
        )
    };
    let source = bodies.iter().enumerate().map(function).collect::<String>().replace('T', ty);
    let executable = compile_with(&source, &cpu::Options::new().threads(1)).unwrap();
    let [left, right] = [1, 3].map(|step| {
        (0..LENGTH).map(|it| samples[(it * step + it / samples.len()) % samples.len()]).collect::<Vec<_>>()
    });
    for (index, body) in bodies.iter().enumerate() {
        let call = |range: std::ops::Range<usize>| {
            let input = |all: &[&str]| {
                format!("{}x{storage}={}", range.len(), all[range.clone()].join(",")).parse::<Tensor>().unwrap()
            };
            let result = executable
                .function(&format!("f{index}"))
                .unwrap()
                .call(&[input(&left), input(&right)])
                .unwrap()
                .remove(0);
            result.to_string().split_once('=').unwrap().1.to_owned()
        };
        let one_by_one: Vec<String> = (0..LENGTH).map(|it| call(it..it + 1)).collect();
        assert_eq!(call(0..LENGTH), one_by_one.join(","), "on {ty}: {body}");
    }
}

fn each(names: &str, template: &str) -> Vec<String> {
    names.split(' ').map(|name| template.replace('@', name)).collect()
}

#[test]
fn integers() {
    for (ty, storage, wide) in
        [("i5", "i8", "i16"), ("i8", "i8", "i32"), ("i16", "i16", "i64"), ("i32", "i32", "i64"), ("i64", "i64", "")]
    {
        let mut bodies = [
            each("addi subi muli andi xori minsi maxui divsi remui floordivsi", "%r = arith.@ %a, %b : T"),
            each("absi ctpop", "%r = math.@ %a : T"),
            each("shli shrsi shrui", "%c = arith.constant 3 : T\n%r = arith.@ %a, %c : T"),
            each("sle ugt", "%c = arith.cmpi @, %a, %b : T\n%r = arith.select %c, %a, %b : T"),
            each("f32 f64", "%c = arith.sitofp %a : T to @\n%r = arith.fptosi %c : @ to T"),
            each("f32", "%n = math.ctpop %a : T\n%c = arith.uitofp %n : T to @\n%r = arith.fptoui %c : @ to T"),
            each("ne", "%c = arith.cmpi @, %a, %b : T\n%r = arith.extsi %c : i1 to T"),
        ]
        .concat();
        let widened = format!(
            "%c = arith.@ %a : T to {wide}\n%d = arith.muli %c, %c : {wide}\n%r = arith.trunci %d : {wide} to T"
        );
        bodies.extend(each("extsi extui", &widened).into_iter().filter(|_| !wide.is_empty()));
        check(
            ty,
            storage,
            &["1", "-1", "7", "-128", "127", "13", "-16"].map(|it| if ty == "i5" && it == "-128" { "16" } else { it }),
            &bodies,
        );
    }
}

#[test]
fn floats() {
    let bodies = [
        each("addf mulf divf remf minimumf maxnumf", "%r = arith.@ %a, %b : T"),
        each("copysign", "%r = math.@ %a, %b : T"),
        each("absf floor roundeven rsqrt exp log tanh erf", "%r = math.@ %a : T"),
        each("true one uge uno", "%c = arith.cmpf @, %a, %b : T\n%r = arith.select %c, %a, %b : T"),
        each(
            "isnormal",
            "%c = math.@ %a : T\n%d = math.isinf %b : T\n%e = arith.ori %c, %d : i1\n%r = arith.uitofp %e : i1 to T",
        ),
    ]
    .concat();
    for ty in ["f16", "bf16", "f32", "f64"] {
        check(ty, ty, &["0", "-0", "1.5", "-2.5", "inf", "NaN", "1e-6"], &bodies);
    }
}
