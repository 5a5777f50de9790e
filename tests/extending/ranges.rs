use marlstone::{
    ir::{
        ApInt, Arena, IntegerAttribute, Location, Operation,
        analysis::{InferRange, IntegerRange, IntegerRanges},
        rewrite::{Folded, constant_bits},
    },
    parser,
};

use crate::{read, seen_values};

const MOST: i128 = i64::MAX as i128;

/// The ranges of the values that the body shows to `"see.values"`.
#[track_caller]
fn ranges_in(body: &str) -> Vec<(i128, i128)> {
    let context = marlstone::context();
    context.set_allows_unregistered_dialects(true);
    let mut ir = Arena::new(&context);
    let source = format!(
        "func.func @f(%n: index, %byte: i8, %flag: i1, %t: tensor<?x5xi8>) {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %c4 = arith.constant 4 : index
           %c10 = arith.constant 10 : index
           {body}
           return
         }}"
    );
    let module = read(&mut ir, &source);
    let ranges = module.analysis::<IntegerRanges>(&ir);
    let range_of = |value| ranges.of(value, &ir).map(|range| (range.min, range.max)).unwrap();
    seen_values(module, &ir).into_iter().map(range_of).collect()
}

#[test]
fn counters_are_bounded_by_their_loops() {
    let ranges = ranges_in(
        r#"%rows = tensor.dim %t, %c0 : tensor<?x5xi8>
           %columns = tensor.dim %t, %c1 : tensor<?x5xi8>
           scf.for %i = %c0 to %c10 step %c4 {
             scf.parallel (%j) = (%i) to (%c10) step (%c1) { "see.values"(%i, %j) : (index, index) -> () }
           }
           scf.for %i = %c0 to %rows step %c1 { "see.values"(%i) : (index) -> () }
           scf.for %wraps = %c0 to %n step %c4 { "see.values"(%wraps) : (index) -> () }
           scf.forall (%i, %j) in (3, %columns) { "see.values"(%i, %j) : (index, index) -> () }
           affine.for %i = 2 to 9 {
             %k = affine.apply affine_map<(i) -> (i * 3 + i mod 2 - 1)>(%i)
             %m = affine.min affine_map<(i)[n] -> (i, n)>(%i)[%rows]
             "see.values"(%k, %m) : (index, index) -> ()
           }"#,
    );
    assert_eq!(ranges, [(0, 8), (0, 9), (0, MOST - 1), (-MOST - 1, MOST), (0, 2), (0, 4), (5, 24), (0, 8)]);
}

#[test]
fn a_narrow_product_shows_through_wide_types() {
    let ranges = ranges_in(
        r#"%wide = arith.extsi %t : tensor<?x5xi8> to tensor<?x5xi64>
           %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
                                iterator_types = ["parallel", "parallel"]}
                ins(%wide : tensor<?x5xi64>) outs(%wide : tensor<?x5xi64>) {
           ^bb0(%x: i64, %old: i64):
             %y = arith.extui %byte : i8 to i64
             %p = arith.muli %x, %y : i64
             %j = linalg.index 1 : index
             "see.values"(%p, %j, %old) : (i64, index, i64) -> ()
             linalg.yield %p : i64
           } -> tensor<?x5xi64>"#,
    );
    assert_eq!(ranges, [(-128 * 255, 127 * 255), (0, 4), (-MOST - 1, MOST)]);
}

#[test]
fn paths_merge_unless_a_range_rules_one_out() {
    let ranges = ranges_in(
        r#"%either = scf.if %flag -> index { scf.yield %c1 : index } else { scf.yield %c4 : index }
           %is_small = arith.cmpi ult, %either, %c10 : index
           %decided = scf.if %is_small -> index { scf.yield %either : index } else { scf.yield %n : index }
           %grown = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
             %next = arith.addi %sum, %c1 overflow<nsw> : index
             scf.yield %next : index
           }
           %cycled = scf.for %i = %c0 to %n step %c1 iter_args(%phase = %c0) -> index {
             %next = index.add %phase, %c1
             %wrapped = index.remu %next, %c4
             scf.yield %wrapped : index
           }
           "see.values"(%either, %is_small, %decided, %grown, %cycled) : (index, i1, index, index, index) -> ()"#,
    );
    assert_eq!(ranges, [(1, 4), (-1, -1), (1, 4), (-MOST - 1, MOST), (0, 3)]);
}

/// What the operation's fold gives for two numbers.
fn folded(operation: Operation, ir: &mut Arena, numbers: [i128; 2]) -> Option<i128> {
    let constants = numbers.map(|number| {
        let value = IntegerAttribute::new(operation.operands(ir)[0].ty(ir), number as i64);
        marlstone::dialects::arith::ConstantOperation::create(ir, value, Location::unknown(value.context()))
    });
    let mut state = operation.to_state(ir);
    state.set_operands(&constants[..state.operands().len()]);
    let copy = ir.create_operation(&state);
    let bits: ApInt = match copy.fold(ir)? {
        Folded::Constant(constant) => constant_bits(constant)?,
        Folded::Value(value) => value.constant_integer(ir)?,
        _ => return None,
    };
    bits.to_i64().map(i128::from)
}

/// Every pair of ranges of three bits is held against the folds of all the numbers in them.
#[test]
fn no_rule_leaves_out_a_result() {
    let binary = "addi subi muli divsi divui floordivsi ceildivsi ceildivui remsi remui minsi minui maxsi maxui andi ori xori shli shrsi shrui";
    let mut lines: Vec<String> = binary.split(' ').map(|name| format!("arith.{name} %a, %b : i3")).collect();
    lines.extend("eq ne slt sle sgt sge ult ule ugt uge".split(' ').map(|it| format!("arith.cmpi {it}, %a, %b : i3")));
    lines
        .extend(["extsi %a : i3 to i5", "extui %a : i3 to i5", "trunci %a : i3 to i2"].map(|it| format!("arith.{it}")));
    let ranges: Vec<IntegerRange> =
        (-4..4).flat_map(|min| (min..4).map(move |max| IntegerRange { min, max })).collect();
    let context = marlstone::context();
    for line in lines {
        let mut ir = Arena::new(&context);
        let source = format!("func.func @f(%a: i3, %b: i3) {{\n%r = {line}\nreturn\n}}");
        let operation = parser::parse_module(&mut ir, &source).unwrap().walk(&ir).nth(2).unwrap();
        let results = [-4, -3, -2, -1, 0, 1, 2, 3]
            .map(|a| (-4..4).map(|b| folded(operation, &mut ir, [a, b])).collect::<Vec<_>>());
        let InferRange(infer) = operation.interface(&ir).unwrap();
        let result = operation.results(&ir)[0];
        let limits = IntegerRange::of_type(result.ty(&ir)).unwrap();
        let mut informative = 0;
        for (&a, &b) in ranges.iter().flat_map(|a| ranges.iter().map(move |b| (a, b))) {
            let range_of = |value| Some(if value == operation.operands(&ir)[0] { a } else { b });
            let inferred = infer(operation, result, &ir, &range_of);
            let Some(range) = inferred.filter(|&range| range.is_within(limits) && range != limits) else { continue };
            informative += 1;
            for (x, y) in (a.min..=a.max).flat_map(|x| (b.min..=b.max).map(move |y| (x, y))) {
                let number = results[(x + 4) as usize][(y + 4) as usize];
                assert!(
                    number.is_none_or(|it| range.contains(it)),
                    "{line} of {x} and {y} is {number:?}, not in {range:?}"
                );
            }
        }
        let computed = results.iter().flatten().flatten().count();
        assert!(informative >= 50 && computed >= 24, "{line}: {informative} ranges, {computed} folds");
    }
}
