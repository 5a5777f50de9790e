//! Converting types, and values from one type to another.

use crate::{
    Arena, FunctionType, InsertionPoint, Operation, Region, Type, TypeAttribute, Value,
    builtin::UnrealizedConversionCastOperation as Cast, rewrite::Rewriter,
};

type Rule<'a> = Box<dyn for<'c> Fn(Type<'c>) -> Option<Type<'c>> + 'a>;
type Materialization<'a> = Box<dyn for<'c> Fn(Value, Type<'c>, &mut Rewriter<'_, 'c>) -> Option<Value> + 'a>;

/// Maps each type to one type. A type that no rule covers stays as it is.
#[derive(Default)]
pub struct TypeConverter<'a> {
    rules: Vec<Rule<'a>>,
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

    /// Adds a way to turn a value into one of another type, in either direction. Where converted and unconverted code
    /// still meet in the end and none applies, a `builtin.unrealized_conversion_cast` stays.
    pub fn materialize_with(
        &mut self,
        build: impl for<'c> Fn(Value, Type<'c>, &mut Rewriter<'_, 'c>) -> Option<Value> + 'a,
    ) -> &mut Self {
        self.materializations.push(Box::new(build));
        self
    }

    /// What a type becomes. A function type is converted part by part.
    pub fn convert<'c>(&self, ty: Type<'c>) -> Type<'c> {
        self.rules.iter().find_map(|rule| rule(ty)).unwrap_or_else(|| {
            let Some(function) = ty.cast::<FunctionType>() else { return ty };
            let [inputs, results] = [function.inputs(), function.results()]
                .map(|types| types.iter().map(|it| self.convert(it)).collect::<Vec<_>>());
            FunctionType::new(ty.context(), inputs, results).into()
        })
    }

    /// Whether no type of its operands, results, block arguments or `function_type` would change.
    pub fn is_legal(&self, operation: impl Into<Operation>, ir: &Arena) -> bool {
        let operation = operation.into();
        let blocks = operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let own = operation.operand_types(ir).chain(operation.result_types(ir)).chain(signature(operation, ir));
        own.chain(blocks.flat_map(|block| block.argument_types(ir))).all(|ty| self.convert(ty) == ty)
    }

    /// Converts the types of a region's block arguments. Their users see casts to the old types.
    pub fn convert_arguments(&self, region: Region, rewriter: &mut Rewriter) {
        for block in region.blocks(rewriter).collect::<Vec<_>>() {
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
        if let Some(ty) = signature(operation, rewriter) {
            operation.set_attribute(rewriter, "function_type", TypeAttribute::new(self.convert(ty)));
        }
        operation.regions(rewriter).to_vec().into_iter().for_each(|region| self.convert_arguments(region, rewriter));
        let after = &mut rewriter.at(InsertionPoint::After(operation));
        operation.results(after).to_vec().into_iter().for_each(|result| self.convert_value(result, after));
    }

    /// Removes the casts that are not needed, and spells out the others where a materialization can.
    pub(super) fn resolve(&self, casts: &[Cast], ir: &mut Arena) {
        for spells_out in [false, false, true] {
            for &cast in casts.iter().rev() {
                if !cast.is_alive(ir) || cast.inputs(ir).len() != 1 || cast.outputs(ir).len() != 1 {
                    continue;
                }
                let (input, ty, rewriter) =
                    (cast.inputs(ir)[0], cast.outputs(ir)[0].ty(ir), &mut Rewriter::before(ir, cast));
                if !cast.is_used(rewriter) {
                    rewriter.erase(cast);
                } else if let Some(value) = original(input, ty, rewriter).or_else(|| {
                    self.materializations.iter().filter(|_| spells_out).find_map(|build| build(input, ty, rewriter))
                }) {
                    rewriter.replace(cast, &[value]);
                }
            }
        }
    }
}

fn signature<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Type<'c>> {
    Some(operation.attribute(ir, "function_type")?.cast::<TypeAttribute>()?.value())
}

/// The value itself, or the one that it is a cast of, if that has the type.
fn original(value: Value, ty: Type, ir: &Arena) -> Option<Value> {
    let cast = value.defined_by::<Cast>(ir).filter(|cast| cast.inputs(ir).len() == 1 && cast.outputs(ir).len() == 1);
    std::iter::once(value).chain(cast.map(|cast| cast.inputs(ir)[0])).find(|value| value.ty(ir).id() == ty.id())
}

pub(super) fn cast_to<'c>(ty: Type<'c>, value: Value, rewriter: &mut Rewriter<'_, 'c>) -> Value {
    original(value, ty, rewriter).unwrap_or_else(|| {
        Cast::builder(value.location(rewriter)).inputs(&[value]).outputs(&[ty]).build(rewriter).outputs(rewriter)[0]
    })
}
