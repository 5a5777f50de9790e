//! Float arithmetic that drivers like to simplify.

use marlstone::codegen::gpu::Options;

use crate::{assert_gives, assert_matches_cpu, literals, shaders};

/// Maps `%x` and `%y` to the `%r` of a body, in which `T` is the element type.
fn mapping(length: usize, element: &str, body: &str) -> String {
    let ty = format!("tensor<{length}x{element}>");
    format!(
        "func.func @main(%xs: {ty}, %ys: {ty}) -> {ty} {{
            %empty = tensor.empty() : {ty}
            %results = linalg.map ins(%xs, %ys : {ty}, {ty}) outs(%empty : {ty}) (%x: {element}, %y: {element}, %old: {element}) {{
                {}
                linalg.yield %r : {element}
            }}
            return %results : {ty}
        }}",
        body.replace('T', element)
    )
}

#[test]
fn infinities_and_nans_survive_arithmetic() {
    let bodies = [
        "%r = arith.subf %x, %x : T",
        "%n = arith.negf %x : T\n%r = arith.addf %n, %x : T",
        "%r = arith.divf %x, %x : T",
        "%a = arith.mulf %x, %y : T\n%b = arith.mulf %y, %x : T\n%r = arith.subf %a, %b : T",
        "%z = arith.constant 0.0 : T\n%r = arith.mulf %x, %z : T",
        "%z = arith.constant 0.0 : T\n%r = arith.divf %x, %z : T",
        "%z = arith.constant -0.0 : T\n%r = arith.divf %z, %x : T",
        "%z = arith.constant 0.0 : T\n%r = math.fma %x, %z, %y : T",
        "%z = arith.constant 0.0 : T\n%s = arith.addf %x, %z : T\n%r = arith.divf %y, %s : T",
        "%i = arith.constant 0 : i32\n%z = arith.sitofp %i : i32 to T\n%r = arith.mulf %z, %x : T",
        "%less = arith.cmpf olt, %x, %y : T\n%mask = arith.uitofp %less : i1 to T\n%r = arith.mulf %mask, %x : T",
        "%s = arith.addf %x, %y : T\n%r = arith.subf %s, %x : T",
    ];
    for element in ["f16", "bf16", "f32", "f64"] {
        let inputs = literals(&[&format!("6x{element}=inf,-inf,nan,0,-0.0,-4"), &format!("6x{element}=2")]);
        for body in bodies {
            assert_matches_cpu(&mapping(6, element, body), &inputs, &Options::new(), Some(0.0));
        }
    }
}

#[test]
fn adding_a_large_number_rounds() {
    let bodies = [
        "%s = arith.addf %x, %m : T\n%r = arith.subf %s, %m : T",
        "%s = arith.addf %x, %m : T\n%r = arith.addf %s, %minus_m : T",
        "%s = arith.addf %y, %x : T\n%r = arith.subf %s, %y : T",
        "%one = arith.constant 1.0 : T\n%s = math.fma %x, %one, %m : T\n%r = arith.subf %s, %m : T",
    ];
    for (element, magic) in [("f16", "1536.0"), ("f32", "12582912.0"), ("f64", "6755399441055744.0")] {
        // The longer one goes through vectors.
        for length in [3, 1024] {
            for body in bodies {
                let body = format!("%m = arith.constant {magic} : T\n%minus_m = arith.constant -{magic} : T\n{body}");
                let [x, y, rounded] = ["1.7", magic, "2"].map(|value| format!("{length}x{element}={value}"));
                assert_gives(&mapping(length, element, &body), &[&x, &y], &[&rounded]);
            }
        }
    }
}

#[test]
fn a_compensated_sum_keeps_its_error() {
    let two_sum = "%s = arith.addf %x, %y : T
        %y_part = arith.subf %s, %x : T
        %x_part = arith.subf %s, %y_part : T
        %x_error = arith.subf %x, %x_part : T
        %y_error = arith.subf %y, %y_part : T
        %r = arith.addf %x_error, %y_error : T";
    assert_gives(&mapping(2, "f32", two_sum), &["2xf32=1e8,3", "2xf32=1,1e8"], &["2xf32=1,3"]);
}

#[test]
fn ordinary_kernels_hide_nothing_from_the_driver() {
    let gelu_with_residual = "%zero = arith.constant 0.0 : T
        %half = arith.constant 0.5 : T
        %one = arith.constant 1.0 : T
        %scale = arith.constant 0.70710678 : T
        %centred = arith.subf %x, %y : T
        %scaled = arith.mulf %centred, %scale : T
        %erf = math.erf %scaled : T
        %gate = arith.addf %erf, %one : T
        %halved = arith.mulf %centred, %half : T
        %gelu = arith.mulf %halved, %gate : T
        %sum = arith.addf %gelu, %x : T
        %r = arith.maximumf %sum, %zero : T";
    assert!(!shaders(&mapping(8, "f32", gelu_with_residual)).concat().contains("opaque"));
    assert!(shaders(&mapping(8, "f32", "%r = arith.subf %x, %x : T")).concat().contains("opaque"));
}

/// The shortest digits of the largest f32 lie above it, which Chromium refuses.
#[test]
fn the_extreme_floats_are_literals() {
    for (constant, expected) in [("3.40282347E+38", "3.40282347e38"), ("1.17549435E-38", "1.17549435e-38")] {
        let source = mapping(1, "f32", &format!("%c = arith.constant {constant} : T\n%r = arith.minimumf %x, %c : T"));
        assert!(!shaders(&source).concat().contains("3.4028235e38"));
        assert_gives(&source, &["1xf32=inf", "1xf32=0"], &[&format!("1xf32={expected}")]);
    }
}
