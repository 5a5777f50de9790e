//! The folds.

mod cast;
mod compare;
mod float;
mod integer;

pub(crate) use integer::division_is_safe;
use marlstone_ir::{ApFloat, ApInt, rewrite::prelude::*};

use crate::operations::*;

pub(crate) static FOLDS: &[Attachment] = folds! {
    AddIOperation => integer::add,
    SubIOperation => integer::subtract,
    MulIOperation => integer::multiply,
    AddUIExtendedOperation => integer::add_extended,
    MulSIExtendedOperation => |operation, ir| integer::multiply_extended(operation, ir, true),
    MulUIExtendedOperation => |operation, ir| integer::multiply_extended(operation, ir, false),
    DivSIOperation => |operation, ir| integer::divide(operation, ir, true),
    DivUIOperation => |operation, ir| integer::divide(operation, ir, false),
    CeilDivSIOperation => |operation, ir| integer::quotient(operation, ir, true, integer::signed_ceiling),
    CeilDivUIOperation => |operation, ir| integer::quotient(operation, ir, false, ApInt::checked_ceil_div),
    FloorDivSIOperation => |operation, ir| integer::quotient(operation, ir, true, ApInt::checked_floor_div),
    RemSIOperation => |operation, ir| integer::remainder(operation, ir, true),
    RemUIOperation => |operation, ir| integer::remainder(operation, ir, false),
    AndIOperation => integer::and,
    OrIOperation => integer::or,
    XOrIOperation => integer::xor,
    ShLIOperation => |operation, ir| integer::shift(operation, ir, ApInt::shift_left),
    ShRSIOperation => |operation, ir| integer::shift(operation, ir, |bits, amount| bits.shift_right(amount, true)),
    ShRUIOperation => |operation, ir| integer::shift(operation, ir, |bits, amount| bits.shift_right(amount, false)),
    MaxSIOperation => |operation, ir| integer::extremum(operation, ir, true, true),
    MaxUIOperation => |operation, ir| integer::extremum(operation, ir, true, false),
    MinSIOperation => |operation, ir| integer::extremum(operation, ir, false, true),
    MinUIOperation => |operation, ir| integer::extremum(operation, ir, false, false),

    NegFOperation => float::negate,
    AddFOperation => float::add,
    SubFOperation => float::subtract,
    MulFOperation => float::multiply,
    DivFOperation => float::divide,
    RemFOperation => float::remainder,
    MaximumFOperation => |it, ir| float::extremum(it, ir, ApFloat::maximum, |x| x.is_infinite() && x.is_negative()),
    MinimumFOperation => |it, ir| float::extremum(it, ir, ApFloat::minimum, |x| x.is_infinite() && !x.is_negative()),
    MaxNumFOperation => |it, ir| float::extremum(it, ir, ApFloat::maximum_number, ApFloat::is_nan),
    MinNumFOperation => |it, ir| float::extremum(it, ir, ApFloat::minimum_number, ApFloat::is_nan),

    ExtSIOperation => |operation, ir| cast::extend(operation, ir, true),
    ExtUIOperation => |operation, ir| cast::extend(operation, ir, false),
    IndexCastOperation => |operation, ir| cast::resize(operation, ir, true),
    IndexCastUIOperation => |operation, ir| cast::resize(operation, ir, false),
    TruncIOperation => cast::truncate,
    ExtFOperation => cast::extend_float,
    TruncFOperation => cast::truncate_float,
    SIToFPOperation => |operation, ir| cast::to_float(operation, ir, true),
    UIToFPOperation => |operation, ir| cast::to_float(operation, ir, false),
    FPToSIOperation => |operation, ir| cast::to_integer(operation, ir, true),
    FPToUIOperation => |operation, ir| cast::to_integer(operation, ir, false),
    BitcastOperation => cast::bitcast,

    CmpIOperation => compare::integers,
    CmpFOperation => compare::floats,
    SelectOperation => compare::select,
};
