//! Long runs of one thing, which the passes take in other steps than short ones. They must end at the same result.

use crate::{lines, opt};

fn function(body: &str) -> String {
    format!("func.func private @use(i32)\nfunc.func @f(%a: i32, %c: i1, %d: i1) {{\n{body}\nreturn }}")
}

/// Passes the number to `@use`, so that the order of such steps shows.
fn step(number: usize) -> String {
    format!("%k{number} = arith.constant {number} : i32\nfunc.call @use(%k{number}) : (i32) -> ()")
}

fn steps_in(text: &str) -> Vec<usize> {
    text.split("@use(%c").skip(1).map(|rest| rest[..rest.find('_').unwrap()].parse().unwrap()).collect()
}

#[test]
fn a_run_of_conditionals_becomes_one() {
    let branch = |n| {
        let (condition, earlier) = (["%c", "%not"][n % 2], if n == 0 { "%a".into() } else { format!("%r{}", n - 1) });
        let side =
            |number| format!("{{ {}\n%v = \"t.next\"({earlier}) : (i32) -> i32\nscf.yield %v : i32 }}", step(number));
        format!("%r{n} = scf.if {condition} -> i32 {} else {}", side(n + 100 * (n % 2)), side(n + 100 * (1 - n % 2)))
    };
    let start = "%true = arith.constant true\n%not = arith.xori %c, %true : i1";
    let text = function(&format!("{start}\n{}\"t.end\"(%r39) : (i32) -> ()", lines(40, branch)));
    for pass in ["--canonicalize", "--canonicalize=top-down=false"] {
        let merged = opt(&text, &[pass]).unwrap();
        assert_eq!(merged.matches("scf.if").count(), 1);
        assert_eq!(steps_in(&merged), (0..40).chain(100..140).collect::<Vec<_>>());
        assert_eq!(merged.matches("\"t.next\"(%arg0)").count(), 2);
    }
}

#[test]
fn a_chain_of_blocks_becomes_one_from_either_end() {
    let block = |n| format!("^b{}(%v{n}: i32):\n{}\ncf.br ^b{n}(%v{n} : i32)", n + 1, step(n));
    let text =
        function(&format!("cf.br ^b99(%a : i32)\n{}^b0(%z: i32):\n\"t.end\"(%z) : (i32) -> ()", lines(99, block)));
    for pass in ["--canonicalize", "--canonicalize=top-down=false"] {
        let joined = opt(&text, &[pass]).unwrap();
        assert!(!joined.contains('^') && joined.contains("\"t.end\"(%arg0)"), "{joined}");
        assert_eq!(steps_in(&joined), (0..99).rev().collect::<Vec<_>>());
    }
}

#[test]
fn each_case_of_a_switch_keeps_its_own_operands() {
    let constants = lines(30, |n| format!("%k{n} = arith.constant {n} : i32"));
    let cases = lines(30, |n| format!(", {n}: ^b{n}(%a, %k{n} : i32, i32)"));
    let blocks = lines(30, |n| format!("^b{n}(%u{n}: i32, %v{n}: i32):\ncf.br ^b{}(%u{n}, %v{n} : i32, i32)", n + 1));
    let text = function(&format!(
        "{constants}cf.switch %a : i32, [default: ^b30(%a, %a : i32, i32){cases}]\n{blocks}^b30(%u: i32, %a2: i32):
        func.call @use(%a2) : (i32) -> ()"
    ));
    let direct = opt(&text, &["--canonicalize"]).unwrap();
    assert!((0..30).all(|n| direct.contains(&format!(" {n}: ^bb1(%c{n}_i32 : i32)"))), "{direct}");
}

#[test]
fn a_block_is_split_at_many_places() {
    let body = lines(60, |n| format!("cf.assert %c, \"no\"\n{}", step(n)));
    let text =
        function(&format!("cf.br ^top(%a : i32)\n^top(%v: i32):\n{body}cf.cond_br %d, ^top(%v : i32), ^end\n^end:"));
    let split = opt(&text, &["--convert-cf-to-llvm"]).unwrap();
    assert_eq!(steps_in(&split), (0..60).collect::<Vec<_>>());
    assert_eq!(split.matches("llvm.cond_br %arg1").count(), 60);
    assert!(split.contains("llvm.cond_br %arg2, ^bb1(%0 : i32)"), "{split}");
}

#[test]
fn a_long_chain_of_calls_is_inlined_whole() {
    for (head, functions) in [("", 3), ("attributes {no_inline}", 4)] {
        let link = |n| {
            let attributes = if n == 7 { head } else { "" };
            format!("func.func private @g{n}() {attributes} {{\n{}\ncall @g{}() : () -> ()\nreturn }}", step(n), n + 1)
        };
        let main = function("call @g0() : () -> ()");
        let inlined = opt(&format!("{main}\n{}func.func private @g3000()", lines(3000, link)), &["--inline"]).unwrap();
        assert_eq!(inlined.matches("func.func").count(), functions);
        assert_eq!(steps_in(&inlined), (0..3000).collect::<Vec<_>>());
    }
}

#[test]
fn overlapping_loops_each_carry_a_promoted_slot() {
    let block = |n| {
        format!(
            "^b{n}:\n%l{n} = memref.load %p[] : memref<i32>\n%s{n} = arith.addi %l{n}, %a : i32
            memref.store %s{n}, %p[] : memref<i32>\ncf.cond_br %c, ^b{}, ^b{}",
            n + 1,
            n / 2
        )
    };
    let text = function(&format!("%p = memref.alloca() : memref<i32>\ncf.br ^b0\n{}^b200:", lines(200, block)));
    let promoted = opt(&text, &["--mem2reg"]).unwrap();
    assert!(!promoted.contains("memref"));
    assert_eq!(promoted.matches(": i32):").count(), 100);
}
