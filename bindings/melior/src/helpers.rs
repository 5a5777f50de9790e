//! Methods on blocks that append an operation and return its result.

use std::fmt::Display;

use crate::{
    Context, Error,
    dialect::{
        arith::{self, CmpiPredicate},
        llvm::{self, AllocaOptions, DYNAMIC_INDEX, LoadStoreOptions, r#type::pointer},
        ods,
    },
    ir::{
        Attribute, Block, BlockLike, Location, Operation, Type, Value,
        attribute::{DenseI32ArrayAttribute, DenseI64ArrayAttribute, IntegerAttribute, TypeAttribute},
        r#type::IntegerType,
    },
};

/// Shorthands that need no dialect.
pub trait BuiltinBlockExt<'c> {
    /// One of its arguments.
    fn arg(&self, index: usize) -> Result<Value<'c, '_>, Error>;

    /// Appends an operation, and gives its first result.
    fn append_op_result(&self, operation: Operation<'c>) -> Result<Value<'c, '_>, Error>;
}

impl<'c> BuiltinBlockExt<'c> for Block<'c> {
    fn arg(&self, index: usize) -> Result<Value<'c, '_>, Error> {
        self.argument(index).map(Value::from)
    }

    fn append_op_result(&self, operation: Operation<'c>) -> Result<Value<'c, '_>, Error> {
        self.append_operation(operation).result(0).map(Value::from)
    }
}

macro_rules! forward_to_arith {
    ($second:ident: $type:ty => $($name:ident)*) => {$(
        #[doc = concat!("Appends `arith.", stringify!($name), "`.")]
        fn $name(&self, lhs: Value<'c, '_>, $second: $type, location: Location<'c>) -> Result<Value<'c, '_>, Error> {
            self.append_op_result(arith::$name(lhs, $second, location))
        }
    )*};
}

/// Shorthands for integer arithmetic.
pub trait ArithBlockExt<'c>: BuiltinBlockExt<'c> {
    forward_to_arith!(rhs: Value<'c, '_> => addi andi divsi divui muli ori shli shrsi shrui subi xori);
    forward_to_arith!(target_type: Type<'c> => extsi extui trunci);

    /// Appends `arith.cmpi`.
    fn cmpi(
        &self,
        context: &'c Context,
        pred: CmpiPredicate,
        lhs: Value<'c, '_>,
        rhs: Value<'c, '_>,
        location: Location<'c>,
    ) -> Result<Value<'c, '_>, Error> {
        self.append_op_result(arith::cmpi(context, pred, lhs, rhs, location))
    }

    /// Appends a constant of that width.
    fn const_int(
        &self,
        context: &'c Context,
        location: Location<'c>,
        value: impl Display,
        bits: u32,
    ) -> Result<Value<'c, '_>, Error> {
        self.const_int_from_type(context, location, value, IntegerType::new(context, bits).into())
    }

    /// Appends a constant of that type. The value is read from its text, so it may be of any size.
    fn const_int_from_type(
        &self,
        context: &'c Context,
        location: Location<'c>,
        value: impl Display,
        r#type: Type<'c>,
    ) -> Result<Value<'c, '_>, Error> {
        let text = format!("{value} : {type}");
        let value = Attribute::parse(context, &text).ok_or(Error::AttributeParse(text))?;
        self.append_op_result(arith::constant(context, value, location))
    }
}

impl<'c> ArithBlockExt<'c> for Block<'c> {}

/// One index of `llvm.getelementptr`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GepIndex<'c, 'a> {
    /// Known now, as a structure's field must be.
    Const(i32),
    /// Known at run time.
    Value(Value<'c, 'a>),
}

/// Shorthands for the llvm dialect's aggregates and memory.
pub trait LlvmBlockExt<'c>: BuiltinBlockExt<'c> + ArithBlockExt<'c> {
    /// Reads one field of an aggregate.
    fn extract_value(
        &self,
        context: &'c Context,
        location: Location<'c>,
        container: Value<'c, '_>,
        value_type: Type<'c>,
        index: usize,
    ) -> Result<Value<'c, '_>, Error> {
        let position = DenseI64ArrayAttribute::new(context, &[index as i64]);
        self.append_op_result(llvm::extract_value(context, container, position, value_type, location))
    }

    /// An aggregate with one field replaced.
    fn insert_value(
        &self,
        context: &'c Context,
        location: Location<'c>,
        container: Value<'c, '_>,
        value: Value<'c, '_>,
        index: usize,
    ) -> Result<Value<'c, '_>, Error> {
        let position = DenseI64ArrayAttribute::new(context, &[index as i64]);
        self.append_op_result(llvm::insert_value(context, container, position, value, location))
    }

    /// An aggregate with its first fields replaced.
    fn insert_values<'block>(
        &'block self,
        context: &'c Context,
        location: Location<'c>,
        container: Value<'c, 'block>,
        values: &[Value<'c, 'block>],
    ) -> Result<Value<'c, 'block>, Error> {
        let mut fields = values.iter().enumerate();
        fields.try_fold(container, |whole, (index, &value)| self.insert_value(context, location, whole, value, index))
    }

    /// Reads a value from an address.
    fn load(
        &self,
        context: &'c Context,
        location: Location<'c>,
        addr: Value<'c, '_>,
        value_type: Type<'c>,
    ) -> Result<Value<'c, '_>, Error> {
        self.append_op_result(llvm::load(context, addr, value_type, location, LoadStoreOptions::new()))
    }

    /// Reserves stack room for a number of elements, aligned to `align` bytes.
    fn alloca(
        &self,
        context: &'c Context,
        location: Location<'c>,
        element_type: Type<'c>,
        element_count: Value<'c, '_>,
        align: usize,
    ) -> Result<Value<'c, '_>, Error> {
        let options = AllocaOptions::new()
            .elem_type(Some(TypeAttribute::new(element_type)))
            .align(Some(IntegerAttribute::new(IntegerType::new(context, 64).into(), align as i64)));
        self.append_op_result(llvm::alloca(context, element_count, pointer(context, 0), location, options))
    }

    /// As [`Self::alloca`], for one element.
    fn alloca1(
        &self,
        context: &'c Context,
        location: Location<'c>,
        r#type: Type<'c>,
        align: usize,
    ) -> Result<Value<'c, '_>, Error> {
        self.alloca(context, location, r#type, self.const_int(context, location, 1, 64)?, align)
    }

    /// As [`Self::alloca`], for one integer.
    fn alloca_int(
        &self,
        context: &'c Context,
        location: Location<'c>,
        bits: u32,
        align: usize,
    ) -> Result<Value<'c, '_>, Error> {
        self.alloca1(context, location, IntegerType::new(context, bits).into(), align)
    }

    /// The address of an element behind a pointer.
    fn gep(
        &self,
        context: &'c Context,
        location: Location<'c>,
        pointer: Value<'c, '_>,
        indexes: &[GepIndex<'c, '_>],
        element_type: Type<'c>,
    ) -> Result<Value<'c, '_>, Error> {
        let mut dynamic = Vec::new();
        let constant = indexes.iter().map(|&index| match index {
            GepIndex::Const(number) => number,
            GepIndex::Value(value) => {
                dynamic.push(value);
                DYNAMIC_INDEX
            }
        });
        let constant = DenseI32ArrayAttribute::new(context, &constant.collect::<Vec<_>>());
        let types = [element_type, self::pointer(context, 0)];
        self.append_op_result(llvm::element_pointer(pointer, constant, &dynamic, types, location))
    }

    /// Writes a value to an address.
    fn store(
        &self,
        context: &'c Context,
        location: Location<'c>,
        pointer: Value<'c, '_>,
        value: Value<'c, '_>,
    ) -> Result<(), Error>;

    /// Copies bytes between ranges that do not overlap.
    fn memcpy(
        &self,
        context: &'c Context,
        location: Location<'c>,
        src: Value<'c, '_>,
        dst: Value<'c, '_>,
        len_bytes: Value<'c, '_>,
    );
}

impl<'c> LlvmBlockExt<'c> for Block<'c> {
    fn store(
        &self,
        context: &'c Context,
        location: Location<'c>,
        pointer: Value<'c, '_>,
        value: Value<'c, '_>,
    ) -> Result<(), Error> {
        self.append_operation(llvm::store(context, value, pointer, location, LoadStoreOptions::new()));
        Ok(())
    }

    fn memcpy(
        &self,
        context: &'c Context,
        location: Location<'c>,
        src: Value<'c, '_>,
        dst: Value<'c, '_>,
        len_bytes: Value<'c, '_>,
    ) {
        let is_volatile = IntegerAttribute::new(IntegerType::new(context, 1).into(), 0);
        self.append_operation(ods::llvm::intr_memcpy(context, dst, src, len_bytes, is_volatile, location).into());
    }
}
