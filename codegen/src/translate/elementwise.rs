//! Applies a primitive to scalars and vectors: a register at a time where the hardware can, and else by lanes.

use marlstone_arith as arith;
use marlstone_index as index;
use marlstone_ir::{Arena, Operation, Result, Value, definition::AttributeKind, ensure, ensure_supported};
use marlstone_llvm as llvm;

use super::{
    Translator,
    code::Reg,
    limbs::limbed_width,
    primitives::{Float, Integer, Primitive, primitives_of},
    representation::{Numbers, Parts, Scalar},
};

impl Translator<'_, '_, '_> {
    /// Translates the operation if it is elementwise, and says whether it is.
    pub(super) fn elementwise(&mut self, operation: Operation) -> Result<bool> {
        let ir = self.ir;
        let comparison = comparison_of(operation, ir).map(|primitive| [primitive]);
        let Some(primitives) =
            comparison.as_ref().map(|it| &it[..]).or_else(|| primitives_of(operation.definition(ir)))
        else {
            return Ok(false);
        };
        let rounding = operation.cast::<arith::TruncFOperation>(ir).and_then(|it| it.roundingmode(ir));
        ensure_supported!(
            rounding.is_none_or(|mode| mode == arith::RoundingMode::ToNearestEven),
            "can only round to nearest even on the CPU"
        );
        let has_limbs =
            operation.operand_types(ir).chain(operation.result_types(ir)).any(|ty| limbed_width(ty).is_some());
        for (&primitive, &result) in primitives.iter().zip(operation.results(ir)) {
            if has_limbs {
                let parts = self.on_limbs(primitive, operation.operands(ir), result.ty(ir))?;
                self.bind(result, &parts);
                continue;
            }
            let (from, to) = (self.numbers(operation.operands(ir)[0])?, self.numbers(result)?);
            ensure!(from.count == to.count, "has {} results for {} operands", to.count, from.count);
            let parts = self.map(primitive, operation.operands(ir), to)?;
            self.values.insert(result, parts);
        }
        Ok(true)
    }

    pub(super) fn multiply_add(&mut self, operation: Operation) -> Result<()> {
        let result = operation.results(self.ir)[0];
        let parts =
            self.map(Primitive::Float(Float::MultiplyAdd), operation.operands(self.ir), self.numbers(result)?)?;
        self.bind(result, &parts);
        Ok(())
    }

    fn map(&mut self, primitive: Primitive, operands: &[Value], to: Numbers) -> Result<Parts> {
        let (code, from) = (self.code, self.numbers(operands[0])?);
        if primitive == Primitive::Float(Float::IntegerPower)
            && let Some(power @ 1..=16) = self.uniform_integer(operands[1])
            && operands[1].ty(self.ir).element_type_or_self().bit_width() > Some(5)
        {
            return Ok(self
                .parts(operands[0])?
                .into_iter()
                .map(|x| code.wrap(from.scalar, code.small_power(x, power)))
                .collect());
        }
        let mut inputs = operands.iter().map(|&operand| self.loose_parts(operand)).collect::<Result<Vec<_>>>()?;
        let ty = code.type_of(inputs[0][0]);
        if from.is_wide && from.scalar == Scalar::Integer(1) {
            inputs.iter_mut().for_each(|masks| *masks = code.masks_for(ty, masks));
        }
        if ty.is_vector() && inputs.iter().all(|parts| code.type_of(parts[0]) == ty) {
            let packed = match code.wide {
                Some(_) if from.is_wide => self.wide_map(primitive, &inputs, from, to),
                Some(_) => None,
                None => self.map_packed(primitive, operands, &inputs, from, to),
            };
            if let Some(parts) = packed {
                return Ok(parts);
            }
        }
        let mut lanes = Vec::new();
        for (&operand, parts) in operands.iter().zip(&inputs) {
            let scalar = Numbers::of(operand.ty(self.ir))?.scalar;
            let mut numbers = code.unpack(scalar, parts);
            if primitive == Primitive::Float(Float::IntegerPower) && scalar != from.scalar {
                numbers.iter_mut().for_each(|it| *it = code.convert(scalar, Scalar::Integer(64), *it, true));
                // LLVM has one power for all lanes.
                numbers.resize(from.count, numbers[0]);
            }
            lanes.push(numbers);
        }
        let numbers = self.zip(primitive, from.scalar, to.scalar, &lanes);
        Ok(code.pack(to, &numbers))
    }

    fn map_packed(
        &mut self,
        primitive: Primitive,
        operands: &[Value],
        inputs: &[Parts],
        from: Numbers,
        to: Numbers,
    ) -> Option<Parts> {
        let code = self.code;
        let is_mask = from.scalar == Scalar::Integer(1);
        let is_direct = match primitive {
            Primitive::Integer(Integer::And | Integer::Or | Integer::Xor) if is_mask => {
                return Some(self.zip(primitive, Scalar::Integer(64), Scalar::Integer(64), inputs));
            }
            _ if is_mask => false,
            Primitive::Convert(is_signed) => return code.convert_packed(from, to, &inputs[0], is_signed),
            Primitive::Bitcast if from.lanes == to.lanes && !from.scalar.is_narrow_float() => {
                return Some(inputs[0].iter().map(|&part| code.bitcast(to.register(), part)).collect());
            }
            Primitive::Bitcast => false,
            Primitive::Integer(shift @ (Integer::ShiftLeft | Integer::ShiftRight(_))) => {
                let amount = self.uniform_integer(operands[1])? as u32;
                let shifted = |&part: &Reg| match shift {
                    Integer::ShiftRight(is_signed) => code.shift_right(part, amount, is_signed),
                    _ => code.shift_left(part, amount),
                };
                return Some(inputs[0].iter().map(shifted).collect());
            }
            // x86 cannot multiply bytes.
            Primitive::Integer(Integer::Multiply) => from.scalar.width() > 8,
            Primitive::Integer(integer) => integer.works_on_vectors(),
            Primitive::Float(float) => float.works_on_vectors(from.scalar),
        };
        is_direct.then(|| self.zip(primitive, from.scalar, to.scalar, inputs))
    }

    pub(super) fn zip(&mut self, primitive: Primitive, from: Scalar, to: Scalar, inputs: &[Parts]) -> Parts {
        let at = |position: usize| inputs.iter().map(|parts| parts[position]).collect::<Parts>();
        (0..inputs[0].len()).map(|position| self.apply(primitive, from, to, &at(position))).collect()
    }

    /// One primitive on one register of each operand.
    pub(super) fn apply(&mut self, primitive: Primitive, from: Scalar, to: Scalar, operands: &[Reg]) -> Reg {
        let code = self.code;
        match primitive {
            Primitive::Integer(integer) => self.integer(integer, from, operands),
            Primitive::Float(float) => self.float(float, from, operands),
            Primitive::Convert(is_signed) => code.convert(from, to, operands[0], is_signed),
            Primitive::Bitcast => code.with_bits(to, code.bits_of(from, operands[0])),
        }
    }

    pub(super) fn select(&mut self, select: Operation) -> Result<()> {
        let (ir, code, operands, result) = (self.ir, self.code, select.operands(self.ir), select.results(self.ir)[0]);
        let mask = self.loose_parts(operands[0])?;
        let (chosen, other) = (self.parts(operands[1])?, self.parts(operands[2])?);
        let each = |mask: &[Reg], chosen: &[Reg], other: &[Reg]| -> Parts {
            mask.iter().cycle().zip(chosen.iter().zip(other)).map(|(&mask, (&x, &y))| code.select(mask, x, y)).collect()
        };
        let are_packed = [&mask, &chosen].map(|parts| code.type_of(parts[0]).is_vector());
        let parts = if code.wide.is_some() && are_packed == [true; 2] {
            each(&code.masks_for(code.type_of(chosen[0]), &mask), &chosen, &other)
        } else if !operands[0].ty(ir).is_vector() || mask.len() == chosen.len() {
            each(&mask, &chosen, &other)
        } else {
            let layout = self.numbers(result)?;
            let [chosen, other] = [chosen, other].map(|parts| code.unpack(layout.scalar, &parts));
            code.pack(layout, &each(&code.unpack(Scalar::Integer(1), &mask), &chosen, &other))
        };
        self.bind(result, &parts);
        Ok(())
    }
}

/// The llvm dialect numbers its predicates as arith does.
fn comparison_of(operation: Operation, ir: &Arena) -> Option<Primitive> {
    let predicate = || operation.attribute(ir, "predicate");
    if operation.is::<arith::CmpIOperation>(ir) || operation.is::<llvm::ICmpOperation>(ir) {
        Some(Primitive::Integer(Integer::Compare(arith::IntegerPredicate::decode(predicate()?)?)))
    } else if operation.is::<arith::CmpFOperation>(ir) || operation.is::<llvm::FCmpOperation>(ir) {
        Some(Primitive::Float(Float::Compare(arith::FloatPredicate::decode(predicate()?)?)))
    } else {
        let predicate = operation.cast::<index::CmpOperation>(ir)?.pred(ir);
        Some(Primitive::Integer(Integer::Compare(integer_predicate(predicate))))
    }
}

fn integer_predicate(predicate: index::IndexPredicate) -> arith::IntegerPredicate {
    macro_rules! same {
        ($($case:ident)*) => {
            match predicate {
                $(index::IndexPredicate::$case => arith::IntegerPredicate::$case,)*
            }
        };
    }
    same!(
        Equal NotEqual SignedLess SignedLessOrEqual SignedGreater SignedGreaterOrEqual UnsignedLess UnsignedLessOrEqual
        UnsignedGreater UnsignedGreaterOrEqual
    )
}
