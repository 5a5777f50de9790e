use std::{cell::RefCell, rc::Rc};

use melior::{
    Context, ContextRef, Error,
    dialect::DialectHandle,
    ir::{
        Attribute, BlockLike, Module, OperationRef,
        operation::{OperationLike, OperationPrintingFlags},
        r#type::TypeId,
    },
    pass::{self, ExternalPass, Pass, PassIrPrintingOptions, PassManager, RunExternalPass, create_external, external},
    utility::{parse_pass_pipeline, register_all_passes},
};

use crate::{context, flat, named};

const TWO_FUNCTIONS: &str = "
    func.func @f(%x: i8) -> i8 { %a = arith.muli %x, %x : i8  %b = arith.muli %x, %x : i8  return %b : i8 }
    func.func private @unused() { return }";

static ID: u64 = 0;

#[test]
fn nested_pipelines_run_and_print() {
    let context = context();
    let (manager, mut module) = (PassManager::new(&context), Module::parse(&context, TWO_FUNCTIONS).unwrap());
    manager.nested_under("func.func").add_pass(pass::transform::create_cse());
    manager.as_operation_pass_manager().nested_under("gpu.module").nested_under("gpu.func");
    manager.add_pass(pass::transform::create_symbol_dce());
    assert_eq!(
        manager.as_operation_pass_manager().to_string(),
        "any(func.func(cse),gpu.module(gpu.func()),symbol-dce)"
    );
    manager.run(&mut module).unwrap();
    assert_eq!(
        flat(module.as_operation()),
        "module { func.func @f(%arg0: i8) -> i8 { %0 = arith.muli %arg0, %arg0 : i8 return %0 : i8 } }"
    );
}

#[test]
fn a_pipeline_is_read_from_text() {
    register_all_passes();
    let context = context();
    let (manager, mut module) = (PassManager::new(&context), Module::parse(&context, TWO_FUNCTIONS).unwrap());
    let outermost = manager.as_operation_pass_manager();
    assert!(matches!(parse_pass_pipeline(outermost, "builtin.module(nothing)"), Err(Error::ParsePassPipeline(_))));
    parse_pass_pipeline(outermost, "builtin.module(func.func(cse), symbol-dce)").unwrap();
    assert_eq!(outermost.to_string(), "builtin.module(func.func(cse),symbol-dce)");
    manager.run(&mut module).unwrap();
    assert!(!flat(module.as_operation()).contains("unused"));

    parse_pass_pipeline(outermost, "func.func(cse)").unwrap();
    assert_eq!(manager.run(&mut module), Err(Error::RunPass));
}

#[test]
fn the_ir_is_printed_to_a_folder() {
    let (context, folder) = (context(), tempfile::tempdir().unwrap());
    let manager = PassManager::new(&context);
    manager.add_pass(pass::transform::create_symbol_dce());
    manager.enable_ir_printing(&PassIrPrintingOptions {
        before_all: false,
        after_all: true,
        module_scope: false,
        on_change: true,
        on_failure: false,
        flags: OperationPrintingFlags::new(),
        tree_printing_path: folder.path().into(),
    });
    manager.run(&mut Module::parse(&context, TWO_FUNCTIONS).unwrap()).unwrap();
    let mut path = folder.path().to_owned();
    while path.is_dir() {
        path = path.read_dir().unwrap().next().unwrap().unwrap().path();
    }
    let dump = std::fs::read_to_string(path).unwrap();
    assert!(dump.contains("IR Dump After") && dump.contains("@f") && !dump.contains("@unused"), "{dump}");
}

#[derive(Clone)]
struct Recorder<'c> {
    context: &'c Context,
    events: Rc<RefCell<Vec<String>>>,
}

impl<'c> RunExternalPass<'c> for Recorder<'c> {
    fn initialize(&mut self, context: ContextRef<'c>) {
        assert_eq!(context, *self.context);
        self.events.borrow_mut().push("initialize".into());
    }

    fn run(&mut self, operation: OperationRef<'c, '_>, _: ExternalPass) {
        assert_ne!(operation.attribute("sym_name"), Ok(Attribute::unit(self.context)));
        self.events.borrow_mut().push(operation.attribute("sym_name").unwrap().to_string());
    }

    fn construct(&mut self) {
        self.events.borrow_mut().push("construct".into());
    }

    fn destruct(&mut self) {
        self.events.borrow_mut().push("destruct".into());
    }
}

#[test]
fn an_external_pass_may_borrow_its_context() {
    let (context, events) = (context(), Rc::default());
    let manager = PassManager::new(&context);
    let (recorder, dialects) = (Recorder { context: &context, events: Rc::clone(&events) }, [DialectHandle::func()]);
    let pass = external::create_external(recorder, TypeId::create(&ID), "Record", "record", "", "func.func", &dialects);
    manager.nested_under("func.func").add_pass(pass);
    assert_eq!(manager.as_operation_pass_manager().to_string(), "any(func.func(record))");
    manager.run(&mut Module::parse(&context, TWO_FUNCTIONS).unwrap()).unwrap();
    drop(manager);
    assert_eq!(*events.borrow(), ["construct", "initialize", "\"f\"", "\"unused\"", "destruct"]);
}

#[test]
fn a_pass_fails_by_saying_so_or_by_leaving_invalid_ir() {
    fn closure(body: fn(OperationRef, ExternalPass)) -> Pass {
        create_external(
            move |operation: OperationRef, run: ExternalPass| body(operation, run),
            TypeId::create(&ID),
            "",
            "p",
            "",
            "",
            &[],
        )
    }
    let refuse = || closure(|_, run| unsafe { ExternalPass::from_raw(run.to_raw()) }.signal_failure());
    let spoil = || {
        closure(|function, _| {
            let own = function.context();
            let body = melior::ir::RegionLike::first_block(&function.region(0).unwrap()).unwrap();
            body.append_operation(named(unsafe { own.to_ref() }, "func.return"));
        })
    };
    let context = context();
    let run = |pass, verifies| {
        let manager = PassManager::new(&context);
        manager.enable_verifier(verifies);
        manager.nested_under("func.func").add_pass(pass);
        manager.run(&mut Module::parse(&context, TWO_FUNCTIONS).unwrap())
    };
    assert_eq!(
        [run(refuse(), true), run(spoil(), true), run(spoil(), false)],
        [Err(Error::RunPass), Err(Error::RunPass), Ok(())]
    );
}
