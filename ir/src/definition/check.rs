//! Finding the mistakes in declarations, before any input meets them.
//!
//! A rule that names a missing field stops the compilation. Formats and interfaces are values that only their own
//! crates understand, so they are checked when their dialect is registered, through [`Interface::check`].

use hashbrown::HashSet;

use super::{AttachmentList, Dialect, Field, Interface, OperationDefinition, rules::RuleKind};
use crate::{Result, Traits, bail, ensure};

impl Dialect {
    /// Checks its names, formats and interfaces, attached ones too. [`register`](crate::Context::register) calls this.
    pub fn check(&self) -> Result<()> {
        self.check_names(self.operations.iter().map(|operation| operation.name))?;
        self.check_names(self.types.iter().map(|ty| ty.name))?;
        self.check_names(self.attributes.iter().map(|attribute| attribute.name))?;
        for &operation in self.operations {
            operation.check_traits().map_err(|error| error.about(format_args!("`{}`", operation.name)))?;
            operation.interfaces.0.iter().try_for_each(|&interface| operation.check_interface(interface))?;
        }
        for &definition in self.types.iter().chain(self.attributes) {
            for interface in definition.interfaces.0 {
                let checked = interface.check_parametric(definition);
                checked.map_err(|error| error.about(format_args!("`{}`", definition.name)))?;
            }
        }
        self.attachments.iter().try_for_each(|attachments| attachments.list().check())
    }

    fn check_names(&self, names: impl Iterator<Item = &'static str>) -> Result<()> {
        let mut seen = HashSet::new();
        for name in names {
            let prefix = name.split_once('.').map(|(prefix, _)| prefix);
            ensure!(prefix == Some(self.name), "`{name}` must start with `{}.`, as its dialect is named", self.name);
            ensure!(seen.insert(name), "`{name}` is declared twice");
        }
        Ok(())
    }
}

impl AttachmentList {
    pub(super) fn check(self) -> Result<()> {
        match self {
            Self::Operations(attachments) => attachments.iter().try_for_each(|it| it.0.check_interface(it.1)),
            Self::Dialects(_) | Self::Types(_) | Self::Attributes(_) => Ok(()),
        }
    }
}

impl OperationDefinition {
    /// For [`Interface::check`]: it has an operand field of this name.
    pub fn require_operand(&self, name: &str) -> Result<()> {
        ensure!(self.operands.iter().any(|field| field.name == name), "has no operand `{name}`");
        Ok(())
    }

    /// For [`Interface::check`]: it has an operand or result field of this name.
    pub fn require_value(&self, name: &str) -> Result<()> {
        match self.field(name) {
            Some(Field::Operand(_) | Field::Result(_)) => Ok(()),
            _ => bail!("has no operand or result `{name}`"),
        }
    }

    /// For [`Interface::check`]: it has an inherent attribute with this name in MLIR text.
    pub fn require_attribute(&self, name: &str) -> Result<()> {
        ensure!(self.attribute_slot(name).is_some(), "has no attribute `{name}`");
        Ok(())
    }

    fn check_interface(&'static self, interface: &dyn Interface) -> Result<()> {
        interface.check(self).map_err(|error| error.about(format_args!("`{}`", self.name)))
    }

    fn check_traits(&self) -> Result<()> {
        if self.traits.contains(Traits::ConstantLike) {
            ensure!(self.results.len() == 1, "is `ConstantLike`, which needs one result");
        }
        if self.traits.contains(Traits::SymbolTable) {
            ensure!(self.regions.len() == 1, "is a `SymbolTable`, which needs one region");
        }
        Ok(())
    }

    /// Runs while the declaration compiles.
    pub(super) const fn check_rules(&self) {
        let mut rules = self.rules;
        while let [rule, rest @ ..] = rules {
            match rule.0 {
                RuleKind::Same(_, names) => self.check_typed_fields(names),
                RuleKind::Derived { target, source, .. } => self.check_typed_fields(&[target, source]),
                RuleKind::Parent(_) | RuleKind::TerminatedBy(_) | RuleKind::Check(_) => {}
            }
            rules = rest;
        }
    }

    const fn check_typed_fields(&self, mut names: &[&str]) {
        while let [name, rest @ ..] = names {
            if !self.has_typed_field(name) {
                stop(&["a rule of `", self.name, "` names `", name, "`, which is no operand, result or attribute"]);
            }
            names = rest;
        }
    }

    const fn has_typed_field(&self, name: &str) -> bool {
        let mut is_found = false;
        let mut index = 0;
        while index < self.operands.len() + self.results.len() {
            let field = match index.checked_sub(self.operands.len()) {
                None => &self.operands[index],
                Some(result) => &self.results[result],
            };
            is_found |= are_equal(field.name, name);
            index += 1;
        }
        let mut attributes = self.attributes;
        while let [field, rest @ ..] = attributes {
            is_found |= are_equal(field.name, name) || are_equal(field.accessor, name);
            attributes = rest;
        }
        is_found
    }
}

/// `==`, which constants cannot call.
const fn are_equal(left: &str, right: &str) -> bool {
    if left.len() != right.len() {
        return false;
    }
    let mut index = 0;
    while index < left.len() && left.as_bytes()[index] == right.as_bytes()[index] {
        index += 1;
    }
    index == left.len()
}

/// Fails the compilation. A constant cannot format a message, so this joins its parts.
const fn stop(mut parts: &[&str]) -> ! {
    let mut buffer = [0; 1024];
    let mut length = 0;
    while let [part, rest @ ..] = parts {
        let (_, free) = buffer.split_at_mut(length);
        free.split_at_mut(part.len()).0.copy_from_slice(part.as_bytes());
        length += part.len();
        parts = rest;
    }
    match str::from_utf8(buffer.split_at(length).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}
