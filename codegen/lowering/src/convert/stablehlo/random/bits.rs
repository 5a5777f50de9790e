//! `rng_bit_generator`, with the bits and the next state that XLA's CPU back end gives.
//!
//! The state is a key and a counter, of 64 bits each. Philox takes the high half of its counter from a third number, or
//! else from the key. An element takes one word of a block, cut to its width, or two words if it has 64 bits.

use marlstone_ir::{Result, Type, Value, bail, definition::AttributeKind, ensure, ensure_supported};
use marlstone_stablehlo::{CustomCallOperation, RngAlgorithm, RngBitGeneratorOperation};
use marlstone_support::Mixed::{self, Static};

use super::{
    super::{
        nest::{Access, compute, nest},
        scalars, sizes,
    },
    ciphers::{DOUBLE_WORD, WORD, advanced, joined, philox, threefry},
};
use crate::{
    Emitter, SliceSpec,
    build::{Body, Element, Scalar, signless_type},
};

pub(in super::super) fn generate(e: &mut Emitter, operation: RngBitGeneratorOperation) -> Result<Vec<Value>> {
    let output = operation.output(e);
    let sizes = sizes::of_result(e, output, None);
    let stream = Stream::read(e, operation.rng_algorithm(e), operation.initial_state(e))?;
    stream.take(e, &sizes, e.element_of(output))
}

/// `stablehlo.dynamic_rng_bit_generator`, which has the output's sizes as an operand.
pub(in super::super) fn generate_to_given_sizes(
    e: &mut Emitter,
    call: CustomCallOperation,
    inputs: &[Value],
) -> Result<Vec<Value>> {
    let (&[state, list], &[_, output]) = (inputs, call.results(e)) else {
        bail!("needs a state and a shape, and gives a state and bits");
    };
    let Some(algorithm) = call.attribute(e, "rng_algorithm").and_then(RngAlgorithm::decode) else {
        bail!("needs an `rng_algorithm`");
    };
    sizes::ensure_list(e, list, &[e.rank_of(output) as i64])?;
    let sizes = sizes::of_result(e, output, Some(list));
    Stream::read(e, algorithm, state)?.take(e, &sizes, e.element_of(output))
}

struct Stream {
    is_threefry: bool,
    state: Value,
    /// The state's numbers of 64 bits, without a sign.
    numbers: Vec<Value>,
}

impl Stream {
    fn read(e: &mut Emitter, algorithm: RngAlgorithm, state: Value) -> Result<Self> {
        let is_threefry = algorithm == RngAlgorithm::ThreeFry;
        let element = e.element_of(state);
        let is_long_enough = matches!(state.ty(e).shape(), Some([2 | 3]));
        ensure_supported!(
            is_long_enough && element.is_integer() && element.bit_width() == Some(64),
            "needs a state of two or three 64-bit integers, not {}",
            state.ty(e)
        );
        let mut numbers = Vec::new();
        for position in 0..state.ty(e).shape().unwrap_or_default()[0] {
            let position = e.index(position);
            let number = e.load(state, &[position]);
            numbers.push(e.relabel(number, signless_type(element)));
        }
        Ok(Self { is_threefry, state, numbers })
    }

    /// The key and the counter, so many blocks later.
    fn after<'s>(&self, body: Body<'s>, blocks: Scalar<'s>) -> (Scalar<'s>, [Scalar<'s>; 2]) {
        let number = |position: usize| body.scalar(self.numbers[position % self.numbers.len()], DOUBLE_WORD);
        (number(0), advanced([number(1), number(2)], blocks.to(DOUBLE_WORD)))
    }

    /// The elements that one block gives.
    fn block<'s>(&self, body: Body<'s>, index: Scalar<'s>, is_wide: bool) -> Vec<Scalar<'s>> {
        let (key, counter) = self.after(body, index);
        let words = if self.is_threefry { threefry(key, counter[0]).to_vec() } else { philox(key, counter).to_vec() };
        if is_wide { words.chunks(2).map(|pair| joined(pair[0], pair[1])).collect() } else { words }
    }

    /// The next state, and a tensor of random bits.
    fn take<'c>(&self, e: &mut Emitter<'_, 'c>, sizes: &[Mixed], element: Type<'c>) -> Result<Vec<Value>> {
        ensure!(element.is_integer() || element.is_float(), "cannot give bits as {element}");
        let target = scalars::element(element);
        ensure_supported!(target.bits() <= 64, "cannot be lowered for {element}");
        let is_wide = target.bits() > 32;
        let per_block = if self.is_threefry { 2 } else { 4 } / if is_wide { 2 } else { 1 };

        // The elements of a block are neighbours along the middle one of three dimensions.
        let [outer, length, inner] = if self.is_threefry && !is_wide {
            around_halved_dimension(e, sizes)
        } else {
            [Static(1), e.product(sizes), Static(1)]
        };
        let rounded_up = e.add(length, Static(per_block - 1));
        let blocks = [outer, e.divide(rounded_up, Static(per_block)), inner];
        let block_count = e.product(&blocks);

        let word = if is_wide { DOUBLE_WORD } else { WORD }.ty(e.context());
        let lanes: Vec<Access> = (0..per_block).map(|_| Access::along(e.empty(&[block_count], word), [0])).collect();
        let lanes = nest(e, 1, &[], &lanes, |e, _| {
            e.lend(|body| self.block(body, body.counter(0), is_wide).iter().map(|word| word.value).collect())
        });
        let lanes: Vec<Access> =
            lanes.into_iter().map(|lane| Access::along(e.reshape_to(lane, &blocks), [0, 1, 3])).collect();
        let woven = e.empty(&[outer, blocks[1], Static(per_block), inner], element);
        let woven = compute(e, &lanes, woven, |e, words| {
            let lane = e.loop_index(2);
            scalars::formula(e, &[words, &[lane]].concat(), element, |x| {
                let lane = x[words.len()];
                let word = (1..words.len()).fold(x[0], |word, other| lane.eq(other as i64).select(x[other], word));
                word.to(Element::unsigned(target.bits())).reinterpret(target)
            })
        });
        let whole_length = e.multiply(blocks[1], Static(per_block));
        let mut bits = e.reshape_to(woven, &[outer, whole_length, inner]);
        if whole_length != length {
            bits = e.extract_slice(bits, &SliceSpec::contiguous(vec![Static(0); 3], vec![outer, length, inner]));
        }
        Ok(vec![self.state_after(e, block_count), e.reshape_to(bits, sizes)])
    }

    fn state_after(&self, e: &mut Emitter, block_count: Mixed) -> Value {
        let block_count = e.value(block_count);
        let counter = e.lend(|body| self.after(body, body.scalar(block_count, Element::Index)).1.map(|it| it.value));
        let kept = if self.is_threefry { 1 } else { self.numbers.len() - 1 };
        let mut state = self.state;
        for (position, &half) in (1..).zip(&counter[..kept]) {
            let half = e.relabel(half, e.element_of(state));
            let position = e.index(position);
            state = e.insert_element(half, state, &[position]);
        }
        state
    }
}

/// XLA lays Threefry's pairs along the first even dimension, or else along the first of the longest. This gives its size,
/// between the products of the sizes before and after it.
fn around_halved_dimension(e: &mut Emitter, sizes: &[Mixed]) -> [Mixed; 3] {
    // The choice is made by arithmetic, which folds for static sizes and is emitted for dynamic ones.
    const SCORE_OF_EVEN: i64 = 1 << 62;
    let mut best_score = Static(0);
    let mut best = [Static(1); 3];
    for (axis, &size) in sizes.iter().enumerate() {
        let pairs = e.divide(size, Static(2));
        let paired = e.multiply(pairs, Static(2));
        let is_odd = e.subtract(size, paired);
        let score = blend(e, is_odd, size, Static(SCORE_OF_EVEN));
        let lead = e.subtract(score, best_score);
        let lead = e.greatest(lead, Static(0));
        let is_better = e.least(lead, Static(1));
        let own = [e.product(&sizes[..axis]), size, e.product(&sizes[axis + 1..])];
        best = [0, 1, 2].map(|part| blend(e, is_better, own[part], best[part]));
        best_score = e.greatest(best_score, score);
    }
    best
}

/// `then` if the condition is 1, and `otherwise` if it is 0.
fn blend(e: &mut Emitter, condition: Mixed, then: Mixed, otherwise: Mixed) -> Mixed {
    let difference = e.subtract(then, otherwise);
    let change = e.multiply(condition, difference);
    e.add(otherwise, change)
}
