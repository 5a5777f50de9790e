//! LLVM's instructions and intrinsics.

pub mod attributes;
mod options;
pub mod r#type;

pub use options::{AllocaOptions, LoadStoreOptions};

use crate::{
    Context,
    ir::{
        Attribute, Identifier, Location, Operation, Region, Type, Value,
        attribute::{BoolAttribute, DenseI32ArrayAttribute, DenseI64ArrayAttribute, StringAttribute, TypeAttribute},
        operation::OperationBuilder,
    },
};

binary! { "llvm": add sub mul and or xor }

conversions! {
    bitcast = "llvm.bitcast",
    zext = "llvm.zext",
    intr_bitreverse = "llvm.intr.bitreverse",
    intr_bswap = "llvm.intr.bswap",
    intr_ctpop = "llvm.intr.ctpop",
}

function!("llvm.func");

macro_rules! constants {
    ($($(#[$meta:meta])* $name:ident = $operation:literal,)*) => {$(
        #[doc = concat!("`", $operation, "`")]
        $(#[$meta])*
        pub fn $name<'c>(result_type: Type<'c>, location: Location<'c>) -> Operation<'c> {
            OperationBuilder::new($operation, location).add_results(&[result_type]).finish()
        }
    )*};
}

constants! {
    undef = "llvm.mlir.undef",
    poison = "llvm.mlir.poison",
    zero = "llvm.mlir.zero",
    #[deprecated = "use `zero`"]
    nullptr = "llvm.mlir.zero",
}

macro_rules! intrinsics_with_poison {
    ($($name:ident = $operation:literal unless $flag:ident,)*) => {$(
        #[doc = concat!("`", $operation, "`")]
        pub fn $name<'c>(
            context: &'c Context,
            value: Value<'c, '_>,
            $flag: bool,
            result_type: Type<'c>,
            location: Location<'c>,
        ) -> Operation<'c> {
            OperationBuilder::new($operation, location)
                .with(stringify!($flag), BoolAttribute::new(context, $flag))
                .add_operands(&[value])
                .add_results(&[result_type])
                .finish()
        }
    )*};
}

intrinsics_with_poison! {
    intr_abs = "llvm.intr.abs" unless is_int_min_poison,
    intr_ctlz = "llvm.intr.ctlz" unless is_zero_poison,
    intr_cttz = "llvm.intr.cttz" unless is_zero_poison,
}

/// `llvm.extractvalue`
pub fn extract_value<'c>(
    _context: &'c Context,
    container: Value<'c, '_>,
    position: DenseI64ArrayAttribute<'c>,
    result_type: Type<'c>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("llvm.extractvalue", location)
        .add_operands(&[container])
        .with("position", position)
        .add_results(&[result_type])
        .finish()
}

/// `llvm.insertvalue`
pub fn insert_value<'c>(
    _context: &'c Context,
    container: Value<'c, '_>,
    position: DenseI64ArrayAttribute<'c>,
    value: Value<'c, '_>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("llvm.insertvalue", location)
        .add_operands(&[container, value])
        .with("position", position)
        .inferring()
}

/// Among the constant indices of `llvm.getelementptr`, this stands for the next dynamic one.
pub(crate) const DYNAMIC_INDEX: i32 = i32::MIN;

pub(crate) fn element_pointer<'c>(
    pointer: Value<'c, '_>,
    indices: DenseI32ArrayAttribute<'c>,
    dynamic_indices: &[Value<'c, '_>],
    [element_type, result_type]: [Type<'c>; 2],
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("llvm.getelementptr", location)
        .add_operands(&[pointer])
        .add_operands(dynamic_indices)
        .with("rawConstantIndices", indices)
        .with("elem_type", TypeAttribute::new(element_type))
        .add_results(&[result_type])
        .finish()
}

/// `llvm.getelementptr` with constant indices.
pub fn get_element_ptr<'c>(
    _context: &'c Context,
    ptr: Value<'c, '_>,
    indices: DenseI32ArrayAttribute<'c>,
    element_type: Type<'c>,
    result_type: Type<'c>,
    location: Location<'c>,
) -> Operation<'c> {
    element_pointer(ptr, indices, &[], [element_type, result_type], location)
}

/// `llvm.getelementptr` with values as indices.
pub fn get_element_ptr_dynamic<'c, const N: usize>(
    context: &'c Context,
    ptr: Value<'c, '_>,
    indices: &[Value<'c, '_>; N],
    element_type: Type<'c>,
    result_type: Type<'c>,
    location: Location<'c>,
) -> Operation<'c> {
    let marks = DenseI32ArrayAttribute::new(context, &[DYNAMIC_INDEX; N]);
    element_pointer(ptr, marks, indices, [element_type, result_type], location)
}

/// `llvm.alloca`. The options must give the element type.
pub fn alloca<'c>(
    context: &'c Context,
    array_size: Value<'c, '_>,
    ptr_type: Type<'c>,
    location: Location<'c>,
    extra_options: AllocaOptions<'c>,
) -> Operation<'c> {
    let builder = OperationBuilder::new("llvm.alloca", location).add_operands(&[array_size]).add_results(&[ptr_type]);
    extra_options.apply(context, builder).finish()
}

/// `llvm.load`
pub fn load<'c>(
    context: &'c Context,
    addr: Value<'c, '_>,
    r#type: Type<'c>,
    location: Location<'c>,
    extra_options: LoadStoreOptions<'c>,
) -> Operation<'c> {
    let builder = OperationBuilder::new("llvm.load", location).add_operands(&[addr]).add_results(&[r#type]);
    extra_options.apply(context, builder).finish()
}

/// `llvm.store`
pub fn store<'c>(
    context: &'c Context,
    value: Value<'c, '_>,
    addr: Value<'c, '_>,
    location: Location<'c>,
    extra_options: LoadStoreOptions<'c>,
) -> Operation<'c> {
    extra_options.apply(context, OperationBuilder::new("llvm.store", location).add_operands(&[value, addr])).finish()
}

/// `llvm.call_intrinsic`
pub fn call_intrinsic<'c>(
    context: &'c Context,
    intrin: StringAttribute<'c>,
    args: &[Value<'c, '_>],
    results: &[Type<'c>],
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("llvm.call_intrinsic", location)
        .with("intrin", intrin)
        .segments(context, &[args, &[]])
        .with("op_bundle_sizes", DenseI32ArrayAttribute::new(context, &[]))
        .add_results(results)
        .finish()
}

/// `llvm.return`
pub fn r#return<'c>(value: Option<Value<'c, '_>>, location: Location<'c>) -> Operation<'c> {
    OperationBuilder::new("llvm.return", location).add_operands(value.as_slice()).finish()
}

/// `llvm.unreachable`
pub fn unreachable(location: Location) -> Operation {
    OperationBuilder::new("llvm.unreachable", location).finish()
}
