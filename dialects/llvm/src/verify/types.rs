//! Types, and what a data layout may say of them.

use marlstone_dlti::TypeLayout;
use marlstone_ir::{Attribute, DenseElementsAttribute, Result, Type, bail, ensure};

use crate::*;

fn is_abstract(ty: Type) -> bool {
    ty.is::<LlvmFunctionType>() || ty.is::<LabelType>() || ty.is::<MetadataType>()
}

pub(crate) fn element(ty: Type) -> Result<()> {
    ensure!(!is_abstract(ty) && !ty.is::<VoidType>() && !ty.is::<LlvmTokenType>(), "an aggregate cannot hold {ty}");
    Ok(())
}

pub(crate) fn function_type(function: LlvmFunctionType) -> Result<()> {
    ensure!(!is_abstract(function.result()), "a function cannot return {}", function.result());
    for ty in function.parameters() {
        ensure!(!ty.is::<VoidType>() && !ty.is::<LlvmFunctionType>(), "a function cannot take {ty}");
    }
    Ok(())
}

fn numbers(layout: Attribute) -> Vec<i64> {
    let elements =
        layout.cast::<DenseElementsAttribute>().filter(|it| it.element_type() == Type::i64(layout.context()));
    elements.and_then(DenseElementsAttribute::i64s).into_iter().flatten().take(5).collect()
}

/// Code that relies on the outer alignment still works with the inner one.
fn alignment_divides(outer: i64, inner: i64) -> bool {
    outer >= inner && outer.checked_rem(inner) == Some(0)
}

/// A size, the required and preferred alignments, and optionally the width of an index.
pub(crate) const POINTER_LAYOUT: TypeLayout = TypeLayout {
    verify: |ty, layout| {
        let ([_, required, preferred] | [_, required, preferred, _]) = numbers(layout)[..] else {
            bail!("needs three or four i64 numbers for {ty}");
        };
        ensure!(required <= preferred, "prefers a lower alignment for {ty} than it requires");
        Ok(())
    },
    may_refine: |outer, inner| match (&numbers(outer)[..], &numbers(inner)[..]) {
        (&[size, outer, ..], &[new_size, inner, ..]) => size == new_size && alignment_divides(outer, inner),
        _ => true,
    },
};

/// The required alignment of all structures, and optionally the preferred one.
pub(crate) const STRUCT_LAYOUT: TypeLayout = TypeLayout {
    verify: |ty, layout| {
        let alignments = numbers(layout);
        ensure!((1..=2).contains(&alignments.len()), "needs one or two i64 alignments for {ty}");
        ensure!(alignments.is_sorted(), "prefers a lower alignment for {ty} than it requires");
        ensure!(
            ty == *StructType::literal(ty.context(), [], false),
            "can only lay out all structures alike, as !llvm.struct<()>"
        );
        Ok(())
    },
    may_refine: |outer, inner| {
        numbers(outer).first().zip(numbers(inner).first()).is_none_or(|(&a, &b)| alignment_divides(a, b))
    },
};
