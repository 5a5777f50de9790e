//! The syntax of the builtin operations, which are declared where no parser is known.

use marlstone_ir::{
    OperationDefinition,
    builtin::{ModuleOperation, UnrealizedConversionCastOperation},
};

use super::{Syntax, format};

pub(super) fn syntax(definition: &OperationDefinition) -> Option<Syntax> {
    if definition == ModuleOperation::definition() {
        Some(format("($sym_name^)? attr-dict-with-keyword $body_region"))
    } else if definition == UnrealizedConversionCastOperation::definition() {
        Some(format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"))
    } else {
        None
    }
}
