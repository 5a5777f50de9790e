//! What the dialect stores in a way of its own in bytecode.

use marlstone_ir::definition::AttributeKind;
use marlstone_parser::bytecode::{Encoding, NativeProperty};

use crate::Promise;

pub(crate) const ENCODING: Encoding = Encoding {
    native_properties: &[NativeProperty::new(
        "disjoint",
        |reader| Ok(Some(Promise::encode(reader.context(), reader.bool()?))),
        |value, writer| writer.bool(value.and_then(Promise::decode).unwrap_or(false)),
    )],
    ..Encoding::NONE
};
