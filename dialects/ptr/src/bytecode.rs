//! The properties that MLIR does not hold as attributes.

use marlstone_ir::{Attribute, Result, definition::AttributeKind};
use marlstone_parser::bytecode::{Encoding, NativeProperty, Reader, Writer};

use crate::attributes::*;

pub(crate) const ENCODING: Encoding = Encoding {
    native_properties: &[
        NativeProperty::new("alignment", read_alignment, write_alignment),
        switch("volatile_"),
        switch("nontemporal"),
        switch("invariant"),
        switch("invariantGroup"),
        NativeProperty::enumeration::<AtomicOrdering, _>("ordering"),
        NativeProperty::enumeration::<AddFlags, _>("flags").only_in("ptr.ptr_add"),
        NativeProperty::enumeration::<DiffFlags, _>("flags").only_in("ptr.ptr_diff"),
    ],
    ..Encoding::NONE
};

const fn switch(name: &'static str) -> NativeProperty {
    NativeProperty::new(
        name,
        |reader| Ok(Some(Switch::encode(reader.context(), reader.bool()?))),
        |value, writer| writer.bool(value.and_then(Switch::decode).unwrap_or(false)),
    )
}

fn read_alignment<'c>(reader: &mut Reader<'_, 'c>) -> Result<Option<Attribute<'c>>> {
    let bytes = if reader.bool()? { Some(reader.unsigned()?.cast_signed()) } else { None };
    Ok(Some(OptionalAlignment::encode(reader.context(), bytes)))
}

fn write_alignment<'c>(alignment: Option<Attribute<'c>>, writer: &mut Writer<'c>) {
    let bytes = alignment.and_then(OptionalAlignment::decode).flatten();
    writer.bool(bytes.is_some());
    if let Some(bytes) = bytes {
        writer.unsigned(bytes.cast_unsigned());
    }
}
