//! Random networks through the whole pipeline, at each vector width, against their plain scalar loops.
//!
//! The numbers are small integers, and activations keep them so. Every order of summation is then exact, up to a softmax or
//! a normalisation.

use fastrand::Rng;
use marlstone::{
    codegen::{ElementType, Tensor, bf16, cpu, f16},
    ir::Arena,
    lowering::{self, Stage},
    parser,
};

use super::{compile_with, widths::wide_widths};

#[derive(Clone)]
struct Array {
    name: String,
    /// With whether its type hides each size.
    shape: Vec<(usize, bool)>,
    element: &'static str,
}

impl Array {
    fn ty(&self) -> String {
        let size = |&(size, is_dynamic): &(usize, bool)| if is_dynamic { "?x".to_owned() } else { format!("{size}x") };
        format!("tensor<{}{}>", self.shape.iter().map(size).collect::<String>(), self.element)
    }
}

fn fixed(sizes: &[usize]) -> Vec<(usize, bool)> {
    sizes.iter().map(|&size| (size, false)).collect()
}

struct Network {
    random: Rng,
    text: String,
    arguments: Vec<Array>,
    inputs: Vec<Tensor>,
    names: usize,
}

impl Network {
    fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), text: String::new(), arguments: Vec::new(), inputs: Vec::new(), names: 0 }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn define(&mut self, definition: &str) -> String {
        self.names += 1;
        self.text += &format!("%v{} = {definition}\n", self.names);
        format!("%v{}", self.names)
    }

    fn numbers(&mut self, shape: &[(usize, bool)], element: &str) -> Tensor {
        let sizes: Vec<usize> = shape.iter().map(|&(size, _)| size).collect();
        let numbers = (0..sizes.iter().product())
            .map(|_: usize| if element == "i8" { self.random.i8(..) } else { self.random.i8(-2..=2) });
        match element {
            "i8" => Tensor::new(&sizes, &numbers.collect::<Vec<_>>()),
            "f16" => Tensor::new(&sizes, &numbers.map(f16::from).collect::<Vec<_>>()),
            "bf16" => Tensor::new(&sizes, &numbers.map(bf16::from).collect::<Vec<_>>()),
            "f64" => Tensor::new(&sizes, &numbers.map(f64::from).collect::<Vec<_>>()),
            _ => Tensor::new(&sizes, &numbers.map(f32::from).collect::<Vec<_>>()),
        }
        .unwrap()
    }

    fn argument(&mut self, shape: &[(usize, bool)], element: &'static str) -> Array {
        let array = Array { name: format!("%arg{}", self.arguments.len()), shape: shape.to_vec(), element };
        let numbers = self.numbers(shape, element);
        self.inputs.push(numbers);
        self.arguments.push(array.clone());
        array
    }

    /// Mostly a constant, and sometimes an argument.
    fn weights(&mut self, sizes: &[usize], element: &'static str) -> Array {
        let shape = fixed(sizes);
        if self.random.u8(..4) == 0 {
            return self.argument(&shape, element);
        }
        let digits: String =
            self.numbers(&shape, element).view().bytes().iter().map(|byte| format!("{byte:02X}")).collect();
        let array = Array { name: String::new(), shape, element };
        Array { name: self.define(&format!("arith.constant dense<\"0x{digits}\"> : {}", array.ty())), ..array }
    }

    /// A dynamic size is read from the first argument that has it.
    fn filled(&mut self, shape: &[(usize, bool)], element: &'static str, number: &str) -> Array {
        let mut sizes = Vec::new();
        for size in shape.iter().filter(|&&(_, is_dynamic)| is_dynamic) {
            let place = |array: &Array| Some((array.clone(), array.shape.iter().position(|own| own == size)?));
            let (source, dimension) = self.arguments.iter().find_map(place).unwrap();
            let dimension = self.define(&format!("arith.constant {dimension} : index"));
            sizes.push(self.define(&format!("tensor.dim {}, {dimension} : {}", source.name, source.ty())));
        }
        let array = Array { name: String::new(), shape: shape.to_vec(), element };
        let empty = self.define(&format!("tensor.empty({}) : {}", sizes.join(", "), array.ty()));
        let number = self.define(&format!("arith.constant {number} : {element}"));
        let name =
            self.define(&format!("linalg.fill ins({number} : {element}) outs({empty} : {0}) -> {0}", array.ty()));
        Array { name, ..array }
    }

    /// Loops are letters, and the body has `%0`, `%1` and so on, and computes `%r`.
    fn generic(&mut self, loops: &str, operands: &[(&Array, &str)], body: &str) -> Array {
        let (&(output, written), inputs) = operands.split_last().unwrap();
        let list = |items: Vec<String>| items.join(", ");
        let counters = list(loops.chars().map(String::from).collect());
        let maps =
            list(operands.iter().map(|(_, indices)| format!("affine_map<({counters}) -> ({indices})>")).collect());
        let iterator = |axis| if written.contains(axis) { "\"parallel\"" } else { "\"reduction\"" }.to_owned();
        let name = self.define(&format!(
            "linalg.generic {{indexing_maps = [{maps}], iterator_types = [{}]}} ins({} : {}) outs({} : {ty}) {{
            ^bb0({}):\n{}\nlinalg.yield %r : {}\n}} -> {ty}",
            list(loops.chars().map(iterator).collect()),
            list(inputs.iter().map(|(array, _)| array.name.clone()).collect()),
            list(inputs.iter().map(|(array, _)| array.ty()).collect()),
            output.name,
            list(
                operands
                    .iter()
                    .enumerate()
                    .map(|(number, (array, _))| format!("%{number}: {}", array.element))
                    .collect()
            ),
            body.replace('T', output.element),
            output.element,
            ty = output.ty(),
        ));
        Array { name, ..output.clone() }
    }

    fn product(&mut self, loops: &str, factors: [(&Array, &str); 2], shape: &[(usize, bool)], written: &str) -> Array {
        let zeros = self.filled(shape, factors[0].0.element, "0.0");
        let body = "%p = arith.mulf %0, %1 : T\n%r = arith.addf %2, %p : T";
        self.generic(loops, &[factors[0], factors[1], (&zeros, written)], body)
    }

    fn map(&mut self, loops: &str, inputs: &[(&Array, &str)], body: &str) -> Array {
        let output = self.filled(&inputs[0].0.shape, inputs[0].0.element, "0.0");
        self.generic(loops, &[inputs, &[(&output, inputs[0].1)]].concat(), body)
    }

    /// Adds something, and clamps to -3 and 3.
    fn activate(&mut self, loops: &str, x: (&Array, &str), added: (&Array, &str)) -> Array {
        let body = "%low = arith.constant -3.0 : T\n%high = arith.constant 3.0 : T\n%sum = arith.addf %0, %1 : T
            %raised = arith.maximumf %sum, %low : T\n%r = arith.minimumf %raised, %high : T";
        self.map(loops, &[x, added], body)
    }

    fn source(&self, results: &[&Array]) -> String {
        let list = |arrays: &[&Array], show: fn(&Array) -> String| {
            arrays.iter().map(|it| show(it)).collect::<Vec<_>>().join(", ")
        };
        let arguments = list(&self.arguments.iter().collect::<Vec<_>>(), |it| format!("{}: {}", it.name, it.ty()));
        let types = list(results, Array::ty);
        format!(
            "func.func @main({arguments}) -> ({types}) {{\n{}return {} : {types}\n}}",
            self.text,
            list(results, |it| it.name.clone())
        )
    }

    /// The error may be this share of the largest result.
    fn check(&self, results: &[&Array], tolerance: f64) {
        let source = self.source(results);
        let run = |options: cpu::Options| {
            let results = compile_with(&source, &options).and_then(|it| it.function("main")?.call(&self.inputs));
            results.unwrap_or_else(|error| panic!("{error}\n{}", without_constants(&source)))
        };
        let plain = [
            &lowering::DECOMPOSE_TENSOR_OPERATIONS,
            &lowering::BUFFERIZE_MODULE,
            &lowering::CONVERT_LINALG_TO_LOOPS,
            &lowering::LOWER_AFFINE,
        ];
        let expected =
            run(plain.into_iter().fold(cpu::Options::new(), |options, pass| options.pass(Stage::Conversion, pass)));
        let widths = [vec![128], wide_widths()].concat();
        for &width in &widths {
            let actual = run(cpu::Options::new().vector_bits(width).threads(3));
            for (actual, expected) in actual.iter().zip(&expected) {
                let (actual, expected) = (floats(actual), floats(expected));
                let largest = expected.iter().fold(0.0, |largest: f64, number| largest.max(number.abs()));
                let agrees = actual.len() == expected.len()
                    && actual.iter().zip(&expected).all(|(x, y)| (x - y).abs() <= tolerance * largest);
                assert!(agrees && largest > 0.0, "at {width} bits:\n{}", without_constants(&source));
            }
            if Some(&width) == widths.last() {
                assert!(
                    run(cpu::Options::new().vector_bits(width).threads(1)) == actual,
                    "{}",
                    without_constants(&source)
                );
            }
        }
    }
}

fn without_constants(source: &str) -> String {
    source.lines().map(|line| format!("{:.400}\n", line)).collect()
}

fn floats(tensor: &Tensor) -> Vec<f64> {
    match tensor.element_type() {
        ElementType::F16 => tensor.as_slice::<f16>().unwrap().iter().map(|it| it.to_f64()).collect(),
        ElementType::BF16 => tensor.as_slice::<bf16>().unwrap().iter().map(|it| it.to_f64()).collect(),
        ElementType::F32 => tensor.as_slice::<f32>().unwrap().iter().map(|&it| it.into()).collect(),
        ElementType::I32 => tensor.as_slice::<i32>().unwrap().iter().map(|&it| it.into()).collect(),
        ElementType::I64 => tensor.as_slice::<i64>().unwrap().iter().map(|&it| it as f64).collect(),
        _ => tensor.as_slice::<f64>().unwrap().to_vec(),
    }
}

/// `MARLSTONE_SEEDS` asks for more networks of each kind.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("MARLSTONE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// A chain of convolutions, depthwise convolutions, pools and joins, with the channels first or last.
fn image_network(seed: u64) -> (Network, Array) {
    let mut network = Network::new(seed);
    let channels_last = network.random.bool();
    let arrange = |[batch, channel, y, x]: [&str; 4]| {
        (if channels_last { [batch, y, x, channel] } else { [batch, channel, y, x] }).join(", ")
    };
    let batch = network.pick(&[(1, false), (1, false), (2, false), (2, true)]);
    let shape = |channels, side| {
        [vec![batch], fixed(&if channels_last { [side, side, channels] } else { [channels, side, side] })].concat()
    };
    let whole = arrange(["n", "c", "y", "x"]);
    let (mut channels, mut side) = (network.pick(&[3, 8, 20]), network.pick(&[7, 12, 17]));
    let mut image = network.argument(&shape(channels, side), "f32");
    for _ in 0..4 {
        let (window, stride) = (network.pick(&[1, 3, 3]), network.pick(&[1, 1, 2]));
        let mut padded = image.clone();
        if window > 1 {
            padded.shape = shape(channels, side + 2);
            let zero = network.define("arith.constant 0.0 : f32");
            padded.name = network.define(&format!(
                "tensor.pad {} low[{edges}] high[{edges}] {{\n^bb0(%a: index, %b: index, %c: index, %d: index):\ntensor.yield {zero} : f32\n}} : {} to {}",
                image.name,
                image.ty(),
                padded.ty(),
                edges = arrange(["0", "0", "1", "1"]),
            ));
        }
        side = (side - 1) / stride + 1;
        let [y, x] = [format!("y * {stride} + i"), format!("x * {stride} + j")];
        let sums = match network.random.u8(..4) {
            0 => {
                let filter = network.weights(&[channels, window, window], "f32");
                network.product(
                    "ncyxij",
                    [(&padded, &arrange(["n", "c", &y, &x])), (&filter, "c, i, j")],
                    &shape(channels, side),
                    &whole,
                )
            }
            1 => {
                let extent = network.filled(&fixed(&[window, window]), "f32", "0.0");
                let least = network.filled(&shape(channels, side), "f32", "0xFF800000");
                let read = arrange(["n", "c", &y, &x]);
                network.generic(
                    "ncyxij",
                    &[(&padded, &read), (&extent, "i, j"), (&least, &whole)],
                    "%r = arith.maximumf %2, %0 : T",
                )
            }
            _ => {
                let inputs = std::mem::replace(&mut channels, network.pick(&[5, 16, 24, 36, 64]));
                let filter = network.weights(&[channels, inputs, window, window], "f32");
                network.product(
                    "ncyxkij",
                    [(&padded, &arrange(["n", "k", &y, &x])), (&filter, "c, k, i, j")],
                    &shape(channels, side),
                    &whole,
                )
            }
        };
        let bias = network.weights(&[channels], "f32");
        let added = if image.shape == sums.shape { (&image, &whole[..]) } else { (&bias, "c") };
        let next = network.activate("ncyx", (&sums, &whole), added);
        if image.shape != next.shape || network.random.bool() {
            image = next;
            continue;
        }
        channels *= 2;
        let joined = Array { shape: shape(channels, side), ..next.clone() };
        let axis = if channels_last { 3 } else { 1 };
        let name = network.define(&format!(
            "tensor.concat dim({axis}) {}, {} : ({2}, {2}) -> {3}",
            next.name,
            image.name,
            next.ty(),
            joined.ty()
        ));
        image = Array { name, ..joined };
    }
    (network, image)
}

#[test]
fn convolutional_networks() {
    for (network, image) in seeds(8).map(image_network) {
        network.check(&[&image], 0.0);
    }
}

#[test]
fn dense_layers_of_each_float_type() {
    for seed in seeds(12) {
        let mut network = Network::new(seed);
        let element = ["f32", "f16", "f64", "bf16"][seed as usize % 4];
        let rows = (network.pick(&[1, 2, 3, 7, 24, 50]), network.random.bool());
        // No sum may need more bits than bf16 has.
        let mut depth = network.pick(&[9, 24, 40]);
        let mut x = network.argument(&[rows, (depth, false)], element);
        let mut results = Vec::new();
        for _ in 0..2 {
            let columns = network.pick(&[6, 16, 33, 40]);
            let (sizes, indices) = network.pick(&[([depth, columns], "k, n"), ([columns, depth], "n, k")]);
            let weights = network.weights(&sizes, element);
            let sums = network.product("mnk", [(&x, "m, k"), (&weights, indices)], &[rows, (columns, false)], "m, n");
            let bias = network.weights(&[columns], element);
            x = network.activate("mn", (&sums, "m, n"), (&bias, "n"));
            results.extend(network.random.bool().then_some(sums));
            depth = columns;
        }
        network.check(&results.iter().chain([&x]).collect::<Vec<_>>(), 0.0);
    }
}

fn quantized_layer(seed: u64) -> (Network, Array) {
    let mut network = Network::new(seed);
    let sum = network.pick(&["i32", "i64"]);
    let rows = (network.pick(&[1, 5, 24]), network.random.bool());
    let (depth, columns) = (network.pick(&[64, 64, 50, 33]), network.pick(&[40, 64]));
    let bytes = [network.argument(&[rows, (depth, false)], "i8"), network.weights(&[depth, columns], "i8")];
    let [left, right] = bytes.map(|bytes| {
        let zero = if network.random.bool() { network.argument(&[], "i8") } else { network.filled(&[], "i8", "0") };
        let wide = network.filled(&bytes.shape, "i32", "0");
        let body = "%x = arith.@ %0 : i8 to T\n%z = arith.@ %1 : i8 to T\n%r = arith.subi %x, %z : T";
        let body = body.replace('@', network.pick(&["extsi", "extui"]));
        network.generic("ij", &[(&bytes, "i, j"), (&zero, ""), (&wide, "i, j")], &body)
    });
    let start = network.pick(&["0", "7"]);
    let start = network.filled(&[rows, (columns, false)], sum, start);
    let body = match sum {
        "i32" => "%p = arith.muli %0, %1 : T\n%r = arith.addi %2, %p : T",
        _ => {
            "%x = arith.extsi %0 : i32 to T\n%y = arith.extsi %1 : i32 to T\n%p = arith.muli %x, %y : T\n%r = arith.addi %2, %p : T"
        }
    };
    let sums = network.generic("mnk", &[(&left, "m, k"), (&right, "k, n"), (&start, "m, n")], body);
    (network, sums)
}

#[test]
fn quantized_layers_are_exact() {
    for (network, sums) in seeds(16).map(quantized_layer) {
        network.check(&[&sums], 0.0);
    }
}

/// An attention and a normalisation of its result. Also gives the weights of the attention.
fn attention(seed: u64) -> (Network, Array, Array) {
    let mut network = Network::new(seed);
    let heads = (network.pick(&[2, 3]), false);
    let length = (network.pick(&[48, 53, 72]), network.random.bool());
    let size = (network.pick(&[20, 32]), false);
    let [query, key, value] = [(); 3].map(|()| network.argument(&[heads, length, size], "f32"));
    let scores = network.product("hqkd", [(&query, "h, q, d"), (&key, "h, k, d")], &[heads, length, length], "h, q, k");
    let causal = "%q = linalg.index 1 : index\n%k = linalg.index 2 : index\n%sees = arith.cmpi sge, %q, %k : index
        %scale = arith.constant 0.125 : T\n%never = arith.constant -1.0e30 : T\n%s = arith.mulf %0, %scale : T
        %r = arith.select %sees, %s, %never : T";
    let scores = network.map("hqk", &[(&scores, "h, q, k")], causal);
    let out = network.filled(&scores.shape, "f32", "0.0");
    let name = network.define(&format!(
        "linalg.softmax dimension(2) ins({} : {2}) outs({} : {2}) -> {2}",
        scores.name,
        out.name,
        out.ty()
    ));
    let weights = Array { name, ..out };
    let mixed = network.product("hqdk", [(&weights, "h, q, k"), (&value, "h, k, d")], &query.shape, "h, q, d");

    let ones = network.filled(&[heads, length], "f32", "1.0");
    let squares = network.generic(
        "hqd",
        &[(&mixed, "h, q, d"), (&ones, "h, q")],
        "%p = arith.mulf %0, %0 : T\n%r = arith.addf %1, %p : T",
    );
    let normal = network.map(
        "hqd",
        &[(&mixed, "h, q, d"), (&squares, "h, q")],
        "%s = math.rsqrt %1 : T\n%r = arith.mulf %0, %s : T",
    );
    (network, normal, weights)
}

#[test]
fn attentions() {
    for seed in seeds(6) {
        let (network, normal, weights) = attention(seed);
        network.check(&[&normal, &weights][..1 + seed as usize % 2], 1e-5);
    }
}

fn lowered(source: &str) -> String {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    cpu::emit_mlir(parser::parse_module(&mut ir, source).unwrap(), &ir, &cpu::Options::new(), false).unwrap()
}

#[test]
fn an_attention_never_has_all_its_scores() {
    let (network, normal, weights) = (0..).map(attention).find(|(_, _, weights)| !weights.ty().contains('?')).unwrap();
    let scores = weights.ty().replace("tensor", "memref");
    assert!(lowered(&network.source(&[&normal, &weights])).contains(&scores));
    let fused = lowered(&network.source(&[&normal]));
    assert!(!fused.contains(&scores), "{fused}");
}

#[test]
fn weights_are_packed_once_and_the_profile_names_the_rest() {
    let mut network = Network::new(1);
    let x = network.argument(&fixed(&[24, 64]), "f32");
    let weights = (0..).map(|_| network.weights(&[48, 64], "f32")).find(|it| it.name.starts_with("%v")).unwrap();
    let sums = network.product("mnk", [(&x, "m, k"), (&weights, "n, k")], &fixed(&[24, 48]), "m, n");
    let y = network.map("mn", &[(&sums, "m, n")], "%r = math.tanh %0 : T");
    let executable = compile_with(&network.source(&[&y]), &cpu::Options::new().profile()).unwrap();
    for _ in 0..3 {
        executable.function("main").unwrap().call(&network.inputs).unwrap();
    }

    let profile = executable.take_profile();
    let [kernel] = &profile.kernels[..] else { panic!("{profile}") };
    assert_eq!((profile.calls, kernel.runs, kernel.operations), (3, 3, 3 * 2 * 24 * 48 * 64));
    assert_eq!(kernel.name, "product_24x48x64");
    assert!(kernel.position.is_some() && kernel.time <= profile.time && profile.to_string().contains("GFLOP/s"));
    assert!(executable.take_profile().kernels.is_empty());
}
