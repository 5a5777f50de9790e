//! An operation's attribute dictionary.

use marlstone_ir::{Attribute, DenseArrayAttribute, DictionaryAttribute, OperationState, Result, Traits, bail};
use smallvec::SmallVec;

use super::OperationParser;
use crate::{
    Token,
    bytecode::Encoding,
    operation::{OPERAND_SEGMENTS, RESULT_SEGMENTS},
};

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

/// Sets the attribute if the operation's definition has it, and says whether it has.
pub(crate) fn set_inherent<'c>(state: &mut OperationState<'c>, name: &str, value: Attribute<'c>) -> Result<bool> {
    let definition = state.definition();
    if let Some(slot) = definition.attribute_slot(name) {
        state.set_property(slot, Some(value));
    } else if matches!(name, OPERAND_SEGMENTS | "operand_segment_sizes")
        && definition.traits.contains(Traits::OperandSegments)
    {
        state.set_operand_segments(&segment_sizes(name, value, definition.operands.len())?);
    } else if matches!(name, RESULT_SEGMENTS | "result_segment_sizes")
        && definition.traits.contains(Traits::ResultSegments)
    {
        state.set_result_segments(&segment_sizes(name, value, definition.results.len())?);
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn segment_sizes(name: &str, value: Attribute, count: usize) -> Result<SmallVec<[u32; 8]>> {
    let sizes = value.cast::<DenseArrayAttribute>().and_then(|array| array.as_i32s());
    match sizes.filter(|sizes| sizes.len() == count && sizes.iter().all(|&size| size >= 0)) {
        Some(sizes) => Ok(sizes.iter().map(|size| size.unsigned_abs()).collect()),
        None => bail!("`{name}` must be an `array<i32>` of {count} sizes, not {value}"),
    }
}
