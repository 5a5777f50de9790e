//! Attributes in the short forms that a format allows, and types that contain themselves.

use super::{Mentioned, Printer, text::is_bare_identifier};
use crate::definition::{AttributeKind, AttributeRule, EnumerationDefinition, Instance, Spelling};
use crate::{ArrayAttribute, Attribute, DialectAttribute, DialectType, StringAttribute, TypeAttribute};

impl<'c> Printer<'c> {
    /// Writes a value of the kind `K` as a format does.
    pub fn value<K: AttributeKind>(&mut self, value: K::Value<'c>) {
        self.field(&K::RULE, K::encode(self.context, value));
    }

    /// Writes an attribute as its rule spells it, or in full if it is not of the rule's form.
    pub fn field(&mut self, rule: &AttributeRule, value: Attribute<'c>) {
        if self.short_field(rule.spelling, value).is_none() {
            self.attribute(value);
        }
    }

    fn short_field(&mut self, spelling: Spelling, value: Attribute<'c>) -> Option<()> {
        match spelling {
            Spelling::Full => return None,
            Spelling::Type => self.ty(value.cast::<TypeAttribute>()?.value()),
            Spelling::WithoutType(_) => self.attribute_without_type(value),
            Spelling::SymbolName => self.symbol_name(value.cast::<StringAttribute>()?.bytes()),
            Spelling::Keyword => self.keyword_or_string(value.cast::<StringAttribute>()?.bytes()),
            Spelling::Enumeration(cases) => self.case(cases, cases.decode(value)?),
            Spelling::Stripped(_) => {
                return self.stripped(
                    Instance::Attribute(value.cast::<DialectAttribute>()?),
                    Mentioned::Attribute(value.id()),
                );
            }
            Spelling::StrippedType(_) => {
                let ty = value.cast::<TypeAttribute>()?.value();
                return self.stripped(Instance::Type(ty.cast()?), Mentioned::Type(ty.id()));
            }
            Spelling::DenseArray(_) => {
                let array = value.cast()?;
                self.text("[");
                self.dense_array_elements(array);
                self.text("]");
            }
            Spelling::List(rule) => {
                self.comma_separated(value.cast::<ArrayAttribute>()?, |printer, element| printer.field(rule, element));
            }
        }
        Some(())
    }

    fn case(&mut self, cases: &EnumerationDefinition, value: u64) {
        let is_keyword = cases.name(value).is_some_and(|name| is_bare_identifier(name.as_bytes()));
        let quote = if is_keyword { "" } else { "\"" };
        self.text(quote);
        // A printer's buffer never fails.
        let _ = cases.write(value, self);
        self.text(quote);
    }

    /// Fails where nothing follows the mnemonic, since nothing could not be read back.
    fn stripped(&mut self, instance: Instance<'c>, item: Mentioned) -> Option<()> {
        let before = (self.len(), self.mentions.len());
        if !self.mention_alias(item) {
            self.nesting += 1;
            (instance.definition().print)(instance, self);
            self.nesting -= 1;
        }
        ((self.len(), self.mentions.len()) != before).then_some(())
    }

    /// Runs `print` on the body of a recursive type. Meanwhile [`Self::is_inside`] holds for that type.
    pub fn inside(&mut self, ty: DialectType<'c>, print: impl FnOnce(&mut Self)) {
        self.open_types.push(ty);
        print(self);
        self.open_types.pop();
    }

    /// Whether the body of this recursive type is being written, so that its name alone must stand for it.
    pub fn is_inside(&mut self, ty: DialectType<'c>) -> bool {
        self.unstable_count += 1;
        self.open_types.contains(&ty)
    }
}
