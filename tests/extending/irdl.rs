//! Dialects that are loaded at run time.

use marlstone::{
    dialects::irdl,
    ir::{Arena, Context, DiagnosticKind, Result},
    parser,
};

/// A dialect with one operation, whose result must meet `%last`.
fn dialect(constraints: &str) -> String {
    format!("irdl.dialect @d {{\n irdl.operation @o {{\n{constraints}\n irdl.results(r: %last) }} }}")
}

fn verify_result(context: &Context, ty: &str) -> Result<()> {
    let mut ir = Arena::new(context);
    parser::parse_module(&mut ir, &format!("%0 = \"d.o\"() : () -> {ty}"))?.verify(&ir)
}

#[test]
fn contexts_share_a_table_but_not_its_constraints() {
    let (first, second) = (Context::new(), Context::new());
    irdl::load_source(&first, &dialect("%last = irdl.is i1")).unwrap();
    irdl::load_source(&second, &dialect("%last = irdl.is i2")).unwrap();
    assert!(std::ptr::eq(first.dialect("d").unwrap(), second.dialect("d").unwrap()));
    assert_eq!([verify_result(&first, "i1").is_ok(), verify_result(&first, "i2").is_ok()], [true, false]);
    assert_eq!([verify_result(&second, "i1").is_ok(), verify_result(&second, "i2").is_ok()], [false, true]);
}

#[test]
fn a_refused_file_registers_nothing() {
    for (source, message) in [
        (dialect("%last = irdl.c_pred \"true\""), "holds C++"),
        (dialect("%last = irdl.base \"!nowhere.thing\""), "no registered dialect has"),
        ("irdl.dialect @builtin {}".to_owned(), "registered already"),
    ] {
        let context = Context::new();
        let error = irdl::load_source(&context, &format!("irdl.dialect @fine {{}}\n{source}")).unwrap_err();
        assert!(error.message().contains(message) && error.position().is_some(), "{error}");
        assert!(context.dialect("fine").is_none());
    }
}

#[test]
fn a_failed_alternative_binds_nothing() {
    let source = "irdl.dialect @d {
      irdl.operation @o {
        %any = irdl.any
        %bit = irdl.is i1
        %both = irdl.all_of(%any, %bit)
        %byte = irdl.is i8
        %either = irdl.any_of(%both, %byte)
        irdl.results(first: %either, second: %any)
      }
    }";
    let context = Context::new();
    irdl::load_source(&context, source).unwrap();
    let mut ir = Arena::new(&context);
    super::read(&mut ir, "%0:2 = \"d.o\"() : () -> (i8, f32)");
}

#[test]
fn alternatives_have_limits_of_depth_and_work() {
    let ladder = |height: usize| {
        let rungs: String =
            (0..height).map(|rung| format!("%{} = irdl.any_of(%{rung}, %{rung})\n", rung + 1)).collect();
        dialect(&format!("%0 = irdl.is i1\n{rungs}%last = irdl.any_of(%{height})"))
    };
    let context = Context::new();
    assert_eq!(irdl::load_source(&context, &ladder(100_000)).unwrap_err().kind(), DiagnosticKind::Unsupported);
    irdl::load_source(&context, &ladder(60)).unwrap();
    verify_result(&context, "i1").unwrap();
    assert_eq!(verify_result(&context, "i2").unwrap_err().kind(), DiagnosticKind::Unsupported);
}
