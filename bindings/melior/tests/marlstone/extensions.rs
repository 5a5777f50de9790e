use melior::{
    dialect::{DialectHandle, arith, func, llvm, ods},
    ir::{
        attribute::{DenseElementsAttribute, StringAttribute, TypeAttribute},
        operation::OperationLike,
        *,
    },
    native::{self, dialects::arith::MulIOperation},
    pass::{self, Pass, PassManager},
};

use crate::context;

#[test]
fn both_apis_build_one_module() {
    let context = context();
    let (at, module) = (Location::unknown(&context), Module::new(Location::unknown(&context)));
    let six = module.body().append_operation(arith::constant(&context, Attribute::parse(&context, "6").unwrap(), at));
    let six = Value::from(six.result(0).unwrap());
    let (product, ty) = context.with_native(|ir| {
        let operand = six.to_native(&context);
        let product = MulIOperation::builder(at.to_native(ir)).lhs(operand).rhs(operand).build(ir);
        (Operation::from_native(&context, product), Type::from_native(&context, operand.ty(ir)))
    });
    let product = module.body().append_operation(product);
    assert_eq!((product.to_string().as_str(), ty), ("%0 = arith.muli %c6_i64, %c6_i64 : i64", six.r#type()));
    assert_eq!(OperationRef::from_native(&context, product.to_native(&context)), product);
    assert_eq!(BlockRef::from_native(&context, module.with_native(|module, ir| module.body(ir))), module.body());
}

#[test]
fn native_dialects_and_passes_are_reachable() {
    let context = melior::Context::new();
    DialectHandle::named("math").unwrap().load_dialect(&context);
    DialectHandle::from_native(&native::dialects::ub::DIALECT).load_dialect(&context);
    let mut module = Module::parse(&context, "%0 = ub.poison : f32  %1 = math.exp %0 : f32").unwrap();
    let manager = PassManager::new(&context);
    manager.add_pass(Pass::named("canonicalize").unwrap());
    manager.run(&mut module).unwrap();
    assert!(module.body().first_operation().is_none() && Pass::named("nothing").is_none());
}

#[test]
fn the_warnings_of_a_native_pass_reach_the_handlers() {
    static WARN: native::ir::pass::Pass = native::ir::pass::Pass::new("warn", "Warn", |root, ir| {
        root.warn(ir, "is empty");
        Ok(())
    });
    let context = context();
    let heard = std::rc::Rc::new(std::cell::RefCell::new(Vec::new()));
    let listener = heard.clone();
    context.attach_diagnostic_handler(move |diagnostic| {
        listener.borrow_mut().push(format!("{:?}: {diagnostic}", diagnostic.severity()));
        true
    });
    let manager = PassManager::new(&context);
    manager.add_pass(Pass::from_native(&WARN));
    manager.run(&mut Module::new(Location::unknown(&context))).unwrap();
    assert_eq!(*heard.borrow(), ["Warning: 'builtin.module' is empty"]);
}

#[test]
fn each_constructor_gives_the_pass_of_its_name() {
    macro_rules! pipeline {
        ($manager:ident, $($module:ident: $($function:ident)*;)*) => { $($($manager.add_pass(pass::$module::$function());)*)* };
    }
    let context = context();
    let manager = PassManager::new(&context);
    pipeline! { manager,
        transform: create_canonicalizer create_cse create_inliner create_loop_invariant_code_motion create_mem_2_reg
            create_sccp create_symbol_dce;
        conversion: create_arith_to_llvm create_bufferization_to_mem_ref create_complex_to_standard
            create_control_flow_to_llvm create_finalize_mem_ref_to_llvm create_func_to_llvm create_index_to_llvm
            create_lower_affine create_math_to_llvm create_reconcile_unrealized_casts create_scf_to_control_flow
            create_to_llvm create_tosa_to_arith create_tosa_to_linalg create_tosa_to_linalg_named create_tosa_to_scf
            create_tosa_to_tensor create_ub_to_llvm create_vector_to_scf;
        bufferization: create_one_shot_bufferize_pass;
        gpu: create_gpu_kernel_outlining_pass;
        linalg: create_convert_elementwise_to_linalg_pass create_convert_linalg_to_loops_pass
            create_convert_linalg_to_parallel_loops_pass create_linalg_elementwise_op_fusion_pass
            create_linalg_generalize_named_ops_pass;
        memref: create_expand_strided_metadata_pass;
        scf: create_scf_forall_to_parallel_loop;
    }
    let text = manager.as_operation_pass_manager().to_string();
    assert!(text.starts_with("any(canonicalize{") && text.ends_with(",scf-forall-to-parallel)"), "{text}");
    melior::utility::parse_pass_pipeline(manager.as_operation_pass_manager(), &text).unwrap();
    assert_eq!(manager.as_operation_pass_manager().to_string(), text);
}

#[test]
fn every_constructor_has_a_pass() {
    let rows = include_str!("../../src/pass/constructors.rs").lines().filter_map(|line| line.strip_suffix("\","));
    let names: Vec<&str> = rows.filter_map(|row| Some(row.split_once(" = \"")?.1)).collect();
    assert!(names.len() > 100);
    for name in names {
        assert!(pass::Pass::named(name).is_some(), "{name}");
    }
}

#[test]
fn builders_fill_in_what_melior_leaves_out() {
    let context = &context();
    let at = Location::unknown(context);
    let block = Block::new(&[(Type::index(context), at), (Type::parse(context, "memref<2x3xi8>").unwrap(), at)]);
    let [size, matrix]: [Value; 2] = [0, 1].map(|index| block.argument(index).unwrap().into());

    let tensor = Type::parse(context, "tensor<?xi8>").unwrap();
    let alloc = ods::bufferization::AllocTensorOperation::builder(context, at).size_hint(size).dynamic_sizes(&[size]);
    let alloc = alloc.result(tensor).build();
    assert!(alloc.as_operation().verify() && alloc.copy().is_err());
    assert_eq!((alloc.dynamic_sizes().unwrap().count(), alloc.size_hint()), (1, Ok(size)));

    let swap = Attribute::parse(context, "affine_map<(i, j) -> (j, i)>").unwrap();
    let transpose = ods::memref::transpose(context, matrix, swap, at);
    assert_eq!(transpose.result().unwrap().r#type().to_string(), "memref<3x2xi8, strided<[1, 3]>>");

    let add = arith::addui_extended(size, size, at);
    assert_eq!(add.results().map(|result| result.r#type().to_string()).collect::<Vec<_>>(), ["index", "i1"]);

    let trap = llvm::call_intrinsic(context, StringAttribute::new(context, "llvm.trap"), &[], &[], at);
    assert!(trap.verify());
    let first = block.append_operation(trap);
    assert_eq!(block.append_operation(llvm::unreachable(at)).previous_in_block(), Some(first));
}

#[test]
fn dense_elements_of_the_wrong_kind_or_number_are_an_error() {
    let context = context();
    let (ty, one) = (Type::parse(&context, "tensor<3xi64>").unwrap(), Attribute::parse(&context, "1").unwrap());
    assert!(DenseElementsAttribute::new(ty, &[one, one]).is_err());
    assert!(DenseElementsAttribute::new(ty, &[Attribute::unit(&context)]).is_err());
}

#[test]
fn an_engine_that_cannot_compile_says_why_and_stays_harmless() {
    let (context, (sender, heard)) = (context(), std::sync::mpsc::channel());
    context.attach_diagnostic_handler(move |diagnostic| sender.send(diagnostic.to_string()).is_ok());
    let module = Module::parse(&context, "func.func @f() { return }").unwrap();
    let engine = melior::ExecutionEngine::new(&module, 0, &[], false, false);
    assert!(heard.try_recv().unwrap().contains("convert-to-llvm"));
    assert!(engine.lookup("f").is_null());
    assert_eq!(unsafe { engine.invoke_packed("f", &mut []) }, Err(melior::Error::InvokeFunction));

    let folder = tempfile::tempdir().unwrap();
    engine.dump_to_object_file(folder.path().join("f.o").to_str().unwrap());
    assert!(heard.try_recv().unwrap().contains("enable_object_dump") && folder.path().read_dir().unwrap().count() == 0);
}

fn doubling_module(context: &melior::Context) -> Module<'_> {
    let (at, ty) = (Location::unknown(context), Type::parse(context, "tensor<2xf32>").unwrap());
    let (module, body) = (Module::new(at), Region::new());
    let block = body.append_block(Block::new(&[(ty, at)]));
    let input = block.argument(0).unwrap().into();
    let sum = block.append_operation(arith::addf(input, input, at));
    block.append_operation(func::r#return(&[sum.result(0).unwrap().into()], at));
    let signature = TypeAttribute::new(r#type::FunctionType::new(context, &[ty], &[ty]).into());
    module.body().append_operation(func::func(
        context,
        StringAttribute::new(context, "main"),
        signature,
        body,
        &[],
        at,
    ));
    module
}

#[test]
fn a_module_reaches_the_cpu_back_end() {
    use native::codegen::{Tensor, cpu};
    let executable =
        doubling_module(&context()).with_native(|it, ir| cpu::compile(it, ir, &cpu::Options::new())).unwrap();
    let [input, expected]: [Tensor; 2] = ["2xf32=1,2", "2xf32=2,4"].map(|text| text.parse().unwrap());
    assert_eq!(executable.function("main").unwrap().call([&input]).unwrap(), [expected]);
}

#[cfg(feature = "wgpu")]
#[test]
fn a_module_reaches_the_gpu_back_end() {
    use native::codegen::gpu;
    let plan = doubling_module(&context()).with_native(|it, ir| gpu::plan(it, ir, &gpu::Options::new())).unwrap();
    assert!(plan.shaders().next().unwrap().1.contains("@compute"));
}

#[test]
fn bytecode_is_read_back() {
    let context = melior::Context::new();
    let module = Module::parse(&context, "module @kept {}").unwrap();
    let copy = Module::parse_bytes(&context, module.as_operation().write_bytecode()).unwrap();
    assert_eq!(copy.as_operation().to_string(), module.as_operation().to_string());
}
