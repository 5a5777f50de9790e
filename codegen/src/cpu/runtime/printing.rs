//! Vectors and memrefs as mlir-runner prints them.

use std::io::{Result, Write};

use crate::{Tensor, cpu::boundary::Strided, tensor::Number, translate::imports::IntegerStyle};

/// `( ( 1, 2 ), ( 3, 4 ) )`
pub(super) fn vector(output: &mut dyn Write, tensor: &Tensor, style: IntegerStyle) -> Result<()> {
    nested(output, tensor.shape(), &mut elements(tensor, style), ["( ", " )"], &|_| ", ".to_owned())
}

pub(super) fn memref(output: &mut dyn Write, array: &Strided, copy: &Tensor, is_unranked: bool) -> Result<()> {
    let Strided { base, offset, shape, strides, .. } = array;
    let rank = shape.len();
    let kind = if is_unranked { "Unranked Memref" } else { "Memref" };
    writeln!(
        output,
        "{kind} base@ = {base:p} rank = {rank} offset = {offset} sizes = {shape:?} strides = {strides:?} data = "
    )?;
    // Rows start new lines, and the elements of a row are spaced by the rank.
    let separator = |inner: usize| match inner {
        0 => format!(", {:rank$}", ""),
        _ => format!(", \n{:indent$}", "", indent = rank - inner),
    };
    let shape: &[usize] = if rank == 0 { &[1] } else { shape };
    nested(output, shape, &mut elements(copy, IntegerStyle::AsStored), ["[", "]"], &separator)?;
    writeln!(output)
}

/// `separator` gets the number of dimensions inside the items that it separates.
fn nested(
    output: &mut dyn Write,
    shape: &[usize],
    elements: &mut dyn Iterator<Item = String>,
    brackets: [&str; 2],
    separator: &dyn Fn(usize) -> String,
) -> Result<()> {
    let Some((&size, inner)) = shape.split_first() else {
        return output.write_all(elements.next().unwrap_or_default().as_bytes());
    };
    output.write_all(brackets[0].as_bytes())?;
    for index in 0..size {
        if index > 0 {
            output.write_all(separator(inner.len()).as_bytes())?;
        }
        nested(output, inner, elements, brackets, separator)?;
    }
    output.write_all(brackets[1].as_bytes())
}

fn elements(tensor: &Tensor, style: IntegerStyle) -> impl Iterator<Item = String> {
    let element = tensor.element_type();
    let number = move |bytes| match element.read_number(bytes) {
        Number::Signed(number) => match style {
            IntegerStyle::AsStored => number.to_string(),
            IntegerStyle::Unsigned => (number as u64).to_string(),
            IntegerStyle::Signed(width) => (number << (64 - width) >> (64 - width)).to_string(),
        },
        Number::Unsigned(number) => number.to_string(),
        Number::Single(number) => general(number.into()),
        Number::Double(number) => general(number),
    };
    tensor.view().bytes().chunks_exact(element.size()).map(move |bytes| match bytes.split_at(element.part_size()) {
        (real, []) => number(real),
        (real, imaginary) => format!("({},{})", number(real), number(imaginary)),
    })
}

/// C's `%g`: six significant digits, without trailing zeros.
pub(super) fn general(number: f64) -> String {
    if !number.is_finite() {
        return format!(
            "{}{}",
            if number.is_sign_negative() { "-" } else { "" },
            if number.is_nan() { "nan" } else { "inf" }
        );
    }
    let trimmed = |digits: &str| {
        (if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }).to_owned()
    };
    let scientific = format!("{number:.5e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse::<i32>().unwrap_or_default() {
        exponent @ -4..6 => trimmed(&format!("{number:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trimmed(digits)),
    }
}

#[test]
fn numbers_print_as_in_c() {
    let printed = [0.0, -0.0, 100000.0, 999999.5, 0.0001, 0.00001234567, 1.0 / 3.0, f64::NEG_INFINITY].map(general);
    assert_eq!(printed, ["0", "-0", "100000", "1e+06", "0.0001", "1.23457e-05", "0.333333", "-inf"]);
}
