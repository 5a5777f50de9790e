//! Where a driver's algebra would change a float result.
//!
//! Shader compilers treat floats as real numbers. They make `x - x` and `x * 0` zero although `x` may be infinite,
//! leave `x / 0.0` undefined, and cancel `(x + c) - c`, which is how programs round. WGSL has no way to forbid that,
//! but a driver cannot rewrite what it cannot see. So the writer hides an operand behind a bit operation with a zero
//! that only the host knows, and this analysis finds the few operands that need it:
//!
//! - a constant that is zero, infinite or NaN, or what a driver can work out to be one;
//! - both sides of a sum in which a term meets its negative, or a constant meets another;
//! - both sides of a product in which a factor meets its inverse, or a very large or small constant meets another.
//!
//! A driver also merges equal expressions, so values are compared by a *fingerprint* of how they are computed. Equal
//! fingerprints of unequal values, such as two loads with a store between them, only cost a needless instruction.

use std::hash::{DefaultHasher, Hash, Hasher};

use hashbrown::{HashMap, HashSet};
use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_ir::{Arena, Operation, Traits, Use, Value};
use marlstone_math::MathDialectOperation as Math;
use marlstone_memref::{LoadOperation, StoreOperation};

use crate::gpu::launch::Launch;

/// How far a sum or product is taken apart.
const DEPTH: u32 = 4;
/// Constant factors up to this, and down to its inverse, can be merged at the price of a rounding error.
const MODEST_FACTOR: f64 = 65536.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    Sum,
    Product,
}

/// A term of a sum, or a factor of a product.
struct Member {
    value: Value,
    is_inverse: bool,
}

pub(super) fn operands_to_hide(launch: &Launch, ir: &Arena) -> HashSet<Use> {
    let mut analysis = Cancellation {
        ir,
        fingerprints: HashMap::new(),
        sources: launch.arguments.iter().copied().collect(),
        stored: HashMap::new(),
        foldable: HashSet::new(),
    };
    let mut hidden = HashSet::new();
    for operation in launch.body.walk(ir) {
        analysis.record(operation);
        if !is_rewritable(operation, ir) {
            continue;
        }
        let cancels = analysis.cancels(operation);
        for (index, &operand) in operation.operands(ir).iter().enumerate() {
            if operand.ty(ir).is_float() && (cancels || analysis.may_be_special(operand)) {
                hidden.insert(Use { operation, index });
            }
        }
    }
    hidden
}

/// Comparisons, minima and the like test bits, which drivers leave alone.
fn is_rewritable(operation: Operation, ir: &Arena) -> bool {
    Math::of(operation, ir).is_some_and(|math| !matches!(math, Math::CopySign(_) | Math::ClampF(_)))
        || matches!(
            Arith::of(operation, ir),
            Some(Arith::AddF(_) | Arith::SubF(_) | Arith::MulF(_) | Arith::DivF(_) | Arith::RemF(_))
        )
}

struct Cancellation<'a, 'c> {
    ir: &'a Arena<'c>,
    fingerprints: HashMap<Value, u64>,
    /// What a kernel's argument stands for, and what a load finds where the kernel has stored it.
    sources: HashMap<Value, Value>,
    /// By the fingerprint of the address.
    stored: HashMap<u64, Value>,
    /// The values that are computed from constants alone.
    foldable: HashSet<Value>,
}

impl Cancellation<'_, '_> {
    fn record(&mut self, operation: Operation) {
        let ir = self.ir;
        let operands = operation.operands(ir);
        if let Some(store) = operation.cast::<StoreOperation>(ir) {
            self.stored.insert(self.fingerprint_of_all(&operands[1..]), self.source(store.value(ir)));
        }
        if let Some(load) = operation.cast::<LoadOperation>(ir) {
            let stored = self.stored.get(&self.fingerprint_of_all(operands));
            self.sources.extend(stored.map(|&stored| (load.result(ir), stored)));
        }
        let is_load = operation.is::<LoadOperation>(ir) || operation.is::<marlstone_vector::LoadOperation>(ir);
        let is_arithmetic = operation.has(ir, Traits::NoMemoryEffect) && operation.regions(ir).is_empty();
        if !is_load && !is_arithmetic {
            return;
        }
        let mut inputs: Vec<u64> = operands.iter().map(|&operand| self.fingerprint(operand)).collect();
        if operation.has(ir, Traits::Commutative) {
            inputs.sort_unstable();
        }
        let mut hasher = DefaultHasher::new();
        operation.hash_signature(ir, &mut hasher);
        inputs.hash(&mut hasher);
        let is_foldable = !operands.is_empty() && operands.iter().all(|&operand| self.is_known(operand));
        for (position, &result) in operation.results(ir).iter().enumerate() {
            position.hash(&mut hasher);
            self.fingerprints.insert(result, hasher.finish());
            if is_foldable {
                self.foldable.insert(result);
            }
        }
    }

    fn source(&self, value: Value) -> Value {
        self.sources.get(&value).copied().unwrap_or(value)
    }

    fn fingerprint(&self, value: Value) -> u64 {
        let value = self.source(value);
        let mut hasher = DefaultHasher::new();
        if let Some(constant) = value.constant(self.ir) {
            constant.hash(&mut hasher);
        } else if let Some(&fingerprint) = self.fingerprints.get(&value) {
            return fingerprint;
        } else {
            value.hash(&mut hasher);
        }
        hasher.finish()
    }

    fn fingerprint_of_all(&self, values: &[Value]) -> u64 {
        let mut hasher = DefaultHasher::new();
        for &value in values {
            self.fingerprint(value).hash(&mut hasher);
        }
        hasher.finish()
    }

    fn is_known(&self, value: Value) -> bool {
        let value = self.source(value);
        self.foldable.contains(&value) || value.constant(self.ir).is_some()
    }

    fn constant(&self, value: Value) -> Option<f64> {
        self.source(value).constant_float(self.ir).map(|constant| constant.to_f64())
    }

    /// Whether a driver may know it to be zero, infinite or NaN, on one side of a choice at least.
    fn may_be_special(&self, value: Value) -> bool {
        let ir = self.ir;
        let is_special = |value| self.is_known(value) && self.constant(value).is_none_or(|number| !number.is_normal());
        match self.source(value).defining_operation(ir).and_then(|it| Arith::of(it, ir)) {
            Some(Arith::Select(select)) => {
                let choices = [select.true_value(ir), select.false_value(ir)];
                choices.iter().all(|&it| self.is_known(it)) && choices.into_iter().any(is_special)
            }
            Some(cast @ (Arith::SIToFP(_) | Arith::UIToFP(_))) => {
                is_special(value) || Operation::from(cast).operands(ir)[0].ty(ir).is_bool()
            }
            _ => is_special(value),
        }
    }

    fn cancels(&self, operation: Operation) -> bool {
        let (group, is_inverse) = match Arith::of(operation, self.ir) {
            Some(Arith::AddF(_)) => (Group::Sum, false),
            Some(Arith::SubF(_)) => (Group::Sum, true),
            Some(Arith::MulF(_)) => (Group::Product, false),
            Some(Arith::DivF(_)) => (Group::Product, true),
            _ => return false,
        };
        let operands = operation.operands(self.ir);
        let mut left = Vec::new();
        let mut right = Vec::new();
        self.take_apart(Member { value: operands[0], is_inverse: false }, group, DEPTH, &mut left);
        self.take_apart(Member { value: operands[1], is_inverse }, group, DEPTH, &mut right);
        left.iter().any(|one| right.iter().any(|other| self.interact(one, other, group)))
    }

    fn interact(&self, one: &Member, other: &Member, group: Group) -> bool {
        if one.is_inverse != other.is_inverse && self.fingerprint(one.value) == self.fingerprint(other.value) {
            return true;
        }
        let is_modest = |member: &Member| {
            self.constant(member.value).is_some_and(|it| (MODEST_FACTOR.recip()..=MODEST_FACTOR).contains(&it.abs()))
        };
        let are_known = self.is_known(one.value) && self.is_known(other.value);
        are_known && (group == Group::Sum || !is_modest(one) || !is_modest(other))
    }

    /// Lists a member, and the members that it is made of.
    fn take_apart(&self, whole: Member, group: Group, depth: u32, members: &mut Vec<Member>) {
        let ir = self.ir;
        let is_inverse = whole.is_inverse;
        let maker = self.source(whole.value).defining_operation(ir);
        members.push(whole);
        let Some(maker) = maker.filter(|_| depth > 0) else { return };
        // For each operand that is a member too: whether it is inverted.
        let inversions: &[Option<bool>] = match (group, Arith::of(maker, ir)) {
            (Group::Sum, Some(Arith::AddF(_))) | (Group::Product, Some(Arith::MulF(_))) => &[Some(false), Some(false)],
            (Group::Sum, Some(Arith::SubF(_))) | (Group::Product, Some(Arith::DivF(_))) => &[Some(false), Some(true)],
            (_, Some(Arith::NegF(_))) => &[Some(group == Group::Sum)],
            (Group::Sum, None) if matches!(Math::of(maker, ir), Some(Math::Fma(_))) => &[None, None, Some(false)],
            _ => &[],
        };
        for (&value, &inversion) in maker.operands(ir).iter().zip(inversions) {
            if let Some(inverts) = inversion {
                self.take_apart(Member { value, is_inverse: is_inverse != inverts }, group, depth - 1, members);
            }
        }
    }
}
