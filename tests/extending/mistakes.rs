use marlstone::{
    dialects::{arith, support::DestinationStyle},
    ir::{Attachment, Context},
    parser::prelude::*,
};

/// Declares a dialect with one operation, and gives the mistake that registering it would report.
macro_rules! mistake {
    ($group:ident $dialect:ident $name:literal { $($sections:tt)* }) => {{
        #[allow(dead_code)]
        mod declared {
            use super::*;
            operations! { group $group; /** A sample. */ op Sample = $name { $($sections)* } }
            dialect! { /** Samples. */ $dialect = "bad" { operations { $group } } }
        }
        declared::DIALECT.check().unwrap_err().message().to_owned()
    }};
}

#[test]
fn mistakes_in_declarations_are_found_before_any_use() {
    assert_eq!(
        mistake!(g1 D1 "bad.op" { operands { input: INDEX } syntax: format("$inptu attr-dict"), }),
        "`bad.op` has a bad format: there is no field `inptu`"
    );
    assert_eq!(
        mistake!(g2 D2 "bad.op" { operands { lhs: INDEX, rhs: INDEX } syntax: format("$lhs attr-dict"), }),
        "`bad.op` has a bad format: it leaves out `$rhs`"
    );
    assert_eq!(
        mistake!(g3 D3 "bad.op" { operands { input: INDEX } syntax: format("$input"), }),
        "`bad.op` has a bad format: it lacks `attr-dict`"
    );
    assert_eq!(
        mistake!(g4 D4 "bad.op" { operands { init: ANY_TYPE } implements { DestinationStyle { destinations: "out" } } }),
        "`bad.op` has no operand `out`"
    );
    assert_eq!(
        mistake!(g5 D5 "bad.op" { operands { buffer: ANY_TYPE } implements { Effects(&[Effect::write("memref")]) } }),
        "`bad.op` has no operand or result `memref`"
    );
    assert_eq!(
        mistake!(g6 D6 "bad.op" { attributes { value: I64 } traits { ConstantLike } }),
        "`bad.op` is `ConstantLike`, which needs one result"
    );
    assert_eq!(mistake!(g7 D7 "other.op" {}), "`other.op` must start with `bad.`, as its dialect is named");
}

#[test]
#[should_panic = "the dialect `bad` has a mistake: `bad.wrapper` has a bad format"]
fn registering_a_type_with_a_bad_format_panics() {
    #[allow(dead_code)]
    mod declared {
        use super::*;
        types! {
            /// A sample.
            type Wrapper = "bad.wrapper" { parameters { inner: AnyType } syntax: format("`<` $iner `>`"), }
        }
        dialect! { /** Samples. */ BadType = "bad" { types { WrapperType } } }
    }
    Context::new().register(&declared::DIALECT);
}

#[test]
#[should_panic = "`arith.addi` has no operand `init`"]
fn attaching_an_interface_that_does_not_fit_panics() {
    static UNFIT: &[Attachment] =
        &[Attachment(arith::AddIOperation::definition(), &DestinationStyle { destinations: "init" })];
    Context::new().attach(UNFIT);
}
