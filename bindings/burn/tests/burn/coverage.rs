//! Each of Burn's 209 operations is either compared with burn-flex, or listed in the docs as refused.

use std::collections::BTreeSet;

use burn_ir::*;
use serde_json::Value;

use crate::{elementwise, hand_built, harness::record, layers, shapes};

pub fn every_graph() -> impl Iterator<Item = marlstone_burn::Graph> {
    let cases = [elementwise::CASES, shapes::CASES, layers::CASES].concat();
    cases.into_iter().map(record).chain([hand_built::operations().into()])
}

/// The family, whatever the kind of tensor, and the operation.
pub fn name(operation: &OperationIr) -> Option<(String, String)> {
    let json = serde_json::to_value(operation).unwrap();
    let (family, inner) = json.as_object()?.iter().next()?;
    let inner = inner.as_array().and_then(|fields| fields.last()).unwrap_or(inner);
    let family = ["Base", "Numeric"].into_iter().find(|it| family.starts_with(it)).unwrap_or(family);
    Some((family.to_owned(), inner.as_object()?.keys().next()?.clone())).filter(|_| family != "Init")
}

/// serde's complaint about an unknown variant lists the known ones.
fn variants(family: &str, complaint: serde_json::Error) -> Vec<(String, String)> {
    complaint.to_string().split('`').skip(3).step_by(2).map(|name| (family.to_owned(), name.to_owned())).collect()
}

#[test]
fn every_operation_is_tested_or_listed() {
    macro_rules! all {
        ($($family:literal $ty:ty),*) => {
            [$(variants($family, serde_json::from_value::<$ty>(Value::from("?")).unwrap_err())),*].concat()
        };
    }
    let all = all!(
        "Base" BaseOperationIr, "Numeric" NumericOperationIr, "Float" FloatOperationIr, "Int" IntOperationIr,
        "Bool" BoolOperationIr, "Module" ModuleOperationIr, "Activation" ActivationOperationIr,
        "Distributed" DistributedOperationIr
    );
    assert_eq!(all.len(), 209);
    let tested: BTreeSet<_> =
        every_graph().flat_map(|graph| graph.ir().operations.iter().filter_map(name).collect::<Vec<_>>()).collect();
    let docs = include_str!("../../../../docs/burn.md");
    let refused = docs.split("\n## ").find(|section| section.starts_with("Refused operations")).unwrap();
    let is_listed = |name: &str| refused.contains(&format!("`{name}`"));
    let wrong: Vec<_> = all.iter().filter(|it| tested.contains(it) == is_listed(&it.1)).collect();
    assert!(wrong.is_empty(), "these are both tested and listed, or neither: {wrong:?}");
    assert!(docs.contains(&format!("{} of the 209", tested.len())));
}
