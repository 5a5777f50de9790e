//! Control flow in shaders: long, deep, and passing memrefs on.

use crate::{assert_gives, plan};

/// A parallel loop that stores the `%r : i32` that `body` makes of each `%k : index`.
fn for_each_key(body: &str) -> String {
    format!(
        "func.func @main(%keys: memref<5xindex>, %out: memref<5xi32>) -> memref<5xi32> {{
            scf.forall (%i) in (5) {{
                %k = memref.load %keys[%i] : memref<5xindex>
                {body}
                memref.store %r, %out[%i] : memref<5xi32>
            }}
            return %out : memref<5xi32>
        }}"
    )
}

fn assert_triples_keys_below_200(body: &str) {
    assert_gives(&for_each_key(body), &["5xindex=0,79,81,199,200", "5xi32=7"], &["5xi32=0,237,243,597,-1"]);
}

/// naga recurses for each level of nesting, and in a debug build its frames take 28 KB.
fn on_a_large_stack(test: impl FnOnce() + Send) {
    let name = std::thread::current().name().unwrap().to_owned();
    let thread = std::thread::Builder::new().name(name).stack_size(64 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, test).unwrap().join().unwrap());
}

#[test]
fn a_long_switch() {
    let arm = |value: i64| format!("{{ %v = arith.constant {value} : i32\nscf.yield %v : i32 }}\n");
    let cases: String = (0..200).map(|key| format!("case {key} {}", arm(3 * key))).collect();
    // Its low word is that of the key 200.
    let wide = format!("case 4294967496 {}", arm(5));
    assert_triples_keys_below_200(&format!("%r = scf.index_switch %k -> i32 {cases} {wide} default {}", arm(-1)));
}

#[test]
fn a_long_switch_between_blocks() {
    let constants: String = (0..200).map(|key| format!("%v{key} = arith.constant {} : i32\n", 3 * key)).collect();
    let cases: String = (0..200).map(|key| format!(", {key}: ^done(%v{key} : i32)")).collect();
    assert_triples_keys_below_200(&format!(
        "%r = scf.execute_region -> i32 {{
            {constants}
            %none = arith.constant -1 : i32
            %flag = arith.index_cast %k : index to i32
            cf.switch %flag : i32, [default: ^done(%none : i32){cases}]
        ^done(%value: i32):
            scf.yield %value : i32
        }}"
    ));
}

#[test]
fn a_long_chain_of_conditionals() {
    let mut chain = "%r200 = arith.constant -1 : i32".to_owned();
    for key in (0..200).rev() {
        chain = format!(
            "%key{key} = arith.constant {key} : index
            %is{key} = arith.cmpi eq, %k, %key{key} : index
            %r{key} = scf.if %is{key} -> i32 {{
                %zero = arith.constant 0 : i32
                %one = arith.constant 1 : index
                %three = arith.constant 3 : i32
                %sum = scf.for %turn = %key0 to %k step %one iter_args(%partial = %zero) -> i32 {{
                    %next = arith.addi %partial, %three : i32
                    scf.yield %next : i32
                }}
                scf.yield %sum : i32
            }} else {{
                {chain}
                scf.yield %r{} : i32
            }}",
            key + 1
        );
    }
    on_a_large_stack(|| assert_triples_keys_below_200(&chain.replace("%r0 =", "%r =")));
}

#[test]
fn loops_nest_up_to_a_limit() {
    let nest = |depth: usize| {
        let mut body = format!("%r{depth} = arith.index_cast %k : index to i32");
        for level in (0..depth).rev() {
            body = format!(
                "%r{level} = scf.for %i{level} = %k to %end step %one iter_args(%x{level} = %zero) -> i32 {{
                    {body}
                    scf.yield %r{} : i32
                }}",
                level + 1
            );
        }
        let bounds =
            "%zero = arith.constant 0 : i32\n%one = arith.constant 1 : index\n%end = arith.addi %k, %one : index";
        for_each_key(&format!("{bounds}\n{}", body.replace("%r0 =", "%r =")))
    };
    on_a_large_stack(|| assert_gives(&nest(26), &["5xindex=0,1,2,3,4", "5xi32=7"], &["5xi32=0,1,2,3,4"]));
    let error = plan(&nest(60)).unwrap_err();
    assert!(error.message().contains("nested in more loops") && error.position().is_some(), "{error}");
}

#[test]
fn a_parallel_loop_chooses_between_tensors() {
    let by_conditional = "%new = scf.if %is_odd -> tensor<2xi32> {
            %sum = arith.addi %row, %row : tensor<2xi32>
            scf.yield %sum : tensor<2xi32>
        } else {
            scf.yield %other : tensor<2xi32>
        }";
    let by_selection = "%sum = arith.addi %row, %row : tensor<2xi32>
        %new = arith.select %is_odd, %sum, %other : tensor<2xi32>";
    for choice in [by_conditional, by_selection] {
        let source = format!(
            "func.func @main(%x: tensor<4x2xi32>, %other: tensor<2xi32>) -> tensor<4x2xi32> {{
                %r = scf.forall (%i) in (4) shared_outs(%o = %x) -> tensor<4x2xi32> {{
                    %row = tensor.extract_slice %o[%i, 0] [1, 2] [1, 1] : tensor<4x2xi32> to tensor<2xi32>
                    %is_odd = arith.index_cast %i : index to i1
                    {choice}
                    scf.forall.in_parallel {{
                        tensor.parallel_insert_slice %new into %o[%i, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<4x2xi32>
                    }}
                }}
                return %r : tensor<4x2xi32>
            }}"
        );
        assert_gives(&source, &["4x2xi32=1,2,3,4,5,6,7,8", "2xi32=-1,-2"], &["4x2xi32=-1,-2,6,8,-1,-2,14,16"]);
    }
}

#[test]
fn a_shader_writes_to_the_memref_that_it_chose() {
    let source = "func.func @main(%even: memref<?xi8>, %odd: memref<?xi8>) -> (memref<?xi8>, memref<?xi8>) {
        scf.forall (%i) in (3) {
            %is_odd = arith.index_cast %i : index to i1
            %chosen = arith.select %is_odd, %odd, %even : memref<?xi8>
            %c0 = arith.constant 0 : index
            %size = memref.dim %chosen, %c0 : memref<?xi8>
            %value = arith.index_cast %size : index to i8
            memref.store %value, %chosen[%i] : memref<?xi8>
        }
        return %even, %odd : memref<?xi8>, memref<?xi8>
    }";
    assert_gives(source, &["3xi8=0", "2xi8=0"], &["3xi8=3,0,3", "2xi8=0,2"]);
}

/// Each turn allocates while the results of the two before it are still needed.
#[test]
fn a_loop_in_a_shader_carries_what_it_allocates() {
    let source = for_each_key(
        "%c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %first = memref.alloc() : memref<i32>
        %second = memref.alloc() : memref<i32>
        memref.store %zero, %first[] : memref<i32>
        memref.store %one, %second[] : memref<i32>
        %last:2 = scf.for %turn = %c0 to %k step %c1 iter_args(%a = %first, %b = %second) -> (memref<i32>, memref<i32>) {
            %next = memref.alloc() : memref<i32>
            memref.store %zero, %next[] : memref<i32>
            %x = memref.load %a[] : memref<i32>
            %y = memref.load %b[] : memref<i32>
            %sum = arith.addi %x, %y : i32
            memref.store %sum, %next[] : memref<i32>
            scf.yield %b, %next : memref<i32>, memref<i32>
        }
        %r = memref.load %last#0[] : memref<i32>",
    );
    assert_gives(&source, &["5xindex=0,1,2,7,10", "5xi32=7"], &["5xi32=0,1,1,13,55"]);
}

#[test]
fn a_long_loop_on_the_host_spans_many_submissions() {
    let source = "func.func @main(%x: memref<2xi32>, %y: memref<2xi32>, %n: index) -> memref<2xi32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        scf.for %i = %c0 to %n step %c1 {
            linalg.add ins(%x, %y : memref<2xi32>, memref<2xi32>) outs(%x : memref<2xi32>)
        }
        return %x : memref<2xi32>
    }";
    assert_gives(source, &["2xi32=0", "2xi32=1,2", "index=2500"], &["2xi32=2500,5000"]);
}
