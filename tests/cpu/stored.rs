//! What a release wrote must read back whole, and compute what it did.

use marlstone::{
    codegen::cpu,
    ir::Arena,
    parser::{self, PrintOptions, Source},
    weights::Weights,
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

#[test]
fn a_model_that_python_saved_runs() {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let program = include_bytes!("../stored/saved_model/program.mlirbc").to_vec().into();
    let module = parser::parse_module(&mut ir, Source::from_bytes("program.mlirbc", &program).unwrap()).unwrap();
    let weights = Weights::from_bytes(&include_bytes!("../stored/saved_model/weights.safetensors")[..]).unwrap();
    weights.supply(module, &ir).unwrap();
    let executable = cpu::compile(module, &ir, &cpu::Options::new()).unwrap();
    let results = executable.function("main").unwrap().call([tensor("8xf32=0,1,2,3,4,5,6,7")]).unwrap();
    assert_eq!(results, [tensor("4xf32=22.75,21,22.75,29.75")]);
}
