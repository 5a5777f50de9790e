//! `math-extend-to-supported-types`: computes functions of narrow floats in a type that the target has them for.

use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::{Arena, FloatFormat, Operation, Result, Type};
use marlstone_lowering::build::collect;
use marlstone_math::FmaOperation;

use crate::arith::{Emulation, float_named};

#[derive(Clone)]
pub(super) struct ExtendToSupportedTypes {
    extra_types: Vec<String>,
    target_type: String,
}

impl Default for ExtendToSupportedTypes {
    fn default() -> Self {
        Self { extra_types: Vec::new(), target_type: "f32".to_owned() }
    }
}

impl Transform for ExtendToSupportedTypes {
    const NAME: &str = "math-extend-to-supported-types";
    const SUMMARY: &str = "Compute math on narrow floats in a wider type";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("extra-types", "The float types that stay, besides f32 and f64", |it| &mut it.extra_types),
        TypedOption::new("target-type", "The float type to compute in", |it| &mut it.target_type),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let target = float_named(&self.target_type, root, ir)?;
        let mut supported: Vec<Type> =
            self.extra_types.iter().map(|name| float_named(name, root, ir)).collect::<Result<_>>()?;
        supported.extend([FloatFormat::F32, FloatFormat::F64].map(|format| Type::float(ir.context(), format)));
        // Targets often have a multiply-add of narrow floats.
        let is_function = |it: &Operation| it.definition(ir).dialect_name() == "math" && !it.is::<FmaOperation>(ir);
        let functions = collect(root, ir, |it| Some(it).filter(is_function));
        let mut narrow = Vec::new();
        for element in functions.iter().flat_map(|it| it.operand_types(ir)).map(Type::element_type_or_self) {
            let is_narrow = element.is_float() && element.bit_width() < target.bit_width();
            if is_narrow && !supported.contains(&element) && !narrow.contains(&element) {
                narrow.push(element);
            }
        }
        let mut emulation = Emulation::new(narrow, target);
        functions.into_iter().for_each(|function| emulation.widen(function, ir));
        Ok(())
    }
}
