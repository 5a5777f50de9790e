//! The dialect's type and attributes, and the sets of types that its operations take.

use marlstone_parser::prelude::*;

types! {
    /// How a tensor is split over a grid.
    type Sharding = "shard.sharding" {}
}

attributes! {
    /// For each dimension of a tensor, the axes of a grid that it is split over.
    attribute GridAxesArray = "shard.axisarray" {
        parameters { axes: ListOf<I16Array> }
        syntax: format("`[` $axes `]`"),
    }
}

enumeration! {
    /// How the values of several devices are combined.
    #[non_exhaustive]
    pub enum ReductionKind: bare_attribute("shard.partial") {
        Sum as "sum" = 1, Max as "max", Min as "min", Product as "product", Average as "average",
        BitwiseAnd as "bitwise_and", BitwiseOr as "bitwise_or", BitwiseXor as "bitwise_xor", Generic as "generic" = 100,
    }
}

pub(crate) const SHARDING: TypeConstraint = exactly("!shard.sharding", |context| *ShardingType::new(context));
pub(crate) const RANKED: TypeConstraint = one_of(&[ANY_MEMREF, RANKED_TENSOR]);
pub(crate) const RANKED_WITH_AXES: TypeConstraint = all_of(&[RANKED, rank(1, usize::MAX)]);
pub(crate) const TENSOR_WITH_AXES: TypeConstraint = all_of(&[RANKED_TENSOR, rank(1, usize::MAX)]);
