//! Portable artifacts, which `jax.export` and other exporters write.
//!
//! One is MLIR bytecode in VHLO, a dialect that mirrors StableHLO and `func` and never changes: a changed operation gets
//! a new name, such as `vhlo.gather_v2`. VHLO has its own copy of each builtin type and attribute, gives every operation
//! all of its attributes, and spells out structures such as dimension numbers as one attribute for each part.
//!
//! None of that reaches the IR. Each type, attribute and operation is read straight as the one that it stands for.

mod encoding;
mod export;
mod operations;
mod translate;

pub use export::artifact_in_jax_export;
use marlstone_ir::{Arena, Operation, builtin::UnrealizedConversionCastOperation};
use marlstone_parser::bytecode::PortableDialect;

/// The newest version of StableHLO whose every operation is known here.
const NEWEST_VERSION: [u64; 3] = [1, 17, 0];

pub(crate) const VHLO: PortableDialect = PortableDialect {
    name: "vhlo",
    encoding: encoding::ENCODING,
    operation: operations::find,
    describe_if_newer,
    finish: erase_casts,
};

fn describe_if_newer(producer: &str) -> Option<String> {
    let version = producer.strip_prefix("StableHLO_v")?;
    let numbers: Vec<u64> = version.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    // A patch release adds nothing.
    if *numbers.get(..2)? <= NEWEST_VERSION[..2] {
        return None;
    }
    let [major, minor, patch] = NEWEST_VERSION;
    let newest = format!("{major}.{minor}.{patch}");
    Some(format!(
        "this is a portable artifact of StableHLO {version}, and the newest that Marlstone knows is {newest}; \
         serialize it for the target version {newest}, or save it as text"
    ))
}

/// Casts stand between VHLO's operations and those of other dialects. Here both sides have the same types.
fn erase_casts(root: Operation, ir: &mut Arena) {
    let casts: Vec<Operation> =
        root.walk(ir).skip(1).filter(|it| it.is::<UnrealizedConversionCastOperation>(ir)).collect();
    for cast in casts {
        if let (&[input], &[output], []) = (cast.operands(ir), cast.results(ir), cast.regions(ir))
            && input != output
            && input.ty(ir) == output.ty(ir)
        {
            cast.replace_with(ir, &[input]);
        }
    }
}
