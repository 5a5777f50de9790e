//! Constraints, and matching values against them.
//!
//! Each constraint of a definition is also a variable. The first value that meets it is bound to it, and from then on only
//! that value does. This is how two operands are made to have one type. A type is matched as the attribute that holds it.

use marlstone_ir::{Attribute, Result, bail, ensure, ensure_supported};

use super::{kinds, tables};

/// Alternatives that share their parts can take exponential time to rule out.
const MAX_STEPS: usize = 1 << 16;

/// The position of a constraint among those of its definition.
pub(super) type Variable = usize;

pub(super) enum Constraint {
    Any,
    /// The value as it prints, which means the same in every context.
    Is(String),
    Builtin {
        name: String,
        test: kinds::Test,
    },
    /// A dialect's type or attribute, by its [marked name](kinds::marked_name). Without a list, any parameters will do.
    Instance {
        name: String,
        parameters: Option<Vec<Variable>>,
    },
    AnyOf(Vec<Variable>),
    AllOf(Vec<Variable>),
}

pub(super) struct Matcher<'s, 'c> {
    constraints: &'s [Constraint],
    values: Vec<Option<Attribute<'c>>>,
    /// The bound variables in order, so that a failed alternative can be undone.
    trail: Vec<Variable>,
    steps: usize,
}

impl<'s, 'c> Matcher<'s, 'c> {
    pub(super) fn new(constraints: &'s [Constraint]) -> Self {
        Self { constraints, values: vec![None; constraints.len()], trail: Vec::new(), steps: 0 }
    }

    /// The error's message completes "needs it to be".
    pub(super) fn bind(&mut self, variable: Variable, value: Attribute<'c>) -> Result<()> {
        if let Some(bound) = self.values[variable] {
            ensure!(bound == value, "{bound} as before, not {value}");
            return Ok(());
        }
        self.check(&self.constraints[variable], value)?;
        self.values[variable] = Some(value);
        self.trail.push(variable);
        Ok(())
    }

    fn check(&mut self, constraint: &Constraint, value: Attribute<'c>) -> Result<()> {
        match constraint {
            Constraint::Any => {}
            Constraint::Is(expected) => ensure!(value.to_string() == *expected, "{expected}, not {value}"),
            Constraint::Builtin { name, test } => ensure!(test(value), "a {name}, not {value}"),
            Constraint::Instance { name, parameters } => self.check_instance(name, parameters.as_deref(), value)?,
            Constraint::AnyOf(alternatives) => self.bind_any(alternatives, value)?,
            Constraint::AllOf(parts) => parts.iter().try_for_each(|&part| self.bind(part, value))?,
        }
        Ok(())
    }

    fn check_instance(&mut self, name: &str, variables: Option<&[Variable]>, value: Attribute<'c>) -> Result<()> {
        let Some(instance) = kinds::instance(value).filter(|&instance| kinds::marked_name(instance) == name) else {
            bail!("a {name}, not {value}")
        };
        let Some(variables) = variables else { return Ok(()) };
        let parameters = tables::parameters(instance);
        ensure!(parameters.len() == variables.len(), "a {name} of {} parameters, not {value}", variables.len());
        for (&variable, parameter) in variables.iter().zip(parameters) {
            self.bind(variable, parameter).map_err(|error| error.about(format_args!("a {name} of")))?;
        }
        Ok(())
    }

    fn bind_any(&mut self, alternatives: &[Variable], value: Attribute<'c>) -> Result<()> {
        let bound_before = self.trail.len();
        for &alternative in alternatives {
            if self.bind(alternative, value).is_ok() {
                return Ok(());
            }
            self.steps += 1;
            ensure_supported!(self.steps <= MAX_STEPS, "checked in at most {MAX_STEPS} tries of its alternatives");
            for variable in self.trail.drain(bound_before..) {
                self.values[variable] = None;
            }
        }
        bail!("one of {} alternatives, not {value}", alternatives.len())
    }
}
