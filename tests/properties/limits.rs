//! Inputs that could take unbounded time, memory or stack. Test threads have 2 MiB of it.

use crate::{lines, opt};

/// `@main` calls `@f0`, and each function calls the next as `body` says.
fn call_chain(length: usize, body: impl Fn(&str) -> String) -> String {
    let call = |index: usize| format!("func.call @f{index}(%c) : (i1) -> ()\n");
    let function = |index| format!("func.func private @f{index}(%c: i1) {{\n{}\nreturn }}", body(&call(index + 1)));
    format!(
        "{}func.func private @f{length}(i1)\nfunc.func @main(%c: i1) {{\n{}return }}",
        lines(length, function),
        call(0)
    )
}

#[test]
fn a_huge_splat_takes_no_room() {
    let text = "%0 = arith.constant dense<0> : tensor<1000000x1000000xi8>
        %1 = arith.extsi %0 : tensor<1000000x1000000xi8> to tensor<1000000x1000000xi32>
        \"t.take\"(%0, %1) : (tensor<1000000x1000000xi8>, tensor<1000000x1000000xi32>) -> ()";
    assert!(opt(text, &["--canonicalize"]).unwrap().contains("dense<0> : tensor<1000000x1000000xi32>"));
}

#[test]
fn long_numbers_are_refused_with_their_limit() {
    for (value, limit) in [
        ("1 : i16385".to_owned(), "16384 bits"),
        ("dense<[1, 2]> : tensor<2xi1000000>".to_owned(), "16384 bits"),
        (format!("0.{} : f128", "3".repeat(30_000)), "20,000 digits"),
    ] {
        assert!(opt(&format!("\"t.hold\"() {{a = {value}}} : () -> ()"), &[]).unwrap_err().contains(limit));
    }
    let widened = "%0 = arith.constant 5 : i8\n%1 = arith.extui %0 : i8 to i100000\n\"t.take\"(%1) : (i100000) -> ()";
    assert!(opt(widened, &["--canonicalize"]).unwrap().contains("arith.extui"));
}

#[test]
fn an_affine_sum_may_be_long() {
    let sum = "d0 + d1 floordiv 2 + ".repeat(10_000);
    let text = format!(
        "func.func @f(%x: index, %y: index) -> index {{
        %0 = affine.apply affine_map<(d0, d1) -> ({sum}1)>(%x, %y)
        return %0 : index }}"
    );
    assert_eq!(opt(&text, &[]).unwrap().matches("floordiv").count(), 10_000);
    assert!(opt(&text, &["--canonicalize"]).unwrap().contains("s0 * 10000 + (s1 floordiv 2) * 10000 + 1"));
}

#[test]
fn affine_expressions_do_not_double_without_end() {
    let step = |n| format!("%v{} = affine.apply affine_map<()[s0] -> (s0 floordiv 3 + s0 mod 7)>()[%v{n}]", n + 1);
    let chain = format!("func.func @f(%v0: index) -> index {{\n{}return %v60 : index }}", lines(60, step));
    assert!(opt(&chain, &["--canonicalize"]).unwrap().len() < 1 << 20);
    let nested = (0..60).fold("s0".to_owned(), |inner, n| format!("(({inner}) mod {} + s0) * 2", 1001 - 2 * n));
    let text = format!(
        "func.func @f(%x: index) -> index {{
        %0 = affine.apply affine_map<()[s0] -> ({nested})>()[%x]
        return %0 : index }}"
    );
    assert!(opt(&text, &["--canonicalize"]).unwrap().len() < 1 << 20);
}

#[test]
fn what_inlining_makes_can_be_read_back() {
    let located = opt(&call_chain(1500, str::to_owned), &["--inline", "--mlir-print-debuginfo"]).unwrap();
    assert_eq!(opt(&located, &[]).unwrap().matches("call @").count(), 1);
    let nest = |call: &str| format!("{}{call}{}", "scf.if %c {\n".repeat(60), "}".repeat(60));
    let deep = opt(&call_chain(12, nest), &["--inline=default-pipeline=cse"]).unwrap();
    assert_eq!(opt(&deep, &[]).unwrap().matches("scf.if").count(), 12 * 60);
}

#[test]
fn a_huge_transfer_is_not_unrolled() {
    let text = "func.func @f(%v: vector<300x300x4xf32>, %m: memref<?x?x?xf32>, %i: index) {
        vector.transfer_write %v, %m[%i, %i, %i] : vector<300x300x4xf32>, memref<?x?x?xf32>
        return }";
    assert_eq!(opt(text, &["--convert-vector-to-scf"]), opt(text, &[]));
}

#[test]
fn rewrites_around_a_cycle_of_values_end() {
    let text = "%i = \"t.make\"() : () -> index
        %a = tensor.insert %i into %b[%i] : tensor<?xindex>
        %b = tensor.insert %i into %a[%i] : tensor<?xindex>
        %size = tensor.dim %a, %i : tensor<?xindex>
        \"t.take\"(%size) : (index) -> ()";
    assert!(opt(text, &["--canonicalize=max-iterations=1"]).unwrap().contains("tensor.dim"));
}

#[test]
fn what_endless_rewrites_leave_behind_earns_no_more_of_them() {
    let text = "%one = arith.constant 1 : i32\n%sum = arith.addi %one, %sum : i32\n\"t.take\"(%sum) : (i32) -> ()";
    let rewritten = opt(text, &["--canonicalize=max-iterations=3"]).unwrap();
    assert!(rewritten.contains("t.take") && rewritten.lines().count() < 1 << 17);
}
