//! The dialect's types, and the sets of types that its operations take.

use marlstone_ir::Type;
use marlstone_parser::prelude::*;

kind! {
    /// The type of a WebAssembly value.
    pub ValueType: AnyType = "a number, `i128` or a reference type", |ty| VALUE.accepts(ty);
    /// The type of a table's entries.
    pub ReferenceType: AnyType = "a reference type", |ty| REFERENCE.accepts(ty);
}

types! {
    /// A reference to a function.
    type FuncRef = "wasmssa.funcref" {}

    /// A reference to an object of the host.
    type ExternRef = "wasmssa.externref" {}

    /// The first size of a memory or table, and the most that it may grow to.
    type Limit = "wasmssa.limit" {
        parameters { min: U32, max?: U32 }
        syntax: format("`[` $min `` `:` ($max^)? `]`"),
    }

    /// A local variable.
    type LocalRef = "wasmssa.local" {
        parameters { element_type: ValueType }
        syntax: format("`ref` `to` $element_type"),
    }

    /// What a table holds, and how many.
    type Table = "wasmssa.tabletype" {
        parameters { reference: ReferenceType, limit: Limit }
        syntax: format("$reference $limit"),
    }
}

pub(crate) const INTEGER: TypeConstraint = one_of(&[I32, I64]);
pub(crate) const FLOAT: TypeConstraint = one_of(&[F32, F64]);
pub(crate) const NUMBER: TypeConstraint = one_of(&[INTEGER, FLOAT]);
pub(crate) const LOCAL: TypeConstraint = satisfying("a local variable", |ty| ty.is::<LocalRefType>());
const REFERENCE: TypeConstraint = satisfying("a reference", |ty| ty.is::<FuncRefType>() || ty.is::<ExternRefType>());
pub(crate) const VALUE: TypeConstraint =
    one_of(&[NUMBER, exactly("i128", |context| Type::integer(context, 128)), REFERENCE]);

pub(crate) fn held_type(local: Type<'_>) -> Option<Type<'_>> {
    local.cast().map(LocalRefType::element_type)
}
