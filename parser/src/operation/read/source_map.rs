//! Where things stand in the text, for editors and for error messages.
//!
//! The reader records only definitions, each with the region that is its scope. A use of a name then belongs to the
//! innermost definition whose scope holds it, whatever the operation's syntax did with that use.

use std::ops::Range;

use marlstone_ir::{Diagnostic, LocationId, Operation, OperationDefinition, Traits, TupleType, TypeId, Value};

use super::{OperandName, OperationParser};

/// What [`parse_with_source_map`](super::parse_with_source_map) learned. Offsets count bytes after any byte-order mark.
#[derive(Debug, Default)]
pub struct SourceMap {
    /// The values, blocks and aliases.
    pub definitions: Vec<NameDefinition>,
    /// From each region's opening brace to its end, inner ones first.
    pub regions: Vec<Range<usize>>,
    /// The symbols and symbol tables, inner ones first.
    pub symbols: Vec<SymbolDefinition>,
    /// The operations that have a `loc(..)`.
    pub origins: Vec<Origin>,
    /// The syntax errors, in order.
    pub errors: Vec<Diagnostic>,
    /// The text of what was left out because of them.
    pub skipped: Vec<Range<usize>>,
}

/// A name with its sigil: `%`, `^`, `#` or `!`.
#[derive(Clone, Debug)]
pub struct NameDefinition {
    /// Where it stands.
    pub name: Range<usize>,
    /// Where its region starts, or none for the whole file.
    pub scope: Option<usize>,
    /// A value's type, or a tuple of the types of several results.
    pub ty: Option<TypeId>,
}

/// An operation that is a symbol, a symbol table, or both.
#[derive(Clone, Debug)]
pub struct SymbolDefinition {
    /// From the operation's name to its end.
    pub range: Range<usize>,
    /// Its name as a symbol.
    pub name: Option<Vec<u8>>,
    /// Its kind, unless it could not be read.
    pub kind: Option<&'static OperationDefinition>,
}

/// Where an operation stands, and where it says that it came from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// The operation's kind.
    pub kind: &'static OperationDefinition,
    /// Its place in the text.
    pub in_text: LocationId,
    /// Its `loc(..)`.
    pub stated: LocationId,
}

impl SourceMap {
    /// Adds what a helper thread recorded, which has no errors.
    pub(super) fn append(&mut self, later: Self) {
        self.definitions.extend(later.definitions);
        self.regions.extend(later.regions);
        self.symbols.extend(later.symbols);
        self.origins.extend(later.origins);
    }
}

impl OperationParser<'_, '_> {
    /// Records a name of the innermost open region.
    pub(super) fn record_name(&mut self, name: Range<usize>, ty: Option<TypeId>) {
        let scope = self.labels.last().and_then(|labels| labels.region_start);
        if let Some(map) = &mut self.map {
            map.definitions.push(NameDefinition { name, scope, ty });
        }
    }

    #[inline(never)]
    pub(super) fn record_values(&mut self, name: OperandName, first: Value, count: u32) {
        let ty = match first.defining_operation(self.ir).filter(|_| count > 1) {
            Some(owner) => {
                let types = owner.result_types(self.ir).skip(first.index(self.ir)).take(count as usize);
                TupleType::new(self.context(), types).into()
            }
            None => first.ty(self.ir),
        };
        self.record_name(name.start..name.start + name.length as usize, Some(ty.id()));
    }

    /// Records an operation that has just been read, if it matters to symbols.
    #[inline(never)]
    pub(super) fn record_symbol(&mut self, operation: Operation, start: usize) {
        if operation.has(self.ir, Traits::Symbol) || operation.has(self.ir, Traits::SymbolTable) {
            let symbol = SymbolDefinition {
                range: start..self.end_of_previous_text().max(start),
                name: operation.symbol_name(self.ir).map(|name| name.bytes().to_vec()),
                kind: Some(operation.definition(self.ir)),
            };
            self.map.iter_mut().for_each(|map| map.symbols.push(symbol.clone()));
        }
    }
}
