//! The functions that WGSL lacks, or has with too little precision. A shader gets those that it uses.

use std::sync::LazyLock;

use hashbrown::{HashMap, HashSet};

type Replacements = &'static [(&'static str, &'static str)];

/// The files hold declarations with blank lines between them. Each is made once for each list of replacements.
const FILES: &[(&str, &[Replacements])] = &[
    (include_str!("library/words.wgsl"), &[&[]]),
    (include_str!("library/workgroup.wgsl"), &[&[]]),
    (include_str!("library/integers.wgsl"), &[&[]]),
    (include_str!("library/longs.wgsl"), &[&[]]),
    (include_str!("library/rounding.wgsl"), &[&[]]),
    (include_str!("library/doubles.wgsl"), &[&[]]),
    (include_str!("library/floats.wgsl"), &[SINGLE, DOUBLE]),
    (include_str!("library/exponentials.wgsl"), &[SINGLE, DOUBLE]),
    (include_str!("library/angles.wgsl"), &[SINGLE, DOUBLE]),
];

const SINGLE: Replacements = &[
    ("$F", "f32"),
    ("$U", "u32"),
    ("$I", "i32"),
    ("$WIDTH", "32u"),
    ("$MANTISSA", "23u"),
    ("$BIAS", "127"),
    ("$SIGN", "0x80000000u"),
    ("$ABS", "0x7fffffffu"),
    ("$EXPONENT", "0x7f800000u"),
    ("$DIGITS", "0x7fffffu"),
    ("$LEADING", "0x800000u"),
    ("$NAN", "0x7fc00000u"),
    ("$ONE", "0x3f800000u"),
    ("$HALF", "0xffffu"),
];
const DOUBLE: Replacements = &[
    ("$F", "f64"),
    ("$U", "u64"),
    ("$I", "i64"),
    ("$WIDTH", "64u"),
    ("$MANTISSA", "52u"),
    ("$BIAS", "1023"),
    ("$SIGN", "0x8000000000000000lu"),
    ("$ABS", "0x7ffffffffffffffflu"),
    ("$EXPONENT", "0x7ff0000000000000lu"),
    ("$DIGITS", "0xffffffffffffflu"),
    ("$LEADING", "0x10000000000000lu"),
    ("$NAN", "0x7ff8000000000000lu"),
    ("$ONE", "0x3ff0000000000000lu"),
    ("$HALF", "0xfffffffflu"),
];

static WITH_F64: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| declarations(include_str!("library/doubles_native.wgsl")));
static WITHOUT_F64: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| declarations(include_str!("library/doubles_emulated.wgsl")));

/// By name. `doubles` says what a `Double` is.
fn declarations(doubles: &'static str) -> HashMap<String, String> {
    let last: (&str, &[Replacements]) = (doubles, &[&[]]);
    let instances = FILES.iter().chain([&last]).flat_map(|&(file, lists)| {
        lists
            .iter()
            .map(move |list| list.iter().fold(file.replace('\r', ""), |text, (from, to)| text.replace(from, to)))
    });
    let written: Vec<String> =
        instances.flat_map(|text| text.split("\n\n").map(String::from).collect::<Vec<_>>()).collect();
    let named = |text: String| {
        let name =
            words(text.lines().find(|line| !line.starts_with("//"))?.trim_start_matches("var<")).nth(1)?.to_owned();
        Some((name, text.trim_end().to_owned()))
    };
    written.into_iter().chain(series("f32", 8)).chain(series("f64", 16)).filter_map(named).collect()
}

/// Taylor polynomials, for the small arguments that the other functions reduce theirs to.
fn series(ty: &str, terms: u32) -> [String; 4] {
    let factorial = |n: u32| (1..=n).map(f64::from).product::<f64>();
    let polynomial = |name: &str, terms: u32, coefficient: &dyn Fn(u32) -> f64| {
        let steps: String =
            (0..terms - 1).rev().map(|n| format!("    sum = sum * x + {:?};\n", coefficient(n))).collect();
        format!(
            "fn {name}_{ty}(x: {ty}) -> {ty} {{\n    var sum: {ty} = {:?};\n{steps}    return sum;\n}}",
            coefficient(terms - 1)
        )
    };
    [
        polynomial("expm1_series", terms, &|n| 1.0 / factorial(n + 1)),
        polynomial("atanh_series", terms, &|n| 1.0 / f64::from(2 * n + 1)),
        polynomial("sinh_series", terms / 2 + 2, &|n| 1.0 / factorial(2 * n + 1)),
        polynomial("cosh_series", terms / 2 + 2, &|n| 1.0 / factorial(2 * n)),
    ]
}

/// The sums, differences and products of halves that a shader names: the device's own, or `f32`'s rounded.
pub(super) fn half_arithmetic(shader: &str, has_f16: bool) -> String {
    let operators = [("add_f16", '+'), ("sub_f16", '-'), ("mul_f16", '*')].into_iter();
    let declare = |(name, symbol)| {
        let value = match has_f16 {
            true => format!("f32(f16(x) {symbol} f16(y))"),
            false => format!("f16_value(f16_bits(x {symbol} y))"),
        };
        format!("fn {name}(x: f32, y: f32) -> f32 {{\n    return {value};\n}}\n\n")
    };
    operators.filter(|(name, _)| shader.contains(name)).map(declare).collect()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

/// Appends all that a shader names, directly or not.
pub(super) fn link(mut shader: String, has_f64: bool) -> String {
    let declarations = if has_f64 { &WITH_F64 } else { &WITHOUT_F64 };
    let mut linked = HashSet::new();
    let mut read = 0;
    while read < shader.len() {
        let code = shader[read..].lines().filter(|line| !line.trim_start().starts_with("//"));
        let named = code.flat_map(words).filter_map(|word| declarations.get_key_value(word));
        let added: String =
            named.filter(|(name, _)| linked.insert(*name)).map(|(_, text)| format!("\n{text}\n")).collect();
        read = shader.len();
        shader += &added;
    }
    shader
}
