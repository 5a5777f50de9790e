//! Reading operations, regions and whole files.

mod attributes;
mod file;
mod generic;
mod kinds;
mod labels;
mod names;
mod operands;
mod parallel;
mod recovery;
mod regions;
mod scopes;
mod source_map;
mod treatment;

use std::ops::{Deref, DerefMut};

pub use file::{Source, parse_module, parse_operation, parse_with_source_map};
use kinds::RecentKinds;
use labels::Labels;
use marlstone_ir::{
    Arena, Block, Location, Operation, OperationDefinition, OperationState, Result, Value, builtin::ModuleOperation,
};
pub use operands::OperandName;
pub use regions::RegionArgument;
use scopes::Scopes;
pub use source_map::{NameDefinition, Origin, SourceMap, SymbolDefinition};
use treatment::Treatment;
pub use treatment::parse_and_treat_module;

use super::{declarative::Bindings, syntax::Form};
use crate::{Parser, Token};

/// Reads the custom form of one operation into its [`state`](Self::state). It derefs to the [`Parser`] of tokens,
/// types and attributes.
#[expect(clippy::vec_box, reason = "each region swaps a partial operation, which is large")]
pub struct OperationParser<'s, 'c> {
    parser: Parser<'s, 'c>,
    ir: &'s mut Arena<'c>,
    pub(super) partial: Box<PartialOperation<'c>>,
    /// The operations around this one, kept off the call stack.
    outer_partials: Vec<Box<PartialOperation<'c>>>,
    /// Those of closed regions, which keep their room.
    spare_partials: Vec<Box<PartialOperation<'c>>>,
    recent_kinds: Box<RecentKinds<'s>>,
    has_result_names: bool,
    scopes: Scopes,
    /// One for each open region.
    labels: Vec<Labels<'s>>,
    /// Its arguments stand in for values that are used before they are defined.
    placeholders: Block,
    default_dialect: &'static str,
    deferred_locations: Vec<(Located, PendingAlias)>,
    /// How often threads may still be asked to read ahead.
    tries_left: u8,
    map: Option<Box<SourceMap>>,
    /// False for a helper that starts inside a function.
    starts_among_items: bool,
    treatment: Option<&'s Treatment<'s>>,
    /// The operations that have had the treatment.
    treated: Vec<Operation>,
}

/// What has been read of an operation so far.
pub(super) struct PartialOperation<'c> {
    pub(super) state: OperationState<'c>,
    pub(super) bindings: Bindings<'c>,
    name_offset: usize,
}

/// A trailing `loc(..)`. Its alias may be defined further down the file.
#[derive(Clone, Copy, Debug)]
enum TrailingLocation<'c> {
    Known(Location<'c>),
    Pending(PendingAlias),
}

#[derive(Clone, Copy, Debug)]
struct PendingAlias {
    start: usize,
    end: usize,
}

#[derive(Clone, Copy)]
enum Located {
    Operation(Operation),
    Argument(Value),
}

impl<'c> PartialOperation<'c> {
    fn blank(location: Location<'c>) -> Box<Self> {
        let state = OperationState::new(ModuleOperation::definition(), location);
        Box::new(Self { state, bindings: Bindings::default(), name_offset: 0 })
    }
}

impl<'s, 'c> OperationParser<'s, 'c> {
    fn new(ir: &'s mut Arena<'c>, source: Source<'s>) -> Self {
        let parser = Parser::starting_at_line(ir.context(), source.text, source.name, source.first_line);
        Self::with_parser(ir, parser)
    }

    fn with_parser(ir: &'s mut Arena<'c>, parser: Parser<'s, 'c>) -> Self {
        Self {
            parser,
            tries_left: parallel::TRIES,
            partial: PartialOperation::blank(Location::unknown(ir.context())),
            outer_partials: Vec::new(),
            spare_partials: Vec::new(),
            recent_kinds: RecentKinds::new(),
            has_result_names: false,
            scopes: Scopes::default(),
            labels: vec![Labels::default()],
            placeholders: ir.create_block(),
            default_dialect: "builtin",
            deferred_locations: Vec::new(),
            map: None,
            starts_among_items: true,
            treatment: None,
            treated: Vec::new(),
            ir,
        }
    }

    /// For a helper whose arena and scopes are empty: forgets whatever a failure has left open.
    fn restart(&mut self, offset: usize) {
        self.parser.restart(offset);
        self.partial = PartialOperation::blank(self.location());
        self.outer_partials.clear();
        if !self.placeholders.is_alive(self.ir) {
            self.placeholders = self.ir.create_block();
        }
    }

    /// The operation being read.
    #[inline]
    pub fn state(&mut self) -> &mut OperationState<'c> {
        &mut self.partial.state
    }

    /// The kind of operation being read.
    #[inline]
    pub fn definition(&self) -> &'static OperationDefinition {
        self.partial.state.definition()
    }

    /// The location of the operation's name.
    pub fn location(&self) -> Location<'c> {
        self.partial.state.location()
    }

    /// Where the operation's name starts, for [`Parser::error_at`].
    pub fn name_offset(&self) -> usize {
        self.partial.name_offset
    }

    /// Whether `%name =` stands before the operation. Ask before reading its regions.
    pub fn has_result_names(&self) -> bool {
        self.has_result_names
    }

    /// The arena being filled.
    pub fn ir(&self) -> &Arena<'c> {
        self.ir
    }

    /// The arena, for syntax that implies regions or operations.
    pub fn ir_mut(&mut self) -> &mut Arena<'c> {
        self.ir
    }

    /// Reads one operation with its result names, and appends it to a block.
    fn parse_named_operation(&mut self, block: Block) -> Result<()> {
        let start = self.offset();
        self.has_result_names = self.at(Token::ValueIdentifier);
        if !self.has_result_names {
            return self.parse_unnamed_operation(block).map(drop);
        }
        let first = self.parse_value_name()?;
        let names = if self.eat(Token::Equal) { None } else { Some(self.parse_more_result_names(first)?) };
        let operation = self.parse_unnamed_operation(block)?;
        match (names, operation.results(self.ir)) {
            (None, &[result]) => self.define(first, result, 1),
            (names, _) => self.define_results(operation, names.as_deref().unwrap_or(&[(first, 1)]), start),
        }
    }

    /// What follows `%a` in `%a, %b:2 =`
    #[inline(never)]
    fn parse_more_result_names(&mut self, mut name: OperandName) -> Result<Vec<(OperandName, u32)>> {
        let mut names = Vec::new();
        loop {
            let mut count = 1;
            if self.eat(Token::Colon) {
                let offset = self.offset();
                let positive = u32::try_from(self.parse_integer()?).ok().filter(|&count| count > 0);
                count = positive.ok_or_else(|| self.error_at(offset, "a name must stand for at least one result"))?;
            }
            names.push((name, count));
            if !self.eat(Token::Comma) {
                self.expect(Token::Equal)?;
                return Ok(names);
            }
            name = self.parse_value_name()?;
        }
    }

    #[inline(never)]
    fn define_results(&mut self, operation: Operation, names: &[(OperandName, u32)], start: usize) -> Result<()> {
        let (named, count) = (names.iter().map(|it| it.1 as usize).sum::<usize>(), operation.results(self.ir).len());
        if named != count {
            let name = operation.name(self.ir);
            return Err(self.error_at(start, format_args!("'{name}' has {count} results, but {named} are named")));
        }
        let mut first = 0;
        for &(name, count) in names {
            self.define(name, operation.results(self.ir)[first], count)?;
            first += count as usize;
        }
        Ok(())
    }

    fn parse_unnamed_operation(&mut self, block: Block) -> Result<Operation> {
        self.partial.name_offset = self.offset();
        match self.token() {
            Token::BareIdentifier => self.parse_custom_form()?,
            Token::String => self.parse_generic_form()?,
            _ => return Err(self.unexpected("an operation")),
        }
        let operation = self.ir.create_operation(&self.partial.state);
        block.append(self.ir, operation);
        if self.map.is_some() {
            self.record_symbol(operation, self.partial.name_offset);
        }
        if self.at_keyword("loc") {
            let location = self.parse_trailing_location()?;
            self.locate(Located::Operation(operation), location);
        }
        Ok(operation)
    }

    #[inline]
    fn parse_custom_form(&mut self) -> Result<()> {
        let (offset, location) = (self.offset(), self.location_at(self.offset()));
        let kind = self.parse_kind()?;
        let definition = kind.definition;
        self.partial.state.reset(definition, location);
        let outer_dialect = self.default_dialect;
        if !definition.regions.is_empty() {
            self.default_dialect = kind.default_dialect;
        }
        let result = match &kind.form {
            Form::Declarative(program) => program.parse(self),
            Form::Custom(parse, _) => parse(self),
            Form::Generic => Err(marlstone_ir::Diagnostic::error("has only the generic form")),
        };
        self.default_dialect = outer_dialect;
        result.map_err(|error| match error.position() {
            Some(_) => error,
            None => error.about(format_args!("'{}'", definition.name)).at(self.location_at(offset).position()),
        })
    }

    #[inline]
    fn parse_trailing_location(&mut self) -> Result<Option<TrailingLocation<'c>>> {
        if !self.eat_keyword("loc") {
            return Ok(None);
        }
        self.expect(Token::LeftParen)?;
        let is_pending = self.at(Token::HashIdentifier)
            && !self.text().contains('.')
            && self.attribute_alias(&self.text()[1..]).is_none();
        let location = if is_pending {
            let alias = PendingAlias { start: self.offset(), end: self.end_offset() };
            self.advance();
            TrailingLocation::Pending(alias)
        } else {
            TrailingLocation::Known(self.parse_location()?)
        };
        self.expect(Token::RightParen)?;
        Ok(Some(location))
    }

    fn locate(&mut self, subject: Located, location: Option<TrailingLocation<'c>>) {
        let location = match location {
            None => return,
            Some(TrailingLocation::Pending(alias)) => return self.deferred_locations.push((subject, alias)),
            Some(TrailingLocation::Known(location)) => location,
        };
        match (subject, &mut self.map) {
            (Located::Operation(operation), None) => operation.set_location(self.ir, location),
            (Located::Argument(argument), None) => argument.set_location(self.ir, location),
            (Located::Operation(operation), Some(map)) => map.origins.push(Origin {
                kind: operation.definition(self.ir),
                in_text: operation.location(self.ir).id(),
                stated: location.id(),
            }),
            (Located::Argument(_), Some(_)) => {}
        }
    }
}

impl<'s, 'c> Deref for OperationParser<'s, 'c> {
    type Target = Parser<'s, 'c>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.parser
    }
}

impl DerefMut for OperationParser<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}
