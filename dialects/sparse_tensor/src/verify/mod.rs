//! What the declarations cannot say.

mod computing;
mod encoding;
mod storage;

pub(crate) use computing::*;
pub(crate) use encoding::*;
use marlstone_ir::{Arena, Result, Value, bail};
pub(crate) use storage::*;

use crate::SparseTensorEncodingAttribute;

fn encoding_of<'c>(tensor: Value, ir: &Arena<'c>) -> Result<SparseTensorEncodingAttribute<'c>> {
    let Some(encoding) = SparseTensorEncodingAttribute::of(tensor.ty(ir)) else { bail!("needs a sparse tensor") };
    Ok(encoding)
}

fn shape<'c>(value: Value, ir: &Arena<'c>) -> &'c [i64] {
    value.ty(ir).shape().unwrap_or_default()
}
