//! NumPy's arrays as tensors and back, without copies.

use marlstone::codegen::{Argument, ElementType, Tensor, TensorView, TensorViewMut};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};

use crate::errors::raised;

/// An array's bytes, the name of its element type, its shape, and whether the call may change it.
#[derive(FromPyObject)]
pub struct Array<'py>(Bound<'py, PyArray1<u8>>, String, Vec<usize>, bool);

/// An array that no other call may change meanwhile.
pub struct Borrowed<'py> {
    bytes: Bytes<'py>,
    element: ElementType,
    shape: Vec<usize>,
}

enum Bytes<'py> {
    Shared(PyReadonlyArray1<'py, u8>),
    Exclusive(PyReadwriteArray1<'py, u8>),
}

impl<'py> Array<'py> {
    pub fn borrow(self) -> PyResult<Borrowed<'py>> {
        let Self(array, element, shape, is_written) = self;
        let bytes = if is_written {
            array.try_readwrite().map(Bytes::Exclusive)
        } else {
            array.try_readonly().map(Bytes::Shared)
        };
        let shared =
            |_| PyValueError::new_err("an array that a call changes must share its memory with no other in use");
        Ok(Borrowed { bytes: bytes.map_err(shared)?, element: element.parse().map_err(raised)?, shape })
    }
}

impl Borrowed<'_> {
    pub fn argument(&mut self) -> PyResult<Argument<'_>> {
        if let Bytes::Exclusive(_) = self.bytes {
            return self.view_mut().map(Argument::from);
        }
        let Bytes::Shared(bytes) = &self.bytes else { unreachable!("the other kind has returned") };
        Ok(TensorView::from_bytes(self.element, &self.shape, bytes.as_slice()?).map_err(raised)?.into())
    }

    pub fn view_mut(&mut self) -> PyResult<TensorViewMut<'_>> {
        let Bytes::Exclusive(bytes) = &mut self.bytes else {
            return Err(PyValueError::new_err("the array is read-only"));
        };
        TensorViewMut::from_bytes(self.element, &self.shape, bytes.as_slice_mut()?).map_err(raised)
    }
}

/// A result. NumPy sees its bytes, and keeps it alive.
#[pyclass(frozen, module = "marlstone._native")]
pub struct Returned(pub Tensor);

#[pymethods]
impl Returned {
    #[getter]
    fn shape(&self) -> Vec<usize> {
        self.0.shape().to_vec()
    }

    #[getter]
    fn __array_interface__<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let bytes = self.0.view().bytes();
        let is_read_only = false;
        let interface = PyDict::new(python);
        interface.set_item("version", 3)?;
        interface.set_item("typestr", "|u1")?;
        interface.set_item("shape", (bytes.len(),))?;
        interface.set_item("data", (bytes.as_ptr().expose_provenance(), is_read_only))?;
        Ok(interface)
    }
}
