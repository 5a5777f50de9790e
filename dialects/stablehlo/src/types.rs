//! The dialect's types.

use marlstone_ir::{RankedTensorType, Result, ensure};
use marlstone_parser::prelude::*;

types! {
    /// Orders the operations that have effects.
    type Token = "stablehlo.token" {}

    /// The tensors that an asynchronous operation will give.
    type Future = "stablehlo.future" {
        parameters { types: ListOf<AnyType> }
        syntax: format("`<` $types `>`"),
        verify: verify_future,
    }
}

fn verify_future(future: FutureType) -> Result<()> {
    for ty in future.types() {
        ensure!(ty.is::<RankedTensorType>(), "a future holds ranked tensors, not {ty}");
    }
    Ok(())
}
