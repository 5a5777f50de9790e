use std::{ffi::CStr, str::Utf8Error};

use crate::raw::MlirStringRef;

/// Borrowed bytes that are usually text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StringRef<'a>(pub(crate) &'a [u8]);

impl<'a> StringRef<'a> {
    /// Borrows a string.
    pub fn new(string: &'a str) -> Self {
        Self(string.as_bytes())
    }

    /// Borrows a C string, without its terminator.
    pub fn from_c_str(string: &'a CStr) -> Self {
        Self(string.to_bytes())
    }

    /// The text, if it is UTF-8.
    pub fn as_str(&self) -> Result<&'a str, Utf8Error> {
        str::from_utf8(self.0)
    }

    /// Its [stand-in handle](crate::raw).
    pub const fn to_raw(self) -> MlirStringRef {
        MlirStringRef(self.0)
    }

    /// The inverse of [`Self::to_raw`].
    ///
    /// # Safety
    /// The bytes must last for `'a`.
    #[allow(unsafe_code)]
    pub unsafe fn from_raw(string: MlirStringRef) -> Self {
        // SAFETY: the pointer came from a slice, and the caller vouches for its lifetime.
        Self(unsafe { &*string.0 })
    }
}
