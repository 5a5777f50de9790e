//! Short ways to create the operations that transforms of memory need.

use std::ops::{Deref, DerefMut};

use marlstone_ir::{
    ApInt, Arena, Create, InsertionPoint, IntegerAttribute, Location, Operation, OperationState, OperationView, Type,
    Value, rewrite::Rewriter,
};

use crate::*;

/// A [`Rewriter`] with a location for all that it creates. Arithmetic is folded as it is created.
pub struct Editor<'a, 'c> {
    rewriter: Rewriter<'a, 'c>,
    /// The location of what is created next.
    pub location: Location<'c>,
}

impl<'a, 'c> Editor<'a, 'c> {
    /// An editor at any point.
    pub fn new(ir: &'a mut Arena<'c>, point: InsertionPoint, location: Location<'c>) -> Self {
        Self { rewriter: Rewriter::new(ir, point), location }
    }

    /// An editor just before an operation, with its location.
    pub fn before(ir: &'a mut Arena<'c>, anchor: impl Into<Operation>) -> Self {
        let anchor = anchor.into();
        let location = anchor.location(ir);
        Self::new(ir, InsertionPoint::Before(anchor), location)
    }

    /// Creates a `V` that has only operands and results.
    pub fn plain<V: OperationView>(&mut self, operands: &[Value], results: &[Type<'c>]) -> Operation {
        let mut state = OperationState::new(V::definition(), self.location);
        state.add_operands(operands);
        state.add_results(results);
        self.rewriter.create(&state)
    }

    /// The one result of a `V`, or what that folds to.
    pub fn compute<V: OperationView>(&mut self, operands: &[Value], ty: Type<'c>) -> Value {
        let operation = self.plain::<V>(operands, &[ty]);
        self.rewriter.fold_result(operation)
    }

    /// A constant of the integer type that is as wide as the number.
    pub fn integer(&mut self, number: ApInt) -> Value {
        let ty = Type::integer(self.context(), number.width());
        let constant = ConstantOperation::builder(self.location).value(*IntegerAttribute::from_bits(ty, number));
        constant.res(ty).build(&mut self.rewriter).res(self)
    }

    /// Room on the stack for `count` values.
    pub fn alloca(&mut self, ty: Type<'c>, count: Value, pointer: Type<'c>) -> AllocaOperation {
        AllocaOperation::builder(self.location).array_size(count).elem_type(ty).res(pointer).build(&mut self.rewriter)
    }

    /// A `getelementptr` with constant indices.
    pub fn member_address(&mut self, base: Value, ty: Type<'c>, indices: &[i32], flags: NoWrapFlags) -> Value {
        let path = GEPOperation::builder(self.location).base(base).dynamic_indices(&[]).raw_constant_indices(indices);
        let path = path.elem_type(ty).no_wrap_flags(flags).res(base.ty(self)).build(&mut self.rewriter);
        self.rewriter.fold_result(path)
    }

    /// The address so many bytes further.
    pub fn advance(&mut self, base: Value, bytes: i32) -> Value {
        self.member_address(base, Type::i8(self.context()), &[bytes], NoWrapFlags::NONE)
    }

    /// A load. Without an alignment it claims that of the type.
    pub fn load(&mut self, ty: Type<'c>, address: Value, alignment: Option<i64>) -> Value {
        let load = self.plain::<LoadOperation>(&[address], &[ty]);
        LoadOperation::wrap(load).set_alignment(self, alignment);
        load.results(self)[0]
    }

    /// Likewise a store.
    pub fn store(&mut self, value: Value, address: Value, alignment: Option<i64>) {
        let store = self.plain::<StoreOperation>(&[value, address], &[]);
        StoreOperation::wrap(store).set_alignment(self, alignment);
    }

    /// The same bits as another type of `bits` bits. Neither is an aggregate or a vector of pointers.
    pub fn reinterpret(&mut self, value: Value, ty: Type<'c>, bits: u32) -> Value {
        let integer = Type::integer(self.context(), bits);
        match (value.ty(self).is::<PointerType>(), ty.is::<PointerType>()) {
            _ if value.ty(self) == ty => value,
            (true, true) => self.compute::<AddrSpaceCastOperation>(&[value], ty),
            (true, false) => {
                let address = self.compute::<PtrToIntOperation>(&[value], integer);
                self.compute::<BitcastOperation>(&[address], ty)
            }
            (false, true) => {
                let address = self.compute::<BitcastOperation>(&[value], integer);
                self.compute::<IntToPtrOperation>(&[address], ty)
            }
            (false, false) => self.compute::<BitcastOperation>(&[value], ty),
        }
    }

    /// Reads a value of type `part` from the bits of `whole` that start at `shift`. Each comes with its number of bits.
    pub fn extract_bits(&mut self, whole: (Value, u32), shift: u32, part: (Type<'c>, u32)) -> Value {
        let ((whole, whole_bits), (ty, bits)) = (whole, part);
        if bits == whole_bits {
            return self.reinterpret(whole, ty, bits);
        }
        let integer = Type::integer(self.context(), whole_bits);
        let mut number = self.reinterpret(whole, integer, whole_bits);
        if shift > 0 {
            let amount = self.integer(ApInt::from_u64(whole_bits, shift.into()));
            number = self.compute::<LShrOperation>(&[number, amount], integer);
        }
        let number = self.compute::<TruncOperation>(&[number], Type::integer(self.context(), bits));
        self.reinterpret(number, ty, bits)
    }

    /// Gives `whole` with `part` in its bits from `shift` on, and zeros in the rest of that part's last byte.
    pub fn insert_bits(&mut self, whole: (Value, u32), shift: u32, part: (Value, u32)) -> Value {
        let ((whole, whole_bits), (part, bits)) = (whole, part);
        let ty = whole.ty(self);
        let integer = Type::integer(self.context(), whole_bits);
        let old = self.reinterpret(whole, integer, whole_bits);
        let new = self.reinterpret(part, Type::integer(self.context(), bits), bits);
        let mut new = self.compute::<ZExtOperation>(&[new], integer);
        if shift > 0 {
            let amount = self.integer(ApInt::from_u64(whole_bits, shift.into()));
            new = self.compute::<ShlOperation>(&[new, amount], integer);
        }
        let replaced = ApInt::all_ones(bits.next_multiple_of(8)).resize(whole_bits, false).shift_left(shift);
        let mask = self.integer(!&replaced);
        let kept = self.compute::<AndOperation>(&[old, mask], integer);
        let joined = self.compute::<OrOperation>(&[kept, new], integer);
        self.reinterpret(joined, ty, whole_bits)
    }

    /// An integer of so many bits with a byte in each of its bytes.
    pub fn repeat_byte(&mut self, byte: Value, bits: u32) -> Value {
        if let Some(known) = byte.constant_integer(self) {
            return self.integer(ApInt::from_le_bytes(bits, &vec![known.low_bits() as u8; bits.div_ceil(8) as usize]));
        }
        let ty = Type::integer(self.context(), bits);
        let mut number = if bits > 8 { self.compute::<ZExtOperation>(&[byte], ty) } else { byte };
        let mut filled = 8;
        while filled < bits {
            let amount = self.integer(ApInt::from_u64(bits, filled.into()));
            let moved = self.compute::<ShlOperation>(&[number, amount], ty);
            number = self.compute::<OrOperation>(&[number, moved], ty);
            filled *= 2;
        }
        number
    }
}

impl<'a, 'c> Deref for Editor<'a, 'c> {
    type Target = Rewriter<'a, 'c>;

    fn deref(&self) -> &Self::Target {
        &self.rewriter
    }
}

impl DerefMut for Editor<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.rewriter
    }
}
