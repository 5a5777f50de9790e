//! The data that goes into and comes out of compiled functions.

pub(crate) mod buffer;
mod element;
mod literal;
mod npy;

use std::fmt;

use buffer::Buffer;
pub use element::{Element, ElementType};
pub(crate) use literal::Number;
use marlstone_ir::{Diagnostic, Result, ensure};

/// A number for each dimension. Up to the usual ranks it takes no allocation.
pub(crate) type PerAxis<T> = smallvec::SmallVec<[T; 8]>;

/// An owned array in row-major order. A scalar is a tensor with an empty shape.
///
/// It displays as, and parses from, a literal such as `2x2xf32=1,2,3,4`.
pub struct Tensor {
    element: ElementType,
    shape: PerAxis<usize>,
    buffer: Buffer,
}

/// A borrowed array in row-major order.
#[derive(Clone, Copy)]
pub struct TensorView<'a> {
    element: ElementType,
    shape: &'a [usize],
    bytes: &'a [u8],
}

/// A borrowed array in row-major order, which a call may change.
pub struct TensorViewMut<'a> {
    element: ElementType,
    shape: &'a [usize],
    bytes: &'a mut [u8],
}

pub(crate) fn byte_count(element: ElementType, shape: &[usize]) -> Option<usize> {
    if shape.contains(&0) {
        Some(0)
    } else {
        shape.iter().try_fold(element.size(), |count, &size| count.checked_mul(size))
    }
}

/// Writes `2x3xf32`.
pub(crate) fn describe(element: ElementType, shape: &[usize]) -> String {
    shape.iter().map(|size| format!("{size}x")).chain([element.to_string()]).collect()
}

impl Tensor {
    /// A copy of a slice, whose length must fit the shape.
    pub fn new<T: Element>(shape: &[usize], elements: &[T]) -> Result<Self> {
        TensorView::new(shape, elements)?.to_tensor()
    }

    /// A copy of elements in the host's byte order, whose length must fit the shape. For `i1`, any byte but 0 is true.
    pub fn from_bytes(element: ElementType, shape: &[usize], bytes: &[u8]) -> Result<Self> {
        TensorView::unaligned(element, shape, bytes)?.to_tensor()
    }

    /// A tensor with an empty shape.
    pub fn scalar<T: Element>(value: T) -> Self {
        Self::new(&[], &[value]).expect("one element is to be had")
    }

    /// All zeros. It fails if the memory is not to be had.
    pub fn zeros(element: ElementType, shape: &[usize]) -> Result<Self> {
        let buffer = byte_count(element, shape).and_then(Buffer::zeroed);
        let buffer =
            buffer.ok_or_else(|| Diagnostic::error(format_args!("no memory for {}", describe(element, shape))))?;
        Ok(Self::from_buffer(element, shape, buffer))
    }

    pub(crate) fn from_buffer(element: ElementType, shape: &[usize], buffer: Buffer) -> Self {
        Self { element, shape: shape.into(), buffer }
    }

    /// Borrows it.
    pub fn view(&self) -> TensorView<'_> {
        TensorView { element: self.element, shape: &self.shape, bytes: &self.buffer.bytes()[..self.byte_count()] }
    }

    /// Borrows it to change.
    pub fn view_mut(&mut self) -> TensorViewMut<'_> {
        let count = self.byte_count();
        TensorViewMut { element: self.element, shape: &self.shape, bytes: &mut self.buffer.bytes_mut()[..count] }
    }

    pub(crate) fn into_buffer(self) -> Buffer {
        self.buffer
    }

    /// The type of its elements.
    pub fn element_type(&self) -> ElementType {
        self.element
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// Its elements, if they are of type `T`.
    pub fn as_slice<T: Element>(&self) -> Result<&[T]> {
        self.view().as_slice()
    }

    /// Its elements to change, if they are of type `T`.
    pub fn as_mut_slice<T: Element>(&mut self) -> Result<&mut [T]> {
        self.as_slice::<T>()?;
        Ok(bytemuck::checked::cast_slice_mut(self.bytes_mut()))
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        let count = self.byte_count();
        &mut self.buffer.bytes_mut()[..count]
    }

    fn byte_count(&self) -> usize {
        byte_count(self.element, &self.shape).expect("the buffer holds this many bytes")
    }
}

impl<'a> TensorView<'a> {
    /// Borrows a slice, whose length must fit the shape.
    pub fn new<T: Element>(shape: &'a [usize], elements: &'a [T]) -> Result<Self> {
        let fits = byte_count(T::TYPE, shape) == Some(size_of_val(elements));
        ensure!(fits, "{} elements do not make a {}", elements.len(), describe(T::TYPE, shape));
        Ok(Self { element: T::TYPE, shape, bytes: bytemuck::cast_slice(elements) })
    }

    /// Borrows elements in the host's byte order, whose length must fit the shape. They must be aligned as a slice of
    /// them would be; [`Tensor::from_bytes`] copies those that are not.
    pub fn from_bytes(element: ElementType, shape: &'a [usize], bytes: &'a [u8]) -> Result<Self> {
        // An empty slice may lie anywhere.
        let bytes = if bytes.is_empty() { bytemuck::cast_slice::<u64, u8>(&[]) } else { bytes };
        let alignment = element.part_size();
        ensure!(
            bytes.as_ptr().addr().is_multiple_of(alignment),
            "{element} elements must be aligned to {alignment} bytes"
        );
        Self::unaligned(element, shape, bytes)
    }

    /// A view that is good only for copying.
    fn unaligned(element: ElementType, shape: &'a [usize], bytes: &'a [u8]) -> Result<Self> {
        let fits = byte_count(element, shape) == Some(bytes.len());
        ensure!(fits, "{} bytes do not make a {}", bytes.len(), describe(element, shape));
        Ok(Self { element, shape, bytes })
    }

    /// The type of its elements.
    pub fn element_type(self) -> ElementType {
        self.element
    }

    /// The size of each dimension.
    pub fn shape(self) -> &'a [usize] {
        self.shape
    }

    /// Its elements in the host's byte order.
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// Its elements, if they are of type `T`. Signed integers may be read as unsigned.
    pub fn as_slice<T: Element>(self) -> Result<&'a [T]> {
        ensure!(self.element.accepts(T::TYPE), "the elements are {}, not {}", self.element, T::TYPE);
        bytemuck::checked::try_cast_slice(self.bytes).map_err(|_| Diagnostic::error("an i1 element is neither 0 nor 1"))
    }

    /// A copy. It fails if the memory is not to be had.
    pub fn to_tensor(self) -> Result<Tensor> {
        let mut tensor = Tensor::zeros(self.element, self.shape)?;
        tensor.bytes_mut().copy_from_slice(self.bytes);
        tensor.view_mut().normalize_truths();
        Ok(tensor)
    }

    /// Whether it holds an `i1` as a byte other than 0 and 1, which only a copy can put right.
    pub(crate) fn has_loose_truths(self) -> bool {
        self.element == ElementType::Bool && self.bytes.iter().fold(0, |bits, byte| bits | byte) > 1
    }
}

impl<'a> TensorViewMut<'a> {
    /// Borrows a slice of numbers, whose length must fit the shape.
    pub fn new<T: Element + bytemuck::Pod>(shape: &'a [usize], elements: &'a mut [T]) -> Result<Self> {
        TensorView::new(shape, elements)?;
        Ok(Self { element: T::TYPE, shape, bytes: bytemuck::cast_slice_mut(elements) })
    }

    /// Borrows elements in the host's byte order, as [`TensorView::from_bytes`] does. A true `i1` becomes the byte 1.
    pub fn from_bytes(element: ElementType, shape: &'a [usize], bytes: &'a mut [u8]) -> Result<Self> {
        TensorView::from_bytes(element, shape, bytes)?;
        let bytes = if bytes.is_empty() { bytemuck::cast_slice_mut::<u64, u8>(&mut []) } else { bytes };
        let mut view = Self { element, shape, bytes };
        view.normalize_truths();
        Ok(view)
    }

    /// Borrows it to read.
    pub fn view(&self) -> TensorView<'_> {
        TensorView { element: self.element, shape: self.shape, bytes: self.bytes }
    }

    /// The type of its elements.
    pub fn element_type(&self) -> ElementType {
        self.element
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &'a [usize] {
        self.shape
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        self.bytes
    }

    /// Compiled code reads only the lowest bit of an `i1`, where C and NumPy read the whole byte.
    fn normalize_truths(&mut self) {
        if self.element == ElementType::Bool {
            self.bytes.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        }
    }
}

impl fmt::Debug for TensorViewMut<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.view(), formatter)
    }
}

impl<'a> From<&'a Tensor> for TensorView<'a> {
    fn from(tensor: &'a Tensor) -> Self {
        tensor.view()
    }
}

/// Tensors are equal if their types and all their bits are.
impl PartialEq for Tensor {
    fn eq(&self, other: &Self) -> bool {
        (self.element, &self.shape, self.view().bytes) == (other.element, &other.shape, other.view().bytes)
    }
}

impl fmt::Debug for Tensor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl fmt::Debug for TensorView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// The offset of each element of a strided array, in row-major order of its indices.
pub(crate) fn offsets<'a>(shape: &'a [usize], strides: &'a [isize]) -> impl Iterator<Item = isize> + 'a {
    let mut index = PerAxis::from_elem(0, shape.len());
    std::iter::successors((!shape.contains(&0)).then_some(0), move |&(mut offset): &isize| {
        for axis in (0..shape.len()).rev() {
            index[axis] += 1;
            if index[axis] < shape[axis] {
                return Some(offset + strides[axis]);
            }
            offset -= (std::mem::take(&mut index[axis]) as isize - 1) * strides[axis];
        }
        None
    })
}

pub(crate) fn row_major_strides(shape: &[usize]) -> PerAxis<isize> {
    let mut strides = PerAxis::from_elem(1_isize, shape.len());
    (1..shape.len()).rev().for_each(|axis| strides[axis - 1] = strides[axis].wrapping_mul(shape[axis] as isize));
    strides
}

/// Fills bytes with copies of the first `filled` of them.
pub(crate) fn repeat_start(bytes: &mut [u8], mut filled: usize) {
    while (1..bytes.len()).contains(&filled) {
        let count = filled.min(bytes.len() - filled);
        bytes.copy_within(..count, filled);
        filled += count;
    }
}
