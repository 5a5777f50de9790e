use std::{cell::RefCell, collections::HashSet, rc::Rc};

use melior::{
    Context, Error, StringRef, ThreadPool,
    diagnostic::DiagnosticSeverity,
    dialect::{DialectHandle, DialectRegistry},
    ir::{
        Identifier, Location, Module,
        r#type::{TypeId, id::Allocator},
    },
};

use crate::{attribute, context};

#[test]
fn dialects_are_registered_and_then_loaded() {
    let (context, registry) = (Context::new(), DialectRegistry::new());
    assert_eq!((context.registered_dialect_count(), context.loaded_dialect_count()), (1, 1));
    DialectHandle::func().insert_dialect(&registry);
    context.append_dialect_registry(&registry);
    DialectHandle::llvm().register_dialect(&context);
    assert_eq!((context.registered_dialect_count(), context.loaded_dialect_count()), (3, 1));
    assert!(!context.is_registered_operation("func.func"));

    let func = context.get_or_load_dialect("func");
    assert_eq!(func.namespace(), Ok("func"));
    assert_eq!(func.context(), context);
    assert_eq!(func, DialectHandle::func().load_dialect(&context));
    assert!(context.is_registered_operation("func.func") && !context.is_registered_operation("func.nothing"));

    DialectHandle::scf().load_dialect(&context);
    assert!(context.is_registered_operation("arith.addi"));
}

#[test]
fn handles_name_their_dialects() {
    use DialectHandle as Handle;
    let handles = [Handle::affine(), Handle::arith(), Handle::cf(), Handle::gpu(), Handle::linalg(), Handle::memref()];
    let handles = handles.into_iter().chain([Handle::quant(), Handle::sparse_tensor(), Handle::tensor()]);
    let names: Vec<String> = handles.map(|handle| handle.namespace().as_str().unwrap().to_owned()).collect();
    assert_eq!(names.join(" "), "affine arith cf gpu linalg memref quant sparse_tensor tensor");
}

#[test]
fn settings_read_back() {
    let (pool, context) = (ThreadPool::new(), Context::new_with_threading(false));
    assert_eq!(context.thread_count(), 1);
    unsafe { context.set_thread_pool(&pool) };
    assert!(context.thread_count() >= 1);
    context.enable_multi_threading(false);
    assert_eq!(context.thread_count(), 1);
    assert!(!context.allow_unregistered_dialects());
    context.set_allow_unregistered_dialects(true);
    assert!(context.allow_unregistered_dialects());
    assert_ne!(context, Context::default());
}

#[test]
fn the_newest_handler_hears_of_a_fault_first() {
    let context = context();
    let heard = Rc::new(RefCell::new(Vec::new()));
    let listen = |name: &'static str, takes: bool| {
        let heard = heard.clone();
        context.attach_diagnostic_handler(move |diagnostic| {
            assert!(matches!(diagnostic.severity(), DiagnosticSeverity::Error) && !diagnostic.to_string().is_empty());
            assert_eq!(diagnostic.note_count(), 1);
            assert!(matches!(diagnostic.note(0).unwrap().severity(), DiagnosticSeverity::Note));
            assert!(matches!(diagnostic.note(1), Err(Error::PositionOutOfBounds { name: "diagnostic note", .. })));
            heard.borrow_mut().push(format!("{name} {}", diagnostic.location()));
            takes
        })
    };
    let twice = "%a = \"x.a\"() : () -> i1\n%a = \"x.a\"() : () -> i1";
    listen("old", true);
    let new = listen("new", false);
    assert!(Module::parse(&context, twice).is_none());
    context.detach_diagnostic_handler(new);
    assert!(Module::parse(&context, twice).is_none());
    assert_eq!(*heard.borrow(), [r#"new loc("-":2:1)"#, r#"old loc("-":2:1)"#, r#"old loc("-":2:1)"#]);
}

#[test]
fn severities_have_the_numbers_of_the_c_api() {
    let severities = [1, 3].map(|number| format!("{:?}", DiagnosticSeverity::try_from(number).unwrap()));
    assert_eq!(severities, [DiagnosticSeverity::Warning, DiagnosticSeverity::Remark].map(|it| format!("{it:?}")));
    assert_eq!(DiagnosticSeverity::try_from(9).unwrap_err(), Error::UnknownDiagnosticSeverity(9));
}

#[test]
fn errors_read_the_same() {
    let text = || "x".to_owned();
    let invalid = StringRef::from_c_str(c"\xff").as_str().unwrap_err();
    let errors = [
        (Error::ApplyPatterns, "failed to apply patterns"),
        (Error::AttributeExpected("a", text()), "a attribute expected: x"),
        (Error::AttributeNotFound(text()), "attribute x not found"),
        (Error::AttributeParse(text()), "failed to parse attribute: x"),
        (Error::BlockArgumentExpected(text()), "block argument expected: x"),
        (Error::ElementExpected { r#type: "a", value: text() }, "element of a type expected: x"),
        (Error::InvokeFunction, "failed to invoke JIT-compiled function"),
        (Error::OperationBuild, "operation build failed"),
        (Error::OperandNotFound("a"), "operand a not found"),
        (Error::OperationExpected { expected: "a", actual: text() }, "expected operation a, got x"),
        (Error::OperationResultExpected(text()), "operation result expected: x"),
        (Error::ParsePassPipeline(text()), "failed to parse pass pipeline:\nx"),
        (Error::PositionOutOfBounds { name: "a", value: text(), index: 2 }, "a position 2 out of bounds: x"),
        (Error::ResultNotFound("a"), "result a not found"),
        (Error::RunPass, "failed to run pass"),
        (Error::TypeExpected("a", text()), "a type expected: x"),
        (Error::UnknownDiagnosticSeverity(7), "unknown diagnostic severity: 7"),
        (Error::Utf8(invalid), &invalid.to_string()),
        (Error::ValueCountMismatch { from: 1, to: 2 }, "value count mismatch: 1 from values, 2 to values"),
        (Error::WriteBytecode, "failed to write bytecode"),
    ];
    errors.iter().for_each(|(error, text)| assert_eq!(error.to_string(), *text));
}

#[test]
fn identifiers_and_strings_compare_by_text() {
    let context = context();
    let name = Identifier::new(&context, "π");
    assert_eq!(name, Identifier::new(&context, "π"));
    assert_ne!(name, Identifier::new(&Context::new(), "π"));
    assert_eq!(name.as_string_ref(), StringRef::new("π"));
    assert_eq!(name.context(), context);
}

#[test]
#[allow(clippy::mutable_key_type)]
fn type_ids_tell_things_apart() {
    let (objects, mut first, mut second) = ([1_u64, 2], Allocator::new(), Allocator::new());
    let [a, b] = [&objects[0], &objects[1]].map(TypeId::create);
    let ids = HashSet::from([a, b, TypeId::create(&objects[0]), first.allocate_type_id(), second.allocate_type_id()]);
    assert_eq!(ids.len(), 4);
}

#[test]
fn locations_come_apart() {
    let context = context();
    let (point, range) =
        (Location::new(&context, "a.rs", 1, 2), Location::file_line_col_range(&context, "b", 3, 4, 5, 6));
    assert_eq!((point.to_string(), range.to_string()), (r#"loc("a.rs":1:2)"#.into(), r#"loc("b":3:4 to 5:6)"#.into()));
    assert_eq!(range.file_line_col_range_filename(), Identifier::new(&context, "b"));
    assert_eq!([range.file_line_col_range_start_line(), range.file_line_col_range_start_column()], [3, 4]);
    assert_eq!([range.file_line_col_range_end_line(), range.file_line_col_range_end_column()], [5, 6]);
    assert_eq!([point.file_line_col_range_end_line(), point.file_line_col_range_end_column()], [1, 2]);

    let call = Location::call_site(point, range);
    assert_eq!((call.call_site_callee(), call.call_site_caller()), (point, range));
    let name = Location::name(&context, "n", point);
    assert_eq!((name.name_value(), name.name_child_location()), (Identifier::new(&context, "n"), point));
    let fused = Location::fused(&context, &[point, name], attribute(&context, "7"));
    assert_eq!((fused.fused_num_locations(), fused.fused_location(1)), (2, name));
    assert_eq!(fused.fused_metadata().to_string(), "7 : i64");

    let kinds = |it: Location| [it.is_file_line_col_range(), it.is_call_site(), it.is_name(), it.is_fused()];
    for (index, location) in [point, call, name, fused, Location::unknown(&context)].into_iter().enumerate() {
        assert_eq!(kinds(location), std::array::from_fn(|kind| kind == index));
        assert_eq!(Location::from_attribute(location.to_attribute()), location);
        assert_eq!(location.context(), context);
    }
}

#[test]
fn dumps_go_to_standard_error() {
    use melior::ir::{operation::OperationLike, *};
    if std::env::var_os("DUMP").is_some() {
        let context = context();
        AffineExpr::dim(&context, 3).dump();
        AffineMap::empty(&context).dump();
        Attribute::unit(&context).dump();
        Type::index(&context).dump();
        crate::named(&context, "x.a").dump();
        return crate::block(&context, &["i1"]).argument(0).unwrap().dump();
    }
    let mut this_test = std::process::Command::new(std::env::current_exe().unwrap());
    let output = this_test.args(["dumps_go_to_standard_error", "--nocapture"]).env("DUMP", "1").output().unwrap();
    assert_eq!(
        crate::flat(String::from_utf8_lossy(&output.stderr)),
        r#"d3 () -> () unit index "x.a"() : () -> () <block argument> of type 'i1' at index: 0"#
    );
}
