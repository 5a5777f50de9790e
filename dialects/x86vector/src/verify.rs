//! The rules that the declarations cannot state.

use marlstone_ir::{Arena, Result, ensure};

use crate::MaskCompressOperation;

pub(crate) fn compress(compress: MaskCompressOperation, ir: &Arena) -> Result<()> {
    let (operand, constant) = (compress.src(ir), compress.constant_src(ir));
    ensure!(operand.is_none() || constant.is_none(), "takes `src` or `constant_src`, not both");
    let expected = compress.dst(ir).ty(ir);
    let found = operand.map(|operand| operand.ty(ir)).or_else(|| constant?.ty());
    ensure!(found.is_none_or(|found| found == expected), "must fill the remaining lanes from a {expected}");
    Ok(())
}
