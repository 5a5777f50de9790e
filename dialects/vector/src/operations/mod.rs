//! The declarations.

mod arithmetic;
mod elements;
mod masks;
mod memory;

pub use arithmetic::*;
pub use elements::*;
use marlstone_ir::VectorType;
use marlstone_ir::constraints::*;
pub use masks::*;
pub use memory::*;

const VECTOR: TypeConstraint = all_of(&[ANY_VECTOR, rank(1, usize::MAX)]);
const MASK: TypeConstraint = containing(&VECTOR, &I1);
const FIXED_VECTOR: TypeConstraint =
    satisfying("a vector of fixed size", |ty| ty.cast::<VectorType>().is_some_and(|vector| !vector.is_scalable()));
