//! Sizes and indices at the ends of their range, and memory that runs out.

use marlstone::{
    codegen::{ElementType, Tensor, TensorView, cpu},
    ir::Arena,
    parser,
};

use super::{compile_with, run, tensor};

const HUGE: i64 = 1 << 62;

fn index(value: i64) -> Tensor {
    Tensor::scalar(value)
}

fn complaint(source: &str, inputs: &[Tensor]) -> String {
    let executable = compile_with(source, &cpu::Options::new()).unwrap_or_else(|error| panic!("{error}\n{source}"));
    let error = executable.function("main").unwrap().call(inputs).expect_err(source);
    assert!(error.position().is_some(), "{error}");
    error.message().to_owned()
}

/// Four bytes times 2^62 is an offset of zero, so a check of the address alone would pass.
#[test]
fn a_vector_access_cannot_wrap_into_its_allocation() {
    let accesses = [
        "%r = vector.load %m[%at] : M, V",
        "vector.store %v, %m[%at] : M, V",
        "%r = vector.maskedload %m[%at], %mask, %v : M, K, V into V",
        "vector.maskedstore %m[%at], %mask, %v : M, K, V",
        "%r = vector.expandload %m[%at], %mask, %v : M, K, V into V",
        "vector.compressstore %m[%at], %mask, %v : M, K, V",
        "%r = vector.gather %m[%at][%zeros], %mask, %v : M, vector<4xindex>, K, V into V",
        "vector.scatter %m[%at][%zeros], %mask, %v : M, vector<4xindex>, K, V",
        "%r = vector.transfer_read %m[%at], %pad {in_bounds = [true]} : M, V",
        "%r = vector.transfer_read %m[%at], %pad, %mask {in_bounds = [true]} : M, V",
        "vector.transfer_write %v, %m[%at] {in_bounds = [true]} : V, M",
    ];
    let gathers = [
        "%r = vector.gather %m[%c0, %c0][%far], %mask, %v : M, vector<4xindex>, K, V into V",
        "vector.scatter %m[%c0, %c0][%far], %mask, %v : M, vector<4xindex>, K, V",
        "%r = vector.transfer_read %m[%i, %c0], %pad : M, V",
    ];
    let placed = ["%i, %c0", "%c0, %i"].into_iter().flat_map(|at| accesses.map(|access| access.replace("%at", at)));
    for access in placed.chain(gathers.map(String::from)) {
        // A load that nothing uses would be dropped.
        let use_of_result = if access.starts_with("%r") { "vector.store %r, %m[%c0, %c0] : M, V" } else { "" };
        let source = format!(
            "func.func @main(%m: M, %i: index) {{
                %c0 = arith.constant 0 : index
                %pad = arith.constant 0.0 : f32
                %v = arith.constant dense<1.0> : V
                %mask = arith.constant dense<true> : K
                %zeros = arith.constant dense<0> : vector<4xindex>
                %far = vector.broadcast %i : index to vector<4xindex>
                {access}
                {use_of_result}
                return
            }}"
        );
        let source = source.replace('M', "memref<?x?xf32>").replace('V', "vector<4xf32>").replace('K', "vector<4xi1>");
        run(&source, &[tensor("2x4xf32=1"), index(0)]);
        for far in [HUGE, -HUGE, i64::MIN] {
            let message = complaint(&source, &[tensor("2x4xf32=1"), index(far)]);
            assert!(message.contains(&format!("has the index {far}")), "{access}: {message}");
        }
    }
}

#[test]
fn a_vector_may_lie_anywhere_in_its_allocation() {
    let source = "func.func @main(%m: memref<2x3xi32>, %j: index) -> (vector<2xi32>, vector<2xi32>) {
        %c0 = arith.constant 0 : index
        %pad = arith.constant 0 : i32
        %loaded = vector.load %m[%c0, %j] : memref<2x3xi32>, vector<2xi32>
        %read = vector.transfer_read %m[%c0, %j], %pad {in_bounds = [true]} : memref<2x3xi32>, vector<2xi32>
        return %loaded, %read : vector<2xi32>, vector<2xi32>
    }";
    let inputs = |column| [tensor("2x3xi32=1,2,3,4,5,6"), index(column)];
    assert_eq!(run(source, &inputs(4)), [tensor("2xi32=5,6"), tensor("2xi32=5,6")]);
    assert!(complaint(source, &inputs(5)).ends_with("reaches byte 28 of an allocation of 24"));
}

#[test]
fn a_lane_that_is_masked_off_may_lie_anywhere() {
    let source = "func.func @main(%m: memref<4xi32>, %i: index, %mask: vector<4xi1>) -> vector<4xi32> {
        %other = arith.constant dense<9> : vector<4xi32>
        %r = vector.maskedload %m[%i], %mask, %other : memref<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
        return %r : vector<4xi32>
    }";
    let load = |start, mask| run(source, &[tensor("4xi32=1,2,3,4"), index(start), tensor(mask)]);
    assert_eq!(load(-1, "4xi1=0,1,1,1"), [tensor("4xi32=9,1,2,3")]);
    assert_eq!(load(HUGE, "4xi1=0"), [tensor("4xi32=9")]);
}

#[test]
fn an_indexing_map_cannot_wrap_into_its_operand() {
    let source = |read: &str| {
        format!(
            "func.func @main(%n: index) {{
                %c0 = arith.constant 0 : index
                %m = memref.alloc() : memref<4xi32>
                %one = memref.alloc() : memref<1xi32>
                %many = memref.reinterpret_cast %one to offset: [0], sizes: [%n], strides: [%c0]
                    : memref<1xi32> to memref<?xi32, strided<[?]>>
                linalg.generic {{indexing_maps = [affine_map<(d) -> ({read})>, affine_map<(d) -> (d)>], iterator_types = [\"parallel\"]}}
                    ins(%m : memref<4xi32>) outs(%many : memref<?xi32, strided<[?]>>) {{
                ^bb0(%x: i32, %old: i32):
                    linalg.yield %x : i32
                }}
                return
            }}"
        )
    };
    for read in ["d * 4", "3 - d * 4"] {
        run(&source(read), &[index(1)]);
        for length in [2, HUGE + 1] {
            assert!(
                complaint(&source(read), &[index(length)]).ends_with("an operand is too small for its indexing map")
            );
        }
    }
    let message = complaint(&source("d * 4611686018427387904"), &[index(5)]);
    assert!(message.contains("index 4611686018427387904"), "{message}");
}

#[test]
fn a_product_checks_its_operands() {
    let source = "func.func @main(%image: memref<1x?x?xf32>, %filter: memref<?x?x?xf32>, %out: memref<1x?x?xf32>) {
        linalg.conv_1d_nwc_wcf ins(%image, %filter : memref<1x?x?xf32>, memref<?x?x?xf32>) outs(%out : memref<1x?x?xf32>)
        return
    }";
    let inputs = |image: &str| [tensor(image), tensor("3x2x4xf32=1"), tensor("1x5x4xf32=0")];
    run(source, &inputs("1x7x2xf32=1"));
    assert!(complaint(source, &inputs("1x6x2xf32=1")).ends_with("an operand is too small for its indexing map"));
    assert!(complaint(source, &inputs("1x7x3xf32=1")).ends_with("the sizes of the operands do not agree"));
}

#[test]
fn a_counter_does_not_wrap_past_its_bound() {
    let source = "func.func @main(%from: index, %to: index, %step: index) -> index {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %count = scf.for %i = %from to %to step %step iter_args(%n = %c0) -> index {
            %next = arith.addi %n, %c1 : index
            scf.yield %next : index
        }
        return %count : index
    }";
    assert_eq!(run(source, &[i64::MAX - 3, i64::MAX, 2].map(index)), [index(2)]);
    assert_eq!(run(source, &[i64::MIN, i64::MAX, HUGE].map(index)), [index(4)]);
}

#[test]
fn a_reshape_keeps_the_number_of_elements() {
    for from in ["4", "?", "*"] {
        let source = format!(
            "func.func @main(%x: tensor<{from}xi32>, %shape: tensor<2xindex>) -> tensor<?x?xi32> {{
                %r = tensor.reshape %x(%shape) : (tensor<{from}xi32>, tensor<2xindex>) -> tensor<?x?xi32>
                return %r : tensor<?x?xi32>
            }}"
        );
        let inputs = |shape: &str| [tensor("4xi32=1,2,3,4"), tensor(&format!("2xindex={shape}"))];
        assert_eq!(run(&source, &inputs("2,2")), [tensor("2x2xi32=1,2,3,4")]);
        assert!(complaint(&source, &inputs("1,2")).ends_with("makes 2 elements out of 4"));
        assert!(complaint(&source, &inputs("0,2")).ends_with("makes 0 elements out of 4"));
        assert!(complaint(&source, &inputs("-2,-2")).ends_with("has the negative size -2"));
        assert!(complaint(&source, &inputs("4611686018427387905,4")).ends_with("overflows 64 bits"));
    }
    let expand = "func.func @main(%x: tensor<?xi32>, %a: index, %b: index) -> tensor<?x?xi32> {
        %r = tensor.expand_shape %x [[0, 1]] output_shape [%a, %b] : tensor<?xi32> into tensor<?x?xi32>
        return %r : tensor<?x?xi32>
    }";
    let inputs = |a, b| [tensor("4xi32=1"), index(a), index(b)];
    assert!(complaint(expand, &inputs(1, 2)).ends_with("makes 2 elements out of a dimension of 4"));
    assert!(complaint(expand, &inputs(HUGE + 1, 4)).ends_with("overflows 64 bits"));
}

#[test]
fn an_empty_tensor_may_have_huge_sides() {
    let source = "func.func @main(%a: index, %b: index, %c: index) -> (T, T, tensor<?xf32>) {
        %zero = arith.constant 0.0 : f32
        %empty = tensor.empty(%a, %b, %c) : T
        %filled = linalg.fill ins(%zero : f32) outs(%empty : T) -> T
        %turned = tensor.empty(%c, %b, %a) : T
        %transposed = linalg.transpose ins(%filled : T) outs(%turned : T) permutation = [2, 1, 0]
        %flat = tensor.collapse_shape %filled [[0, 1, 2]] : T into tensor<?xf32>
        return %filled, %transposed, %flat : T, T, tensor<?xf32>
    }"
    .replace('T', "tensor<?x?x?xf32>");
    for [a, b, c] in [[HUGE, HUGE, 0], [HUGE, 0, HUGE], [0, HUGE, 4]] {
        let shapes: Vec<Vec<usize>> =
            run(&source, &[a, b, c].map(index)).iter().map(|it| it.shape().to_vec()).collect();
        let [a, b, c] = [a, b, c].map(|size| size as usize);
        assert_eq!(shapes, [vec![a, b, c], vec![c, b, a], vec![0]]);
    }

    let source = "func.func @main(%a: T, %b: T, %c: T) {
        linalg.batch_matmul ins(%a, %b : T, T) outs(%c : T)
        linalg.add ins(%c, %c : T, T) outs(%c : T)
        return
    }"
    .replace('T', "memref<?x?x?xf32>");
    let empty = || Tensor::zeros(ElementType::F32, &[HUGE as usize, 0, 0]).unwrap();
    assert_eq!(run(&source, &[empty(), empty(), empty()]), []);
}

#[test]
fn an_empty_parallel_loop_may_have_huge_sides() {
    let source = "func.func @main(%a: index, %b: index, %m: memref<index>) -> memref<index> {
        scf.forall (%i, %j, %k) in (%a, %a, %b) {
            memref.store %i, %m[] : memref<index>
        }
        return %m : memref<index>
    }";
    for threads in [1, 2] {
        let executable = compile_with(source, &cpu::Options::new().threads(threads)).unwrap();
        assert_eq!(executable.function("main").unwrap().call([HUGE, 0, 7].map(index)).unwrap(), [index(7)]);
    }
}

#[test]
fn a_large_alloca_is_freed() {
    let source = "func.func private @address(%n: index, %c: i1) -> (index, index) {
        %plain = memref.alloca(%n) : memref<?xi8>
        %other = memref.alloca() : memref<70000xi8>
        %chosen = scf.if %c -> memref<70000xi8> {
            %inner = memref.alloca() : memref<70000xi8>
            scf.yield %inner : memref<70000xi8>
        } else {
            scf.yield %other : memref<70000xi8>
        }
        %a = memref.extract_aligned_pointer_as_index %plain : memref<?xi8> -> index
        %b = memref.extract_aligned_pointer_as_index %chosen : memref<70000xi8> -> index
        return %a, %b : index, index
    }
    func.func @main(%n: index) -> memref<50x3xindex> {
        %true = arith.constant true
        %addresses = memref.alloc() : memref<50x3xindex>
        affine.for %i = 0 to 50 {
            %a, %b = func.call @address(%n, %true) : (index, i1) -> (index, index)
            %in_loop = memref.alloca(%n) : memref<?xi8>
            %c = memref.extract_aligned_pointer_as_index %in_loop : memref<?xi8> -> index
            affine.store %a, %addresses[%i, 0] : memref<50x3xindex>
            affine.store %b, %addresses[%i, 1] : memref<50x3xindex>
            affine.store %c, %addresses[%i, 2] : memref<50x3xindex>
        }
        return %addresses : memref<50x3xindex>
    }";
    let results = run(source, &[index(1000)]);
    let addresses: std::collections::HashSet<_> = results[0].as_slice::<i64>().unwrap().iter().collect();
    assert!(addresses.len() <= 4, "{} blocks were taken", addresses.len());
}

/// Where the system puts two mappings cannot be chosen, so this looks at how the code refers to other code.
#[test]
fn code_does_not_count_on_other_code_being_near() {
    let source = "func.func private @other() { return }
    func.func @main() {
        func.call @other() : () -> ()
        return
    }";
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let text = cpu::emit_clif(parser::parse_module(&mut ir, source).unwrap(), &ir, &cpu::Options::new()).unwrap();
    assert!(text.contains("call fn0") && !text.contains("colocated"), "{text}");
}

#[test]
fn odd_widths_keep_their_values() {
    let source = "func.func private @see(i5) -> i5
    func.func @main(%x: tensor<2xi48>, %y: i5, %m: memref<2xi20>, %u: tensor<1xui4>)
            -> (tensor<2xi48>, i5, vector<2xi3>, tensor<1xui4>) {
        %product = arith.muli %x, %x : tensor<2xi48>
        %difference = arith.subi %x, %product : tensor<2xi48>
        %double = arith.addi %y, %y : i5
        %seen = func.call @see(%double) : (i5) -> i5
        %least = arith.constant -524288 : i20
        affine.store %least, %m[1] : memref<2xi20>
        %vector = arith.constant dense<[-4, 3]> : vector<2xi3>
        return %difference, %seen, %vector, %u : tensor<2xi48>, i5, vector<2xi3>, tensor<1xui4>
    }";
    let options = cpu::Options::new().host_function("see", |arguments| {
        assert_eq!(arguments, [tensor("i8=-14")]);
        Ok(vec![tensor("i8=-14")])
    });
    let executable = compile_with(source, &options).unwrap();
    let mut inputs = ["2xi64=-3,1", "i8=9", "2xi32=-1,0", "1xui8=15"].map(tensor);
    let results = executable.function("main").unwrap().call(&mut inputs).unwrap();
    assert_eq!(results, ["2xi64=-12,0", "i8=-14", "2xi8=-4,3", "1xui8=15"].map(tensor));
    assert_eq!(inputs[2], tensor("2xi32=-1,-524288"));
}

#[test]
fn any_byte_but_zero_is_true() {
    assert_eq!(Tensor::from_bytes(ElementType::Bool, &[3], &[2, 0, 255]).unwrap(), tensor("3xi1=1,0,1"));
    let source = "func.func @main(%x: tensor<3xi1>) -> tensor<3xi8> {
        %y = arith.extui %x : tensor<3xi1> to tensor<3xi8>
        return %y : tensor<3xi8>
    }";
    let executable = compile_with(source, &cpu::Options::new()).unwrap();
    let borrowed = TensorView::from_bytes(ElementType::Bool, &[3], &[2, 0, 255]).unwrap();
    assert_eq!(executable.function("main").unwrap().call([borrowed]).unwrap(), [tensor("3xi8=1,0,1")]);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_runs_out_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let constant = "func.func @main() -> tensor<250000000xf32> {
        %c = arith.constant dense<1.0> : tensor<250000000xf32>
        return %c : tensor<250000000xf32>
    }";
    let global = |count: u32, contents: &str| {
        format!(
            "memref.global @g : memref<{count}xf32> = {contents}
            func.func @main() -> memref<{count}xf32> {{
                %g = memref.get_global @g : memref<{count}xf32>
                return %g : memref<{count}xf32>
            }}"
        )
    };
    let identity = "func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> { return %x : tensor<?xf32> }";
    for (source, arguments) in [
        (constant.to_owned(), "run"),
        (global(250_000_000, "dense<1.0>"), "run"),
        (global(250_000_000, "uninitialized"), "run"),
        (global(70_000_000, "uninitialized"), "run"),
        (global(70_000_000, "uninitialized"), "compile --emit object -o out"),
        (global(70_000_000, "uninitialized"), "compile --emit wasm -o out"),
        (identity.to_owned(), "run --input 250000000xf32=1"),
    ] {
        std::fs::write(folder.path().join("in.mlir"), &source).unwrap();
        let script = format!("ulimit -d 500000 && exec \"$0\" {arguments} in.mlir");
        let mut command = std::process::Command::new("sh");
        let output =
            command.args(["-c", &script, env!("CARGO_BIN_EXE_marlstone")]).current_dir(&folder).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && errors.contains("no memory for"), "{arguments}: {errors}\n{source}");
    }
}
