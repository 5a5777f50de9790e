//! What must hold for any input. Each check panics if it does not, and says whether the input got as far as its subject.

use marlstone::{
    ir::{Arena, Context, Operation, SharedBytes},
    parser::{self, PrintOptions, Source},
    passes,
};

/// Each text gets a context of its own, since one keeps every type that it has seen.
fn with_module(text: &str, check: impl FnOnce(Operation, &mut Arena) -> bool) -> bool {
    let context = context();
    let mut ir = Arena::new(&context);
    parser::parse_module(&mut ir, text).is_ok_and(|module| check(*module, &mut ir))
}

fn with_valid_module(text: &str, check: impl FnOnce(Operation, &mut Arena)) -> bool {
    with_module(text, |module, ir| module.verify(ir).map(|()| check(module, ir)).is_ok())
}

fn context() -> Context {
    let context = marlstone::context();
    context.set_allows_unregistered_dialects(true);
    context
}

fn printed(module: Operation, ir: &Arena, is_generic: bool, has_locations: bool) -> String {
    let options = PrintOptions::new().generic(is_generic).debug_info(has_locations);
    parser::print_with(module, ir, options).to_string()
}

/// A refusal has a position.
pub fn parse(text: &str) -> bool {
    let context = context();
    let outcome = parser::parse_module(&mut Arena::new(&context), text);
    outcome.inspect_err(|error| assert!(error.position().is_some(), "{error}")).is_ok()
}

/// Verifying ends.
pub fn verify(text: &str) -> bool {
    with_valid_module(text, |_, _| {})
}

/// All that was read can be printed, valid or not.
pub fn print(text: &str) -> bool {
    with_module(text, |module, ir| [false, true].iter().all(|&it| !printed(module, ir, it, !it).is_empty()))
}

/// The generic form of valid IR reads back as the same IR.
pub fn reparse(text: &str) -> bool {
    with_valid_module(text, |module, ir| {
        let forms = |module, ir: &Arena| [true, false].map(|is_generic| printed(module, ir, is_generic, false));
        let (first, context) = (forms(module, ir), context());
        let mut again = Arena::new(&context);
        let copy = parser::parse_module(&mut again, &first[0]).unwrap_or_else(|error| panic!("{error}\n{}", first[0]));
        if !may_overflow_an_affine_sum(&first[0]) {
            assert_eq!(first, forms(*copy, &again));
        }
    })
}

/// As in mlir-opt, constants whose sum overflows stay apart at first, and may wrap when they are read again.
fn may_overflow_an_affine_sum(text: &str) -> bool {
    let is_huge = |digits: &str| digits.len() >= i64::MAX.to_string().len();
    text.lines().any(|line| line.contains("affine_") && line.split(|it: char| !it.is_ascii_digit()).any(is_huge))
}

/// Valid IR stays valid. The passes that the first line names run before, and may refuse it, but not spoil it.
pub fn canonicalize(text: &str) -> bool {
    with_valid_module(text, |module, ir| {
        let names = text.lines().next().unwrap_or_default().split(' ').filter_map(|word| word.strip_prefix("--"));
        for name in names {
            if ir.context().pass(name).and_then(|pass| pass.run(module, ir)).is_err() {
                return;
            }
            module.verify(ir).unwrap_or_else(|error| panic!("{name}: {error}"));
        }
        for pass in [&passes::CANONICALIZE, &passes::CSE] {
            pass.run(module, ir)
                .and_then(|()| module.verify(ir))
                .unwrap_or_else(|error| panic!("{}: {error}", pass.name()));
        }
    })
}

/// Any bytes are read or refused. If they hold valid IR, what is written of it reads back as the same.
pub fn bytecode(bytes: &[u8]) -> bool {
    let read =
        |bytes: Vec<u8>, ir: &mut Arena| parser::parse_module(ir, Source::bytecode("-", &SharedBytes::from(bytes)));
    let first_context = context();
    let mut ir = Arena::new(&first_context);
    let Ok(module) = read(bytes.to_vec(), &mut ir) else { return false };
    let Ok(written) = module.verify(&ir).and_then(|()| parser::bytecode::write(module, &ir)) else { return false };
    let second_context = context();
    let mut again = Arena::new(&second_context);
    let copy = read(written, &mut again).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(printed(*module, &ir, true, true), printed(*copy, &again, true, true));
    !printed(*module, &ir, false, false).is_empty()
}
