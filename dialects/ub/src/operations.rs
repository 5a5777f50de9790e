//! The declarations.

use marlstone_ir::definition::{AttributeKind, AttributeRule};
use marlstone_ir::{Attribute, Context};
use marlstone_parser::prelude::*;

attributes! {
    /// A value that is poison as a whole.
    attribute Poison = "ub.poison" {}
}

/// The kind that holds only `#ub.poison`, and so needs no Rust value.
pub enum WholePoison {}

impl AttributeKind for WholePoison {
    type Value<'c> = ();

    const RULE: AttributeRule = <Qualified<Poison>>::RULE;

    fn decode<'c>(attribute: Attribute<'c>) -> Option<()> {
        attribute.is::<PoisonAttribute>().then_some(())
    }

    fn encode(context: &Context, (): ()) -> Attribute<'_> {
        PoisonAttribute::new(context).into()
    }
}

operations! {
    group ub_operations;

    /// A value that makes undefined whatever depends on it.
    op Poison = "ub.poison" {
        attributes { value: WholePoison = () }
        results { result: ANY_TYPE }
        traits { ConstantLike, Pure }
        syntax: format("attr-dict (`<` $value^ `>`)? `:` type($result)"),
    }

    /// Promises that control never gets here.
    op Unreachable = "ub.unreachable" {
        traits { Terminator }
        syntax: format("attr-dict"),
    }
}
