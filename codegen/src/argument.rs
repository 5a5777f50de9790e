//! What a call is given, and where its results go, on any back end.

use crate::{Tensor, TensorView, TensorViewMut};

/// An argument of a call: a `&Tensor` or a [`TensorView`] to read, a `&mut Tensor` or a [`TensorViewMut`] that shows the
/// function's changes, or a `Tensor` that is given away.
///
/// On the CPU the function works on the memory where it lies. It may change a memref or a donated tensor, so those are
/// copied first if they come only to be read.
#[derive(Debug)]
pub struct Argument<'a>(pub(crate) Given<'a>);

#[derive(Debug)]
pub(crate) enum Given<'a> {
    Shared(TensorView<'a>),
    Exclusive(TensorViewMut<'a>),
    Owned(Tensor),
}

impl<'a> From<TensorView<'a>> for Argument<'a> {
    fn from(view: TensorView<'a>) -> Self {
        Self(Given::Shared(view))
    }
}

impl<'a> From<&'a Tensor> for Argument<'a> {
    fn from(tensor: &'a Tensor) -> Self {
        tensor.view().into()
    }
}

impl<'a> From<TensorViewMut<'a>> for Argument<'a> {
    fn from(view: TensorViewMut<'a>) -> Self {
        Self(Given::Exclusive(view))
    }
}

impl<'a> From<&'a mut Tensor> for Argument<'a> {
    fn from(tensor: &'a mut Tensor) -> Self {
        tensor.view_mut().into()
    }
}

impl From<Tensor> for Argument<'_> {
    fn from(tensor: Tensor) -> Self {
        Self(Given::Owned(tensor))
    }
}

impl Given<'_> {
    pub(crate) fn view(&self) -> TensorView<'_> {
        match self {
            Self::Shared(view) => *view,
            Self::Exclusive(view) => view.view(),
            Self::Owned(tensor) => tensor.view(),
        }
    }
}

/// Where `call_into` puts a result.
#[derive(Debug)]
#[non_exhaustive]
pub enum Output<'a> {
    /// In this memory, which must have the result's type and shape. On the CPU the function computes it there where it can.
    Fill(TensorViewMut<'a>),
    /// In place of this tensor, whatever its shape. The executable uses the memory of its earlier results again.
    Replace(&'a mut Tensor),
    /// Nowhere, as suits the result that a donated argument already holds.
    Discard,
}
