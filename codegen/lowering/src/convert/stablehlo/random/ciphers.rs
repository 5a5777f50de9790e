//! The counter-based generators of Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3".
//!
//! Each scrambles a counter under a key, so any block of a stream is computed without those before it.

use crate::build::{Element, Scalar};

pub(super) const WORD: Element = Element::unsigned(32);
pub(super) const DOUBLE_WORD: Element = Element::unsigned(64);

/// The low and the high word.
fn halves(double: Scalar<'_>) -> [Scalar<'_>; 2] {
    [double.to(WORD), (double >> 32).to(WORD)]
}

pub(super) fn joined<'s>(low: Scalar<'s>, high: Scalar<'s>) -> Scalar<'s> {
    low.to(DOUBLE_WORD) | (high.to(DOUBLE_WORD) << 32)
}

/// Threefry-2x32 with 20 rounds.
pub(super) fn threefry<'s>(key: Scalar<'s>, counter: Scalar<'s>) -> [Scalar<'s>; 2] {
    const ROTATIONS: [[i64; 4]; 2] = [[13, 15, 26, 6], [17, 29, 16, 24]];
    const PARITY: i64 = 0x1BD1_1BDA;

    let [low, high] = halves(key);
    let keys = [low, high, low ^ high ^ PARITY];
    let [mut x, mut y] = halves(counter);
    x = x + keys[0];
    y = y + keys[1];
    for group in 0..5 {
        for rotation in ROTATIONS[group % 2] {
            x = x + y;
            y = ((y << rotation) | (y >> (32 - rotation))) ^ x;
        }
        x = x + keys[(group + 1) % 3];
        y = y + keys[(group + 2) % 3] + (group as i64 + 1);
    }
    [x, y]
}

/// Philox-4x32 with 10 rounds. The counter is its low and its high 64 bits.
pub(super) fn philox<'s>(key: Scalar<'s>, counter: [Scalar<'s>; 2]) -> [Scalar<'s>; 4] {
    const MULTIPLIERS: [i64; 2] = [0xD251_1F53, 0xCD9E_8D57];
    const KEY_STEPS: [i64; 2] = [0x9E37_79B9, 0xBB67_AE85];

    let mut key = halves(key);
    let [[a, b], [c, d]] = counter.map(halves);
    let mut words = [a, b, c, d];
    for _ in 0..10 {
        let [first_low, first_high] = halves(words[0].to(DOUBLE_WORD) * MULTIPLIERS[0]);
        let [second_low, second_high] = halves(words[2].to(DOUBLE_WORD) * MULTIPLIERS[1]);
        words = [second_high ^ words[1] ^ key[0], second_low, first_high ^ words[3] ^ key[1], first_low];
        key = [key[0] + KEY_STEPS[0], key[1] + KEY_STEPS[1]];
    }
    words
}

/// A counter of 128 bits, some steps later.
pub(super) fn advanced<'s>([low, high]: [Scalar<'s>; 2], steps: Scalar<'s>) -> [Scalar<'s>; 2] {
    let sum = low + steps;
    [sum, high + sum.lt(low).to(DOUBLE_WORD)]
}
