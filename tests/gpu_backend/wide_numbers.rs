//! 64-bit numbers on a device that has none.

use marlstone::codegen::{Tensor, gpu::Options};

use crate::{assert_fails, assert_gives_with, assert_matches_cpu, each_of, shaders};

/// Every pair of the edges, and random pairs of all magnitudes.
fn pairs(edges: &[u64]) -> [Vec<u64>; 2] {
    let mut random = fastrand::Rng::with_seed(64);
    let mut any = || (random.i64(..) >> random.u32(..64)).cast_unsigned();
    let crossed = edges.iter().flat_map(|&x| edges.iter().map(move |&y| (x, y)));
    let (xs, ys) = crossed.chain((0..4000).map(|_| (any(), any()))).unzip();
    [xs, ys]
}

fn integers(is_wanted: impl Fn(i64, i64) -> bool) -> [Tensor; 2] {
    let edges = [0, 1, -1, 2, 63, 1 << 31, (1 << 32) - 1, 1 << 32, -(1 << 32), i64::MAX, i64::MIN];
    let [xs, ys] = pairs(&edges.map(i64::cast_unsigned));
    let all = xs.into_iter().zip(ys).map(|(x, y)| (x.cast_signed(), y.cast_signed()));
    let (xs, ys): (Vec<_>, Vec<_>) = all.filter(|&(x, y)| is_wanted(x, y)).unzip();
    [xs, ys].map(|values| Tensor::new(&[values.len()], &values).unwrap())
}

fn doubles() -> [Tensor; 2] {
    let edges = [0.0, -0.0, 1.0, -1.5, 0.1, 2.5, 5e-324, f64::MIN_POSITIVE, f64::MAX, f64::INFINITY, f64::NAN, 1e-40];
    let mut random = fastrand::Rng::with_seed(53);
    pairs(&edges.map(f64::to_bits)).map(|bits| {
        let near_one = (0..4000).map(|_| (random.f64() - 0.5) * f64::from(1 << random.u32(..30)));
        let values: Vec<f64> = bits.into_iter().map(f64::from_bits).chain(near_one).collect();
        Tensor::new(&[values.len()], &values).unwrap()
    })
}

fn binary(names: &str) -> Vec<String> {
    names.split(' ').map(|name| format!("arith.{name} %x, %y")).collect()
}

#[test]
fn integer_arithmetic_is_exact() {
    let options = Options::new().portable();
    let mut operations = binary("addi subi muli minsi minui maxsi maxui andi ori xori");
    operations.extend(["absi", "ctlz", "cttz", "ctpop"].map(|name| format!("math.{name} %x")));
    assert_matches_cpu(&each_of("tensor<?xi64>", &operations), &integers(|_, _| true), &options, None);
    let divisions = each_of("tensor<?xi64>", &binary("divsi divui remsi remui ceildivsi ceildivui floordivsi"));
    assert_matches_cpu(&divisions, &integers(|x, y| x.checked_div(y).is_some()), &options, None);
    assert_fails(&divisions, &["1xi64=1", "1xi64=0"], &options, "divides by zero");
    let shifts = each_of("tensor<?xi64>", &binary("shli shrsi shrui"));
    assert_matches_cpu(&shifts, &integers(|_, y| (0..64).contains(&y)), &options, None);
}

#[test]
fn double_arithmetic_is_exact() {
    let mut operations = binary("addf subf mulf divf minimumf maximumf");
    operations.extend(["absf", "sqrt", "floor", "ceil", "roundeven"].map(|name| format!("math.{name} %x")));
    assert_matches_cpu(&each_of("tensor<?xf64>", &operations), &doubles(), &Options::new().portable(), Some(0.0));
}

#[test]
fn conversions_round_once() {
    for (operation, from, to) in
        [("sitofp", "i64", "f32"), ("uitofp", "i64", "f32"), ("sitofp", "i64", "f64"), ("truncf", "f64", "f32")]
    {
        let source = format!(
            "func.func @main(%x: tensor<?x{from}>) -> tensor<?x{to}> {{
            %y = arith.{operation} %x : tensor<?x{from}> to tensor<?x{to}>
            return %y : tensor<?x{to}>
        }}"
        );
        let inputs = if from == "i64" { integers(|_, _| true) } else { doubles() };
        assert_matches_cpu(&source, &inputs[1..], &Options::new().portable(), Some(0.0));
    }
}

#[test]
fn a_proven_range_needs_one_word() {
    let product = |narrow: &str| {
        format!(
            "func.func @main(%x: tensor<2x{narrow}>) -> tensor<2xi64> {{
            %wide = arith.extsi %x : tensor<2x{narrow}> to tensor<2xi64>
            %y = arith.muli %wide, %wide : tensor<2xi64>
            return %y : tensor<2xi64>
        }}"
        )
    };
    assert!(!shaders(&product("i16"))[0].contains("multiply_long"));
    assert!(shaders(&product("i32"))[0].contains("multiply_long"));
    let options = Options::new().portable();
    assert_gives_with(&product("i16"), &["2xi16=-32768,3"], &options, &["2xi64=1073741824,9"]);
    assert_gives_with(&product("i32"), &["2xi32=-2147483648,3"], &options, &["2xi64=4611686018427387904,9"]);
}

#[test]
fn a_switch_looks_at_both_words() {
    let source = "func.func @main(%x: tensor<3xi64>) -> tensor<3xi64> {
        %y = linalg.map ins(%x : tensor<3xi64>) outs(%x : tensor<3xi64>) (%in: i64, %out: i64) {
            %picked = func.call @pick(%in) : (i64) -> i64
            linalg.yield %picked : i64
        }
        return %y : tensor<3xi64>
    }
    func.func private @pick(%x: i64) -> i64 {
        %ten = arith.constant 10 : i64
        %twenty = arith.constant 20 : i64
        cf.switch %x : i64, [default: ^end(%x : i64), 1: ^end(%ten : i64), 4294967297: ^end(%twenty : i64)]
    ^end(%y: i64):
        return %y : i64
    }";
    assert_gives_with(
        source,
        &["3xi64=1,4294967297,8589934593"],
        &Options::new().portable(),
        &["3xi64=10,20,8589934593"],
    );
}
