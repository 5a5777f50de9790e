//! The names by which `irdl.base` asks for a kind of type or attribute.

use marlstone_ir::{definition::Instance, *};

/// Whether an attribute, or the type that it holds, is of some kind.
pub(super) type Test = fn(Attribute<'_>) -> bool;

macro_rules! tests {
    (types { $($type_name:literal: $ty:ident,)* } attributes { $($attribute_name:literal: $attribute:ident,)* }) => {
        &[
            $((concat!("!builtin.", $type_name), |value| held_type(value).is_some_and(Type::is::<$ty>)),)*
            $((concat!("#builtin.", $attribute_name), |value| value.is::<$attribute>()),)*
        ]
    };
}

const TESTS: &[(&str, Test)] = tests! {
    types {
        "complex": ComplexType,
        "function": FunctionType,
        "integer": IntegerType,
        "memref": MemRefType,
        "opaque": OpaqueType,
        "tensor": RankedTensorType,
        "tuple": TupleType,
        "unranked_memref": UnrankedMemRefType,
        "unranked_tensor": UnrankedTensorType,
        "vector": VectorType,
    }
    attributes {
        "affine_map": AffineMapAttribute,
        "array": ArrayAttribute,
        "dense_array": DenseArrayAttribute,
        "dense_int_or_fp_elements": DenseElementsAttribute,
        "dense_resource_elements": DenseResourceAttribute,
        "dense_string_elements": DenseStringElementsAttribute,
        "dictionary": DictionaryAttribute,
        "distinct": DistinctAttribute,
        "float": FloatAttribute,
        "integer": IntegerAttribute,
        "integer_set": IntegerSetAttribute,
        "opaque": OpaqueAttribute,
        "sparse_elements": SparseElementsAttribute,
        "strided_layout": StridedLayoutAttribute,
        "string": StringAttribute,
        "symbol_ref": SymbolRefAttribute,
        "type": TypeAttribute,
    }
};

const LOCATION_TESTS: &[(&str, Test)] = &[
    ("#builtin.call_site_loc", |value| matches!(location_kind(value), Some(LocationKind::CallSite { .. }))),
    ("#builtin.file_line_range", |value| matches!(location_kind(value), Some(LocationKind::File { .. }))),
    ("#builtin.fused_loc", |value| matches!(location_kind(value), Some(LocationKind::Fused { .. }))),
    ("#builtin.name_loc", |value| matches!(location_kind(value), Some(LocationKind::Name { .. }))),
    ("#builtin.unknown_loc", |value| matches!(location_kind(value), Some(LocationKind::Unknown))),
];

/// The test for a builtin kind that has many instances.
pub(super) fn test(name: &str) -> Option<Test> {
    TESTS.iter().chain(LOCATION_TESTS).find(|(known, _)| *known == name).map(|&(_, test)| test)
}

/// The one instance of a builtin kind that has no parameters, such as `!builtin.f32`.
pub(super) fn sole_instance<'c>(context: &'c Context, name: &str) -> Option<Attribute<'c>> {
    let ty = match name {
        "#builtin.unit" => return Some(Attribute::unit(context)),
        "!builtin.index" => Type::index(context),
        "!builtin.none" => Type::none(context),
        _ => FloatType::new(context, FloatFormat::from_name(name.strip_prefix("!builtin.")?)?).into(),
    };
    Some(TypeAttribute::new(ty).into())
}

/// The dialect's type or attribute that a value is.
pub(super) fn instance(value: Attribute<'_>) -> Option<Instance<'_>> {
    match held_type(value) {
        Some(ty) => ty.cast().map(Instance::Type),
        None => value.cast().map(Instance::Attribute),
    }
}

/// An instance's full name after `!` or `#`.
pub(super) fn marked_name(instance: Instance<'_>) -> String {
    let mark = if matches!(instance, Instance::Type(_)) { '!' } else { '#' };
    format!("{mark}{}", instance.definition().name)
}

fn held_type(value: Attribute<'_>) -> Option<Type<'_>> {
    value.cast::<TypeAttribute>().map(TypeAttribute::value)
}

fn location_kind(value: Attribute<'_>) -> Option<LocationKind<'_>> {
    Location::from_attribute(value).map(Location::kind)
}
