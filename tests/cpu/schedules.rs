//! Loop nests at awkward sizes, against a plain evaluation. The numbers are small integers, so every order of
//! summation is exact.

use marlstone::{
    codegen::{Tensor, cpu},
    dialects::{
        memref::SubViewOperation,
        support::{Mixed, Structured},
    },
    ir::{Arena, Operation, Result, pass::Pass},
    lowering::{
        self, Pipeline, Stage, Target,
        loops::{self, Cut, RegisterTile, Rows},
    },
    parser,
};

use super::{compile_with, loop_stage::proofs};

/// For each dimension of an operand, the loops whose counters add up to its index.
type Indices = Vec<Vec<usize>>;

/// `signature` lists the indices of each input and then of the output, with a letter for each loop.
fn operands_and_shapes(signature: &str, sizes: &[usize]) -> (Vec<Indices>, Vec<Vec<usize>>) {
    let index_of =
        |text: &str| text.split('+').map(|letter| (letter.as_bytes()[0] - b'a') as usize).collect::<Vec<_>>();
    let operands: Vec<Indices> =
        signature.split([',', '>']).map(|it| it.split_whitespace().map(index_of).collect()).collect();
    let extent = |index: &Vec<usize>| index.iter().map(|&axis| sizes[axis]).sum::<usize>() + 1 - index.len();
    let shapes = operands.iter().map(|operand| operand.iter().map(extent).collect()).collect();
    (operands, shapes)
}

fn check(signature: &str, sizes: &[usize], element: &str, is_dynamic: bool, options: &cpu::Options) {
    let (operands, shapes) = operands_and_shapes(signature, sizes);
    let numbers = |(seed, shape): (usize, &Vec<usize>)| {
        (0..shape.iter().product()).map(|it: usize| ((it * 7 + it / 5 + seed) % 5) as i32 - 2).collect()
    };
    let data: Vec<Vec<i32>> = shapes.iter().enumerate().map(numbers).collect();

    let last = operands.len() - 1;
    let mut expected = data[last].clone();
    for point in 0..sizes.iter().product() {
        let counter = |axis: usize| point / sizes[axis + 1..].iter().product::<usize>() % sizes[axis];
        let position = |operand: usize| {
            let indices = operands[operand].iter().map(|index| index.iter().map(|&axis| counter(axis)).sum::<usize>());
            indices.zip(&shapes[operand]).fold(0, |position, (index, size)| position * size + index)
        };
        expected[position(last)] += (0..last).map(|operand| data[operand][position(operand)]).product::<i32>();
    }

    let tensor = |shape: &[usize], numbers: &[i32]| match element {
        "f32" => Tensor::new(shape, &numbers.iter().map(|&it| it as f32).collect::<Vec<_>>()),
        "f64" => Tensor::new(shape, &numbers.iter().map(|&it| f64::from(it)).collect::<Vec<_>>()),
        "i8" => Tensor::new(shape, &numbers.iter().map(|&it| it as i8).collect::<Vec<_>>()),
        _ => Tensor::new(shape, numbers),
    };
    let inputs: Vec<Tensor> =
        shapes.iter().zip(&data).map(|(shape, numbers)| tensor(shape, numbers).unwrap()).collect();
    let source = source(&operands, &shapes, sizes.len(), element, is_dynamic);
    let executable = compile_with(&source, options).unwrap_or_else(|error| panic!("{error}\n{source}"));
    let results = executable.function("main").unwrap().call(&inputs).unwrap();
    assert!(
        results[0] == tensor(&shapes[last], &expected).unwrap(),
        "{signature} at {sizes:?} on {element}, dynamic: {is_dynamic}"
    );
}

fn source(
    operands: &[Vec<Vec<usize>>],
    shapes: &[Vec<usize>],
    loop_count: usize,
    element: &str,
    is_dynamic: bool,
) -> String {
    fn list<T>(items: impl IntoIterator<Item = T>, joint: &str, show: impl Fn(T) -> String) -> String {
        items.into_iter().map(show).collect::<Vec<_>>().join(joint)
    }
    let last = operands.len() - 1;
    let ty = |it: usize| {
        format!(
            "tensor<{}{element}>",
            list(&shapes[it], "", |size| if is_dynamic { "?x".into() } else { format!("{size}x") })
        )
    };
    let loops = list(0..loop_count, ", ", |axis| format!("d{axis}"));
    let map = |operand| {
        format!(
            "affine_map<({loops}) -> ({})>",
            list(operand, ", ", |index| list(index, " + ", |axis| format!("d{axis}")))
        )
    };
    let iterator = |axis| if operands[last].contains(&vec![axis]) { "\"parallel\"" } else { "\"reduction\"" }.into();
    let suffix = &element[..1];
    let (product, term) =
        if last == 2 { (format!("%p = arith.mul{suffix} %x0, %x1 : {element}"), "%p") } else { (String::new(), "%x0") };
    format!(
        "func.func @main({}) -> {result} {{
            %result = linalg.generic {{indexing_maps = [{}], iterator_types = [{}]}} ins({} : {}) outs(%t{last} : {result}) {{
            ^bb0({}):
                {product}
                %sum = arith.add{suffix} %x{last}, {term} : {element}
                linalg.yield %sum : {element}
            }} -> {result}
            return %result : {result}
        }}",
        list(0..=last, ", ", |it| format!("%t{it}: {}", ty(it))),
        list(operands, ", ", map),
        list(0..loop_count, ", ", iterator),
        list(0..last, ", ", |it| format!("%t{it}")),
        list(0..last, ", ", ty),
        list(0..=last, ", ", |it| format!("%x{it}: {element}")),
        result = ty(last),
    )
}

const NESTS: &[(&str, &[usize])] = &[
    ("a, a > a", &[23]),
    ("a > a", &[300_007]),
    ("a b, b > a b", &[3, 9001]),
    ("a b, a > a b", &[37, 3]),
    ("b a > a b", &[131, 70]),
    ("b a, a b > a b", &[516, 260]),
    ("c a b > a b c", &[5, 66, 19]),
    ("a >", &[200_003]),
    ("a b >", &[301, 259]),
    ("a b > a", &[19, 45]),
    ("a b > b", &[300, 21]),
    ("a b > b", &[0, 5]),
    ("a b, b > a", &[17, 39]),
    ("a c, c b > a b", &[67, 35, 41]),
    ("a d b, a c d > a b c", &[3, 18, 21, 13]),
    ("a+d b+e f, d e f c > a b c", &[9, 11, 6, 3, 2, 5]),
    ("a e c+f d+g, b e f g > a b c d", &[2, 9, 7, 11, 3, 3, 2]),
    ("a d e f, d b+e c+f > a b c", &[8, 37, 29, 8, 3, 3]),
    ("c b+b+d, a c d > a b", &[10, 61, 5, 3]),
    ("a+c b, c b > a b", &[7, 22, 3]),
];

#[test]
fn nests_of_every_kind_at_awkward_sizes() {
    let threaded = cpu::Options::new().threads(3);
    for (index, &(signature, sizes)) in NESTS.iter().enumerate() {
        check(signature, sizes, "f32", false, &threaded);
        check(signature, sizes, "f32", true, &threaded);
        check(signature, sizes, ["f64", "i32", "i8"][index % 3], index % 2 == 0, &threaded);
        check(signature, sizes, "i32", index % 2 == 1, &cpu::Options::new().threads(1));
    }
}

#[test]
fn nests_at_each_narrower_width() {
    for (index, &(signature, sizes)) in NESTS.iter().enumerate() {
        for bits in [128, 256] {
            check(signature, sizes, "f32", index % 3 == 0, &cpu::Options::new().vector_bits(bits));
        }
    }
}

#[test]
fn nests_on_memrefs() {
    let options = cpu::Options::new().pass(Stage::Conversion, &lowering::BUFFERIZE_MODULE);
    for (index, &(signature, sizes)) in NESTS.iter().enumerate() {
        check(signature, sizes, "f32", index % 2 == 0, &options);
    }
}

fn structured(root: Operation, ir: &Arena) -> Vec<Structured> {
    root.walk(ir).filter_map(|operation| Structured::of(operation, ir)).collect()
}

/// Reverses the loops, and cuts each into tiles of another size.
fn reverse_and_tile(root: Operation, ir: &mut Arena) -> Result<()> {
    for operation in structured(root, ir) {
        let order: Vec<usize> = (0..operation.iterator_types(ir).len()).rev().collect();
        let cut = |&axis: &usize| Cut { axis, size: Mixed::Static([7, 2, 1, 16][axis % 4]) };
        let reversed = loops::interchange(operation, &order, ir)?;
        loops::tile(*reversed, &order.iter().map(cut).collect::<Vec<_>>(), ir)?;
    }
    Ok(())
}

#[test]
fn nests_in_tiles_of_tensors_and_memrefs() {
    static TILE: Pass = Pass::new("reverse-and-tile", "", reverse_and_tile);
    for (index, &(signature, sizes)) in NESTS.iter().enumerate().filter(|(_, (_, sizes))| !sizes.contains(&0)) {
        check(signature, sizes, "i32", index % 2 == 0, &cpu::Options::new().pass(Stage::Tensors, &TILE));
        let on_memrefs = cpu::Options::new().pass(Stage::Tensors, &lowering::BUFFERIZE_MODULE);
        check(signature, sizes, "i32", index % 2 == 1, &on_memrefs.pass(Stage::Tensors, &TILE));
    }
}

#[test]
fn products_in_register_tiles() {
    fn vectorize_along<const AXIS: usize>(root: Operation, ir: &mut Arena) -> Result<()> {
        let tile = RegisterTile {
            axis: AXIS,
            lanes: vec![12, 4],
            masks_rest: AXIS == 1,
            rows: Some(Rows { axis: 0, count: 3 }),
        };
        let products = structured(root, ir).into_iter().filter(|it| it.inputs(ir).len() == 2).collect::<Vec<_>>();
        assert_eq!(products.len(), 1);
        loops::vectorize(products[0], &tile, ir)
    }
    static COLUMNS: Pass = Pass::new("along-columns", "", vectorize_along::<1>);
    static DEPTH: Pass = Pass::new("along-depth", "", vectorize_along::<2>);
    for pass in [&COLUMNS, &DEPTH] {
        for is_dynamic in [false, true] {
            let on_memrefs = cpu::Options::new().pass(Stage::Tensors, &lowering::BUFFERIZE_MODULE);
            check("a c, c b > a b", &[8, 29, 31], "f32", is_dynamic, &on_memrefs.pass(Stage::Tensors, pass));
        }
    }
}

/// The slices of a split reduction may be checked, since that happens once for a whole part.
#[test]
fn no_access_in_a_nest_needs_a_check() {
    let context = marlstone::context();
    for &(signature, sizes) in NESTS {
        for (is_dynamic, threads) in [(false, 1), (false, 2), (true, 1), (true, 2)] {
            let (operands, shapes) = operands_and_shapes(signature, sizes);
            let mut ir = Arena::new(&context);
            let source = source(&operands, &shapes, sizes.len(), "f32", is_dynamic);
            let module = parser::parse_module(&mut ir, source.as_str()).unwrap();
            let mut target = Target::CPU;
            target.threads = threads;
            Pipeline::new(&target).run(module, &mut ir).unwrap();
            let is_sum = signature.ends_with('>');
            let proofs = proofs(*module, &ir);
            assert_eq!(proofs.is_empty(), !is_dynamic && sizes.contains(&0));
            for (access, is_proven) in proofs {
                let is_excused = is_sum && access.is::<SubViewOperation>(&ir);
                let text = || parser::print(module, &ir);
                assert!(is_proven || is_excused, "{} in\n{}", parser::print(access, &ir), text());
            }
        }
    }
}

/// No slice follows a falling or dividing index, except for one iteration at a time.
#[test]
fn indices_that_no_slice_follows() {
    let source = "func.func @main(%x: tensor<300x300xi32>) -> tensor<300x300xi32> {
        %y = linalg.generic {
            indexing_maps = [affine_map<(i, j) -> (299 - i, j floordiv 2)>, affine_map<(i, j) -> (i, j)>],
            iterator_types = [\"parallel\", \"parallel\"]
        } ins(%x : tensor<300x300xi32>) outs(%x : tensor<300x300xi32>) {
        ^bb0(%a: i32, %old: i32):
            %i = linalg.index 0 : index
            %row = arith.index_cast %i : index to i32
            %r = arith.muli %a, %row : i32
            linalg.yield %r : i32
        } -> tensor<300x300xi32>
        return %y : tensor<300x300xi32>
    }";
    let input = Tensor::new(&[300, 300], &(0..90_000).collect::<Vec<i32>>()).unwrap();
    let expected: Vec<i32> = (0..90_000).map(|at| ((299 - at / 300) * 300 + at % 300 / 2) * (at / 300)).collect();
    assert!(super::run(source, &[input])[0].as_slice::<i32>().unwrap() == expected);
}
