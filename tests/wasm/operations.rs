//! Each elementwise operation on each type, on vectors and on scalars.

use marlstone::codegen::Tensor;

use super::{Twins, host::Guest, tensor};

/// `bodies` compute `%r` of type `T` from `%a` and `%b`. They get every pair of samples, in one call whose loop runs on
/// vectors and in many short ones whose loops do not.
fn check(ty: &str, storage: &str, samples: &[String], bodies: &[String]) {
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
    let mut twins = Twins::new(&bodies.iter().enumerate().map(function).collect::<String>().replace('T', ty));
    let pairs: Vec<_> = samples.iter().flat_map(|a| samples.iter().map(move |b| [a.as_str(), b])).collect();
    for pairs in pairs.chunks(3).chain([&pairs[..]]) {
        let side = |side: usize| pairs.iter().map(|pair| pair[side]).collect::<Vec<_>>().join(",");
        let inputs = [0, 1].map(|index| tensor(&format!("{}x{storage}={}", pairs.len(), side(index))));
        for (index, body) in bodies.iter().enumerate() {
            twins.check(&format!("f{index}"), &inputs, &format!("on {ty}, {inputs:?}: {body}"));
        }
    }
}

fn each(names: &str, template: &str) -> Vec<String> {
    names.split(' ').map(|name| template.replace('@', name)).collect()
}

#[test]
fn integers() {
    for width in [5_u32, 8, 16, 32, 64] {
        let (ty, top) = (format!("i{width}"), 1_u64 << (width - 1));
        let mut bodies = [
            each("addi subi muli andi ori xori minsi maxsi minui maxui shli shrsi shrui", "%r = arith.@ %a, %b : T"),
            each("divsi divui remsi remui floordivsi ceildivsi", "%r = arith.@ %a, %b : T"),
            each("mulsi mului", "%low, %r = arith.@_extended %a, %b : T"),
            each("absi ctpop ctlz cttz", "%r = math.@ %a : T"),
            each("shli shrsi shrui", "%c = arith.constant 3 : T\n%r = arith.@ %a, %c : T"),
            each(
                "eq ne slt sle sgt sge ult ule ugt uge",
                "%c = arith.cmpi @, %a, %b : T\n%r = arith.extsi %c : i1 to T",
            ),
            each("f32 f64", "%c = arith.sitofp %a : T to @\n%r = arith.fptosi %c : @ to T"),
            each("f32 f64", "%c = arith.uitofp %a : T to @\n%r = arith.fptoui %c : @ to T"),
        ]
        .concat();
        let widened = "%c = arith.@ %a : T to i64\n%d = arith.constant 3 : i64\n%e = arith.shrui %c, %d : i64\n%r = arith.trunci %e : i64 to T";
        bodies.extend(each("extsi extui", widened).into_iter().filter(|_| width < 64));
        let samples = [1, 3, top - 1, top, top + 5, top - 1 + top, 0xD1B5_4A32_D192_ED03 >> (64 - width)];
        check(&ty, &format!("i{}", width.max(8)), &samples.map(|it| it.to_string()), &bodies);
    }
}

#[test]
fn floats() {
    let bodies = [
        each("addf subf mulf divf remf minimumf maximumf minnumf maxnumf", "%r = arith.@ %a, %b : T"),
        each("negf", "%r = arith.@ %a : T"),
        each("copysign powf", "%r = math.@ %a, %b : T"),
        each("fma", "%r = math.@ %a, %b, %a : T"),
        each("absf floor ceil trunc round roundeven sqrt rsqrt sin", "%r = math.@ %a : T"),
        each(
            "oeq one olt ole ogt oge ord uno une uge",
            "%c = arith.cmpf @, %a, %b : T\n%r = arith.select %c, %a, %b : T",
        ),
        each("isnormal isnan isinf", "%c = math.@ %a : T\n%r = arith.uitofp %c : i1 to T"),
    ]
    .concat();
    for ty in ["f16", "bf16", "f32", "f64"] {
        check(ty, ty, &["0", "-0", "1.5", "-2.5", "inf", "NaN", "1e-6"].map(String::from), &bodies);
    }
}

/// Products that lie just beside a tie, where rounding twice goes wrong.
#[test]
fn fma_rounds_once() {
    let mut guest = Guest::new(
        "func.func @main(%x: f32, %y: f32, %z: f32) -> f32 {
            %r = math.fma %x, %y, %z : f32
            return %r : f32
        }",
    );
    let [above, below] = [1.0 + f32::EPSILON, 1.0 - f32::EPSILON];
    let big = 16_777_218.0_f32;
    assert_ne!((f64::from(above) * f64::from(below) + f64::from(big)) as f32, libm::fmaf(above, below, big));
    for [x, y, z] in
        [[above, below, big], [above, -below, big], [-above, below, -big], [above, above, big], [above, below, -1.0]]
    {
        assert_eq!(guest.call("main", &[x, y, z].map(Tensor::scalar)).unwrap(), [Tensor::scalar(libm::fmaf(x, y, z))]);
    }
}

#[test]
fn polynomials_keep_their_documented_errors_without_fma() {
    let inputs: Vec<f32> = (0..2_000).map(|step| (step as f32 - 999.5) / 173.0).collect();
    for (name, exact, bound) in [
        ("exp", f64::exp as fn(f64) -> f64, 1.5),
        ("log", f64::ln, 1.5),
        ("tanh", f64::tanh, 6.0),
        ("erf", libm::erf, 6.0),
        ("erfc", libm::erfc, 6.0),
    ] {
        let mut guest = Guest::new(&format!(
            "func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {{
                %y = math.{name} %x : tensor<?xf32>
                return %y : tensor<?xf32>
            }}"
        ));
        let outputs = guest.call("main", &[Tensor::new(&[inputs.len()], &inputs).unwrap()]).unwrap();
        for (&x, &y) in inputs.iter().zip(outputs[0].as_slice::<f32>().unwrap()) {
            let (exact, nearest) = (exact(x.into()), (exact(x.into()) as f32).abs());
            let error = (f64::from(y) - exact).abs() / f64::from(nearest.next_up() - nearest);
            assert!(error <= bound || y.is_nan() && exact.is_nan(), "{name}({x}) is {y}, off by {error} ULP");
        }
    }
}
