//! What the dialects tell a pass about an operation, and what their builders supply.

use marlstone::dialects::support::DestinationStyle;
use marlstone::dialects::{affine, func, linalg, memref, vector};
use marlstone::ir::interfaces::EffectKind::{Read, Write};
use marlstone::ir::{Arena, Builder, DYNAMIC, Location, MemRefType, Operation, Type};

/// Calls `check` with the operations of `source` that are called `name`.
fn with_operations(source: &str, name: &str, check: impl FnOnce(&mut Arena, &[Operation])) {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = marlstone::parser::parse_module(&mut ir, source).unwrap();
    module.verify(&ir).unwrap();
    let found: Vec<_> = module.walk(&ir).filter(|operation| operation.name(&ir) == name).collect();
    check(&mut ir, &found);
}

#[test]
fn a_convolution_takes_its_ranges_from_the_filter_and_output() {
    let source = "func.func @f(%x: tensor<?xf32>, %w: tensor<3xf32>, %y: tensor<?xf32>) {
      %0 = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<3xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
      return
    }";
    with_operations(source, "linalg.conv_1d", |ir, found| {
        let convolution = linalg::Structured::of(found[0], ir).unwrap();
        let (filter, output) = (convolution.inputs(ir)[1], convolution.outputs(ir)[0]);
        assert_eq!(convolution.loop_ranges(ir), [(output, 0), (filter, 0)]);
        assert_eq!(convolution.static_loop_ranges(ir), [DYNAMIC, 3]);
        assert!(convolution.is_speculatable(ir) && convolution.is_effect_free(ir));

        let result = convolution.results(ir)[0];
        let tied = DestinationStyle::tied_operand(result, ir).unwrap();
        assert_eq!((tied.index, DestinationStyle::tied_result(tied, ir)), (2, Some(result)));
        assert!(linalg::build_body(convolution, ir).unwrap_err().message().contains("already has a body"));
    });
}

#[test]
fn a_copy_does_not_read_its_output() {
    let source = "func.func @f(%x: memref<4xf32>, %y: memref<4xf32>) {
      linalg.copy ins(%x : memref<4xf32>) outs(%y : memref<4xf32>)
      return
    }";
    with_operations(source, "linalg.copy", |ir, found| {
        let operands = found[0].operands(ir);
        assert_eq!(found[0].own_effects(ir).unwrap(), [(Read, Some(operands[0])), (Write, Some(operands[1]))]);
        assert!(!found[0].is_speculatable(ir));
    });
}

#[test]
fn a_loop_counter_is_a_dimension_but_no_symbol() {
    let source = "func.func @f() {
      affine.for %i = -1 to 8 step 4 {}
      affine.for %i = 8 to 0 {}
      return
    }";
    with_operations(source, "affine.for", |ir, found| {
        let loops = [0, 1].map(|index| found[index].cast::<affine::ForOperation>(ir).unwrap());
        assert_eq!(loops.map(|it| it.constant_trip_count(ir)), [Some(3), Some(0)]);
        assert_eq!(loops.map(|it| it.is_speculatable(ir)), [false, true]);
        let (counter, scope) = (loops[0].induction_variable(ir), affine::affine_scope(loops[0], ir));
        assert!(affine::is_valid_dimension(counter, scope, ir) && !affine::is_valid_symbol(counter, scope, ir));
    });
}

#[test]
fn a_long_chain_of_shared_definitions_is_a_symbol() {
    let chain: String = (0..20_000).map(|at| format!("%{} = arith.addi %{at}, %{at} : index\n", at + 1)).collect();
    let source = format!("func.func @f(%0: index) {{ affine.for %i = 0 to 4 {{ {chain} }} return }}");
    with_operations(&source, "arith.addi", |ir, found| {
        let last = found[found.len() - 1];
        assert!(affine::is_valid_symbol(last.results(ir)[0], affine::affine_scope(last, ir), ir));
    });
}

#[test]
fn a_transfer_is_masked_in_the_order_of_its_base() {
    let source = "func.func @f(%x: memref<?x?xf32>, %i: index, %pad: f32) {
      %0 = vector.transfer_read %x[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (j, 0, i)>}
        : memref<?x?xf32>, vector<2x3x[4]xf32>
      return
    }";
    with_operations(source, "vector.transfer_read", |ir, found| {
        let transfer = vector::Transfer::of(found[0], ir).unwrap();
        assert_eq!(transfer.mask_type(ir).unwrap().to_string(), "vector<[4]x2xi1>");
        assert_eq!(found[0].own_effects(ir).unwrap(), [(Read, Some(transfer.base))]);
    });
}

#[test]
fn a_builder_leaves_unset_variadic_fields_empty() {
    let context = marlstone::context();
    let (mut ir, location) = (Arena::new(&context), Location::unknown(&context));
    let (block, ty) = (ir.create_block(), MemRefType::new(&[4], Type::f32(&context), None, None));
    let at = &mut Builder::at_end(&mut ir, block);
    let allocation = memref::AllocOperation::builder(location).memref(ty).build(at);
    let call = func::CallOperation::builder(location).callee("f").build(at);
    allocation.verify(&ir).unwrap();
    assert_eq!(allocation.operand_segments(&ir), [0, 0]);
    assert!(call.operands(&ir).is_empty() && call.results(&ir).is_empty());
}
