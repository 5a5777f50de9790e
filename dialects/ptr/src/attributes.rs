//! The dialect's attributes, and the kinds of its operations' properties.

use marlstone_ir::definition::{AttributeKind, AttributeRule, Spelling};
use marlstone_ir::{Attribute, Context, DialectAttribute, OpaqueAttribute, Result, ensure};
use marlstone_parser::prelude::*;

use crate::PtrType;

attributes! {
    /// The memory space that allows every access.
    attribute GenericSpace = "ptr.generic_space" {}

    /// The pointer to nothing.
    attribute Null = "ptr.null" {
        parameters { pointer_type: AnyPointer }
        syntax: format(""),
        ty: pointer_type,
    }

    /// A pointer with a fixed address.
    attribute Address = "ptr.address" {
        parameters { value: I64, pointer_type: AnyPointer }
        syntax: format("`<` $value `>`"),
        ty: pointer_type,
    }

    /// The size, alignments and index width of a pointer in a data layout, in bits.
    attribute Spec = "ptr.spec" {
        parameters { size: U32, abi: U32, preferred: U32, index?: U32 }
        syntax: format("`<` struct(params) `>`"),
        verify: verify_spec,
    }
}

fn verify_spec(spec: SpecAttribute) -> Result<()> {
    for bits in [spec.size(), spec.abi(), spec.preferred()].into_iter().chain(spec.index()) {
        ensure!(bits % 8 == 0, "{bits} bits are no whole number of bytes");
    }
    ensure!(spec.abi() <= spec.preferred(), "the preferred alignment cannot be below the ABI's");
    Ok(())
}

enumeration! {
    /// How an access is ordered with those of other threads.
    pub enum AtomicOrdering: integer(32) {
        NotAtomic as "not_atomic", Unordered as "unordered", Monotonic as "monotonic", Acquire as "acquire",
        Release as "release", AcquireRelease as "acq_rel", SequentiallyConsistent as "seq_cst"
    }

    /// What `ptr_add` may assume.
    pub enum AddFlags: integer(32) { None as "none", Nusw as "nusw", Nuw as "nuw", Inbounds as "inbounds" }

    /// What `ptr_diff` may assume.
    pub flags("|") DiffFlags: integer(8) { NONE as "none" = 0, NUW as "nuw" = 1, NSW as "nsw" = 2 }
}

kind! {
    /// The type of a constant pointer.
    pub AnyPointer: AnyType = "a !ptr.ptr", |ty| ty.is::<PtrType>();
    /// Where a pointer points. An attribute of an unregistered dialect is taken on trust.
    pub MemorySpace: AnyAttribute = "a memory space", |space| {
        let name = space.cast::<DialectAttribute>().map(|space| space.definition().name);
        matches!(name, Some("ptr.generic_space" | "llvm.address_space" | "nvvm.memory_space"))
            || space.is::<OpaqueAttribute>()
    };
}

/// A flag that is always stored: as `unit` when it is set, and otherwise as `false`.
pub struct Switch;

impl AttributeKind for Switch {
    type Value<'c> = bool;

    const RULE: AttributeRule = AttributeRule {
        summary: "`unit` or a boolean",
        accepts: |it| Self::decode(it).is_some(),
        spelling: Spelling::Full,
    };

    fn decode<'c>(attribute: Attribute<'c>) -> Option<Self::Value<'c>> {
        if attribute.is_unit() { Some(true) } else { Bool::decode(attribute) }
    }

    fn encode<'c>(context: &'c Context, is_set: bool) -> Attribute<'c> {
        if is_set { Attribute::unit(context) } else { Bool::encode(context, false) }
    }
}

/// An alignment in bytes, stored as an array that is empty when there is none.
pub struct OptionalAlignment;

impl AttributeKind for OptionalAlignment {
    type Value<'c> = Option<i64>;

    const RULE: AttributeRule = AttributeRule {
        summary: "a power of two in an array, or an empty array",
        accepts: |it| {
            Self::decode(it).is_some_and(|bytes| bytes.is_none_or(|bytes| bytes > 0 && bytes.count_ones() == 1))
        },
        spelling: Spelling::Full,
    };

    fn decode<'c>(attribute: Attribute<'c>) -> Option<Self::Value<'c>> {
        let values = ArrayOf::<I64>::decode(attribute)?;
        (values.len() <= 1).then(|| values.first().copied())
    }

    fn encode<'c>(context: &'c Context, bytes: Option<i64>) -> Attribute<'c> {
        ArrayOf::<I64>::encode(context, Vec::from_iter(bytes))
    }
}
