//! Names, keywords and types.

use std::fmt::Write;

use hashbrown::HashSet;
use marlstone_ir::{Arena, FloatFormat, Operation, Result, StringAttribute, Type, VectorType, bail_unsupported};

use super::Exporter;
use crate::*;

pub(super) fn quoted(text: impl AsRef<[u8]>) -> String {
    let mut spelled = String::from('"');
    for &byte in text.as_ref() {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => spelled.push(byte.into()),
            _ => _ = write!(spelled, "\\{byte:02X}"),
        }
    }
    spelled + "\""
}

pub(super) fn name(sigil: char, name: impl AsRef<[u8]>) -> String {
    let name = name.as_ref();
    let is_bare = name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte));
    if is_bare { format!("{sigil}{}", name.escape_ascii()) } else { format!("{sigil}{}", quoted(name)) }
}

/// Joins those that are not empty.
pub(super) fn words(words: &[&str]) -> String {
    words.iter().copied().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The keyword for each of the attributes that an operation has.
pub(super) fn keywords(operation: Operation, table: &[(&str, &str)], ir: &Arena) -> String {
    let present = table.iter().filter(|(attribute, _)| operation.attribute(ir, attribute).is_some());
    words(&present.map(|&(_, keyword)| keyword).collect::<Vec<_>>())
}

/// An attribute that is a string, in quotes.
pub(super) fn text_of(operation: Operation, attribute: &str, ir: &Arena) -> Option<String> {
    Some(quoted(operation.attribute(ir, attribute)?.cast::<StringAttribute>()?.bytes()))
}

pub(super) fn address_space(number: i64) -> String {
    if number == 0 { String::new() } else { format!("addrspace({number})") }
}

pub(super) fn braces(members: &str, is_packed: bool) -> String {
    if is_packed { format!("<{{ {members} }}>") } else { format!("{{ {members} }}") }
}

impl<'c> Exporter<'_, 'c> {
    pub(super) fn ty(&mut self, ty: Type<'c>) -> Result<String> {
        if let Some(bits) = ty.bit_width().filter(|_| ty.is_signless_integer()) {
            Ok(format!("i{bits}"))
        } else if let Some(pointer) = ty.cast::<PointerType>() {
            Ok(words(&["ptr", &address_space(pointer.address_space())]))
        } else if let Some(array) = ty.cast::<LlvmArrayType>() {
            Ok(format!("[{} x {}]", array.length(), self.ty(array.element_type())?))
        } else if let Some(&[lanes]) = ty.cast::<VectorType>().and(ty.shape()) {
            let scale = if ty.is_scalable_vector() { "vscale x " } else { "" };
            Ok(format!("<{scale}{lanes} x {}>", self.ty(ty.element_type_or_self())?))
        } else if let Some(structure) = ty.cast::<StructType>() {
            let Some(own) = structure.name() else { return self.structure_body(structure) };
            self.structures.push(structure);
            Ok(name('%', own.bytes()))
        } else if let Some(function) = ty.cast::<LlvmFunctionType>() {
            let mut parameters = self.types(function.parameters())?;
            parameters.extend(function.is_variadic().then(|| "...".to_owned()));
            Ok(format!("{} ({})", self.ty(function.result())?, parameters.join(", ")))
        } else if let Some(extension) = ty.cast::<TargetExtensionType>() {
            let mut parts = vec![quoted(extension.name())];
            parts.extend(self.types(extension.types())?);
            parts.extend(extension.integers().iter().map(i64::to_string));
            Ok(format!("target({})", parts.join(", ")))
        } else {
            keyword_of(ty).map(str::to_owned)
        }
    }

    fn types(&mut self, types: impl IntoIterator<Item = Type<'c>>) -> Result<Vec<String>> {
        types.into_iter().map(|ty| self.ty(ty)).collect()
    }

    fn structure_body(&mut self, structure: StructType<'c>) -> Result<String> {
        let Some(contents) = structure.contents() else { return Ok("opaque".to_owned()) };
        Ok(braces(&self.types(contents.fields.types())?.join(", "), contents.is_packed))
    }

    /// Of the named structures that were spelled, and of those that they hold.
    pub(super) fn structure_definitions(&mut self) -> Result<Vec<String>> {
        let mut seen = HashSet::new();
        let mut definitions = Vec::new();
        while let Some(structure) = self.structures.pop() {
            if seen.insert(structure) {
                definitions.push(format!("{} = type {}", self.ty(*structure)?, self.structure_body(structure)?));
            }
        }
        Ok(definitions)
    }
}

pub(super) fn keyword_of(ty: Type) -> Result<&'static str> {
    Ok(match ty.float_format() {
        Some(FloatFormat::F16) => "half",
        Some(FloatFormat::BF16) => "bfloat",
        Some(FloatFormat::F32) => "float",
        Some(FloatFormat::F64) => "double",
        Some(FloatFormat::F80) => "x86_fp80",
        Some(FloatFormat::F128) => "fp128",
        _ if ty.is::<VoidType>() => "void",
        _ if ty.is::<LlvmTokenType>() => "token",
        _ if ty.is::<LabelType>() => "label",
        _ if ty.is::<MetadataType>() => "metadata",
        _ if ty.is::<PpcFp128Type>() => "ppc_fp128",
        _ if ty.is::<X86AmxType>() => "x86_amx",
        _ => bail_unsupported!("needs {ty}, which LLVM does not have"),
    })
}
