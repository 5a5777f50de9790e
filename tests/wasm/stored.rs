//! A module that a release wrote must run by today's rules, and today's modules must keep what its hosts read.

use serde_json::Value;

use super::{host::Guest, tensor};

const SOURCE: &str = include_str!("../stored/wasm_1/program.mlir");
const MODULE: &[u8] = include_bytes!("../stored/wasm_1/program.wasm");

#[test]
fn a_module_of_interface_1_runs() {
    for mut guest in [Guest::load(MODULE), Guest::new(SOURCE)] {
        for calls in ["i32=40", "i32=41"] {
            let results = guest.call("scale", &[tensor("3x2xf32=0"), tensor("f32=2.5")]).unwrap();
            assert_eq!(results, [tensor("3x2xf32=2.5"), tensor(calls)]);
            assert_eq!(guest.take_printed(), [tensor(calls)]);
        }
        let mut pick = |index| guest.call("pick", &[tensor("3xi64=4,5,-6"), tensor(index)]);
        assert_eq!(pick("index=2").unwrap(), [tensor("2xi64=-6")]);
        assert_eq!(pick("index=3").unwrap_err(), "17: 'memref.load' has the index 3 in dimension 0, whose size is 3");
    }
}

/// Whether `new` has all that `old` has, but for where the source was read from.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, value)| key == "file" || keeps(value, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(x, y)| keeps(x, y))
        }
        _ => old == new,
    }
}

#[test]
fn modules_keep_the_exports_imports_and_fields_of_interface_1() {
    let [old, new] = [Guest::load(MODULE), Guest::new(SOURCE)];
    for key in ["version", "functions", "hooks"] {
        assert!(keeps(&old.manifest[key], &new.manifest[key]), "{key}: {}", new.manifest[key]);
    }
    let interface = |guest: &Guest| {
        let exports = guest.module.exports().map(|it| format!("export {}: {:?}", it.name(), it.ty().func()));
        let imports = guest.module.imports().map(|it| format!("import {}.{}: {:?}", it.module(), it.name(), it.ty()));
        exports.chain(imports).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(interface(&new), interface(&old));
}
