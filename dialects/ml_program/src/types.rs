//! The dialect's type and attribute.

use marlstone_parser::prelude::*;

types! {
    /// Orders the operations of a graph that touch global state.
    type OrderingToken = "ml_program.token" {}
}

attributes! {
    /// The value of a global that is supplied from outside the program.
    attribute Extern = "ml_program.extern" {
        parameters { value_type: AnyType }
        syntax: format(""),
        alias: |_| Some("extern"),
        ty: value_type,
    }
}

pub(crate) const TOKEN: TypeConstraint = exactly("!ml_program.token", |context| *OrderingTokenType::new(context));
