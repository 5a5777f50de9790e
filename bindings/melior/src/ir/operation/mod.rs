//! Operations: building, reading, changing and printing them.

mod attributes;
mod builder;
mod like;
mod mutable;
mod printing_flags;
mod walk;

use std::{marker::PhantomData, ops::DerefMut};

pub use builder::OperationBuilder;
pub use like::OperationLike;
use marlstone::{
    ir::{self, Mapping},
    parser,
};
pub use mutable::OperationMutLike;
pub use printing_flags::OperationPrintingFlags;
pub(crate) use walk::walk;
pub use walk::{WalkOrder, WalkResult};

use super::{Value, ValueLike, value::value_kind};
use crate::{Context, Error, raw::MlirOperation, store::Wrapper};

/// Owns an operation until a block takes it over. A clone is a deep copy.
#[repr(transparent)]
pub struct Operation<'c>(MlirOperation, PhantomData<&'c Context>);

/// An operation that something else owns.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct OperationRef<'c, 'a>(MlirOperation, PhantomData<&'a Operation<'c>>);

/// An operation that something else owns, to change.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct OperationRefMut<'c, 'a>(MlirOperation, PhantomData<&'a Operation<'c>>);

wrapper!(Operation<'c>: ir::Operation);
wrapper!(OperationRef<'c, 'a>: ir::Operation);
wrapper!(OperationRefMut<'c, 'a>: ir::Operation);
borrows!(OperationRef => Operation);
borrows!(OperationRefMut => Operation);
debug!(Operation<'_>, OperationRef<'_, '_>, OperationRefMut<'_, '_> => "Operation(\n" ")");
display!(Operation<'_>, OperationRef<'_, '_>, OperationRefMut<'_, '_> => |this| {
    this.0.read(|_, operation, ir| parser::print(operation, ir).to_string())
});

impl Operation<'_> {
    raw_methods!(MlirOperation: from_option_raw, into_raw);
}

impl Clone for Operation<'_> {
    fn clone(&self) -> Self {
        self.0.edit(|scope, operation, ir| scope.lift(operation.clone_with(ir, &mut Mapping::new())))
    }
}

impl Drop for Operation<'_> {
    fn drop(&mut self) {
        self.0.discard();
    }
}

impl<'c, 'a> OperationRef<'c, 'a> {
    /// One of its results, which may outlive this handle.
    #[inline]
    pub fn result(self, index: usize) -> Result<OperationResult<'c, 'a>, Error> {
        OperationLike::result(&self, index)
    }

    /// It as a reference with the owner's lifetime.
    ///
    /// # Safety
    /// The reference points at this handle, which must stay in place while the reference is used.
    #[allow(unsafe_code)]
    pub unsafe fn to_ref(&self) -> &'a Operation<'c> {
        // SAFETY: the caller keeps `self` in place.
        unsafe { &*std::ptr::from_ref::<Operation<'c>>(self) }
    }

    raw_methods!(MlirOperation: to_raw, from_option_raw);
}

impl OperationRefMut<'_, '_> {
    raw_methods!(MlirOperation: to_raw, from_option_raw);
}

impl<'c> DerefMut for OperationRefMut<'c, '_> {
    #[allow(unsafe_code)]
    fn deref_mut(&mut self) -> &mut Operation<'c> {
        // SAFETY: both types are transparent wrappers of the same handle. An owner that is swapped out of the result
        // can at worst erase the operation, which its other handles notice.
        unsafe { &mut *std::ptr::from_mut(self).cast() }
    }
}

impl<'c: 'a, 'a> OperationLike<'c, 'a> for Operation<'c> {
    #[inline]
    fn to_raw(&self) -> MlirOperation {
        self.0
    }
}

impl<'c, 'a> OperationLike<'c, 'a> for OperationRef<'c, 'a> {
    #[inline]
    fn to_raw(&self) -> MlirOperation {
        self.0
    }
}

impl<'c, 'a> OperationLike<'c, 'a> for OperationRefMut<'c, 'a> {
    #[inline]
    fn to_raw(&self) -> MlirOperation {
        self.0
    }
}

impl<'c: 'a, 'a> OperationMutLike<'c, 'a> for Operation<'c> {}

impl<'c, 'a> OperationMutLike<'c, 'a> for OperationRefMut<'c, 'a> {}

value_kind! {
    /// A value that an operation defines.
    OperationResult if is_operation_result else OperationResultExpected
}

impl<'c, 'a> OperationResult<'c, 'a> {
    /// Its position among its operation's results.
    pub fn result_number(&self) -> usize {
        self.0.read(|_, value, ir| value.index(ir))
    }

    /// Its operation.
    pub fn owner(&self) -> OperationRef<'c, 'a> {
        self.0.find(ir::Value::defining_operation).expect("a result has an operation")
    }
}
