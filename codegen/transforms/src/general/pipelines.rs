//! The passes that run other passes.

use marlstone_ir::{
    Arena, Mapping, Operation, Result,
    pass::{Pass, PassManager, PassOption, PassOptions},
};
use marlstone_lowering::{TOSA_TO_LINALG, TOSA_TO_LINALG_NAMED};
use marlstone_parser::parse_pass_pipeline;
use marlstone_passes::CANONICALIZE;

pub(super) static COMPOSITE_FIXED_POINT_PASS: Pass = Pass::with_options(
    "composite-fixed-point-pass",
    "Run a pipeline until it changes nothing",
    &[
        PassOption::text("pipeline", "", "The passes"),
        PassOption::integer("max-iterations", 10, "The most runs"),
        PassOption::text("name", "CompositeFixedPointPass", "What the warning calls it if that is too few"),
    ],
    run_to_fixed_point,
);

fn run_to_fixed_point(root: Operation, ir: &mut Arena, options: &PassOptions) -> Result<()> {
    let pipeline = parse_pass_pipeline(ir.context(), &format!("any({})", options.text("pipeline")))?;
    let limit = options.integer("max-iterations");
    for _ in 0..limit {
        let mut earlier = Arena::new(ir.context());
        let before = root.clone_into(ir, &mut earlier, &mut Mapping::new());
        pipeline.run(root, ir)?;
        if root.is_equivalent(ir, before, &earlier) {
            return Ok(());
        }
    }
    root.warn(ir, format_args!("still changes after {limit} runs of {}", options.text("name")));
    Ok(())
}

pub(super) static TOSA_TO_LINALG_PIPELINE: Pass = Pass::new(
    "tosa-to-linalg-pipeline",
    "Infer the shapes of TOSA operations, and lower them to linalg",
    |root, ir| {
        let mut pipeline = PassManager::new();
        let functions =
            if root.is::<marlstone_func::FuncOperation>(ir) { &mut pipeline } else { pipeline.nest("func.func") };
        functions.add(&CANONICALIZE).add(ir.context().pass("tosa-infer-shapes")?);
        functions.add(&TOSA_TO_LINALG_NAMED).add(&CANONICALIZE).add(&TOSA_TO_LINALG);
        pipeline.run(root, ir)
    },
);
