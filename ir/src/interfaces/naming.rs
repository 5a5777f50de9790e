//! How an operation makes the text around it easier to read.

use std::fmt::Display;

use crate::{Arena, Attribute, Interface, Operation, OperationDefinition, Region, Result, Value, ensure};

/// Suggests a name for a value: `name(value, &"sum")` or `name(value, &format_args!("c{number}"))`.
pub type SetName<'a> = &'a mut dyn FnMut(Value, &dyn Display);

/// Names for results in custom form, such as `%alloc`.
pub struct ResultNames(Names);

enum Names {
    One(&'static str),
    Fields(&'static [&'static str]),
    Computed(fn(Operation, &Arena, SetName)),
}

impl Interface for ResultNames {
    fn check(&self, operation: &'static OperationDefinition) -> Result<()> {
        if let Names::Fields(names) = self.0 {
            ensure!(names.len() <= operation.results.len(), "has more `ResultNames` than result fields");
        }
        Ok(())
    }
}

impl ResultNames {
    /// Names the first result, if there is one.
    pub const fn one(name: &'static str) -> Self {
        Self(Names::One(name))
    }

    /// Names the first value of each result field.
    pub const fn each(names: &'static [&'static str]) -> Self {
        Self(Names::Fields(names))
    }

    /// Lets a function choose.
    pub const fn with(choose: fn(Operation, &Arena, SetName)) -> Self {
        Self(Names::Computed(choose))
    }

    /// Calls `set_name` for each result that has a name.
    #[doc(hidden)]
    pub fn apply(&self, operation: Operation, ir: &Arena, set_name: SetName) {
        let mut name_first = |values: &[Value], name: &str| values.iter().take(1).for_each(|&it| set_name(it, &name));
        match self.0 {
            Names::One(name) => name_first(operation.results(ir), name),
            Names::Fields(names) => {
                names.iter().enumerate().for_each(|(field, name)| name_first(operation.result_field(ir, field), name));
            }
            Names::Computed(choose) => choose(operation, ir, set_name),
        }
    }
}

/// Names for the block arguments of one of the operation's regions, in custom form.
pub struct ArgumentNames(pub fn(Operation, Region, &Arena, SetName));

impl Interface for ArgumentNames {}

/// The dialect whose prefix operations directly in this one's regions may drop, as `return` does in `func.func`.
pub struct DefaultDialect(pub &'static str);

impl Interface for DefaultDialect {}

/// A discardable attribute that the generic form shows, though operations need not store it.
pub struct ImpliedAttribute {
    /// Its name.
    pub name: &'static str,
    /// Its value, or `None` to leave it out. The operation may be invalid.
    pub value: for<'c> fn(Operation, &Arena<'c>) -> Option<Attribute<'c>>,
}

impl Interface for ImpliedAttribute {}

/// Whether the custom form can say all of this operation; if not, it is printed in generic form. The printer asks only
/// about operations with regions or discardable attributes.
pub struct FitsSyntax(pub fn(Operation, &Arena) -> bool);

impl Interface for FitsSyntax {}
