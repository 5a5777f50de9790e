//! Which operations may remain.

use hashbrown::HashMap;

use crate::{Arena, Operation, OperationDefinition, OperationView};

type Test<'a> = Box<dyn Fn(Operation, &Arena) -> bool + 'a>;

/// What is legal. A rule for an operation overrides that for its dialect, which overrides [`Self::otherwise`].
#[derive(Default)]
pub struct ConversionTarget<'a> {
    operations: HashMap<&'static OperationDefinition, Test<'a>>,
    dialects: HashMap<&'a str, bool>,
    otherwise: Option<Test<'a>>,
}

impl<'a> ConversionTarget<'a> {
    /// With no rule.
    pub fn new() -> Self {
        Self::default()
    }

    /// The dialect's operations may remain.
    pub fn legal_dialect(&mut self, name: &'a str) -> &mut Self {
        self.dialects.insert(name, true);
        self
    }

    /// The dialect's operations must go.
    pub fn illegal_dialect(&mut self, name: &'a str) -> &mut Self {
        self.dialects.insert(name, false);
        self
    }

    /// The operation may remain.
    pub fn legal<V: OperationView>(&mut self) -> &mut Self {
        self.legal_if(|_: V, _| true)
    }

    /// The operation must go.
    pub fn illegal<V: OperationView>(&mut self) -> &mut Self {
        self.legal_if(|_: V, _| false)
    }

    /// The operation may remain if it passes the test, and else must go.
    pub fn legal_if<V: OperationView>(&mut self, test: impl Fn(V, &Arena) -> bool + 'a) -> &mut Self {
        self.operations.insert(V::definition(), Box::new(move |operation, ir| test(V::wrap(operation), ir)));
        self
    }

    /// Decides for the operations that no other rule covers.
    pub fn otherwise(&mut self, is_legal: impl Fn(Operation, &Arena) -> bool + 'a) -> &mut Self {
        self.otherwise = Some(Box::new(is_legal));
        self
    }

    /// Whether an operation is legal; none if no rule covers it.
    pub(crate) fn legality(&self, operation: Operation, ir: &Arena) -> Option<bool> {
        let own = self.operations.get(operation.definition(ir)).map(|test| test(operation, ir));
        own.or_else(|| self.dialects.get(operation.name(ir).split('.').next()?).copied())
            .or_else(|| self.otherwise.as_ref().map(|test| test(operation, ir)))
    }
}
