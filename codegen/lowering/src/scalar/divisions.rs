//! Division by a constant as a multiplication by its scaled reciprocal, which also has a form on vectors. The method is
//! Granlund and Montgomery's.
//!
//! Divisions of indices stay, since [`Bounds`](crate::loops::Bounds) reads them.

use marlstone_arith::{self as arith, ArithDialectOperation as Arith, IntegerPredicate};
use marlstone_ir::{Arena, Operation, Type, Value, rewrite::require};

use super::{constant_word, functions, word_bits};
use crate::Emitter;

/// `expand-constant-divisions`.
pub(crate) fn expand_constant_divisions(root: Operation, ir: &mut Arena) {
    for function in functions(root, ir) {
        for operation in function.walk(ir).collect::<Vec<_>>() {
            expand(operation, ir);
        }
    }
}

fn expand(operation: Operation, ir: &mut Arena) -> Option<()> {
    let (is_signed, is_remainder) = match Arith::of(operation, ir)? {
        Arith::DivSI(_) => (true, false),
        Arith::RemSI(_) => (true, true),
        Arith::DivUI(_) => (false, false),
        Arith::RemUI(_) => (false, true),
        _ => return None,
    };
    let &[dividend, divisor] = operation.operands(ir) else { return None };
    let bits =
        word_bits(dividend.ty(ir)).filter(|bits| !dividend.ty(ir).is_index() && matches!(bits, 8 | 16 | 32 | 64))?;
    let number = constant_word(divisor, ir)?;
    let magnitude = if is_signed { number.unsigned_abs() } else { number.cast_unsigned() & u64::MAX >> (64 - bits) };
    // Whether a power of two divides a number shows in its low bits, whatever its sign.
    let is_signed = is_signed && !(is_remainder && magnitude.is_power_of_two() && is_only_tested(operation, ir));
    // The body of a nest has a vectoriser of its own, which must still recognise it.
    require(magnitude > 1 && operation.parent_operation(ir)?.definition(ir).dialect_name() != "linalg")?;

    let emitter = &mut Emitter::before(ir, operation);
    let mut result = if is_signed {
        signed_quotient(emitter, dividend, magnitude, bits)
    } else {
        unsigned_quotient(emitter, dividend, magnitude, bits)
    };
    if is_signed && number < 0 {
        let zero = emitter.integer(dividend.ty(emitter), 0);
        result = emitter.apply::<arith::SubIOperation>(&[zero, result]);
    }
    if is_remainder && !is_signed && magnitude.is_power_of_two() {
        result = emitter.with_constant::<arith::AndIOperation>(dividend, (magnitude - 1).cast_signed());
    } else if is_remainder {
        let multiple = emitter.apply::<arith::MulIOperation>(&[result, divisor]);
        result = emitter.apply::<arith::SubIOperation>(&[dividend, multiple]);
    }
    operation.replace_with(ir, &[result]);
    Some(())
}

/// Whether all that matters of an operation's result is if it is zero.
fn is_only_tested(operation: Operation, ir: &Arena) -> bool {
    operation.results(ir)[0].users(ir).all(|user| {
        user.cast::<arith::CmpIOperation>(ir).is_some_and(|test| {
            matches!(test.predicate(ir), IntegerPredicate::Equal | IntegerPredicate::NotEqual)
                && test.rhs(ir).is_zero(ir)
        })
    })
}

fn unsigned_quotient(emitter: &mut Emitter, dividend: Value, divisor: u64, bits: u32) -> Value {
    let shift = |emitter: &mut Emitter, value, amount: u32| {
        emitter.with_constant::<arith::ShRUIOperation>(value, amount.into())
    };
    let scale = divisor.ilog2();
    if divisor.is_power_of_two() {
        return shift(emitter, dividend, scale);
    }
    let divisor = u128::from(divisor);
    let reciprocal = (1_u128 << (bits + scale)).div_ceil(divisor);
    if reciprocal * divisor - (1 << (bits + scale)) <= 1 << scale {
        let high = high_half(emitter, dividend, reciprocal as i128, false, bits);
        return shift(emitter, high, scale);
    }
    // One more bit is needed. The top bit of that reciprocal is added apart, in a way that cannot overflow.
    let rest = (((2 << scale) - divisor) << bits) / divisor + 1;
    let high = high_half(emitter, dividend, rest as i128, false, bits);
    let difference = emitter.apply::<arith::SubIOperation>(&[dividend, high]);
    let half = shift(emitter, difference, 1);
    let mean = emitter.apply::<arith::AddIOperation>(&[half, high]);
    shift(emitter, mean, scale)
}

fn signed_quotient(emitter: &mut Emitter, dividend: Value, divisor: u64, bits: u32) -> Value {
    let shift = |emitter: &mut Emitter, value, amount: u32| {
        emitter.with_constant::<arith::ShRSIOperation>(value, amount.into())
    };
    let sign = shift(emitter, dividend, bits - 1);
    let scale = divisor.ilog2();
    if divisor.is_power_of_two() {
        // A shift rounds down, so a negative dividend is first raised to just below the next multiple.
        let signs = if scale == 1 { dividend } else { sign };
        let bias = emitter.with_constant::<arith::ShRUIOperation>(signs, (bits - scale).into());
        let raised = emitter.apply::<arith::AddIOperation>(&[dividend, bias]);
        return shift(emitter, raised, scale);
    }
    let reciprocal = ((1_u128 << (bits + scale)) / u128::from(divisor) + 1) as i128;
    let high = high_half(emitter, dividend, reciprocal - (1 << bits), true, bits);
    let product = emitter.apply::<arith::AddIOperation>(&[high, dividend]);
    let floor = shift(emitter, product, scale);
    emitter.apply::<arith::SubIOperation>(&[floor, sign])
}

/// The upper half of a product with a constant.
fn high_half(emitter: &mut Emitter, value: Value, factor: i128, is_signed: bool, bits: u32) -> Value {
    let ty = value.ty(emitter);
    if bits == 64 {
        let definition = if is_signed {
            arith::MulSIExtendedOperation::definition()
        } else {
            arith::MulUIExtendedOperation::definition()
        };
        let operands = [value, emitter.integer(ty, factor as i64)];
        return emitter.plain(definition, &operands, &[ty, ty]).results(emitter)[1];
    }
    let double = Type::integer(emitter.context(), 2 * bits);
    let extended = match is_signed {
        true => emitter.yielding::<arith::ExtSIOperation>(&[value], double),
        false => emitter.yielding::<arith::ExtUIOperation>(&[value], double),
    };
    let product = emitter.with_constant::<arith::MulIOperation>(extended, factor as i64);
    let high = emitter.with_constant::<arith::ShRUIOperation>(product, bits.into());
    emitter.yielding::<arith::TruncIOperation>(&[high], ty)
}
