//! Random graphs of blocks, irreducible ones included, and deep ones.

use std::fmt::Write;

use super::{Twins, tensor};

/// Each block mixes what it is passed with a value of the entry's, and picks its successor by the result. `%fuel` ends
/// every cycle.
fn graph(name: usize, random: &mut fastrand::Rng) -> String {
    let count = random.usize(2..9);
    let mut text = format!("func.func @f{name}(%seed: i32) -> i32 {{\n");
    for number in [0, 1, 3, 7, 40, 1_103_515_245] {
        _ = writeln!(text, "%c{number} = arith.constant {number} : i32");
    }
    text += "%salt = arith.muli %seed, %c40 : i32\ncf.br ^b0(%seed, %c7, %c40 : i32, i32, i32)\n";
    for block in 0..count {
        // Mostly forwards, so that many graphs are reducible.
        let mut edge = || {
            let target = if random.u8(..4) == 0 { random.usize(..count) } else { random.usize(block + 1..=count) };
            let values = ["%mixed#, %x#", "%y#, %x#", "%y#, %mixed#"][random.usize(..3)];
            format!("^b{target}({values}, %less# : i32, i32, i32)")
        };
        let branch = match [edge(), edge(), edge()] {
            [only, ..] if block % 4 == 3 => format!("cf.br {only}"),
            [default, one, two] if block % 4 == 1 => {
                format!("cf.switch %low# : i32, [default: {default}, 0: {one}, 1: {two}, 2: {one}]")
            }
            [then, otherwise, _] => {
                format!("%odd# = arith.trunci %high# : i32 to i1\ncf.cond_br %odd#, {then}, {otherwise}")
            }
        };
        let body = format!(
            "^b#(%x#: i32, %y#: i32, %fuel#: i32):
                %product# = arith.muli %x#, %c1103515245 : i32
                %sum# = arith.addi %product#, %y# : i32
                %mixed# = arith.xori %sum#, %salt : i32
                %less# = arith.subi %fuel#, %c1 : i32
                %done# = arith.cmpi eq, %less#, %c0 : i32
                cf.cond_br %done#, ^b{count}(%mixed#, %y#, %less# : i32, i32, i32), ^on#
            ^on#:
                %high# = arith.shrui %mixed#, %c7 : i32
                %low# = arith.andi %high#, %c3 : i32
                {branch}\n"
        );
        text += &body.replace('#', &block.to_string());
    }
    text + &format!(
        "^b{count}(%x: i32, %y: i32, %fuel: i32):
            %some = arith.subi %x, %y : i32
            %all = arith.xori %some, %fuel : i32
            return %all : i32
        }}\n"
    )
}

#[test]
fn random_graphs() {
    let mut random = fastrand::Rng::with_seed(7);
    let graphs: Vec<String> = (0..120).map(|name| graph(name, &mut random)).collect();
    let mut twins = Twins::new(&graphs.concat());
    for (name, graph) in graphs.iter().enumerate() {
        for _ in 0..12 {
            twins.check(&format!("f{name}"), &[tensor(&format!("i32={}", random.i32(..)))], graph);
        }
    }
}

#[test]
fn a_cycle_with_two_ways_in() {
    let mut twins = Twins::new(
        "func.func @main(%n: i32, %way: i1) -> i32 {
            %c1 = arith.constant 1 : i32
            %c1000 = arith.constant 1000 : i32
            cf.cond_br %way, ^double(%n : i32), ^increment(%n : i32)
        ^double(%a: i32):
            %b = arith.addi %a, %a : i32
            %small = arith.cmpi slt, %b, %c1000 : i32
            cf.cond_br %small, ^increment(%b : i32), ^end
        ^increment(%c: i32):
            %d = arith.addi %c, %c1 : i32
            cf.br ^double(%d : i32)
        ^end:
            return %b : i32
        }",
    );
    for (way, expected) in [("i1=true", "i32=1022"), ("i1=false", "i32=1534")] {
        assert_eq!(twins.guest.call("main", &[tensor("i32=1"), tensor(way)]).unwrap(), [tensor(expected)]);
    }
}

/// Engines allow 50,000 locals, so values must share them.
#[test]
fn a_long_chain_of_values_that_are_used_twice() {
    let step = |index| format!("%v{} = arith.addi %v{index}, %v{index} : i32\n", index + 1);
    let steps: String = (0..51_000).map(step).collect();
    let mut guest = super::host::Guest::new(&format!(
        "func.func @main(%v0: i32) -> (i32, i32) {{\n{steps}return %v3, %v51000 : i32, i32\n}}"
    ));
    assert_eq!(guest.call("main", &[tensor("i32=5")]).unwrap(), [tensor("i32=40"), tensor("i32=0")]);
}
