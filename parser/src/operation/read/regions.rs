//! Regions, blocks and successors.

use marlstone_ir::{
    Block, DictionaryAttribute, OperationState, Region, Result, Traits, Type, constraints::SINGLE_BLOCK,
    definition::Arity,
};

use super::{Labels, Located, OperandName, OperationParser, PartialOperation, TrailingLocation, parallel::LONG_BLOCK};
use crate::{Delimiter, ParseLists, Token};

/// An entry block's argument that the operation's own syntax names.
#[derive(Clone, Copy, Debug)]
pub struct RegionArgument<'c> {
    /// Its name.
    pub name: OperandName,
    /// Its type.
    pub ty: Type<'c>,
    /// The dictionary after its type, if there was one. It is the operation's to store.
    pub attributes: Option<DictionaryAttribute<'c>>,
    location: Option<TrailingLocation<'c>>,
}

impl<'c> RegionArgument<'c> {
    /// An argument located at its name.
    pub fn new(name: OperandName, ty: impl Into<Type<'c>>) -> Self {
        Self { name, ty: ty.into(), attributes: None, location: None }
    }
}

impl<'c> OperationParser<'_, 'c> {
    /// Reads `%name`, with an optional location. Its type is `index` until the caller sets another.
    pub fn parse_untyped_argument(&mut self) -> Result<RegionArgument<'c>> {
        let argument = RegionArgument::new(self.parse_value_name()?, Type::index(self.context()));
        Ok(RegionArgument { location: self.parse_trailing_location()?, ..argument })
    }

    /// Reads `%name: type`, with an optional location.
    pub fn parse_argument(&mut self) -> Result<RegionArgument<'c>> {
        let argument = RegionArgument::new(self.parse_value_name()?, self.parse_colon_type()?);
        Ok(RegionArgument { location: self.parse_trailing_location()?, ..argument })
    }

    /// Reads `%name: type`, with an optional dictionary and location.
    pub fn parse_argument_with_attributes(&mut self) -> Result<RegionArgument<'c>> {
        let (name, ty) = (self.parse_value_name()?, self.parse_colon_type()?);
        let attributes = if self.at(Token::LeftBrace) { Some(self.parse_dictionary()?) } else { None };
        Ok(RegionArgument { name, ty, attributes, location: self.parse_trailing_location()? })
    }

    /// Reads a `loc(..)` that has nothing to attach to, if one is next.
    pub fn skip_location(&mut self) -> Result<()> {
        self.parse_trailing_location().map(drop)
    }

    /// Reads `(%argument = %initial, ..)`. The caller sets the arguments' types.
    pub fn parse_assignments(&mut self) -> Result<(Vec<RegionArgument<'c>>, Vec<OperandName>)> {
        let pairs = self.delimited(Delimiter::Paren, |parser| {
            let argument = parser.parse_untyped_argument()?;
            parser.expect(Token::Equal)?;
            Ok((argument, parser.parse_operand()?))
        })?;
        Ok(pairs.into_iter().unzip())
    }

    /// Reads a label and appends its block to the operation's successors.
    pub fn parse_successor(&mut self) -> Result<Block> {
        let block = self.parse_block_reference()?;
        self.state().add_successor(block);
        Ok(block)
    }

    /// Appends a region with no block to the operation.
    pub fn add_empty_region(&mut self) -> Region {
        let region = self.ir.create_region();
        self.state().add_region(region);
        region
    }

    /// Reads a region and appends it to the operation.
    pub fn parse_region(&mut self, arguments: &[RegionArgument<'c>]) -> Result<Region> {
        let region = self.parse_detached_region(arguments)?;
        self.state().add_region(region);
        Ok(region)
    }

    /// Reads a region, which the caller appends in its turn or binds.
    pub fn parse_detached_region(&mut self, arguments: &[RegionArgument<'c>]) -> Result<Region> {
        let start = self.offset();
        self.expect(Token::LeftBrace)?;
        let region = self.ir.create_region();
        if !arguments.is_empty() || !self.at(Token::RightBrace) {
            let depth = self.open_region(start)?;
            self.parse_blocks(region, arguments)?;
            self.close_region(start, depth)?;
            if self.at(Token::End) {
                // The missing brace is recorded, or the blocks would not have ended.
                return Ok(region);
            }
        }
        self.expect(Token::RightBrace)?;
        Ok(region)
    }

    /// Reads one operation in generic form, without result names or braces, and appends it to a block.
    pub fn parse_generic_operation(&mut self, block: Block) -> Result<marlstone_ir::Operation> {
        if !self.at(Token::String) {
            return Err(self.expected("an operation in generic form"));
        }
        let start = self.offset();
        let depth = self.open_region(start)?;
        let operation = self.parse_unnamed_operation(block)?;
        self.close_region(start, depth)?;
        Ok(operation)
    }

    /// Gives the region what the syntax may leave out: its one block, and its implicit terminator.
    pub fn ensure_terminator(&mut self, region: Region) {
        let (definition, location) = (self.definition(), self.location());
        let terminator = definition.implicit_terminator();
        if terminator.is_none() && !definition.traits.contains(Traits::SingleBlock) {
            return;
        }
        let block = region.last_block(self.ir).unwrap_or_else(|| region.add_block(self.ir, &[], location));
        let is_terminated = block.last_operation(self.ir).is_some_and(|last| last.has(self.ir, Traits::Terminator));
        if let Some(terminator) = terminator.filter(|_| !is_terminated) {
            let mut state = OperationState::new(terminator, location);
            for field in terminator.regions.iter().filter(|field| field.arity == Arity::One) {
                let nested = self.ir.create_region();
                if field.constraint == SINGLE_BLOCK {
                    nested.add_block(self.ir, &[], location);
                }
                state.add_region(nested);
            }
            let operation = self.ir.create_operation(&state);
            block.append(self.ir, operation);
        }
    }

    #[inline(never)]
    fn open_region(&mut self, start: usize) -> Result<usize> {
        self.enter()?;
        let inner = self.spare_partials.pop().unwrap_or_else(|| PartialOperation::blank(self.location()));
        self.outer_partials.push(std::mem::replace(&mut self.partial, inner));
        self.labels.push(Labels::new(Some(start)));
        Ok(self.scopes.depth())
    }

    #[inline(never)]
    fn close_region(&mut self, start: usize, depth: usize) -> Result<()> {
        if let Some(map) = &mut self.map {
            map.regions.push(start..self.parser.offset());
        }
        self.leave();
        self.scopes.pop_to(depth);
        let outer = self.outer_partials.pop().expect("each open region saved a partial");
        self.spare_partials.push(std::mem::replace(&mut self.partial, outer));
        self.close_labels()
    }

    fn parse_blocks(&mut self, region: Region, arguments: &[RegionArgument<'c>]) -> Result<()> {
        let mut block = self.start_entry_block(arguments)?;
        loop {
            region.insert_block(self.ir, block, None);
            let mut proves_long_at = self.offset() + LONG_BLOCK;
            while !matches!(self.token(), Token::BlockIdentifier | Token::RightBrace) {
                if self.offset() > proves_long_at {
                    proves_long_at = usize::MAX;
                    self.read_ahead(block)?;
                    continue;
                }
                if self.at(Token::End) && self.recover_from_missing_brace() {
                    return Ok(());
                }
                self.parse_statement(block)?;
            }
            if self.at(Token::RightBrace) {
                return Ok(());
            }
            block = self.parse_block_header()?;
        }
    }

    fn start_entry_block(&mut self, arguments: &[RegionArgument<'c>]) -> Result<Block> {
        if self.at(Token::BlockIdentifier) {
            if !arguments.is_empty() {
                return Err(self.error("this entry block's arguments are already named, so it takes no label"));
            }
            return self.parse_block_header();
        }
        let block = self.ir.create_block();
        for argument in arguments {
            if self.is_awaited(argument.name) {
                return Err(self.error_at(argument.name.start, "this name is already in use outside the region"));
            }
            self.define_argument(block, argument)?;
        }
        Ok(block)
    }

    /// `^label(%name: type, ..):`
    fn parse_block_header(&mut self) -> Result<Block> {
        let block = self.parse_block_definition()?;
        self.optionally_delimited(Delimiter::Paren, |parser| {
            let argument = parser.parse_argument()?;
            parser.define_argument(block, &argument)
        })?;
        self.expect(Token::Colon)?;
        Ok(block)
    }

    fn define_argument(&mut self, block: Block, argument: &RegionArgument<'c>) -> Result<()> {
        let location = self.location_at(argument.name.start);
        let value = block.add_argument(self.ir, argument.ty, location);
        self.locate(Located::Argument(value), argument.location);
        self.define(argument.name, value, 1)
    }
}
