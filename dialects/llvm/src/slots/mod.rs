//! `llvm.alloca` and its uses, for `sroa` and `mem2reg`.

mod promote;
mod split;

pub(crate) use promote::PROMOTION;
pub(crate) use split::SPLITTING;
