use melior::{
    Context, Error, ExecutionEngine,
    ir::Module,
    pass::{PassManager, conversion},
};

use crate::context;

const PROGRAM: &str = "
    func.func private @scale(i64) -> i64
    func.func @double(%x: f64) -> f64 {
      %y = arith.addf %x, %x : f64
      return %y : f64
    }
    func.func @scaled_sum(%items: memref<?xi64>) -> i64 attributes {llvm.emit_c_interface} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %zero = arith.constant 0 : i64
      %count = memref.dim %items, %c0 : memref<?xi64>
      %sum = scf.for %i = %c0 to %count step %c1 iter_args(%partial = %zero) -> i64 {
        %item = memref.load %items[%i] : memref<?xi64>
        %next = arith.addi %partial, %item : i64
        scf.yield %next : i64
      }
      %scaled = call @scale(%sum) : (i64) -> i64
      return %scaled : i64
    }";

extern "C" fn scale(value: i64) -> i64 {
    value * 100
}

fn engine(context: &Context) -> ExecutionEngine {
    let (manager, mut module) = (PassManager::new(context), Module::parse(context, PROGRAM).unwrap());
    manager.add_pass(conversion::create_scf_to_control_flow());
    manager.add_pass(conversion::create_to_llvm());
    manager.add_pass(conversion::create_reconcile_unrealized_casts());
    manager.run(&mut module).unwrap();
    let engine = ExecutionEngine::new(&module, 2, &[], true, false);
    unsafe { engine.register_symbol("scale", scale as *mut ()) };
    engine
}

#[test]
fn functions_are_called_packed_and_by_address() {
    #[repr(C)]
    struct Descriptor([*const i64; 2], [usize; 3]);

    let engine = engine(&context());
    let items = [1, 2, 4];
    let (descriptor, mut sum) = (Descriptor([items.as_ptr(); 2], [0, items.len(), 1]), 0_i64);
    let mut argument = &raw const descriptor;
    unsafe { engine.invoke_packed("scaled_sum", &mut [(&raw mut argument).cast(), (&raw mut sum).cast()]) }.unwrap();
    assert_eq!(sum, 700);
    assert_eq!(unsafe { engine.invoke_packed("double", &mut []) }, Err(Error::InvokeFunction));

    let double = unsafe { std::mem::transmute::<*mut (), extern "C" fn(f64) -> f64>(engine.lookup("double")) };
    assert_eq!(double(1.25), 2.5);
    assert!(engine.lookup("nothing").is_null());
}

#[test]
fn the_object_file_exports_the_functions() {
    let (context, folder) = (context(), tempfile::tempdir().unwrap());
    let (engine, path) = (engine(&context), folder.path().join("program.o"));
    engine.lookup("double");
    engine.dump_to_object_file(path.to_str().unwrap());
    assert!(String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains("_mlir_ciface_scaled_sum"));
}

#[test]
fn dialects_are_converted_one_at_a_time() {
    let context = context();
    let source = "func.func @last_bit(%x: i32) -> i32 attributes {llvm.emit_c_interface} {
      %two = index.constant 2
      %divisor = index.casts %two : index to i32
      %bit = arith.remui %x, %divisor : i32
      return %bit : i32
    }";
    let (manager, mut module) = (PassManager::new(&context), Module::parse(&context, source).unwrap());
    manager.nested_under("func.func").add_pass(conversion::create_arith_to_llvm());
    manager.nested_under("func.func").add_pass(conversion::create_index_to_llvm());
    manager.add_pass(conversion::create_control_flow_to_llvm());
    manager.add_pass(conversion::create_finalize_mem_ref_to_llvm());
    manager.add_pass(conversion::create_func_to_llvm());
    manager.add_pass(conversion::create_reconcile_unrealized_casts());
    manager.run(&mut module).unwrap();
    let (engine, mut values) = (ExecutionEngine::new(&module, 0, &[], false, false), [7_i32, 0]);
    unsafe { engine.invoke_packed("last_bit", &mut values.each_mut().map(|it| (&raw mut *it).cast())) }.unwrap();
    assert_eq!(values, [7, 1]);
}
