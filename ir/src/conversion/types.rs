//! Converting types, and values from one type to another.

use super::expansion::{cast_group, original_group};
use crate::{
    Arena, FunctionType, InsertionPoint, Operation, Region, Type, TypeAttribute, Value,
    builtin::UnrealizedConversionCastOperation as Cast, rewrite::Rewriter,
};

type Rule<'a> = Box<dyn for<'c> Fn(Type<'c>) -> Option<Type<'c>> + 'a>;
type Expansion<'a> = Box<dyn for<'c> Fn(Type<'c>) -> Option<Vec<Type<'c>>> + 'a>;
type Materialization<'a> = Box<dyn for<'c> Fn(&[Value], &[Type<'c>], &mut Rewriter<'_, 'c>) -> Option<Vec<Value>> + 'a>;

/// Maps each type to one type, or to a list of types. A type that no rule covers stays as it is.
#[derive(Default)]
pub struct TypeConverter<'a> {
    rules: Vec<Rule<'a>>,
    expansions: Vec<Expansion<'a>>,
    materializations: Vec<Materialization<'a>>,
}

impl<'a> TypeConverter<'a> {
    /// With no rule.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule. The first that gives a type counts.
    pub fn add(&mut self, rule: impl for<'c> Fn(Type<'c>) -> Option<Type<'c>> + 'a) -> &mut Self {
        self.rules.push(Box::new(rule));
        self
    }

    /// Adds a rule that turns a type into any number of types, which are converted in their turn. These rules are tried
    /// before those of [`Self::add`].
    pub fn add_expansion(&mut self, rule: impl for<'c> Fn(Type<'c>) -> Option<Vec<Type<'c>>> + 'a) -> &mut Self {
        self.expansions.push(Box::new(rule));
        self
    }

    /// Adds a way to turn a value into one of another type, in either direction. Where converted and unconverted code
    /// still meet in the end and none applies, a `builtin.unrealized_conversion_cast` stays.
    pub fn materialize_with(
        &mut self,
        build: impl for<'c> Fn(Value, Type<'c>, &mut Rewriter<'_, 'c>) -> Option<Value> + 'a,
    ) -> &mut Self {
        self.materialize_groups_with(move |values, types, rewriter| match (values, types) {
            (&[value], &[ty]) => Some(vec![build(value, ty, rewriter)?]),
            _ => None,
        })
    }

    /// As [`Self::materialize_with`], for splitting a value into the parts that its type expands to, or joining them.
    pub fn materialize_groups_with(
        &mut self,
        build: impl for<'c> Fn(&[Value], &[Type<'c>], &mut Rewriter<'_, 'c>) -> Option<Vec<Value>> + 'a,
    ) -> &mut Self {
        self.materializations.push(Box::new(build));
        self
    }

    /// What a type becomes, by the rules that give one type. A function type is converted part by part.
    pub fn convert<'c>(&self, ty: Type<'c>) -> Type<'c> {
        self.rules.iter().find_map(|rule| rule(ty)).unwrap_or_else(|| {
            let Some(function) = ty.cast::<FunctionType>() else { return ty };
            let [inputs, results] = [function.inputs(), function.results()]
                .map(|types| types.iter().flat_map(|it| self.expand(it)).collect::<Vec<_>>());
            FunctionType::new(ty.context(), inputs, results).into()
        })
    }

    /// What a type becomes, by all rules.
    pub fn expand<'c>(&self, ty: Type<'c>) -> Vec<Type<'c>> {
        match self.expansions.iter().find_map(|rule| rule(ty)) {
            Some(parts) => parts.into_iter().flat_map(|it| if it == ty { vec![it] } else { self.expand(it) }).collect(),
            None => vec![self.convert(ty)],
        }
    }

    fn expands(&self, ty: Type) -> bool {
        self.expansions.iter().any(|rule| rule(ty).is_some_and(|parts| parts != [ty]))
    }

    /// Whether an operand or a result has a type that expands.
    pub(super) fn expands_values_of(&self, operation: Operation, ir: &Arena) -> bool {
        let mut types = operation.operand_types(ir).chain(operation.result_types(ir));
        !self.expansions.is_empty() && (signature(operation, ir).is_some() || types.any(|ty| self.expands(ty)))
    }

    /// Whether no type of its operands, results, block arguments or `function_type` would change.
    pub fn is_legal(&self, operation: impl Into<Operation>, ir: &Arena) -> bool {
        let operation = operation.into();
        let blocks = operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let own = operation.operand_types(ir).chain(operation.result_types(ir)).chain(signature(operation, ir));
        own.chain(blocks.flat_map(|block| block.argument_types(ir)))
            .all(|ty| !self.expands(ty) && self.convert(ty) == ty)
    }

    /// Converts the types of a region's block arguments. Their users see casts to the old types.
    pub fn convert_arguments(&self, region: Region, rewriter: &mut Rewriter) {
        for block in region.blocks(rewriter).collect::<Vec<_>>() {
            if block.argument_types(rewriter).any(|ty| self.expands(ty)) {
                self.expand_arguments(block, rewriter);
                continue;
            }
            let at_start = &mut rewriter.at(InsertionPoint::Start(block));
            block.arguments(at_start).to_vec().into_iter().for_each(|argument| self.convert_value(argument, at_start));
        }
    }

    fn convert_value(&self, value: Value, rewriter: &mut Rewriter) {
        let old = value.ty(rewriter);
        value.set_type(rewriter, self.convert(old));
        let restored = cast_to(old, value, rewriter);
        value.replace_uses_if(rewriter, restored, |it, ir| Some(it.operation) != restored.defining_operation(ir));
    }

    pub(super) fn retype(&self, operation: Operation, operands: &[Value], rewriter: &mut Rewriter) {
        operation.set_operands(rewriter, operands);
        self.convert_inside(operation, rewriter);
        let after = &mut rewriter.at(InsertionPoint::After(operation));
        operation.results(after).to_vec().into_iter().for_each(|result| self.convert_value(result, after));
    }

    /// Converts the `function_type` and the block arguments.
    pub(super) fn convert_inside(&self, operation: Operation, rewriter: &mut Rewriter) {
        if let Some(ty) = signature(operation, rewriter) {
            operation.set_attribute(rewriter, "function_type", TypeAttribute::new(self.convert(ty)));
        }
        operation.regions(rewriter).to_vec().into_iter().for_each(|region| self.convert_arguments(region, rewriter));
    }

    /// Removes the casts that are not needed, and spells out the others where a materialization can.
    pub(super) fn resolve(&self, casts: &[Cast], ir: &mut Arena) {
        for spells_out in [false, false, true] {
            for &cast in casts.iter().rev() {
                if !cast.is_alive(ir) {
                    continue;
                }
                let rewriter = &mut Rewriter::before(ir, cast);
                if !cast.is_used(rewriter) {
                    rewriter.erase(cast);
                    continue;
                }
                let inputs = cast.inputs(rewriter).to_vec();
                let types: Vec<Type> = cast.result_types(rewriter).collect();
                let mut values = original_group(&inputs, &types, rewriter);
                if values.is_none() && spells_out {
                    values = self.materializations.iter().find_map(|build| build(&inputs, &types, rewriter));
                }
                if let Some(values) = values {
                    rewriter.replace(cast, &values);
                }
            }
        }
    }
}

pub(super) fn signature<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Type<'c>> {
    Some(operation.attribute(ir, "function_type")?.cast::<TypeAttribute>()?.value())
}

pub(super) fn cast_to<'c>(ty: Type<'c>, value: Value, rewriter: &mut Rewriter<'_, 'c>) -> Value {
    if value.ty(rewriter) == ty { value } else { cast_group(&[value], &[ty], rewriter)[0] }
}
