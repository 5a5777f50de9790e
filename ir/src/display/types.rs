//! Types as text.

use super::{Mentioned, Printer};
use crate::definition::Instance;
use crate::types::TypeData;
use crate::{AttributeId, DialectType, FunctionType, Signedness, TupleType, Type};

/// Keeps the cache linear in the input where types nest deeply.
const LONGEST_CACHED_TEXT: usize = 256;

impl<'c> Printer<'c> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: impl Into<Type<'c>>) {
        let ty = ty.into();
        match ty.entry().text.get() {
            Some(text) => self.raw_bytes(text),
            None => self.uncached_type(ty),
        }
    }

    fn uncached_type(&mut self, ty: Type<'c>) {
        let (start, unstable_count) = (self.len(), self.unstable_count);
        if !self.mention_alias(Mentioned::Type(ty.id())) {
            self.type_in_full(ty);
        }
        if self.unstable_count == unstable_count && self.len() - start <= LONGEST_CACHED_TEXT {
            ty.entry().text.get_or_init(|| self.bytes[start..].into());
        }
    }

    /// Writes types with `, ` between them.
    pub fn type_list(&mut self, types: impl IntoIterator<Item = Type<'c>>) {
        self.comma_separated(types, Self::ty);
    }

    /// Writes ` -> t`, or ` -> (a, b)` unless there is exactly one type and it is no function type.
    pub fn arrow_type_list(&mut self, types: impl IntoIterator<Item = Type<'c>>) {
        self.text(" -> ");
        self.function_results(types);
    }

    /// Writes [`Self::arrow_type_list`] if there are any types.
    pub fn optional_arrow_type_list(&mut self, types: impl IntoIterator<Item = Type<'c>>) {
        let mut types = types.into_iter().peekable();
        if types.peek().is_some() {
            self.arrow_type_list(types);
        }
    }

    /// Writes what follows the arrow in [`Self::arrow_type_list`].
    pub(crate) fn function_results(&mut self, types: impl IntoIterator<Item = Type<'c>>) {
        let mut types = types.into_iter();
        match (types.next(), types.next()) {
            (Some(only), None) if !only.is_function() => self.ty(only),
            (first, second) => {
                self.text("(");
                self.type_list(first.into_iter().chain(second).chain(types));
                self.text(")");
            }
        }
    }

    /// Writes `(a, b) -> c`.
    pub fn function_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type<'c>>,
        results: impl IntoIterator<Item = Type<'c>>,
    ) {
        self.text("(");
        self.type_list(inputs);
        self.text(")");
        self.arrow_type_list(results);
    }

    pub(super) fn type_in_full(&mut self, ty: Type<'c>) {
        self.nesting += 1;
        match ty.data() {
            TypeData::Integer { width, signedness } => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.unsigned((*width).into());
            }
            TypeData::Index => self.text("index"),
            TypeData::Float(format) => self.text(format.name()),
            TypeData::None => self.text("none"),
            TypeData::Complex(element) => {
                self.text("complex<");
                self.ty(ty.type_at(*element));
                self.text(">");
            }
            TypeData::Tuple(_) => {
                self.text("tuple<");
                self.type_list(TupleType(ty).types());
                self.text(">");
            }
            TypeData::Function { .. } => self.function_type(FunctionType(ty).inputs(), FunctionType(ty).results()),
            TypeData::Vector { scalable, .. } => self.shaped_type("vector<", ty, scalable, &[]),
            TypeData::RankedTensor { encoding, .. } => self.shaped_type("tensor<", ty, &[], &[*encoding]),
            TypeData::UnrankedTensor(_) => self.shaped_type("tensor<*x", ty, &[], &[]),
            TypeData::MemRef { layout, memory_space, .. } => {
                self.shaped_type("memref<", ty, &[], &[*layout, *memory_space]);
            }
            TypeData::UnrankedMemRef { memory_space, .. } => self.shaped_type("memref<*x", ty, &[], &[*memory_space]),
            TypeData::Opaque { dialect, body } => self.dialect_symbol("!", dialect, |printer| printer.raw_bytes(body)),
            TypeData::Dialect { .. } => self.instance("!", Instance::Type(DialectType(ty))),
        }
        self.nesting -= 1;
    }

    fn shaped_type(&mut self, opening: &str, ty: Type<'c>, scalable: &[bool], attributes: &[Option<AttributeId>]) {
        self.text(opening);
        for (index, &size) in ty.shape().unwrap_or_default().iter().enumerate() {
            let is_scalable = scalable.get(index) == Some(&true);
            self.text(if is_scalable { "[" } else { "" });
            self.dimension(size);
            self.text(if is_scalable { "]x" } else { "x" });
        }
        self.ty(ty.element_type_or_self());
        for attribute in attributes.iter().filter_map(|&id| ty.attribute_at(id)) {
            self.text(", ");
            if ty.is_memref() { self.attribute_without_default_type(attribute) } else { self.attribute(attribute) }
        }
        self.text(">");
    }

    pub(super) fn instance(&mut self, sigil: &str, instance: Instance<'c>) {
        let definition = instance.definition();
        self.dialect_symbol(sigil, definition.dialect(), |printer| {
            printer.text(definition.mnemonic());
            (definition.print)(instance, printer);
        });
    }
}
