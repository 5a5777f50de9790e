//! Symbols and the tables that hold them.

use hashbrown::HashMap;

use crate::{
    Arena, ArrayAttribute, Attribute, AttributeId, DialectAttribute, DictionaryAttribute, Operation, StringAttribute,
    SymbolRefAttribute, Traits,
};

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Anyone, also outside the IR at hand.
    Public,
    /// Only operations in its own table.
    Private,
    /// Only operations in the IR at hand.
    Nested,
}

impl Operation {
    /// Its `sym_name`.
    pub fn symbol_name<'c>(self, ir: &Arena<'c>) -> Option<StringAttribute<'c>> {
        self.attribute(ir, "sym_name")?.cast()
    }

    /// What its `sym_visibility` says.
    pub fn visibility(self, ir: &Arena) -> Visibility {
        match self.attribute(ir, "sym_visibility").and_then(|it| it.cast::<StringAttribute>()).map(|it| it.bytes()) {
            Some(b"private") => Visibility::Private,
            Some(b"nested") => Visibility::Nested,
            _ => Visibility::Public,
        }
    }

    /// The nearest symbol table at or around it. An unregistered operation that might be one hides those beyond.
    pub fn nearest_symbol_table(self, ir: &Arena) -> Option<Self> {
        let might_be_table = |it: &Self| it.might_have(ir, Traits::SymbolTable) && it.regions(ir).len() == 1;
        self.ancestors(ir).find(might_be_table).filter(|table| table.is_registered(ir))
    }

    /// The symbols directly in its regions, in order.
    pub fn symbols<'c>(self, ir: &Arena<'c>) -> impl Iterator<Item = (StringAttribute<'c>, Self)> {
        let children = self.regions(ir).iter().flat_map(move |region| region.operations(ir));
        children.filter_map(move |child| Some((child.symbol_name(ir)?, child)))
    }
}

/// Finds symbols by name. A table is indexed when first asked, and later changes to it are seen only if reported.
#[derive(Debug, Default)]
pub struct SymbolTables {
    tables: HashMap<Operation, HashMap<AttributeId, Operation>>,
    /// By table and stem: the suffixes below this are taken.
    suffixes: HashMap<(Operation, String), usize>,
}

impl SymbolTables {
    /// With no table indexed yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn index(&mut self, ir: &Arena, table: Operation) -> &mut HashMap<AttributeId, Operation> {
        self.tables
            .entry(table)
            .or_insert_with(|| table.symbols(ir).map(|(name, symbol)| (name.id(), symbol)).collect())
    }

    /// The symbol of that name directly in `table`.
    pub fn get(&mut self, ir: &Arena, table: Operation, name: impl AsRef<[u8]>) -> Option<Operation> {
        let name = StringAttribute::new(ir.context(), name);
        self.index(ir, table).get(&name.id()).copied().filter(|symbol| symbol.is_alive(ir))
    }

    /// What a reference such as `@a::@b` names, starting in `table`.
    pub fn resolve_in(&mut self, ir: &Arena, table: Operation, reference: SymbolRefAttribute) -> Option<Operation> {
        let root = self.get(ir, table, reference.root().bytes())?;
        reference.nested().try_fold(root, |inner, name| {
            inner.has(ir, Traits::SymbolTable).then(|| self.get(ir, inner, name.bytes())).flatten()
        })
    }

    /// What a reference names, starting in the nearest table at or around `user`.
    pub fn resolve(&mut self, ir: &Arena, user: Operation, reference: SymbolRefAttribute) -> Option<Operation> {
        let found = user.nearest_symbol_table(ir).and_then(|table| self.resolve_in(ir, table, reference));
        found.or_else(|| ir.miss_symbol())
    }

    /// The symbol of that name in the nearest table at or around `user`.
    pub fn resolve_name(&mut self, ir: &Arena, user: Operation, name: impl AsRef<[u8]>) -> Option<Operation> {
        user.nearest_symbol_table(ir).and_then(|table| self.get(ir, table, name)).or_else(|| ir.miss_symbol())
    }

    /// The symbols that an operation's own attributes name, at any depth. For `@a::@b` that is both.
    pub fn referenced_by(&mut self, ir: &Arena, user: Operation) -> Vec<Operation> {
        let mut references = Vec::new();
        let slots = (0..user.definition(ir).attributes.len()).filter_map(|slot| user.stored_property(ir, slot));
        let discardable = user.has_discardable_attributes(ir).then(|| user.discardable_attributes(ir).into());
        slots.chain(discardable).for_each(|attribute| gather_references(attribute, &mut references));

        let is_table = |operation: &Operation| operation.has(ir, Traits::SymbolTable);
        let mut targets = Vec::new();
        for reference in references {
            let mut scope = user.ancestors(ir).skip(1).find(is_table).or(Some(user));
            for name in std::iter::once(reference.root()).chain(reference.nested()) {
                scope = scope.filter(is_table).and_then(|table| self.get(ir, table, name.bytes()));
                targets.extend(scope);
            }
        }
        targets
    }

    /// Reports a symbol newly placed in a table.
    #[doc(hidden)]
    pub fn record(&mut self, ir: &Arena, symbol: Operation) {
        if let Some((table, name)) = symbol.parent_operation(ir).zip(symbol.symbol_name(ir)) {
            self.index(ir, table).insert(name.id(), symbol);
        }
    }

    /// `stem`, or else the first of `stem_0`, `stem_1`, ... that `table` lacks.
    pub fn unused_name(&mut self, ir: &Arena, table: Operation, stem: &str) -> String {
        let mut name = stem.to_owned();
        let key = (table, name.clone());
        let mut suffixes = self.suffixes.get(&key).copied().unwrap_or(0)..;
        while let Some(suffix) = self.get(ir, table, &name).and_then(|_| suffixes.next()) {
            name = format!("{stem}_{suffix}");
            self.suffixes.insert(key.clone(), suffix);
        }
        name
    }
}

fn gather_references<'c>(attribute: Attribute<'c>, references: &mut Vec<SymbolRefAttribute<'c>>) {
    if let Some(reference) = attribute.cast() {
        references.push(reference);
    } else if let Some(array) = attribute.cast::<ArrayAttribute>() {
        array.iter().for_each(|element| gather_references(element, references));
    } else if let Some(dictionary) = attribute.cast::<DictionaryAttribute>() {
        dictionary.iter().for_each(|(_, value)| gather_references(value, references));
    } else if let Some(custom) = attribute.cast::<DialectAttribute>() {
        let parameters = (0..custom.definition().parameters.len()).filter_map(|index| custom.parameter(index));
        parameters.for_each(|parameter| gather_references(parameter, references));
    }
}
