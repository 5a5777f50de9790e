//! Our own emitter against Cranelift: each elementwise operation and reduction, at each width that this machine has.

use marlstone::{
    codegen::{ElementType, Tensor, bf16, cpu, f16},
    ir::Arena,
    parser,
};

use super::compile_with;

/// Long enough for a function of its own, and with a rest that needs a mask.
const LENGTH: usize = 141;

/// The widths above 128 bits that this machine has.
pub fn wide_widths() -> Vec<u32> {
    let source = "func.func @main(%x: tensor<256xf32>) -> tensor<256xf32> {
        %y = arith.addf %x, %x : tensor<256xf32>
        return %y : tensor<256xf32>
    }";
    let has = |&(bits, register): &(u32, &str)| assembly(source, bits).contains(register);
    [(256, "ymm"), (512, "zmm")].into_iter().filter(has).map(|(bits, _)| bits).collect()
}

fn assembly(source: &str, bits: u32) -> String {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, source).unwrap();
    cpu::emit_assembly(module, &ir, &cpu::Options::new().threads(1).vector_bits(bits)).unwrap()
}

#[cfg(all(target_arch = "x86_64", not(windows)))]
#[test]
fn the_widths_are_those_of_the_processor() {
    assert_eq!(wide_widths().contains(&256), std::is_x86_feature_detected!("avx2"));
    assert_eq!(wide_widths().contains(&512), std::is_x86_feature_detected!("avx512vl"));
}

fn samples(ty: &str, seed: u64) -> Tensor {
    let mut random = fastrand::Rng::with_seed(seed);
    let floats =
        [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, -2.5, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e-40, 65520.0, 3e9, -3e9];
    let mut float = || if random.bool() { floats[random.usize(..floats.len())] } else { (random.f64() - 0.5) * 200.0 };
    let floats: Vec<f64> = (0..LENGTH).map(|_| float()).collect();
    let integers = [0, 1, -1, 127, -128, 32767, -32768, i32::MAX.into(), i32::MIN.into(), i64::MAX, i64::MIN];
    let mut integer =
        || if random.bool() { integers[random.usize(..integers.len())] } else { random.i64(..) >> random.u32(..64) };
    let integers: Vec<i64> = (0..LENGTH).map(|_| integer()).collect();
    fn of<T: Copy, U: marlstone::codegen::Element>(numbers: &[T], convert: impl Fn(T) -> U) -> Tensor {
        Tensor::new(&[LENGTH], &numbers.iter().copied().map(convert).collect::<Vec<U>>()).unwrap()
    }
    match ty {
        "f16" => of(&floats, f16::from_f64),
        "bf16" => of(&floats, bf16::from_f64),
        "f32" => of(&floats, |it| it as f32),
        "f64" => of(&floats, |it| it),
        "i1" => of(&integers, |it| it % 3 == 0),
        "i5" => of(&integers, |it| (it as i8) >> 3),
        "i8" => of(&integers, |it| it as i8),
        "i16" => of(&integers, |it| it as i16),
        "i32" => of(&integers, |it| it as i32),
        "i48" => of(&integers, |it| it >> 16),
        _ => of(&integers, |it| it),
    }
}

/// The elements' bits, with all NaNs alike.
fn bits(tensor: &Tensor) -> Vec<u64> {
    let canonical = |number: f64| if number.is_nan() { u64::MAX } else { number.to_bits() };
    match tensor.element_type() {
        ElementType::F16 => tensor.as_slice::<f16>().unwrap().iter().map(|it| canonical(it.to_f64())).collect(),
        ElementType::BF16 => tensor.as_slice::<bf16>().unwrap().iter().map(|it| canonical(it.to_f64())).collect(),
        ElementType::F32 => tensor.as_slice::<f32>().unwrap().iter().map(|&it| canonical(it.into())).collect(),
        ElementType::F64 => tensor.as_slice::<f64>().unwrap().iter().map(|&it| canonical(it)).collect(),
        _ => tensor.view().bytes().iter().map(|&byte| byte.into()).collect(),
    }
}

/// Each body computes `%r` of its own type from `%a` and `%b` of type `T`, or with `%old`, folds `%a` into that.
fn check(ty: &str, bodies: &[(String, &str)], length: &str) {
    let mut source = String::new();
    let mut results = Vec::new();
    for (number, (body, result)) in bodies.iter().enumerate() {
        let result = result.replace('T', ty);
        let (output, map, iterator, start) = if body.contains("%old") {
            let start = format!(
                "%first{number} = tensor.extract %y[%c0] : tensor<{length}x{ty}>\n%e{number} = tensor.splat %first{number}"
            );
            (format!("tensor<{result}>"), "", "reduction", start)
        } else {
            let start = format!("%e{number} = tensor.empty({})", if length == "?" { "%n" } else { "" });
            (format!("tensor<{length}x{result}>"), "i", "parallel", start)
        };
        source += &format!(
            "{start} : {output}
            %t{number} = linalg.generic {{
                indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ({map})>],
                iterator_types = [\"{iterator}\"]
            }} ins(%x, %y : tensor<{length}x{ty}>, tensor<{length}x{ty}>) outs(%e{number} : {output}) {{
            ^bb0(%a: {ty}, %b: {ty}, %old: {result}):
                {}
                linalg.yield %r : {result}
            }} -> {output}\n",
            body.replace('T', ty)
        );
        results.push(output);
    }
    let names: Vec<String> = (0..bodies.len()).map(|number| format!("%t{number}")).collect();
    let source = format!(
        "func.func @main(%x: tensor<{length}x{ty}>, %y: tensor<{length}x{ty}>) -> ({types}) {{
            %c0 = arith.constant 0 : index
            %n = tensor.dim %x, %c0 : tensor<{length}x{ty}>
            {source}
            return {} : {types}
        }}",
        names.join(", "),
        types = results.join(", ")
    );

    let inputs = [samples(ty, 1), samples(ty, 2)];
    let run = |bits: u32| {
        let executable = compile_with(&source, &cpu::Options::new().threads(1).vector_bits(bits));
        executable.unwrap_or_else(|error| panic!("{error}\n{source}")).function("main").unwrap().call(&inputs).unwrap()
    };
    let expected = run(128);
    for width in wide_widths() {
        for ((body, _), (actual, expected)) in bodies.iter().zip(run(width).iter().zip(&expected)) {
            assert_eq!(bits(actual), bits(expected), "{body} on {length}x{ty} at {width} bits");
        }
    }
}

fn each(names: &str, template: &str, result: &'static str) -> Vec<(String, &'static str)> {
    names.split(' ').map(|name| (template.replace('@', name), result)).collect()
}

fn lengths(position: usize) -> String {
    if position.is_multiple_of(2) { "?".to_owned() } else { LENGTH.to_string() }
}

#[test]
fn integers() {
    let compare_and_choose = "%c = arith.cmpi @, %a, %b : T\n%d = arith.cmpi ne, %a, %b : T
        %both = arith.xori %c, %d : i1\n%r = arith.select %both, %a, %b : T";
    let divide = "%one = arith.constant 1 : T\n%odd = arith.ori %b, %one : T\n%r = arith.@ %a, %odd : T";
    let bodies = [
        each("addi subi muli andi ori xori minsi maxsi minui maxui", "%r = arith.@ %a, %b : T", "T"),
        each("eq ne slt sle sgt sge ult ule ugt uge", "%r = arith.cmpi @, %a, %b : T", "i1"),
        each("slt uge", compare_and_choose, "T"),
        each("shli shrsi shrui", "%r = arith.@ %a, %b : T", "T"),
        each("divsi divui remsi remui ceildivsi", divide, "T"),
        each("absi ctlz", "%r = math.@ %a : T", "T"),
        each("addi andi maxsi minui", "%r = arith.@ %old, %a : T", "T"),
    ]
    .concat();
    for (position, ty) in ["i5", "i8", "i16", "i32", "i48", "i64"].into_iter().enumerate() {
        check(ty, &bodies, &lengths(position));
    }
    let logic = [
        each("andi ori xori addi", "%r = arith.@ %a, %b : T", "T"),
        each("andi ori xori", "%r = arith.@ %old, %a : T", "T"),
    ];
    check("i1", &logic.concat(), "?");
}

#[test]
fn floats() {
    let against = |number: &str| format!("%c = arith.constant {number} : T\n%r = arith.@ %a, %c : T");
    let predicates = "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno";
    let mut bodies = [
        each("addf subf mulf divf minimumf maximumf minnumf maxnumf", "%r = arith.@ %a, %b : T", "T"),
        each(predicates, "%r = arith.cmpf @, %a, %b : T", "i1"),
        each("olt uge", "%c = arith.cmpf @, %a, %b : T\n%r = arith.select %c, %a, %b : T", "T"),
        each("absf floor ceil trunc roundeven sqrt rsqrt exp log tanh erf erfc sin", "%r = math.@ %a : T", "T"),
        each("copysign", "%r = math.@ %a, %b : T", "T"),
        each("fma", "%r = math.@ %a, %b, %a : T", "T"),
        each("negf", "%r = arith.@ %a : T", "T"),
        each("3", "%power = arith.constant @ : i32\n%r = math.fpowi %a, %power : T, i32", "T"),
        each("maxnumf minimumf", "%r = arith.@ %old, %a : T", "T"),
    ]
    .concat();
    bodies
        .extend(["0.0", "-0.0", "6.0"].into_iter().flat_map(|number| each("minimumf maximumf", &against(number), "T")));
    for (position, ty) in ["f16", "bf16", "f32", "f64"].into_iter().enumerate() {
        check(ty, &bodies, &lengths(position));
    }
}

#[test]
fn conversions() {
    let integers = ["i1", "i5", "i8", "i16", "i32", "i48", "i64"];
    let floats = ["f16", "bf16", "f32", "f64"];
    let width = |ty: &str| ty.trim_start_matches(char::is_alphabetic).parse::<u32>().unwrap();
    let cast = |names: &str, to: &'static str| each(names, &format!("%r = arith.@ %a : T to {to}"), to);
    for (position, from) in integers.into_iter().chain(floats).enumerate() {
        let mut bodies = Vec::new();
        for to in integers.into_iter().chain(floats).filter(|&to| to != from) {
            let is_wider = width(to) > width(from);
            bodies.extend(match (floats.contains(&from), floats.contains(&to)) {
                (false, false) => cast(if is_wider { "extsi extui" } else { "trunci" }, to),
                (false, true) => cast("sitofp uitofp", to),
                (true, true) if width(to) == width(from) => Vec::new(),
                (true, true) => cast(if is_wider { "extf" } else { "truncf" }, to),
                (true, false) => cast("fptosi fptoui", to),
            });
            if width(to) == width(from) {
                bodies.extend(cast("bitcast", to));
            }
        }
        check(from, &bodies, &lengths(position));
    }
}

#[test]
fn a_rest_is_taken_under_a_mask() {
    let source = "func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
        %y = math.exp %x : tensor<?xf32>
        return %y : tensor<?xf32>
    }";
    assert!(!assembly(source, 128).contains("ymm"));
    for width in wide_widths() {
        let text = assembly(source, width);
        assert!(text.contains(if width == 512 { "{k" } else { "vmaskmovps" }), "{text}");
        assert_eq!(text.contains("zmm"), width == 512);
    }
}
