//! Moves between the three forms of a structured operation: named, `linalg.elementwise` and `linalg.generic`.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Map};
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::rewrite::{PatternSet, apply_greedily, prelude::*};
use marlstone_ir::{AffineMapAttribute, Result};
use marlstone_linalg::{ElementwiseKind, ElementwiseOperation, GenericOperation, LinalgDialectOperation as Linalg};
use marlstone_lowering::generalize;
use marlstone_support::Structured;

use super::specialize::{build_named, specialize};

/// `linalg-morph-ops`.
#[derive(Clone, Copy, Debug, Default)]
pub struct MorphOps {
    /// Whether `linalg.add` and its kin become `linalg.elementwise`.
    pub named_to_category: bool,
    /// Whether `linalg.elementwise` becomes `linalg.generic`. As in mlir-opt, the named operations then do too.
    pub category_to_generic: bool,
    /// Whether every structured operation becomes `linalg.generic`.
    pub named_to_generic: bool,
    /// Whether a `linalg.generic` becomes the named operation that it spells out.
    pub generic_to_named: bool,
}

impl Transform for MorphOps {
    const NAME: &str = "linalg-morph-ops";
    const SUMMARY: &str = "Convert between named operations, linalg.elementwise and linalg.generic";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("named-to-category", "Rewrite linalg.add and its kin as linalg.elementwise", |it| {
            &mut it.named_to_category
        }),
        TypedOption::new("category-to-generic", "Rewrite linalg.elementwise as linalg.generic", |it| {
            &mut it.category_to_generic
        }),
        TypedOption::new("named-to-generic", "Rewrite named operations as linalg.generic", |it| {
            &mut it.named_to_generic
        }),
        TypedOption::new("generic-to-named", "Rewrite linalg.generic as named operations", |it| {
            &mut it.generic_to_named
        }),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let generalizes = self.named_to_generic || self.category_to_generic;
        if generalizes && self.generic_to_named {
            return Err(root.error(ir, "cannot be morphed both to and from linalg.generic"));
        }
        let mut patterns = PatternSet::new();
        if self.named_to_category {
            patterns.add_for_any(categorize);
        }
        if generalizes {
            patterns.add_for_any(|operation, rewriter| {
                let named = Structured::of(operation, rewriter).filter(|it| !it.is::<GenericOperation>(rewriter))?;
                generalize(named, rewriter);
                Some(())
            });
        }
        if self.generic_to_named {
            patterns.add(|generic, rewriter| specialize(generic, rewriter).map(drop));
        }
        apply_greedily(root, ir, &patterns);
        Ok(())
    }
}

fn categorize(named: Operation, rewriter: &mut Rewriter) -> Matched {
    let kind = match Linalg::of(named, rewriter)? {
        Linalg::Abs(_) => ElementwiseKind::Abs,
        Linalg::Add(_) => ElementwiseKind::Add,
        Linalg::Ceil(_) => ElementwiseKind::Ceil,
        Linalg::Div(_) => ElementwiseKind::Div,
        Linalg::DivUnsigned(_) => ElementwiseKind::DivUnsigned,
        Linalg::Erf(_) => ElementwiseKind::Erf,
        Linalg::Exp(_) => ElementwiseKind::Exp,
        Linalg::Floor(_) => ElementwiseKind::Floor,
        Linalg::Log(_) => ElementwiseKind::Log,
        Linalg::Mul(_) => ElementwiseKind::Mul,
        Linalg::NegF(_) => ElementwiseKind::NegF,
        Linalg::PowF(_) => ElementwiseKind::PowF,
        Linalg::Reciprocal(_) => ElementwiseKind::Reciprocal,
        Linalg::Round(_) => ElementwiseKind::Round,
        Linalg::Rsqrt(_) => ElementwiseKind::Rsqrt,
        Linalg::Select(_) => ElementwiseKind::Select,
        Linalg::Sqrt(_) => ElementwiseKind::Sqrt,
        Linalg::Square(_) => ElementwiseKind::Square,
        Linalg::Sub(_) => ElementwiseKind::Sub,
        Linalg::Tanh(_) => ElementwiseKind::Tanh,
        _ => return None,
    };
    let structured = Structured(named);
    let context = rewriter.context();
    let maps =
        structured.indexing_maps(rewriter).into_iter().map(|map| AffineMapAttribute::new(context, map)).collect();
    let attributes =
        [("kind", ElementwiseKind::encode(context, kind)), ("indexing_maps", ArrayOf::<Map>::encode(context, maps))];
    let inputs = structured.inputs(rewriter).to_vec();
    let outputs = structured.outputs(rewriter).to_vec();
    let elementwise =
        build_named(ElementwiseOperation::definition(), [&inputs, &outputs], &attributes, named, rewriter)?;
    rewriter.insert(elementwise);
    rewriter.replace_with(named, elementwise)
}
