//! What block labels stand for.

use hashbrown::HashMap;
use marlstone_ir::{Block, Result};

use super::OperationParser;
use crate::Token;

impl OperationParser<'_, '_> {
    /// Reads a block's label, which may be defined later in the region.
    pub fn parse_block_reference(&mut self) -> Result<Block> {
        let (name, offset) = (self.text(), self.offset());
        self.expect(Token::BlockIdentifier)?;
        let labels = self.labels.last_mut().expect("the file's own scope stays open");
        Ok(labels
            .0
            .entry(name)
            .or_insert_with(|| Label { block: self.ir.create_block(), first_use: Some(offset) })
            .block)
    }

    /// Reads the label that starts a block.
    pub(super) fn parse_block_definition(&mut self) -> Result<Block> {
        let (name, offset) = (self.text(), self.offset());
        let block = self.parse_block_reference()?;
        match self.labels.last_mut().and_then(|labels| labels.0.get_mut(name)?.first_use.take()) {
            Some(_) => Ok(block),
            None => Err(self.error_at(offset, format_args!("`{name}` is already defined"))),
        }
    }

    pub(super) fn close_labels(&mut self) -> Result<()> {
        let Some(labels) = self.labels.pop().filter(|labels| !labels.is_empty()) else { return Ok(()) };
        match labels.0.iter().filter_map(|(name, label)| Some((label.first_use?, name))).min() {
            Some((offset, name)) => Err(self.error_at(offset, format_args!("`{name}` is not a block of this region"))),
            None => Ok(()),
        }
    }
}

/// The labels of one region.
#[derive(Default)]
pub(super) struct Labels<'s>(HashMap<&'s str, Label>);

impl Labels<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

struct Label {
    block: Block,
    /// Present until the block is defined.
    first_use: Option<usize>,
}
