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
            .blocks
            .entry(name)
            .or_insert_with(|| Label { block: self.ir.create_block(), first_use: Some(offset) })
            .block)
    }

    /// Reads the label that starts a block.
    pub(super) fn parse_block_definition(&mut self) -> Result<Block> {
        let (name, offset) = (self.text(), self.offset());
        let block = self.parse_block_reference()?;
        self.record_name(offset..offset + name.len(), None);
        match self.labels.last_mut().and_then(|labels| labels.blocks.get_mut(name)?.first_use.take()) {
            Some(_) => Ok(block),
            None => Err(self.error_at(offset, format_args!("`{name}` is already defined"))),
        }
    }

    pub(super) fn close_labels(&mut self) -> Result<()> {
        let Some(labels) = self.labels.pop().filter(|labels| !labels.is_empty()) else { return Ok(()) };
        match labels.blocks.iter().filter_map(|(name, label)| Some((label.first_use?, name))).min() {
            Some((offset, name)) => Err(self.error_at(offset, format_args!("`{name}` is not a block of this region"))),
            None => Ok(()),
        }
    }
}

/// The labels of one region.
#[derive(Default)]
pub(super) struct Labels<'s> {
    blocks: HashMap<&'s str, Label>,
    /// Where the region's brace stands. The file has none.
    pub(super) region_start: Option<usize>,
}

impl Labels<'_> {
    pub(super) fn new(region_start: Option<usize>) -> Self {
        Self { blocks: HashMap::new(), region_start }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }
}

struct Label {
    block: Block,
    /// Present until the block is defined.
    first_use: Option<usize>,
}
