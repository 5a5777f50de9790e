use marlstone::{
    codegen::{ElementType, Tensor, TensorView, cpu},
    ir::{Diagnostic, DiagnosticKind},
};

use super::{compile_with, tensor};

const INCREMENT: &str = "func.func @main(%counts: memref<?xi32>) -> i32 {
    %one = arith.constant 1 : i32
    %old = affine.load %counts[0] : memref<?xi32>
    %new = arith.addi %old, %one : i32
    affine.store %new, %counts[0] : memref<?xi32>
    return %new : i32
}";

#[test]
fn only_a_mutable_argument_shows_changes() {
    let executable = compile_with(INCREMENT, &cpu::Options::new()).unwrap();
    let (function, mut counts) = (executable.function("main").unwrap(), tensor("2xi32=5,7"));
    assert_eq!(function.call([&counts]).unwrap(), [tensor("i32=6")]);
    assert_eq!(counts, tensor("2xi32=5,7"));
    function.call([&mut counts]).unwrap();
    assert_eq!(counts, tensor("2xi32=6,7"));
    counts.as_mut_slice::<i32>().unwrap()[0] = 40;
    assert_eq!(function.call([&counts]).unwrap(), [tensor("i32=41")]);
}

#[test]
fn a_slice_is_used_where_it_lies() {
    let source = "func.func @main(%x: tensor<?xf32>) -> index {
        %buffer = bufferization.to_buffer %x read_only : tensor<?xf32> to memref<?xf32>
        %address = memref.extract_aligned_pointer_as_index %buffer : memref<?xf32> -> index
        return %address : index
    }";
    let (executable, values) = (compile_with(source, &cpu::Options::new()).unwrap(), [1.0_f32, 2.0]);
    let results = executable.function("main").unwrap().call([TensorView::new(&[2], &values).unwrap()]).unwrap();
    assert_eq!(results[0].as_slice::<u64>().unwrap(), [values.as_ptr() as u64]);
}

#[test]
fn bytes_are_borrowed_only_if_they_fit_and_are_aligned() {
    let numbers = tensor("3xi32=5,7,9");
    let bytes = numbers.view().bytes();
    let view = TensorView::from_bytes(ElementType::I32, &[2], &bytes[4..]).unwrap();
    assert_eq!((view.as_slice::<i32>().unwrap(), view.bytes().as_ptr()), (&[7, 9][..], bytes[4..].as_ptr()));
    assert!(
        TensorView::from_bytes(ElementType::I32, &[0], &bytes[1..1]).unwrap().as_slice::<i32>().unwrap().is_empty()
    );

    let refusal = |bytes| TensorView::from_bytes(ElementType::I32, &[2], bytes).unwrap_err().message().to_owned();
    assert_eq!(refusal(bytes), "12 bytes do not make a 2xi32");
    assert_eq!(refusal(&bytes[1..9]), "i32 elements must be aligned to 4 bytes");
    assert_eq!(Tensor::from_bytes(ElementType::I32, &[2], &bytes[1..9]).unwrap().view().bytes(), &bytes[1..9]);
}

#[test]
fn wrong_arguments_are_named() {
    let executable = compile_with(INCREMENT, &cpu::Options::new()).unwrap();
    let complaint =
        |inputs: &[Tensor]| executable.function("main").unwrap().call(inputs).unwrap_err().message().to_owned();
    assert_eq!(complaint(&[]), "@main takes 1 arguments (memref<?xi32>), but got 0");
    assert_eq!(complaint(&[tensor("2xf32=0")]), "argument 0 of @main must be memref<?xi32>, but is 2xf32");
    assert_eq!(complaint(&[tensor("1x2xi32=0")]), "argument 0 of @main must be memref<?xi32>, but is 1x2xi32");
}

#[test]
fn threads_share_an_executable() {
    let executable = compile_with(INCREMENT, &cpu::Options::new()).unwrap();
    let function = executable.function("main").unwrap();
    std::thread::scope(|scope| {
        for start in 0..4 {
            scope.spawn(move || {
                let mut counts = Tensor::new(&[1], &[start]).unwrap();
                (0..500).for_each(|_| _ = function.call([&mut counts]).unwrap());
                assert_eq!(counts.as_slice::<i32>().unwrap(), [start + 500]);
            });
        }
    });
}

#[test]
fn host_functions_give_results_and_failures() {
    let source = "func.func private @positives(tensor<?xi32>) -> tensor<?xi32>
    func.func @main(%x: tensor<?xi32>) -> tensor<?xi32> {
        %y = func.call @positives(%x) : (tensor<?xi32>) -> tensor<?xi32>
        %z = arith.muli %y, %y : tensor<?xi32>
        return %z : tensor<?xi32>
    }";
    let options = cpu::Options::new().host_function("positives", |arguments| {
        let kept: Vec<i32> = arguments[0].as_slice::<i32>()?.iter().copied().filter(|&number| number > 0).collect();
        if kept.is_empty() {
            Err(Diagnostic::error("none is positive"))
        } else {
            Ok(vec![Tensor::new(&[kept.len()], &kept)?])
        }
    });
    let executable = compile_with(source, &options).unwrap();
    let function = executable.function("main").unwrap();
    assert_eq!(function.call([&tensor("3xi32=2,-1,3")]).unwrap(), [tensor("2xi32=4,9")]);
    assert_eq!(
        function.call([&tensor("1xi32=0")]).unwrap_err().to_string(),
        "-:3:14: error: in `positives`: none is positive"
    );
}

#[test]
fn a_loop_frees_what_it_replaces() {
    let source = "func.func @main(%count: index) -> index {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %first = tensor.empty() : tensor<1000000xindex>
        %last = scf.for %i = %c0 to %count step %c1 iter_args(%old = %first) -> tensor<1000000xindex> {
            %fresh = tensor.empty() : tensor<1000000xindex>
            %new = tensor.insert %i into %fresh[%c0] : tensor<1000000xindex>
            scf.yield %new : tensor<1000000xindex>
        }
        %result = tensor.extract %last[%c0] : tensor<1000000xindex>
        return %result : index
    }";
    let lowered = {
        let context = marlstone::context();
        let mut ir = marlstone::ir::Arena::new(&context);
        cpu::emit_mlir(marlstone::parser::parse_module(&mut ir, source).unwrap(), &ir, &cpu::Options::new(), false)
            .unwrap()
    };
    assert_eq!(
        lowered.matches("memref.dealloc").count(),
        2,
        "each buffer that is replaced, the first among them, and the last:\n{lowered}"
    );
    assert_eq!(super::run(source, &[tensor("index=100000")]), [tensor("i64=99999")]);
}

#[test]
fn elementwise_results_overwrite_spent_operands() {
    let source = "func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
        %spent = arith.addf %x, %x : tensor<2xf32>
        %kept = arith.mulf %spent, %x : tensor<2xf32>
        %last = arith.subf %kept, %spent : tensor<2xf32>
        return %kept, %last : tensor<2xf32>, tensor<2xf32>
    }";
    let context = marlstone::context();
    let mut ir = marlstone::ir::Arena::new(&context);
    let module = marlstone::parser::parse_module(&mut ir, source).unwrap();
    let lowered = cpu::emit_mlir(module, &ir, &cpu::Options::new(), false).unwrap();
    assert_eq!(lowered.matches("memref.alloc").count(), 2, "{lowered}");
    assert_eq!(super::run(source, &[tensor("2xf32=2,3")]), [tensor("2xf32=8,18"), tensor("2xf32=4,12")]);
}

#[test]
fn repeated_calls_reuse_their_memory() {
    let source = "func.func @main(%mark: i32) -> i32 {
        %memory = memref.alloc() : memref<100000xi32>
        %stale = affine.load %memory[50000] : memref<100000xi32>
        affine.store %mark, %memory[50000] : memref<100000xi32>
        return %stale : i32
    }";
    let executable = compile_with(source, &cpu::Options::new()).unwrap();
    let call = |mark: &str| executable.function("main").unwrap().call([&tensor(mark)]).unwrap();
    // Fresh memory would be zero, even at the same address.
    call("i32=7");
    assert_eq!(call("i32=8"), [tensor("i32=7")]);
}

#[test]
fn what_a_host_function_returns_is_freed_once() {
    for free in ["", "memref.dealloc %made : memref<?xi32>"] {
        let source = format!(
            "func.func private @make() -> memref<?xi32>
            func.func @main() -> i32 {{
                %made = func.call @make() : () -> memref<?xi32>
                {free}
                %next = memref.alloc() : memref<1000xi32>
                %stale = affine.load %next[500] : memref<1000xi32>
                return %stale : i32
            }}"
        );
        let options = cpu::Options::new().host_function("make", |_| Ok(vec![tensor("1000xi32=7")]));
        let executable = compile_with(&source, &options).unwrap();
        // Only a freed block is given out again, with what it held.
        assert_eq!(executable.function("main").unwrap().call(&[] as &[Tensor]).unwrap(), [tensor("i32=7")]);
    }
}

#[test]
fn what_is_valid_but_refused_is_unsupported() {
    let kind = |source| compile_with(source, &cpu::Options::new()).unwrap_err().kind();
    assert_eq!(kind("func.func @main(%x: f128) -> f128 { return %x : f128 }"), DiagnosticKind::Unsupported);
    assert_eq!(kind("func.func @main(%x: f32) -> f64 { return %x : f32 }"), DiagnosticKind::Invalid);
}
