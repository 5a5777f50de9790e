//! An operation's attribute dictionary.

use marlstone_ir::{Attribute, DictionaryAttribute, Result};
use smallvec::SmallVec;

use super::OperationParser;
use crate::{Token, bytecode::Encoding, inherent::set_inherent};

impl<'c> OperationParser<'_, 'c> {
    /// Sets an inherent or discardable attribute.
    pub fn set_attribute(&mut self, name: &str, value: impl Into<Attribute<'c>>) {
        self.state().set_attribute(name, value);
    }

    /// Reads `{name = value, ..}` into the operation, if it is next.
    #[inline]
    pub fn parse_attributes(&mut self) -> Result<()> {
        if !self.at(Token::LeftBrace) {
            return Ok(());
        }
        let dictionary = self.parse_dictionary()?;
        self.add_attributes(dictionary)
    }

    /// Reads `attributes {name = value, ..}` into the operation, if it is next.
    pub fn parse_attributes_with_keyword(&mut self) -> Result<()> {
        if self.eat_keyword("attributes") { self.parse_attributes() } else { Ok(()) }
    }

    /// Sets each entry of a dictionary, segment sizes included.
    pub fn add_attributes(&mut self, dictionary: DictionaryAttribute<'c>) -> Result<()> {
        let earlier = self.state().discardable_attributes();
        let mut discardable: SmallVec<[_; 4]> = earlier.iter().collect();
        for (name, value) in dictionary.iter() {
            let is_inherent = match Encoding::has_native_property(self.state(), name.as_str()) {
                true => Ok(false),
                false => set_inherent(self.state(), name.as_str(), value),
            };
            if !self.check_at(self.name_offset(), is_inherent)? {
                if earlier.get(name.as_str()).is_some() {
                    return Err(self.error_at(self.name_offset(), format_args!("the attribute {name} is given twice")));
                }
                discardable.push((name, value));
            }
        }
        let is_unchanged = earlier.is_empty() && discardable.len() == dictionary.len();
        if !discardable.is_empty() {
            let merged = if is_unchanged { dictionary } else { DictionaryAttribute::new(self.context(), discardable) };
            self.state().set_discardable_attributes(merged);
        }
        Ok(())
    }
}
