//! Conversions in which a type becomes several, or none.

use marlstone::{
    dialects::{cf, complex, func, scf},
    ir::{
        Arena, ComplexType, DiagnosticKind, Result, Type,
        conversion::{Conversion, ConversionTarget, Converted, TypeConverter},
    },
    parser,
};

use crate::read;

/// A complex number becomes its two parts, and `none` nothing.
fn split_complex_numbers(source: &str, keeps_signatures: bool) -> Result<String> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = read(&mut ir, source);
    let mut types = TypeConverter::new();
    types.add_expansion(|ty| Some(vec![ty.cast::<ComplexType>()?.element_type(); 2]));
    types.add_expansion(|ty| (ty == Type::none(ty.context())).then(Vec::new));
    types.materialize_groups_with(|values, types, rewriter| {
        let location = values.first()?.location(rewriter);
        Some(match *values {
            [real, imaginary] => {
                let number = complex::CreateOperation::builder(location).real(real).imaginary(imaginary);
                number.complex(types[0]).build(rewriter).results(rewriter).to_vec()
            }
            [number] => vec![
                complex::ReOperation::builder(location).complex(number).build(rewriter).results(rewriter)[0],
                complex::ImOperation::builder(location).complex(number).build(rewriter).results(rewriter)[0],
            ],
            _ => return None,
        })
    });
    let mut target = ConversionTarget::new();
    target.otherwise(|operation, ir| types.is_legal(operation, ir));
    if keeps_signatures {
        target.legal_dialect("func").legal_dialect("complex");
    }
    let mut conversion = Conversion::new(&target, &types);
    conversion.add_retyping::<func::FuncOperation>().add_retyping::<func::CallOperation>();
    conversion.add_retyping::<func::ReturnOperation>().add_retyping::<scf::ForOperation>();
    conversion.add_retyping::<scf::YieldOperation>().add_retyping::<cf::SwitchOperation>();
    conversion.add_on_groups(|_: complex::CreateOperation, operands, _| {
        Some(Converted::ReplacedByGroups(vec![operands.concat()]))
    });
    conversion.add_on_groups(|_: complex::ImOperation, operands, _| Some(Converted::Replaced(vec![operands[0][1]])));
    conversion.apply_fully(module, &mut ir)?;
    module.verify(&ir)?;
    Ok(parser::print(module, &ir).to_string())
}

const LOOP: &str = "func.func @turn(%z: complex<f32>, %n: index) -> complex<f32> {
    %r = scf.for %i = %n to %n step %n iter_args(%w = %z) -> complex<f32> {
        %y = complex.im %w : complex<f32>
        %next = complex.create %y, %y : complex<f32>
        scf.yield %next : complex<f32>
    }
    return %r : complex<f32>
}";

#[test]
fn functions_calls_branches_and_loops_take_the_parts() -> Result<()> {
    let caller = "func.func @main(%nothing: none, %z: complex<f32> {t.a}, %n: index {t.b}, %k: i32) -> (none, f32) {
        %r = call @turn(%z, %n) : (complex<f32>, index) -> complex<f32>
        cf.switch %k : i32, [default: ^end(%z, %nothing : complex<f32>, none), 1: ^end(%r, %nothing : complex<f32>, none)]
    ^end(%w: complex<f32>, %none: none):
        %y = complex.im %w : complex<f32>
        return %none, %y : none, f32
    }";
    let expected = "module {
  func.func @turn(%arg0: f32, %arg1: f32, %arg2: index) -> (f32, f32) {
    %0:2 = scf.for %arg3 = %arg2 to %arg2 step %arg2 iter_args(%arg4 = %arg0, %arg5 = %arg1) -> (f32, f32) {
      scf.yield %arg5, %arg5 : f32, f32
    }
    return %0#0, %0#1 : f32, f32
  }
  func.func @main(%arg0: f32, %arg1: f32, %arg2: index {t.b}, %arg3: i32) -> f32 {
    %0:2 = call @turn(%arg0, %arg1, %arg2) : (f32, f32, index) -> (f32, f32)
    cf.switch %arg3 : i32, [
      default: ^bb1(%arg0, %arg1 : f32, f32),
      1: ^bb1(%0#0, %0#1 : f32, f32)
    ]
  ^bb1(%1: f32, %2: f32):  // 2 preds: ^bb0, ^bb0
    return %2 : f32
  }
}
";
    assert_eq!(split_complex_numbers(&format!("{LOOP}\n{caller}"), false)?, expected);
    Ok(())
}

#[test]
fn a_value_is_split_and_joined_where_it_meets_unconverted_code() -> Result<()> {
    let text = split_complex_numbers(LOOP, true)?;
    assert!(text.contains("-> (f32, f32) {") && text.contains("complex.re %arg0"), "{text}");
    assert!(text.contains("complex.create %2#0, %2#1") && !text.contains("unrealized"), "{text}");
    Ok(())
}

#[test]
fn what_no_pattern_converts_is_unsupported() {
    let source = "func.func @f(%z: complex<f32>) -> f32 {\n%x = complex.abs %z : complex<f32>\nreturn %x : f32\n}";
    assert_eq!(split_complex_numbers(source, false).unwrap_err().kind(), DiagnosticKind::Unsupported);
}
