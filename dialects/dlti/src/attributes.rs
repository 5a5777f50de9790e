//! Entries, and the lists that hold them.

use marlstone_ir::{ArrayAttribute, Attribute, Result, TypeAttribute, definition::AttributeKind};
use marlstone_parser::{ParameterDirective, ParseLists, Parser, Token, prelude::*};

use crate::verify;

kind! {
    /// What an entry is about.
    pub Key: AnyAttribute = "a type or a string", |key| key.is_string() || key.is::<TypeAttribute>();
}

attributes! {
    /// A key and its value.
    attribute DataLayoutEntry = "dlti.dl_entry" {
        parameters { key: Key, value: AnyAttribute }
        syntax: format("`<` $key `,` $value `>`"),
    }

    /// How types are laid out in memory.
    attribute DataLayoutSpec = "dlti.dl_spec" {
        parameters { entries: ArrayOf<DataLayoutEntry> }
        syntax: format("`<` custom<Entries>($entries) `>`").with(&[ENTRIES]),
        verify: |spec| verify::keys(&spec.entries()),
    }

    /// Any facts about a target.
    attribute EntryMap = "dlti.map" {
        parameters { entries: ArrayOf<DataLayoutEntry> }
        syntax: format("`<` custom<Entries>($entries) `>`").with(&[ENTRIES]),
        verify: |map| verify::keys(&map.entries()),
    }

    /// Facts about one device.
    attribute TargetDeviceSpec = "dlti.target_device_spec" {
        parameters { entries: ArrayOf<DataLayoutEntry> }
        syntax: format("`<` custom<Entries>($entries) `>`").with(&[ENTRIES]),
        verify: |device| verify::named_entries(&device.entries()),
    }

    /// The devices of a system, by name.
    attribute TargetSystemSpec = "dlti.target_system_spec" {
        parameters { entries: ArrayOf<DataLayoutEntry> }
        syntax: format("`<` custom<Entries>($entries) `>`").with(&[ENTRIES]),
        verify: verify::system,
    }

    /// The alignment of pointers to functions, which may also follow that of the function.
    attribute FunctionPointerAlignment = "dlti.function_pointer_alignment" {
        parameters { alignment: U64, function_dependent: Bool }
        syntax: format("`<` $alignment `,` `function_dependent` `=` $function_dependent `>`"),
    }
}

/// `key = value, ..`, where an entry may also be written in full.
const ENTRIES: ParameterDirective = ParameterDirective {
    name: "Entries",
    parse: |parser, values| {
        let entries = if parser.at(Token::Greater) { Vec::new() } else { parser.comma_separated(parse_entry)? };
        values[0] = Some(ArrayAttribute::new(parser.context(), entries).into());
        Ok(())
    },
    print: |printer, values| {
        let entries = values[0].and_then(ArrayOf::<DataLayoutEntry>::decode).unwrap_or_default();
        printer.comma_separated(entries, |printer, entry| {
            printer.attribute(entry.key());
            printer.text(" = ");
            printer.attribute(entry.value());
        });
    },
};

fn parse_entry<'c>(parser: &mut Parser<'_, 'c>) -> Result<Attribute<'c>> {
    if parser.at(Token::HashIdentifier) {
        return Ok(*parser.parse_attribute_as::<DataLayoutEntryAttribute>()?);
    }
    let key = parser.parse_value::<Key>()?;
    parser.expect(Token::Equal)?;
    Ok(*DataLayoutEntryAttribute::new(parser.context(), key, parser.parse_attribute()?))
}
