//! A program that reads one release's `plan.json` must be able to read the next one's.

use std::collections::BTreeSet;

use serde_json::Value;

/// Each key's path, with the kind of step that it is under and the kind of value that it holds.
fn fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    match value {
        Value::Object(record) => {
            let step = record.get("step").and_then(Value::as_str).unwrap_or_default();
            record.iter().for_each(|(key, value)| fields(value, &format!("{path}/{step}.{key}"), found));
        }
        Value::Array(items) => items.iter().for_each(|item| fields(item, &format!("{path}[]"), found)),
        _ => _ = found.insert(format!("{path}: {:?}", std::mem::discriminant(value))),
    }
}

#[test]
fn plans_keep_the_fields_of_format_1() {
    let emitted = crate::plan(include_str!("../stored/plan_1/program.mlir")).unwrap().to_json();
    let [stored, emitted] = [include_str!("../stored/plan_1/plan.json"), &emitted].map(|text| {
        let (plan, mut found): (Value, _) = (serde_json::from_str(text).unwrap(), BTreeSet::new());
        assert_eq!(plan["format"], 1);
        fields(&plan, "", &mut found);
        found
    });
    assert_eq!(stored.difference(&emitted).collect::<Vec<_>>(), [""; 0]);
}
