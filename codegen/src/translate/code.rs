//! Cranelift's builder behind `&self`, so that instructions nest as expressions do.
//! Most methods work alike on scalars and on vectors.

use std::cell::{RefCell, RefMut};

use cranelift_codegen::ir::{
    Block, BlockArg, Endianness, InstBuilder, InstructionData, MemFlagsData, Opcode, StackSlotData, StackSlotKind,
    Type,
    condcodes::{CondCode, FloatCC, IntCC},
    types::{F32, I64},
};
use cranelift_frontend::FunctionBuilder;

use super::wide::{Declarations, WideVectors};

/// A Cranelift value.
pub(super) type Reg = cranelift_codegen::ir::Value;

/// Every access is checked or proven before it happens, and need not be aligned.
pub(super) const ACCESS: MemFlagsData = MemFlagsData::new().with_notrap();

pub(super) struct Code<'f> {
    builder: RefCell<FunctionBuilder<'f>>,
    has_fma: bool,
    /// Present in a function that is for [our own emitter](super::wide).
    pub(super) wide: Option<WideVectors>,
    pub(super) intrinsics: RefCell<Declarations>,
}

macro_rules! instructions {
    ($($name:ident($($parameter:ident: $type:ty),*);)*) => {$(
        pub(super) fn $name(&self, $($parameter: $type),*) -> Reg {
            self.builder().ins().$name($($parameter),*)
        }
    )*};
    ($($name:ident)*: $parameters:tt) => {
        instructions! { $($name $parameters;)* }
    };
}

impl<'f> Code<'f> {
    instructions!(
        iadd isub imul udiv sdiv urem srem umulhi smulhi band bor bxor ishl ushr sshr smin smax umin umax
        fadd fsub fmul fdiv fmin fmax unarrow: (x: Reg, y: Reg)
    );
    instructions!(
        ineg iabs bnot clz ctz popcnt fneg fabs sqrt ceil floor trunc nearest swiden_low swiden_high uwiden_low
        uwiden_high: (x: Reg)
    );
    instructions!(
        ireduce uextend sextend fpromote fdemote splat scalar_to_vector fcvt_from_sint fcvt_from_uint fcvt_to_sint_sat
        fcvt_to_uint_sat: (ty: Type, x: Reg)
    );
    instructions! {
        fma(x: Reg, y: Reg, z: Reg);
        icmp(condition: IntCC, x: Reg, y: Reg);
        fcmp(condition: FloatCC, x: Reg, y: Reg);
        extractlane(x: Reg, lane: u8);
        insertlane(x: Reg, y: Reg, lane: u8);
    }

    pub(super) fn new(builder: FunctionBuilder<'f>, has_fma: bool, wide: Option<WideVectors>) -> Self {
        Self { builder: RefCell::new(builder), has_fma, wide, intrinsics: RefCell::default() }
    }

    pub(super) fn into_builder(self) -> FunctionBuilder<'f> {
        self.builder.into_inner()
    }

    pub(super) fn builder(&self) -> RefMut<'_, FunctionBuilder<'f>> {
        self.builder.borrow_mut()
    }

    pub(super) fn type_of(&self, x: Reg) -> Type {
        self.builder().func.dfg.value_type(x)
    }

    /// A constant of any type, with these bits in each lane.
    pub(super) fn bits(&self, ty: Type, bits: u64) -> Reg {
        if ty.is_vector() {
            let lane = &bits.to_le_bytes()[..ty.lane_bits() as usize / 8];
            return self.vector(ty, &lane.repeat(ty.lane_count() as usize));
        }
        let mut builder = self.builder();
        match ty {
            F32 => builder.ins().f32const(f32::from_bits(bits as u32)),
            _ if ty.is_float() => builder.ins().f64const(f64::from_bits(bits)),
            _ => builder.ins().iconst(ty, (bits & u64::MAX >> (64 - ty.bits())) as i64),
        }
    }

    pub(super) fn vector(&self, ty: Type, bytes: &[u8]) -> Reg {
        let mut builder = self.builder();
        let constant = builder.func.dfg.constants.insert(bytes.into());
        builder.ins().vconst(ty, constant)
    }

    /// An integer of the same type as `model`.
    pub(super) fn integer(&self, model: Reg, value: i64) -> Reg {
        self.bits(self.type_of(model), value as u64)
    }

    /// A float of the same type as `model`.
    pub(super) fn float(&self, model: Reg, value: f64) -> Reg {
        let ty = self.type_of(model);
        self.bits(ty, if ty.lane_type() == F32 { (value as f32).to_bits().into() } else { value.to_bits() })
    }

    pub(super) fn word(&self, value: i64) -> Reg {
        self.bits(I64, value as u64)
    }

    pub(super) fn constant_of(&self, x: Reg) -> Option<i64> {
        let builder = self.builder();
        match builder.func.dfg.insts[builder.func.dfg.value_def(x).inst()?] {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
        }
    }

    /// The vector and the lane that a number was taken from.
    pub(super) fn lane_source(&self, x: Reg) -> Option<(Reg, u8)> {
        let builder = self.builder();
        match builder.func.dfg.insts[builder.func.dfg.value_def(x).inst()?] {
            InstructionData::BinaryImm8 { opcode: Opcode::Extractlane, arg, imm } => Some((arg, imm)),
            _ => None,
        }
    }

    /// `x * y + z`, fused only where that is an instruction.
    pub(super) fn multiply_add(&self, x: Reg, y: Reg, z: Reg) -> Reg {
        if self.has_fma { self.fma(x, y, z) } else { self.fadd(self.fmul(x, y), z) }
    }

    /// Picks four of the eight 32-bit lanes of two vectors.
    pub(super) fn shuffle(&self, x: Reg, y: Reg, lanes: [u8; 4]) -> Reg {
        if self.wide.is_some() {
            return self.wide_shuffle(x, y, lanes);
        }
        let bytes: Vec<u8> = lanes.iter().flat_map(|lane| 4 * lane..4 * lane + 4).collect();
        let (ty, [x, y]) = (self.type_of(x), [x, y].map(|it| self.bitcast(cranelift_codegen::ir::types::I8X16, it)));
        let mut builder = self.builder();
        let mask = builder.func.dfg.immediates.push(bytes.into());
        let shuffled = builder.ins().shuffle(x, y, mask);
        drop(builder);
        self.bitcast(ty, shuffled)
    }

    /// Adds words. It folds constants, so that static shapes stay visible to [`Self::constant_of`].
    pub(super) fn plus(&self, x: Reg, y: Reg) -> Reg {
        match (self.constant_of(x), self.constant_of(y)) {
            (Some(x), Some(y)) => self.word(x.wrapping_add(y)),
            (Some(0), _) => y,
            (_, Some(0)) => x,
            _ => self.iadd(x, y),
        }
    }

    /// Multiplies words, likewise.
    pub(super) fn times(&self, x: Reg, y: Reg) -> Reg {
        match (self.constant_of(x), self.constant_of(y)) {
            (Some(x), Some(y)) => self.word(x.wrapping_mul(y)),
            (Some(1), _) | (_, Some(0)) => y,
            (_, Some(1)) | (Some(0), _) => x,
            _ => self.imul(x, y),
        }
    }

    /// Compares words, likewise.
    pub(super) fn test(&self, condition: IntCC, x: Reg, y: Reg) -> Reg {
        let holds = self.constant_of(x).zip(self.constant_of(y)).map(|(x, y)| match condition {
            IntCC::Equal => x == y,
            IntCC::NotEqual => x != y,
            IntCC::SignedLessThan => x < y,
            IntCC::SignedLessThanOrEqual => x <= y,
            IntCC::SignedGreaterThan => x > y,
            IntCC::SignedGreaterThanOrEqual => x >= y,
            IntCC::UnsignedLessThan => (x as u64) < y as u64,
            IntCC::UnsignedLessThanOrEqual => x as u64 <= y as u64,
            IntCC::UnsignedGreaterThan => x as u64 > y as u64,
            IntCC::UnsignedGreaterThanOrEqual => x as u64 >= y as u64,
        });
        holds.map_or_else(|| self.icmp(condition, x, y), |holds| self.truth(holds))
    }

    pub(super) fn truth(&self, holds: bool) -> Reg {
        self.bits(cranelift_codegen::ir::types::I8, holds.into())
    }

    /// The conjunction of two scalar conditions, likewise.
    pub(super) fn both(&self, x: Reg, y: Reg) -> Reg {
        match (self.constant_of(x), self.constant_of(y)) {
            (Some(0), _) | (_, Some(1)) => x,
            (Some(1), _) | (_, Some(0)) => y,
            _ => self.band(x, y),
        }
    }

    /// The disjunction of two scalar conditions, likewise.
    pub(super) fn either(&self, x: Reg, y: Reg) -> Reg {
        match (self.constant_of(x), self.constant_of(y)) {
            (Some(1), _) | (_, Some(0)) => x,
            (Some(0), _) | (_, Some(1)) => y,
            _ => self.bor(x, y),
        }
    }

    /// A scalar condition is 0 or 1; each lane of a vector one is all zeros or all ones.
    pub(super) fn not(&self, condition: Reg) -> Reg {
        match self.constant_of(condition) {
            Some(known) => self.truth(known == 0),
            None if self.type_of(condition).is_vector() => self.bnot(condition),
            None => match self.comparison_of(condition) {
                Some((test, [x, y])) => self.icmp(test.complement(), x, y),
                None => self.bxor(condition, self.integer(condition, 1)),
            },
        }
    }

    fn comparison_of(&self, condition: Reg) -> Option<(IntCC, [Reg; 2])> {
        let builder = self.builder();
        match builder.func.dfg.insts[builder.func.dfg.value_def(condition).inst()?] {
            InstructionData::IntCompare { cond, args, .. } => Some((cond, args)),
            _ => None,
        }
    }

    pub(super) fn select(&self, condition: Reg, x: Reg, y: Reg) -> Reg {
        if self.type_of(condition).is_vector() {
            let mask = self.bitcast(self.type_of(x), condition);
            return self.builder().ins().bitselect(mask, x, y);
        }
        match self.constant_of(condition) {
            Some(known) => [x, y][usize::from(known == 0)],
            None => self.builder().ins().select(condition, x, y),
        }
    }

    pub(super) fn bitcast(&self, ty: Type, x: Reg) -> Reg {
        let order = MemFlagsData::new().with_endianness(Endianness::Little);
        if self.type_of(x) == ty { x } else { self.builder().ins().bitcast(ty, order, x) }
    }

    pub(super) fn to_bits(&self, x: Reg) -> Reg {
        self.bitcast(self.type_of(x).as_int(), x)
    }

    /// Reads 32-bit lanes as floats.
    pub(super) fn to_single(&self, x: Reg) -> Reg {
        self.bitcast(F32.by(self.type_of(x).lane_count()).unwrap_or(F32), x)
    }

    pub(super) fn shift_left(&self, x: Reg, amount: u32) -> Reg {
        self.ishl(x, self.word(amount.into()))
    }

    pub(super) fn shift_right(&self, x: Reg, amount: u32, is_signed: bool) -> Reg {
        let amount = self.word(amount.into());
        if is_signed { self.sshr(x, amount) } else { self.ushr(x, amount) }
    }

    pub(super) fn mask(&self, x: Reg, bits: u64) -> Reg {
        self.band(x, self.integer(x, bits as i64))
    }

    /// Makes an integer wider or narrower.
    pub(super) fn resize(&self, ty: Type, x: Reg, is_signed: bool) -> Reg {
        match ty.bits().cmp(&self.type_of(x).bits()) {
            std::cmp::Ordering::Less => self.ireduce(ty, x),
            std::cmp::Ordering::Equal => x,
            std::cmp::Ordering::Greater if is_signed => self.sextend(ty, x),
            std::cmp::Ordering::Greater => self.uextend(ty, x),
        }
    }

    pub(super) fn load(&self, ty: Type, address: Reg, offset: i32) -> Reg {
        self.builder().ins().load(ty, ACCESS, address, offset)
    }

    pub(super) fn store(&self, x: Reg, address: Reg, offset: i32) {
        self.builder().ins().store(ACCESS, x, address, offset);
    }

    /// The address of new room in the frame.
    pub(super) fn stack_room(&self, bytes: usize) -> Reg {
        let mut builder = self.builder();
        let slot =
            builder.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, bytes.max(8) as u32, 4));
        builder.ins().stack_addr(I64, slot, 0)
    }

    /// The address of room in the frame that holds these words.
    pub(super) fn stack_words(&self, words: &[Reg]) -> Reg {
        let address = self.stack_room(8 * words.len());
        words.iter().zip((0..).step_by(8)).for_each(|(&word, offset)| self.store(word, address, offset));
        address
    }

    pub(super) fn block(&self, parameters: &[Type]) -> Block {
        let mut builder = self.builder();
        let block = builder.create_block();
        parameters.iter().for_each(|&ty| _ = builder.append_block_param(block, ty));
        block
    }

    /// Goes on in a block, and gives its parameters.
    pub(super) fn enter(&self, block: Block) -> Vec<Reg> {
        let mut builder = self.builder();
        builder.switch_to_block(block);
        builder.block_params(block).to_vec()
    }

    pub(super) fn jump(&self, block: Block, arguments: &[Reg]) {
        self.builder().ins().jump(block, &block_arguments(arguments));
    }

    pub(super) fn branch(&self, condition: Reg, then: (Block, &[Reg]), otherwise: (Block, &[Reg])) {
        self.builder().ins().brif(
            condition,
            then.0,
            &block_arguments(then.1),
            otherwise.0,
            &block_arguments(otherwise.1),
        );
    }

    /// Runs `emit` for a path that is taken when `condition` holds, and that never comes back.
    pub(super) fn leave_if(&self, condition: Reg, emit: impl FnOnce()) {
        if self.constant_of(condition) == Some(0) {
            return;
        }
        let (cold, onward) = (self.block(&[]), self.block(&[]));
        self.builder().set_cold_block(cold);
        self.branch(condition, (cold, &[]), (onward, &[]));
        self.enter(cold);
        emit();
        self.enter(onward);
    }

    pub(super) fn finish(&self, results: &[Reg]) {
        self.builder().ins().return_(results);
    }
}

fn block_arguments(values: &[Reg]) -> Vec<BlockArg> {
    values.iter().map(|&value| value.into()).collect()
}
