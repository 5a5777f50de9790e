//! Long inputs are read, verified, transformed and printed in stretches, and must come out as they do on one thread.

use crate::{lines, opt};

/// A function long enough to be cut, with a line of its own near the start and near the end.
fn long_function(early: &str, late: &str) -> String {
    let padding = "-".repeat(150);
    let line = |n: usize| format!("  %v{} = arith.addi %v{n}, %v{} : i32 // {padding}\n", n + 1, n / 2);
    let [first, middle, last] = [0..600, 600..4000, 4000..4100].map(|lines| lines.map(line).collect::<String>());
    format!("func.func @f(%v0: i32) -> i32 {{\n{first}  {early}\n{middle}  {late}\n{last}  return %v4100 : i32\n}}\n")
}

#[test]
fn names_cross_the_cuts() {
    let define = |name| format!("%{name}:2 = \"t.make\"() : () -> (i32, f32)");
    let take = |name, ty| format!("\"t.take\"(%{name}) : ({ty}) -> ()");
    for (early, late, is_valid) in [
        (define("a_rather_long_name"), take("a_rather_long_name#1", "f32"), true),
        (define("a_rather_long_name"), take("b_rather_long_name", "i32"), false),
        (define("x"), take("x#1", "i32"), false),
        (define("x"), take("x#2", "i32"), false),
        (define("x"), define("x"), false),
        (define("x"), format!("\"t.scope\"() ({{ {} }}) : () -> ()", define("x")), false),
        (format!("\"t.scope\"() ({{ {} }}) : () -> ()", define("x")), define("x"), true),
        (take("x", "i32"), define("x"), false),
        ("cf.br ^next\n^next:".into(), String::new(), true),
        (String::new(), "cf.br ^next\n^next:".into(), true),
    ] {
        let text = long_function(&early, &late);
        let [threaded, plain] = [&["--cse"][..], &["--cse", "--mlir-disable-threading"]].map(|flags| opt(&text, flags));
        assert!(threaded == plain, "{early} and {late}: {:?}, {:?}", threaded.err(), plain.err());
        assert_eq!(plain.is_ok(), is_valid, "{early} and {late}");
    }
}

/// Many functions that call each other, with aliases, comments and blank lines. `odd` may replace a function's line.
fn many_functions(odd: impl Fn(usize) -> Option<&'static str>) -> String {
    let function = |n: usize| {
        let padding = "-".repeat(300 + n % 50);
        let line = odd(n).unwrap_or("%unused = arith.constant 1 : index");
        format!(
            "func.func @f{n}(%i: index,\n    %m: memref<4x\n4xf32>) -> index {{ // {padding}\n\n  {line}\n  \
             %j = affine.apply affine_map<(d) -> (d + {})>(%i) {{note = [1,\n2]}}\n\t\
             %k = call @f{}(%j, %m) : (index, memref<4x4xf32>) -> index\n  return %k : index\n}}",
            n % 7,
            (n * 31) % 2000,
        )
    };
    lines(2000, function)
}

#[test]
fn functions_come_out_as_on_one_thread() {
    let text = many_functions(|_| None);
    for (text, flag) in [
        (text.clone(), "--mlir-print-debuginfo"),
        (format!("module {{\n{text}}}").replace('\n', "\r\n"), "--mlir-print-debuginfo"),
        (text.clone(), "--mlir-print-op-generic"),
        (text, CLEAN_UP),
    ] {
        let [threaded, plain] = [&[flag][..], &[flag, "--mlir-disable-threading"]].map(|flags| opt(&text, flags));
        assert!(plain.is_ok() && threaded == plain, "with {flag}: {:?}", threaded.err());
    }
}

#[test]
fn the_first_fault_is_reported_at_its_line() {
    let (unreadable, mistyped) = ("%x = arith.nothing", "%x = arith.addf %i, %i : index");
    let dangling = "func.call @missing() : () -> ()";
    for (early, late, culprit) in [
        (unreadable, unreadable, 700),
        (mistyped, mistyped, 700),
        (dangling, dangling, 700),
        (mistyped, unreadable, 1900),
        (dangling, mistyped, 1900),
    ] {
        let text = many_functions(|n| [(700, early), (1900, late)].into_iter().find(|it| it.0 == n).map(|it| it.1));
        let error = opt(&text, &[]).unwrap_err();
        assert!(error.starts_with(&format!("-:{}:", 10 * culprit + 5)), "{early} and {late}: {error}");
    }
}

const CLEAN_UP: &str = "--pass-pipeline=builtin.module(func.func(canonicalize,cse))";

/// The outcome, which must not depend on threads.
fn with_and_without_threads(text: &str, pipeline: &str) -> Result<String, String> {
    let threaded = opt(text, &[pipeline]);
    assert!(threaded == opt(text, &[pipeline, "--mlir-disable-threading"]), "{:?}", threaded.err());
    threaded
}

#[test]
fn passes_that_start_during_reading_hide_no_fault() {
    for (dead, complaint) in [
        ("%x = arith.addf %i, %i : index", "'arith.addf'"),
        ("%x = memref.get_global @missing : memref<f32>", "@missing"),
        ("%x = func.constant @f0 : () -> ()", "'func.constant'"),
    ] {
        let text = many_functions(|n| (n == 1500).then_some(dead));
        let error = with_and_without_threads(&text, CLEAN_UP).unwrap_err();
        assert!(error.starts_with("-:15005:") && error.contains(complaint), "{error}");
    }
    let twice = format!("{}func.func private @f3()\n", many_functions(|_| None));
    assert!(with_and_without_threads(&twice, CLEAN_UP).unwrap_err().starts_with("-:20001:"));
}

#[test]
fn passes_that_start_during_reading_run_on_the_right_functions() {
    let text = many_functions(|_| None);
    let indented = text.replace('\n', "\n  ");
    let dead_reference = many_functions(|n| (n == 900).then_some("%x = memref.get_global @g : memref<f32>"));
    let late_location = many_functions(|n| (n == 900).then_some("%x = arith.constant 1 : index loc(#late)"));
    for (text, is_cleaned) in [
        (format!("module {{\n  {indented}}}"), true),
        (format!("module {{\n{text}}}"), true),
        (format!("\"builtin.module\"() ({{\n  {indented}}}) {{t.note}} : () -> ()"), true),
        (format!("memref.global @g : memref<f32>\n{dead_reference}"), true),
        (format!("{late_location}#late = loc(unknown)"), true),
        // These functions are one level too deep for the pipeline.
        (format!("module {{\n  {indented}}}\nmodule {{}}"), false),
    ] {
        let output = with_and_without_threads(&text, CLEAN_UP).unwrap();
        assert_eq!(output.matches("arith.constant").count(), if is_cleaned { 0 } else { 2000 });
    }
    let pruned = with_and_without_threads(
        &format!("{text}func.func private @unused()\n"),
        "--pass-pipeline=builtin.module(func.func(cse),symbol-dce)",
    );
    assert!(!pruned.unwrap().contains("unused"));
}

#[test]
fn functions_that_are_transformed_apart_keep_their_data_layout() {
    let first_byte = |n: usize| {
        format!(
            "llvm.func @f{n}(%word: i32) -> i8 {{
               %one = llvm.mlir.constant(1 : i32) : i32
               %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
               llvm.store %word, %slot : i32, !llvm.ptr
               %byte = llvm.load %slot : !llvm.ptr -> i8
               llvm.return %byte : i8
             }}"
        )
    };
    for count in [1, 3000] {
        let layout = r#"dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">"#;
        let text = format!("module attributes {{{layout}}} {{\n{}}}", lines(count, first_byte));
        let output = with_and_without_threads(&text, "--pass-pipeline=builtin.module(llvm.func(mem2reg))").unwrap();
        assert_eq!(output.matches("llvm.lshr").count(), count);
    }
}

#[test]
fn a_fold_that_reads_a_global_happens_in_a_module_of_any_size() {
    let table = "memref.global constant @table : memref<2xi32> = dense<[5, 77]>";
    let read = "%t = memref.get_global @table : memref<2xi32> %x = affine.load %t[1] : memref<2xi32> \
                \"t.take\"(%x, %t) : (i32, memref<2xi32>) -> ()";
    let text = format!("{table}\n{}", many_functions(|n| (n % 500 == 499).then_some(read)));
    assert_eq!(with_and_without_threads(&text, CLEAN_UP).unwrap().matches("arith.constant 77").count(), 4);
}
