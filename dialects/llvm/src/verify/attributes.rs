//! The dialect's attributes, and those with its prefix on any operation or argument.

use marlstone_ir::{
    Arena, Attribute, Operation, Result, StringAttribute, Type, TypeAttribute, bail, definition::AttributeKind, ensure,
    kinds::ArrayOf,
};

use crate::*;

pub(crate) fn constant_range(range: ConstantRangeAttribute) -> Result<()> {
    ensure!(range.lower().ty() == range.upper().ty(), "a range's bounds have one type");
    Ok(())
}

pub(crate) fn alias_scope(scope: AliasScopeAttribute) -> Result<()> {
    ensure!(
        scope.id().is_string() || scope.id().is::<marlstone_ir::DistinctAttribute>(),
        "a scope's id is a string or distinct"
    );
    Ok(())
}

pub(crate) fn target_features(features: TargetFeaturesAttribute) -> Result<()> {
    for feature in features.features() {
        ensure!(
            feature.starts_with(['+', '-']) && !feature.contains(','),
            "`{feature}` is not one feature with a `+` or a `-`"
        );
    }
    Ok(())
}

pub(crate) fn module_flag(flag: ModuleFlagAttribute) -> Result<()> {
    let value = flag.value();
    let (fits, expected) = match flag.key() {
        "CG Profile" => {
            ((ArrayOf::<ModuleFlagCGProfileEntry>::RULE.accepts)(value), "an array of #llvm.cgprofile_entry")
        }
        "ProfileSummary" => (value.is::<ModuleFlagProfileSummaryAttribute>(), "an #llvm.profile_summary"),
        _ => (value.is_integer() || value.is_string(), "an integer or a string"),
    };
    ensure!(fits, "the flag `{}` takes {expected}", flag.key());
    Ok(())
}

pub(crate) fn attribute(_: Operation, _: &Arena, name: &str, value: Attribute) -> Result<()> {
    if name == "llvm.data_layout" {
        let Some(layout) = value.cast::<StringAttribute>() else { bail!("needs `{name}` to be a string") };
        for part in layout.as_str().split('-').filter(|_| !layout.is_empty()) {
            ensure!(is_layout_part(part), "has `{part}` in its data layout, which LLVM does not understand");
        }
    }
    Ok(())
}

/// One of the parts between the dashes of LLVM's data layout string.
fn is_layout_part(part: &str) -> bool {
    let (letters, rest) = part.split_at(part.find(|next: char| !next.is_ascii_alphabetic()).unwrap_or(part.len()));
    if letters == "m" {
        return matches!(rest, ":e" | ":l" | ":m" | ":o" | ":w" | ":x" | ":a");
    }
    // A missing first number is a zero.
    let number = |(index, text): (usize, &str)| if index == 0 && text.is_empty() { Some(0) } else { text.parse().ok() };
    let Some(numbers) = rest.split(':').enumerate().map(number).collect::<Option<Vec<u32>>>() else { return false };
    let is_alignment = |bits: u32| bits >= 8 && bits.is_power_of_two();
    let are_alignments =
        |bits: &[u32]| (1..=2).contains(&bits.len()) && bits.is_sorted() && bits.iter().all(|&it| is_alignment(it));
    match (letters, &numbers[..]) {
        ("e" | "E", _) => rest.is_empty(),
        ("s", _) => true,
        ("A" | "G" | "P", [_]) => !rest.is_empty(),
        ("S", &[bits]) | ("Fi" | "Fn", &[bits]) => is_alignment(bits),
        ("n", widths) | ("ni", [0, widths @ ..]) => !widths.is_empty() && !widths.contains(&0),
        ("a", [0, 0]) => true,
        ("a", [0, 0, bits @ ..] | [0, bits @ ..]) | ("i" | "f" | "v", [(1..), bits @ ..]) => are_alignments(bits),
        ("p" | "pu" | "pe" | "pue" | "peu", &[_, size @ (1..), ref bits @ ..]) => {
            let (bits, index) = bits.split_at(bits.len().min(2));
            are_alignments(bits) && index.len() <= 1 && index.iter().all(|width| (1..=size).contains(width))
        }
        _ => false,
    }
}

pub(crate) fn argument_attribute(_: Operation, _: &Arena, ty: Type, name: &str, value: Attribute) -> Result<()> {
    parameter_attribute(ty, name, value)
}

fn parameter_attribute(ty: Type, name: &str, value: Attribute) -> Result<()> {
    let (unit, type_value) = ((value.is_unit(), "a unit attribute"), (value.is::<TypeAttribute>(), "a type"));
    let (integer_value, pointer) = ((value.is_integer(), "an integer"), ty.is::<PointerType>());
    let ((has_form, form), suits_type) = match name.trim_start_matches("llvm.") {
        "noalias" | "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree" | "nonnull" => {
            (unit, pointer)
        }
        "sret" | "byval" | "byref" | "elementtype" | "inalloca" | "preallocated" => (type_value, pointer),
        "signext" | "zeroext" => (unit, ty.is_integer()),
        "align" | "dereferenceable" | "dereferenceable_or_null" => (integer_value, pointer),
        "noundef" | "inreg" | "returned" => (unit, true),
        "alignstack" => (integer_value, true),
        _ => return Ok(()),
    };
    ensure!(has_form, "needs `{name}` to be {form}");
    // A type that LLVM lacks has yet to be lowered, perhaps to one that suits.
    ensure!(suits_type || !is_compatible(ty), "cannot put `{name}` on {ty}");
    Ok(())
}

pub(crate) fn result_attribute(ty: Type, name: &str, value: Attribute) -> Result<()> {
    const ONLY_FOR_ARGUMENTS: [&str; 15] = [
        "alignstack",
        "allocalign",
        "allocptr",
        "byref",
        "byval",
        "inalloca",
        "nest",
        "nocapture",
        "nofree",
        "preallocated",
        "readnone",
        "readonly",
        "returned",
        "sret",
        "writeonly",
    ];
    ensure!(!ONLY_FOR_ARGUMENTS.contains(&name.trim_start_matches("llvm.")), "cannot put `{name}` on a result");
    parameter_attribute(ty, name, value)
}
