//! The loop stage as a whole: its steps, its remarks, and what is proven of its result.

use marlstone::{
    codegen::cpu,
    dialects::{memref, vector},
    ir::{Arena, Operation},
    lowering::{Pipeline, Target, loops::Bounds},
    parser,
};

use super::{compile_with, run, tensor};

/// Whether each access and slice of a module is proven to be in range, in order.
pub fn proofs(module: Operation, ir: &Arena) -> Vec<(Operation, bool)> {
    let bounds = Bounds::new(module, ir);
    let prove = |operation: Operation| {
        let is_access = operation.is::<memref::LoadOperation>(ir)
            || operation.is::<memref::StoreOperation>(ir)
            || operation.is::<memref::SubViewOperation>(ir)
            || operation.is::<vector::LoadOperation>(ir)
            || operation.is::<vector::StoreOperation>(ir);
        let rank = operation.operand_types(ir).find(|ty| ty.is_memref()).filter(|_| is_access)?.shape()?.len();
        Some((operation, (0..rank).all(|dimension| bounds.stays_in_dimension(operation, dimension))))
    };
    module.walk(ir).filter_map(prove).collect()
}

/// Each case ends in one load of `%m`, and has `%n`, its size, and `%k`, which may be anything.
#[test]
fn only_what_holds_is_proven() {
    let in_loop = |bounds: &str, index: &str| format!("scf.for %i = {bounds} {{\n{index}\nLOAD\n}}");
    let add = "%at = arith.addi %i, %c1 : index";
    let same = "%at = arith.addi %i, %c0 : index";
    let guarded = |test: &str| format!("%ok = arith.cmpi {test} : index\n%at = arith.addi %k, %c0 : index\n");
    for (body, holds) in [
        (in_loop("%c0 to %n step %c1", same), true),
        (in_loop("%c0 to %n step %k", same), true),
        (in_loop("%c0 to %k step %c1", same), false),
        (in_loop("%k to %n step %c1", same), false),
        (in_loop("%c0 to %n step %c1", add), false),
        (in_loop("%c0 to %n step %c2", add), false),
        (format!("%even = arith.andi %n, %minus2 : index\n{}", in_loop("%c0 to %even step %c2", add)), true),
        (format!("%less = arith.subi %n, %c1 : index\n{}", in_loop("%c0 to %less step %c1", add)), true),
        (format!("%both = arith.minsi %n, %k : index\n{}", in_loop("%c0 to %both step %c1", same)), true),
        (format!("%either = arith.maxsi %n, %k : index\n{}", in_loop("%c0 to %either step %c1", same)), false),
        (in_loop("%c0 to %n step %c1", "%at = arith.divui %i, %c2 : index"), true),
        (in_loop("%c0 to %n step %c1", "%at = arith.muli %i, %c2 : index"), false),
        (format!("{}cf.assert %ok, \"\"\nLOAD", guarded("ult, %k, %n")), true),
        (format!("{}cf.assert %ok, \"\"\nLOAD", guarded("slt, %k, %n")), false),
        (format!("{}cf.assert %ok, \"\"\nLOAD", guarded("ule, %k, %n")), false),
        (format!("{}LOAD\ncf.assert %ok, \"\"", guarded("ult, %k, %n")), false),
        (format!("{}scf.if %ok {{\nLOAD\n}}", guarded("ult, %k, %n")), true),
        (format!("{}scf.if %ok {{\n}} else {{\nLOAD\n}}", guarded("ult, %k, %n")), false),
        (format!("{}scf.if %ok {{\ncf.assert %ok, \"\"\n}}\nLOAD", guarded("ult, %k, %n")), false),
        // Twice a huge %k wraps, and passes the assertion.
        (
            format!(
                "%twice = arith.muli %k, %c2 : index\n%ok = arith.cmpi sle, %twice, %n : index\ncf.assert %ok, \"\"\n{}",
                in_loop("%c0 to %k step %c1", same)
            ),
            false,
        ),
    ] {
        let source = format!(
            "func.func @main(%m: memref<?xf32>, %k: index) {{
                %c0 = arith.constant 0 : index
                %c1 = arith.constant 1 : index
                %c2 = arith.constant 2 : index
                %minus2 = arith.constant -2 : index
                %n = memref.dim %m, %c0 : memref<?xf32>
                {}
                return
            }}",
            body.replace("LOAD", "%x = memref.load %m[%at] : memref<?xf32>")
        );
        let context = marlstone::context();
        let mut ir = Arena::new(&context);
        let module = parser::parse_module(&mut ir, source.as_str()).unwrap();
        let proven: Vec<bool> = proofs(*module, &ir).into_iter().map(|(_, is_proven)| is_proven).collect();
        assert_eq!(proven, [holds], "{body}");
    }
}

const LAYER: &str = "func.func @main(%x: tensor<?x64xf32>, %w: tensor<64x64xf32>, %rows: index) -> tensor<?x64xf32> {
    %zero = arith.constant 0.0 : f32
    %empty = tensor.empty(%rows) : tensor<?x64xf32>
    %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x64xf32>) -> tensor<?x64xf32>
    %y = linalg.matmul ins(%x, %w : tensor<?x64xf32>, tensor<64x64xf32>) outs(%zeros : tensor<?x64xf32>) -> tensor<?x64xf32>
    %z = math.exp %y : tensor<?x64xf32>
    return %z : tensor<?x64xf32>
}";

#[test]
fn each_step_is_a_pass_and_reads_back() {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, LAYER).unwrap();
    let text = cpu::emit_mlir(module, &ir, &cpu::Options::new().threads(2), true).unwrap();
    let steps: Vec<(&str, &str)> = text.split("// ----- after ").filter_map(|step| step.split_once('\n')).collect();
    assert_eq!(steps.len(), Pipeline::new(&Target::CPU).steps().count());
    for (name, text) in steps {
        context.pass(name).unwrap();
        let reread = parser::parse_module(&mut ir, text).unwrap();
        reread.verify(&ir).unwrap();
        assert_eq!(parser::print(reread, &ir).to_string(), text, "after {name}");
    }
}

#[test]
fn remarks_go_to_the_arena_that_asks_for_them() {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, LAYER).unwrap();
    cpu::compile(module, &ir, &cpu::Options::new()).unwrap();
    assert_eq!(ir.take_diagnostics(), []);

    ir.collect_remarks(true);
    cpu::compile(module, &ir, &cpu::Options::new()).unwrap();
    let remarks = ir.take_diagnostics();
    let is_said =
        |line, text| remarks.iter().any(|it| it.position().unwrap().line == line && it.message().contains(text));
    assert!(is_said(5, "is computed in register tiles") && is_said(6, "on the tiles of its producer"), "{remarks:?}");
}

#[test]
fn products_are_right_however_they_are_spelled() {
    for (body, sign) in [
        ("%r = math.fma %b, %a, %c : f32", 1),
        ("%dead = math.exp %c : f32\n%p = arith.mulf %b, %a : f32\n%r = arith.addf %p, %c : f32", 1),
        ("%p = arith.mulf %a, %b : f32\n%r = arith.subf %c, %p : f32", -1),
        ("%n = arith.negf %a : f32\n%r = math.fma %n, %b, %c : f32", -1),
    ] {
        for start in [0, 5] {
            let source = format!(
                "func.func @main(%x: T, %y: T) -> T {{
                    %start = arith.constant {start}.0 : f32
                    %filled = linalg.fill ins(%start : f32) outs(%x : T) -> T
                    %z = linalg.generic {{
                        indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
                        iterator_types = [\"parallel\", \"parallel\", \"reduction\"]
                    }} ins(%x, %y : T, T) outs(%filled : T) {{
                    ^bb0(%a: f32, %b: f32, %c: f32):
                        {body}
                        linalg.yield %r : f32
                    }} -> T
                    return %z : T
                }}"
            );
            let results = run(&source.replace('T', "tensor<16x16xf32>"), &["16x16xf32=2", "16x16xf32=3"].map(tensor));
            assert_eq!(results, [tensor(&format!("16x16xf32={}", start + sign * 96))], "{body}");
        }
    }
}

#[test]
fn a_shared_nest_blames_the_operation_that_failed() {
    let source = "func.func @main(%a: T, %b: T, %c: T) {
        linalg.add ins(%a, %a : T, T) outs(%b : T)
        linalg.add ins(%a, %a : T, T) outs(%c : T)
        linalg.div ins(%a, %a : T, T) outs(%b : T)
        linalg.div ins(%a, %c : T, T) outs(%b : T)
        return
    }";
    let executable = compile_with(&source.replace('T', "memref<?xi32>"), &cpu::Options::new()).unwrap();
    let line = |inputs: [&str; 3]| {
        executable.function("main").unwrap().call(inputs.map(tensor)).unwrap_err().position().unwrap().line
    };
    assert_eq!(line(["2xi32=1", "3xi32=1", "2xi32=1"]), 2);
    assert_eq!(line(["2xi32=1", "2xi32=1", "3xi32=1"]), 3);
    assert_eq!(line(["2xi32=-2147483648", "2xi32=1", "2xi32=1"]), 5);
}

#[test]
fn a_long_function_is_compiled_in_parts() {
    let step = |index| {
        let next = index + 1;
        format!(
            "%p{index} = arith.muli %v{index}, %three : i32\n%v{next} = arith.xori %p{index}, %v{} : i32\n",
            index / 2
        )
    };
    let source = format!(
        "func.func @main(%start: i32) -> i32 {{
            %three = arith.constant 3 : i32
            %cell = memref.alloca() : memref<i32>
            memref.store %start, %cell[] : memref<i32>
            affine.for %i = 0 to 2 {{
                %v0 = memref.load %cell[] : memref<i32>
                {}
                memref.store %v2100, %cell[] : memref<i32>
            }}
            %last = memref.load %cell[] : memref<i32>
            return %last : i32
        }}",
        (0..2100).map(step).collect::<String>()
    );
    let mut expected = 7_i32;
    for _ in 0..2 {
        let mut values = vec![expected];
        for index in 0..2100 {
            values.push(values[index].wrapping_mul(3) ^ values[index / 2]);
        }
        expected = values[2100];
    }
    assert_eq!(run(&source, &[tensor("i32=7")]), [tensor(&format!("i32={expected}"))]);

    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, source.as_str()).unwrap();
    let lowered = cpu::emit_mlir(module, &ir, &cpu::Options::new(), false).unwrap();
    let longest = lowered.split("func.func").map(|function| function.lines().count()).max().unwrap();
    assert!(longest < 600, "a function has {longest} lines");
}
