//! The dialect's types.

use marlstone_ir::{
    ArrayAttribute, Attribute, Context, DialectType, Result, StringAttribute, TupleType, Type, TypeList,
    definition::AttributeKind, ensure,
};
use marlstone_parser::prelude::*;

use crate::{syntax, verify};

types! {
    /// What a function without a result returns.
    type Void = "llvm.void" {}

    /// A value that cannot be stored or merged.
    type LlvmToken = "llvm.token" {}

    /// A basic block.
    type Label = "llvm.label" {}

    /// Metadata as an argument.
    type Metadata = "llvm.metadata" {}

    /// PowerPC's float made of two `f64`s.
    type PpcFp128 = "llvm.ppc_fp128" {
        roles { VectorElement }
    }

    /// An x86 tile register.
    type X86Amx = "llvm.x86_amx" {}

    /// An address.
    type Pointer = "llvm.ptr" {
        parameters { address_space: U32 = 0 }
        roles { VectorElement }
        implements { verify::POINTER_LAYOUT }
        syntax: format("(`<` $address_space^ `>`)?"),
    }

    /// A fixed number of elements of one type.
    type LlvmArray = "llvm.array" {
        parameters { element_type: AnyType, length: U64 }
        syntax: format("`<` $length `x` custom<Nested>($element_type) `>`").with(&[syntax::NESTED_TYPE]),
        verify: |array| verify::element(array.element_type()),
    }

    /// A function's signature.
    type LlvmFunction = "llvm.func" {
        parameters { result: AnyType, parameters: ArrayOf<AnyType>, is_variadic: Bool }
        syntax: custom(syntax::parse_function_type, syntax::print_function_type),
        verify: verify::function_type,
    }

    /// Fields of any types. Build one with [`StructType::literal`] or [`StructType::identified`], and read it with
    /// [`StructType::contents`].
    type Struct = "llvm.struct" {
        parameters { name?: Bytes, literal_contents?: AnyAttribute }
        implements { verify::STRUCT_LAYOUT }
        syntax: custom(syntax::parse_struct, syntax::print_struct),
        verify: |ty| ty.fields().into_iter().flatten().try_for_each(verify::element),
    }

    /// A type that only some target knows.
    type TargetExtension = "llvm.target" {
        parameters { name: Str, types: ArrayOf<AnyType>, integers: ArrayOf<U32> }
        syntax: custom(syntax::parse_target_type, syntax::print_target_type),
    }
}

/// What a structure holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StructContents<'c> {
    /// The types of its fields.
    pub fields: TupleType<'c>,
    /// Whether the fields follow each other without padding.
    pub is_packed: bool,
}

impl<'c> StructContents<'c> {
    fn encode(self) -> Attribute<'c> {
        let context = self.fields.context();
        *ArrayAttribute::new(context, [AnyType::encode(context, *self.fields), Bool::encode(context, self.is_packed)])
    }

    fn decode(attribute: Attribute<'c>) -> Option<Self> {
        let parts = attribute.cast::<ArrayAttribute>()?;
        Some(Self { fields: AnyType::decode(parts.get(0)?)?.cast()?, is_packed: Bool::decode(parts.get(1)?)? })
    }
}

impl<'c> StructType<'c> {
    /// A structure that is equal to every other with these contents.
    pub fn literal(context: &'c Context, fields: impl IntoIterator<Item = Type<'c>>, is_packed: bool) -> Self {
        Self::new(context, None, Some(StructContents { fields: TupleType::new(context, fields), is_packed }.encode()))
    }

    /// The structure with this name, which may contain itself. It is opaque until [`Self::define`] fills it.
    pub fn identified(context: &'c Context, name: impl AsRef<[u8]>) -> Self {
        Self::new(context, Some(StringAttribute::new(context, name)), None)
    }

    /// Gives an identified structure its contents, or with `None` keeps it opaque for good.
    pub fn define(self, contents: Option<StructContents<'c>>) -> Result<()> {
        let body = contents.map_or_else(|| Attribute::unit(self.context()), StructContents::encode);
        ensure!(self.name().is_some() && self.0.set_body(body), "this structure is already defined differently");
        Ok(())
    }

    /// What it holds, unless it is opaque.
    pub fn contents(self) -> Option<StructContents<'c>> {
        StructContents::decode(self.literal_contents().or_else(|| DialectType::from(self).body())?)
    }

    /// The types of its fields, unless it is opaque.
    pub fn fields(self) -> Option<TypeList<'c>> {
        self.contents().map(|contents| contents.fields.types())
    }
}

impl TargetExtensionType<'_> {
    /// Whether it has a zero, and a global may hold it.
    pub(crate) fn can_be_global(self) -> bool {
        self.name().starts_with("spirv.")
    }

    /// Whether it can be allocated, loaded and stored.
    pub(crate) fn can_be_stored(self) -> bool {
        self.can_be_global() || self.name() == "aarch64.svcount"
    }
}

impl<'c> LlvmFunctionType<'c> {
    /// The type of the value that it returns, unless that is `void`.
    pub fn returned(self) -> Option<Type<'c>> {
        Some(self.result()).filter(|ty| !ty.is::<VoidType>())
    }
}
