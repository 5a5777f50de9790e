//! Dialect conversion: rewriting until only legal operations remain, while types change.
//!
//! A pattern gets its operands already converted and gives replacements of the converted types. Where converted and
//! unconverted code meet, the driver puts a cast, so the IR is valid after every step and nothing is rolled back.

mod expansion;
mod target;
mod types;

use expansion::cast_group;
use hashbrown::HashMap;
pub use target::ConversionTarget;
pub use types::TypeConverter;

use crate::{
    Arena, Change, InsertionPoint, Operation, OperationDefinition, OperationView, Result, Value,
    builtin::UnrealizedConversionCastOperation as Cast, rewrite::Rewriter,
};

/// How many patterns may in turn rewrite what came of one operation. More than this is taken for a cycle.
const MAX_STEPS: usize = 64;

/// What a conversion pattern did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Converted {
    /// These values stand for the operation's results. The driver erases it.
    Replaced(Vec<Value>),
    /// A group of values stands for each result, as its type [expands](TypeConverter::add_expansion).
    ReplacedByGroups(Vec<Vec<Value>>),
    /// The pattern changed the operation itself.
    InPlace,
}

impl Converted {
    /// The results of a new operation stand for those of the old.
    pub fn by(replacement: impl Into<Operation>, ir: &Arena) -> Option<Self> {
        Some(Self::Replaced(replacement.into().results(ir).to_vec()))
    }
}

type PatternOn<'a, Operand> = Box<dyn Fn(Operation, &[Operand], &mut Rewriter) -> Option<Converted> + 'a>;

enum Pattern<'a> {
    OnValues(PatternOn<'a, Value>),
    OnGroups(PatternOn<'a, Vec<Value>>),
}

/// A target, a type converter and the patterns that lead to the target.
pub struct Conversion<'a> {
    target: &'a ConversionTarget<'a>,
    types: &'a TypeConverter<'a>,
    patterns: HashMap<&'static OperationDefinition, Vec<Pattern<'a>>>,
}

impl<'a> Conversion<'a> {
    /// With no pattern yet.
    pub fn new(target: &'a ConversionTarget<'a>, types: &'a TypeConverter<'a>) -> Self {
        Self { target, types, patterns: HashMap::new() }
    }

    /// Adds a pattern. It gets the operation and its converted operands, and changes nothing if it gives `None`.
    /// An operand whose type expands is given as it is.
    pub fn add<V: OperationView>(
        &mut self,
        pattern: impl Fn(V, &[Value], &mut Rewriter) -> Option<Converted> + 'a,
    ) -> &mut Self {
        let pattern: PatternOn<Value> =
            Box::new(move |operation, operands, rewriter| pattern(V::wrap(operation), operands, rewriter));
        self.patterns.entry(V::definition()).or_default().push(Pattern::OnValues(pattern));
        self
    }

    /// As [`Self::add`], for a pattern that gets each operand as the group of values that its type expands to.
    pub fn add_on_groups<V: OperationView>(
        &mut self,
        pattern: impl Fn(V, &[Vec<Value>], &mut Rewriter) -> Option<Converted> + 'a,
    ) -> &mut Self {
        let pattern: PatternOn<Vec<Value>> =
            Box::new(move |operation, operands, rewriter| pattern(V::wrap(operation), operands, rewriter));
        self.patterns.entry(V::definition()).or_default().push(Pattern::OnGroups(pattern));
        self
    }

    /// Adds the pattern that keeps an operation and converts the types of its operands, results and block arguments,
    /// and its `function_type` if it has one. That is all that functions, calls, branches and loops need.
    pub fn add_retyping<V: OperationView>(&mut self) -> &mut Self {
        let types = self.types;
        self.add(move |operation: V, operands, rewriter| {
            let operation = operation.into();
            if types.expands_values_of(operation, rewriter) {
                return None;
            }
            types.retype(operation, operands, rewriter);
            Some(Converted::InPlace)
        });
        // An operation cannot change its number of results, so this one makes a new one.
        self.add_on_groups(move |operation: V, operands, rewriter| {
            Some(Converted::ReplacedByGroups(types.recreate_expanded(operation.into(), operands, rewriter)))
        })
    }

    /// Converts what it can inside `root`. It is an error if an operation that the target calls illegal remains.
    pub fn apply_partially(&self, root: impl Into<Operation>, ir: &mut Arena) -> Result<()> {
        self.apply(root.into(), ir, |legality| legality == Some(false))
    }

    /// As [`Self::apply_partially`], but all that remains must be legal, the casts between types too.
    pub fn apply_fully(&self, root: impl Into<Operation>, ir: &mut Arena) -> Result<()> {
        self.apply(root.into(), ir, |legality| legality != Some(true))
    }

    fn apply(&self, root: Operation, ir: &mut Arena, is_refused: fn(Option<bool>) -> bool) -> Result<()> {
        let mut pending: Vec<(Operation, usize)> = root.walk(ir).skip(1).map(|operation| (operation, 0)).collect();
        let (mut seen, mut casts): (hashbrown::HashSet<Operation>, _) =
            (pending.iter().map(|it| it.0).collect(), Vec::new());
        pending.reverse();
        while let Some((operation, steps)) = pending.pop() {
            if !operation.is_alive(ir) || steps > MAX_STEPS || self.target.legality(operation, ir) == Some(true) {
                continue;
            }
            let start = pending.len();
            ir.observe(
                |ir| self.convert(operation, ir),
                |change, ir| match change {
                    Change::Inserted(new) if new.is_alive(ir) => {
                        for new in new.walk(ir).filter(|&new| seen.insert(new)) {
                            match new.cast::<Cast>(ir) {
                                Some(cast) => casts.push(cast),
                                None => pending.push((new, steps + 1)),
                            }
                        }
                    }
                    _ => {}
                },
            );
            pending[start..].reverse();
        }
        self.types.resolve(&casts, ir);
        match root.walk(ir).skip(1).find(|&operation| is_refused(self.target.legality(operation, ir))) {
            Some(left) => Err(left.unsupported(ir, "is not legal after this conversion, and no pattern converts it")),
            None => Ok(()),
        }
    }

    fn convert(&self, operation: Operation, ir: &mut Arena) -> Option<()> {
        let patterns = self.patterns.get(operation.definition(ir))?;
        let rewriter = &mut Rewriter::before(ir, operation);
        let mut operands = operation.operands(rewriter).to_vec();
        for operand in &mut operands {
            *operand = types::cast_to(self.types.convert(operand.ty(rewriter)), *operand, rewriter);
        }
        let converted = patterns.iter().find_map(|pattern| {
            rewriter.set_insertion_point(InsertionPoint::Before(operation));
            match pattern {
                Pattern::OnValues(pattern) => pattern(operation, &operands, rewriter),
                Pattern::OnGroups(pattern) => pattern(operation, &self.operand_groups(operation, rewriter), rewriter),
            }
        })?;
        let mut prepare = || {
            rewriter.set_insertion_point(InsertionPoint::Before(operation));
            operation.result_types(rewriter).collect::<Vec<_>>()
        };
        let values: Vec<Value> = match converted {
            Converted::InPlace => return Some(()),
            Converted::Replaced(values) => {
                let types = prepare();
                values.into_iter().zip(types).map(|(value, ty)| types::cast_to(ty, value, rewriter)).collect()
            }
            Converted::ReplacedByGroups(groups) => {
                let types = prepare();
                groups.iter().zip(types).map(|(group, ty)| cast_group(group, &[ty], rewriter)[0]).collect()
            }
        };
        rewriter.replace(operation, &values)
    }

    fn operand_groups(&self, operation: Operation, rewriter: &mut Rewriter) -> Vec<Vec<Value>> {
        let operands = operation.operands(rewriter).to_vec().into_iter();
        operands.map(|operand| cast_group(&[operand], &self.types.expand(operand.ty(rewriter)), rewriter)).collect()
    }
}
