//! An entry of an attribute dictionary that is named like one of the operation's properties is never lost.

use marlstone::ir::{Arena, Attribute, OperationDefinition, StringAttribute};
use marlstone::parser::{PrintOptions, parse_operation, print_with};

/// The properties that MLIR does not store as attributes. In mlir-opt an entry of such a name stays discardable, and an
/// entry named like any other property sets that property.
fn is_native(operation: &OperationDefinition, name: &str) -> bool {
    matches!((operation.dialect_name(), name), ("llvm", "overflowFlags" | "noWrapFlags") | ("affine", "disjoint"))
        || operation.dialect_name() == "ptr" && !matches!(name, "value" | "elementType" | "syncscope")
}

#[test]
fn every_operation_keeps_an_attribute_that_is_named_like_a_property() {
    let context = marlstone::context();
    let marker: Attribute = StringAttribute::new(&context, "marker").into();
    let mut native_count = 0;
    for &definition in marlstone::dialects::ALL.iter().flat_map(|dialect| dialect.operations) {
        for field in definition.attributes {
            let (operation_name, name) = (definition.name, field.name);
            let source = format!(r#""{operation_name}"() {{"{name}" = "marker"}} : () -> ()"#);
            let mut ir = Arena::new(&context);
            let operation = parse_operation(&mut ir, source.as_str()).unwrap();

            let discardable = operation.discardable_attributes(&ir).get(name);
            let is_in_property = operation.attribute(&ir, name) == Some(marker);
            if is_native(definition, name) {
                native_count += 1;
                assert_eq!((discardable, is_in_property), (Some(marker), false), "{source}");
            } else {
                assert_eq!((discardable, is_in_property), (None, true), "{source}");
            }
            let printed = print_with(operation, &ir, PrintOptions::new().generic(true)).to_string();
            assert_eq!(printed.matches(r#"= "marker""#).count(), 1, "{source} is printed as {printed}");
        }
    }
    assert_eq!(native_count, 24);
}
