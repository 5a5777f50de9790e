//! Loop nests at awkward sizes, against a plain evaluation. The numbers are small integers, so every order of
//! summation is exact.

use marlstone::codegen::Tensor;

use super::run;

/// `signature` lists the indices of each input and then of the output, with a letter for each loop.
fn check(signature: &str, sizes: &[usize], element: &str, is_dynamic: bool) {
    let index_of =
        |text: &str| text.split('+').map(|letter| (letter.as_bytes()[0] - b'a') as usize).collect::<Vec<_>>();
    let operands: Vec<Vec<Vec<usize>>> =
        signature.split([',', '>']).map(|it| it.split_whitespace().map(index_of).collect()).collect();
    let extent = |index: &Vec<usize>| index.iter().map(|&axis| sizes[axis]).sum::<usize>() + 1 - index.len();
    let shapes: Vec<Vec<usize>> = operands.iter().map(|operand| operand.iter().map(extent).collect()).collect();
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
    let results = run(&source(&operands, &shapes, sizes.len(), element, is_dynamic), &inputs);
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

#[test]
fn nests_of_every_kind_at_awkward_sizes() {
    let nests: [(&str, &[usize]); 20] = [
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
    for (index, (signature, sizes)) in nests.into_iter().enumerate() {
        check(signature, sizes, "f32", false);
        check(signature, sizes, "f32", true);
        check(signature, sizes, ["f64", "i32", "i8"][index % 3], index % 2 == 0);
    }
}
