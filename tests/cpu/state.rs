//! What lasts between calls: instances, donated arguments and the caller's outputs.

use marlstone::{
    codegen::{Argument, Output, Tensor, TensorViewMut, cpu},
    ir::Arena,
    parser,
};

use super::{compile_with, tensor};

const COUNTERS: &str = "
    ml_program.global private mutable @history(dense<[1, 2, 3, 4]> : tensor<4xi32>) : tensor<4xi32>
    memref.global \"private\" @calls : memref<i32> = dense<0>
    func.func @main(%at: index, %x: i32) -> (tensor<4xi32>, i32) {
      %old = ml_program.global_load @history : tensor<4xi32>
      %new = tensor.insert %x into %old[%at] : tensor<4xi32>
      ml_program.global_store @history = %new : tensor<4xi32>
      %calls = memref.get_global @calls : memref<i32>
      %before = memref.load %calls[] : memref<i32>
      %one = arith.constant 1 : i32
      %after = arith.addi %before, %one : i32
      memref.store %after, %calls[] : memref<i32>
      return %new, %after : tensor<4xi32>, i32
    }";

const APPEND: &str = "
    func.func @main(%cache: tensor<4xi32>, %at: index) -> (i32, tensor<4xi32>) {
      %old = tensor.extract %cache[%at] : tensor<4xi32>
      %twice = arith.addi %old, %old : i32
      %new = tensor.insert %twice into %cache[%at] : tensor<4xi32>
      return %old, %new : i32, tensor<4xi32>
    }";

fn call(executable: &cpu::Executable, inputs: &[&str]) -> Vec<Tensor> {
    executable.function("main").unwrap().call(inputs.iter().map(|literal| tensor(literal))).unwrap()
}

fn count_copies(source: &str, options: &cpu::Options) -> usize {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, source).unwrap();
    cpu::emit_mlir(module, &ir, options, false).unwrap().matches("memref.copy").count()
}

#[test]
fn each_instance_starts_afresh_and_outlives_the_first() {
    let first = compile_with(COUNTERS, &cpu::Options::new()).unwrap();
    assert_eq!(call(&first, &["index=0", "i32=9"]), ["4xi32=9,2,3,4", "i32=1"].map(tensor));
    let second = first.instantiate().unwrap();
    assert_eq!(call(&second, &["index=1", "i32=8"]), ["4xi32=1,8,3,4", "i32=1"].map(tensor));
    assert_eq!(call(&first, &["index=3", "i32=7"]), ["4xi32=9,2,3,7", "i32=2"].map(tensor));
    drop(first);
    assert_eq!(call(&second, &["index=2", "i32=6"]), ["4xi32=1,8,6,4", "i32=2"].map(tensor));
}

#[test]
fn state_and_donated_arguments_are_updated_without_copies() {
    // The one copy is the result that the caller gets.
    assert_eq!(count_copies(COUNTERS, &cpu::Options::new()), 1);
    assert_eq!(count_copies(APPEND, &cpu::Options::new()), 1);
    assert_eq!(count_copies(APPEND, &cpu::Options::new().donate("main", 0, 1)), 0);
}

#[test]
fn an_update_in_place_is_never_observed() {
    // What stands between the update and the store, what follows the store, and the results of two calls.
    let cases = [
        ("", "%result = tensor.cast %old : tensor<2xi32> to tensor<2xi32>", ["1,2", "11,2"]),
        ("%result = ml_program.global_load @g : tensor<2xi32>", "", ["1,2", "11,2"]),
        ("%result = func.call @peek() : () -> tensor<2xi32>", "", ["1,2", "11,2"]),
        ("", "%result = tensor.insert %ten into %new[%zero] : tensor<2xi32>", ["10,2", "10,2"]),
        ("%result = tensor.insert %ten into %new[%one] : tensor<2xi32>", "", ["11,10", "21,10"]),
        (
            "",
            "%other = arith.constant dense<[5, 6]> : tensor<2xi32>
             ml_program.global_store @g = %other : tensor<2xi32>
             %result = tensor.cast %new : tensor<2xi32> to tensor<2xi32>",
            ["11,2", "15,6"],
        ),
    ];
    for (between, after, expected) in cases {
        let source = format!(
            "ml_program.global private mutable @g(dense<[1, 2]> : tensor<2xi32>) : tensor<2xi32>
            func.func @peek() -> tensor<2xi32> attributes {{no_inline}} {{
              %now = ml_program.global_load @g : tensor<2xi32>
              return %now : tensor<2xi32>
            }}
            func.func @main(%zero: index, %one: index, %ten: i32) -> (tensor<2xi32>, i32) {{
              %old = ml_program.global_load @g : tensor<2xi32>
              %first = tensor.extract %old[%zero] : tensor<2xi32>
              %sum = arith.addi %first, %ten : i32
              %new = tensor.insert %sum into %old[%zero] : tensor<2xi32>
              {between}
              ml_program.global_store @g = %new : tensor<2xi32>
              {after}
              return %result, %first : tensor<2xi32>, i32
            }}"
        );
        let executable = compile_with(&source, &cpu::Options::new()).unwrap();
        let stored = if after.contains("global_store") { "i32=5" } else { "i32=11" };
        for (numbers, first) in expected.into_iter().zip(["i32=1", stored]) {
            let results = call(&executable, &["index=0", "index=1", "i32=10"]);
            assert_eq!(results, [tensor(&format!("2xi32={numbers}")), tensor(first)], "{source}");
        }
    }
}

#[test]
fn a_donated_argument_is_changed_only_if_the_caller_lets_it() {
    let marked = APPEND.replace("%cache: tensor<4xi32>", "%cache: tensor<4xi32> {tf.aliasing_output = 1 : i32}");
    for (source, options) in [(APPEND, cpu::Options::new().donate("main", 0, 1)), (&marked, cpu::Options::new())] {
        let executable = compile_with(source, &options).unwrap();
        let main = executable.function("main").unwrap();
        let (mut cache, at) = (tensor("4xi32=1,2,3,4"), tensor("index=2"));

        assert_eq!(main.call([&cache, &at]).unwrap(), ["i32=3", "4xi32=1,2,6,4"].map(tensor));
        assert_eq!(cache, tensor("4xi32=1,2,3,4"));

        let arguments = [Argument::from(&mut cache), Argument::from(&at)];
        main.call_into(arguments, &mut [Output::Discard, Output::Discard]).unwrap();
        assert_eq!(cache, tensor("4xi32=1,2,6,4"));

        let address = cache.view().bytes().as_ptr();
        let results = main.call([cache, at]).unwrap();
        assert_eq!(results, ["i32=6", "4xi32=1,2,12,4"].map(tensor));
        assert_eq!(results[1].view().bytes().as_ptr(), address);
    }
}

#[test]
fn donated_arguments_may_trade_places() {
    let source =
        "func.func @main(%a: tensor<?xi32>, %b: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) {
        return %b, %a, %a : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>
    }";
    let executable = compile_with(source, &cpu::Options::new().donate("main", 0, 0).donate("main", 1, 1)).unwrap();
    let main = executable.function("main").unwrap();
    let [mut a, mut b] = ["2xi32=1,2", "2xi32=3,4"].map(tensor);
    assert_eq!(main.call([&mut a, &mut b]).unwrap(), ["2xi32=3,4", "2xi32=1,2", "2xi32=1,2"].map(tensor));
    assert_eq!([a, b], ["2xi32=3,4", "2xi32=1,2"].map(tensor));
    assert!(main.call(["2xi32=1,2", "1xi32=3"].map(tensor)).unwrap_err().message().contains("size"));
}

#[test]
fn a_donation_that_cannot_be_is_refused() {
    for (function, argument, result) in
        [("main", 0, 0), ("main", 1, 1), ("main", 7, 1), ("main", 0, 7), ("other", 0, 1)]
    {
        let error = compile_with(APPEND, &cpu::Options::new().donate(function, argument, result)).unwrap_err();
        assert!(error.message().contains(if function == "main" { "cannot donate" } else { "@other" }), "{error}");
    }
}

#[test]
fn outputs_are_filled_whatever_the_function_returns() {
    let source = "func.func @main(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xi1>, index) {
        %y = arith.addf %x, %x : tensor<?xf32>
        %is_more = arith.cmpf ogt, %y, %x : tensor<?xf32>
        %zero = arith.constant 0 : index
        %size = tensor.dim %x, %zero : tensor<?xf32>
        return %y, %y, %is_more, %size : tensor<?xf32>, tensor<?xf32>, tensor<?xi1>, index
    }";
    let executable = compile_with(source, &cpu::Options::new()).unwrap();
    let main = executable.function("main").unwrap();
    let x = tensor("2xf32=1,-2");
    let mut numbers = [9.0_f32; 4];
    let [mut copy, mut truths, mut size] = ["i8=0", "2xi1=0,1", "index=0"].map(tensor);
    let mut call_with = |shape: &[usize], place: &mut [f32]| {
        let first = Output::Fill(TensorViewMut::new(shape, place).unwrap());
        let [truths, size] = [truths.view_mut(), size.view_mut()].map(Output::Fill);
        main.call_into([&x], &mut [first, Output::Replace(&mut copy), truths, size])
    };
    call_with(&[2], &mut numbers[1..3]).unwrap();
    let error = call_with(&[1], &mut numbers[3..]).unwrap_err();
    assert_eq!(error.message(), "result 0 of @main is 2xf32, but its output is 1xf32");
    assert_eq!(numbers, [9.0, 2.0, -4.0, 9.0]);
    assert_eq!([copy, truths, size], ["2xf32=2,-4", "2xi1=1,0", "index=2"].map(tensor));
    assert!(main.call_into([&x], &mut []).unwrap_err().message().contains("returns 4 results"));
}
