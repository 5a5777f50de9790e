//! Random bits that follow from a given state, and random numbers that follow from a hidden one.

pub(super) mod bits;
mod ciphers;

use std::f64::consts::TAU;

use ciphers::{DOUBLE_WORD, joined, philox};
use marlstone_arith as arith;
use marlstone_ir::{
    InsertionPoint, IntegerAttribute, Result, StringAttribute, SymbolRefAttribute, SymbolTables, Type, Value, bail,
    ensure,
};
use marlstone_ml_program::{GlobalLoadOperation, GlobalOperation, GlobalStoreOperation};
use marlstone_stablehlo::{RngDistribution, RngOperation};

use super::{regions::only_element, scalars, sizes};
use crate::{
    Emitter,
    build::{Element, Scalar},
};

/// The global that counts how often any `stablehlo.rng` has run.
const DRAW_COUNT: &str = "stablehlo.rng.draws";

/// `stablehlo.rng`. Each element is made from the Philox block of its position, with the number of the draw as the key.
pub(super) fn draw(e: &mut Emitter, operation: RngOperation, symbols: &mut SymbolTables) -> Result<Vec<Value>> {
    let result = operation.result(e);
    let element = e.element_of(result);
    let is_normal = operation.rng_distribution(e) == RngDistribution::Normal;
    ensure!(element.is_float() || !is_normal, "cannot draw {element} from a normal distribution");
    let sizes = sizes::of_result(e, result, Some(operation.shape(e)));
    let [a, b] = [operation.a(e), operation.b(e)].map(|parameter| only_element(e, parameter));
    let key = next_key(e, operation, symbols)?;

    let count = e.product(&sizes);
    let numbers = e.empty(&[count], element);
    let numbers = e.tabulate(numbers, |e, position| {
        scalars::formula(e, &[a, b, key, position[0]], element, |x| {
            let position = x[3].to(DOUBLE_WORD);
            let words = philox(x[2].to(DOUBLE_WORD), [position, position.like(0)]);
            let bits = [joined(words[0], words[1]), joined(words[2], words[3])];
            match (is_normal, x[0].element.is_float()) {
                (true, _) => normal(x[0], x[1], bits),
                (false, true) => uniform_float(x[0], x[1], bits[0]),
                (false, false) => uniform_integer(x[0], x[1], bits[0]),
            }
        })
    });
    Ok(vec![e.reshape_to(numbers, &sizes)])
}

fn next_key(e: &mut Emitter, operation: RngOperation, symbols: &mut SymbolTables) -> Result<Value> {
    let ty = Type::i64(e.context());
    let table = operation.nearest_symbol_table(e).and_then(|table| Some((table, table.regions(e)[0].entry_block(e)?)));
    let Some((table, body)) = table else { bail!("needs a module in which to keep its state") };
    if let Some(known) = symbols.get(e, table, DRAW_COUNT) {
        let is_same = known.cast::<GlobalOperation>(e).is_some_and(|it| it.r#type(e) == ty && it.is_mutable(e));
        ensure!(is_same, "keeps its state in `{DRAW_COUNT}`, but that name already stands for something else");
    } else {
        let location = e.location;
        let global = GlobalOperation::builder(location).sym_name(DRAW_COUNT).sym_visibility("private").r#type(ty);
        let global = global.is_mutable(true).value(*IntegerAttribute::new(ty, 0));
        let global = global.build(&mut Emitter::new(e, InsertionPoint::End(body), location));
        symbols.record(e, *global);
    }
    let name = SymbolRefAttribute::flat(StringAttribute::new(e.context(), DRAW_COUNT));
    let key = GlobalLoadOperation::builder(e.location).global(name).result(ty).build(e).result(e);
    let one = e.integer(ty, 1);
    let next = e.apply::<arith::AddIOperation>(&[key, one]);
    GlobalStoreOperation::builder(e.location).global(name).value(next).build(e);
    Ok(key)
}

/// A float from 0 to below 1, with as many random bits as it holds exactly.
fn fraction(bits: Scalar<'_>, element: Element) -> Scalar<'_> {
    let precision = if element == Element::F32 { 24 } else { 53 };
    (bits >> (64 - precision)).to(element) / (1_i64 << precision)
}

fn uniform_float<'s>(low: Scalar<'s>, high: Scalar<'s>, bits: Scalar<'s>) -> Scalar<'s> {
    let working = low.element.working();
    let share = fraction(bits, working);
    // The width of the range may overflow, and rounding may reach its end.
    let drawn = (low.to(working) * (share.like(1) - share) + high.to(working) * share).to(low.element);
    drawn.lt(high).select(drawn.max(low), low)
}

fn uniform_integer<'s>(low: Scalar<'s>, high: Scalar<'s>, bits: Scalar<'s>) -> Scalar<'s> {
    let width = high.to(DOUBLE_WORD) - low.to(DOUBLE_WORD);
    low + (bits % width.max(1)).to(low.element)
}

/// By the method of Box and Muller.
fn normal<'s>(mean: Scalar<'s>, deviation: Scalar<'s>, bits: [Scalar<'s>; 2]) -> Scalar<'s> {
    let working = mean.element.working();
    let [far, around] = bits.map(|bits| fraction(bits, working));
    let radius = ((far.like(1) - far).log() * -2.0).sqrt();
    mean.to(working) + deviation.to(working) * radius * (around * TAU).cos()
}
