//! Computes in a wider float where the target can only store a narrow one.

use hashbrown::HashMap;
use marlstone_arith::{self as arith, ArithDialectOperation as Arith, FastMath};
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::{Arena, FloatFormat, InsertionPoint, Operation, Result, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_vector as vector;

/// `arith-emulate-unsupported-floats`: each operation on a source type widens its operands and narrows its results.
#[derive(Clone, Debug)]
pub struct EmulateUnsupportedFloats {
    /// The names of the float types that have no arithmetic.
    pub source_types: Vec<String>,
    /// The name of the float type to compute in.
    pub target_type: String,
}

impl Default for EmulateUnsupportedFloats {
    fn default() -> Self {
        Self { source_types: Vec::new(), target_type: "f32".to_owned() }
    }
}

impl Transform for EmulateUnsupportedFloats {
    const NAME: &str = "arith-emulate-unsupported-floats";
    const SUMMARY: &str = "Compute on narrow floats in a wider type";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("source-types", "The float types that have no arithmetic", |it| &mut it.source_types),
        TypedOption::new("target-type", "The float type to compute in", |it| &mut it.target_type),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let target = float_named(&self.target_type, root, ir)?;
        let sources: Vec<Type> =
            self.source_types.iter().map(|name| float_named(name, root, ir)).collect::<Result<_>>()?;
        if let Some(source) = sources.iter().find(|source| source.bit_width() >= target.bit_width()) {
            return Err(root.error(ir, format_args!("cannot emulate {source} in {target}, which is no wider")));
        }
        let mut emulation = Emulation::new(sources, target);
        for operation in root.walk(ir).filter(|&operation| computes(operation, ir)).collect::<Vec<_>>() {
            emulation.widen(operation, ir);
        }
        Ok(())
    }
}

/// The type that an option of a pass on `root` names.
pub(crate) fn float_named<'c>(name: &str, root: Operation, ir: &Arena<'c>) -> Result<Type<'c>> {
    match FloatFormat::from_name(name.trim()) {
        Some(format) => Ok(Type::float(ir.context(), format)),
        None => Err(root.error(ir, format_args!("cannot emulate floats: `{name}` is not a float type"))),
    }
}

/// Whether an operation does arithmetic, as opposed to converting or moving numbers.
fn computes(operation: Operation, ir: &Arena) -> bool {
    match Arith::of(operation, ir) {
        Some(Arith::Bitcast(_) | Arith::Constant(_) | Arith::Select(_) | Arith::ExtF(_) | Arith::TruncF(_)) => false,
        Some(Arith::ScalingExtF(_) | Arith::ScalingTruncF(_)) => false,
        Some(_) => true,
        None => [
            vector::ContractOperation::definition(),
            vector::ReductionOperation::definition(),
            vector::MultiReductionOperation::definition(),
            vector::FmaOperation::definition(),
            vector::OuterProductOperation::definition(),
            vector::ScanOperation::definition(),
        ]
        .contains(&operation.definition(ir)),
    }
}

/// Widens the operands of operations, and narrows their results.
pub(crate) struct Emulation<'c> {
    sources: Vec<Type<'c>>,
    target: Type<'c>,
    /// Each value is widened once, just after its definition.
    widened: HashMap<Value, Value>,
}

impl<'c> Emulation<'c> {
    pub(crate) fn new(sources: Vec<Type<'c>>, target: Type<'c>) -> Self {
        Self { sources, target, widened: HashMap::new() }
    }

    fn wide_type(&self, ty: Type<'c>) -> Option<Type<'c>> {
        let is_narrow = self.sources.contains(&ty.element_type_or_self());
        is_narrow.then(|| if ty.is_shaped() { ty.with_element_type(self.target) } else { self.target })
    }

    pub(crate) fn widen(&mut self, operation: Operation, ir: &mut Arena<'c>) {
        let location = operation.location(ir);
        for (index, operand) in operation.operands(ir).to_vec().into_iter().enumerate() {
            let Some(wide) = self.wide_type(operand.ty(ir)) else { continue };
            let first = || operand.parent_block(ir)?.first_operation(ir).map(InsertionPoint::Before);
            let Some(point) = operand.defining_operation(ir).map(InsertionPoint::After).or_else(first) else {
                continue;
            };
            let widened = *self.widened.entry(operand).or_insert_with(|| {
                let e = &mut Emitter::new(ir, point, location);
                let extension = arith::ExtFOperation::builder(location).r#in(operand).out(wide);
                extension.fastmath(FastMath::CONTRACT).build(e).out(e)
            });
            operation.set_operand(ir, index, widened);
        }
        // A mask holds one operation and nothing else, so its own results are narrowed.
        let mask = operation.parent_operation(ir).filter(|parent| parent.is::<vector::MaskOperation>(ir));
        let outermost = mask.unwrap_or(operation);
        for index in (0..operation.results(ir).len()).rev() {
            let result = outermost.results(ir)[index];
            let narrow = result.ty(ir);
            let Some(wide) = self.wide_type(narrow) else { continue };
            operation.results(ir)[index].set_type(ir, wide);
            result.set_type(ir, wide);
            let e = &mut Emitter::new(ir, InsertionPoint::After(outermost), location);
            let truncation = arith::TruncFOperation::builder(location).r#in(result).out(narrow);
            let truncation = truncation.fastmath(FastMath::CONTRACT).build(e);
            let narrowed = truncation.out(ir);
            result.replace_uses_if(ir, narrowed, |it, _| it.operation != *truncation);
        }
    }
}
