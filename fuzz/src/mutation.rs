//! Small changes to MLIR text that tend to leave it readable.

use fastrand::Rng;

const NUMBERS: &[&str] =
    &["0", "1", "2", "3", "-1", "7", "64", "2147483648", "9223372036854775807", "-9223372036854775808", "?"];
const TYPES: &[&str] = &[
    "i0",
    "i1",
    "i8",
    "i64",
    "i128",
    "ui8",
    "si32",
    "index",
    "f16",
    "f64",
    "f8E5M2",
    "none",
    "complex<f32>",
    "vector<f32>",
    "vector<[4]xi1>",
    "tensor<*xf32>",
    "tensor<0xi32>",
    "memref<?xf32>",
    "!llvm.ptr",
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Type,
    Value,
    Word,
    Other,
}

/// Numbers stand alone even inside a shape.
fn tokens(mut text: &str) -> Vec<(Kind, &str)> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let run = |belongs: fn(char) -> bool| text[1..].find(|it| !belongs(it)).map_or(text.len(), |end| end + 1);
        let name = || run(|it| it.is_ascii_alphanumeric() || "_.".contains(it));
        let follows_size = tokens.last().is_some_and(|it: &(Kind, _)| it.0 == Kind::Number);
        let (kind, length) = match first {
            '0'..='9' | '?' => (Kind::Number, run(|it| it.is_ascii_digit())),
            '%' | '^' | '@' => (Kind::Value, name()),
            'x' if follows_size => (Kind::Other, 1),
            'i' | 'f' if text.starts_with("index") || text[1..].starts_with(|it: char| it.is_ascii_digit()) => {
                (Kind::Type, name())
            }
            'a'..='z' | 'A'..='Z' => (Kind::Word, name()),
            _ => (Kind::Other, first.len_utf8()),
        };
        tokens.push((kind, &text[..length]));
        text = &text[length..];
    }
    tokens
}

/// Replaces one token, or all that are like it, or drops or repeats a line.
pub fn mutate(text: &str, random: &mut Rng) -> String {
    let tokens = tokens(text);
    let places: Vec<usize> = (0..tokens.len()).filter(|&it| tokens[it].0 != Kind::Other).collect();
    let Some(place) = random.choice(places).filter(|_| random.u8(..8) > 0) else {
        let mut lines: Vec<&str> = text.split('\n').collect();
        let [from, to] = [(); 2].map(|()| random.usize(..lines.len()));
        if random.bool() {
            lines[to] = ""
        } else {
            lines.insert(to, lines[from])
        }
        return lines.join("\n");
    };
    let (kind, old) = tokens[place];
    let own: Vec<&str> = tokens.iter().filter(|it| it.0 == kind).map(|it| it.1).collect();
    let choices = match kind {
        Kind::Number if random.bool() => NUMBERS,
        Kind::Type if random.bool() => TYPES,
        _ => &own,
    };
    let (new, is_everywhere) = (choices[random.usize(..choices.len())], kind != Kind::Value && random.bool());
    let replaced = |(at, &(_, token))| if at == place || is_everywhere && token == old { new } else { token };
    tokens.iter().enumerate().map(replaced).collect()
}
