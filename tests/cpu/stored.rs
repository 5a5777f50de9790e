//! Text that a release printed must read back whole, and compute what it did.

use marlstone::{
    ir::Arena,
    parser::{self, PrintOptions},
};

use super::{run, tensor};

const CUSTOM: &str = include_str!("../stored/text_22/custom.mlir");
const GENERIC: &str = include_str!("../stored/text_22/generic.mlir");

#[test]
fn text_of_mlir_22_reads_back_and_runs() {
    for text in [CUSTOM, GENERIC] {
        let context = marlstone::context();
        let mut ir = Arena::new(&context);
        let module = parser::parse_module(&mut ir, text).unwrap();
        module.verify(&ir).unwrap();
        let printed = parser::print_with(module, &ir, PrintOptions::new().debug_info(true)).to_string();
        assert_eq!(printed.trim_end(), CUSTOM.trim_end());

        let results = run(text, &["2x3xf32=1,0,2,0,-1,0", "index=1"].map(tensor));
        assert_eq!(results, ["2x2xf32=23,11,11,2", "complex<f64>=1.5,-2", "i64=140737488355327"].map(tensor));
    }
}
