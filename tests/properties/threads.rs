//! One long block is read in stretches, and must read as it does on one thread.

use crate::opt;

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
