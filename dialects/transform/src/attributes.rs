//! The dialect's attribute and enumerations.

use marlstone_ir::definition::{AttributeKind, AttributeRule};
use marlstone_ir::{Attribute, Context, DictionaryAttribute};
use marlstone_parser::prelude::*;

attributes! {
    /// Stands, among a pass's options, for the parameter operand at an index.
    attribute ParamOperand = "transform.param_operand" {
        parameters { index: AnyInteger }
        syntax: format("`<` `index` `=` $index `>`"),
    }
}

enumeration! {
    /// Whether a silenceable failure ends a sequence, or is ignored.
    pub enum FailureMode: integer(32) { Propagate as "propagate" = 1, Suppress as "suppress" = 2 }

    /// How two integer parameters must compare, as signed numbers.
    pub enum Comparison: integer(32) {
        Equal as "eq",
        NotEqual as "ne",
        Less as "lt",
        LessOrEqual as "le",
        Greater as "gt",
        GreaterOrEqual as "ge",
    }

    /// An interface that a match can ask for.
    pub enum MatchedInterface: integer(32) {
        Structured as "LinalgOp",
        Tileable as "TilingInterface",
        Loop as "LoopLikeInterface",
    }

    /// The layout of the memrefs in a bufferized function's signature.
    pub enum BoundaryLayout: integer(32) {
        Inferred as "InferLayoutMap",
        Identity as "IdentityLayoutMap",
        Dynamic as "FullyDynamicLayoutMap",
    }

    /// One side of a product.
    pub enum Factor: integer(32) { Lhs as "lhs", Rhs as "rhs" }

    /// What a `vector.contract` becomes.
    pub enum ContractionLowering: integer(32) {
        Dot as "dot",
        Intrinsic as "llvmintr",
        OuterProduct as "outerproduct",
        ParallelArithmetic as "parallelarith",
    }

    /// Which loops of a `vector.multi_reduction` go innermost.
    pub enum ReductionLowering: integer(32) { InnerParallel as "innerparallel", InnerReduction as "innerreduction" }

    /// How the slow path of a split transfer fills its buffer.
    pub enum TransferSplit: integer(32) {
        None as "none",
        VectorTransfer as "vector-transfer",
        LinalgCopy as "linalg-copy",
        ForceInBounds as "force-in-bounds",
    }

    /// What a `vector.transpose` becomes.
    pub enum TransposeLowering: integer(32) {
        EltWise as "eltwise",
        Intrinsic as "llvmintr",
        Shuffle as "shuffle_1d",
        Shuffle16x16 as "shuffle_16x16",
    }
}

/// The options of a pass: a dictionary, which is empty by default.
pub enum PassOptions {}

impl AttributeKind for PassOptions {
    type Value<'c> = Option<DictionaryAttribute<'c>>;

    const RULE: AttributeRule = Dictionary::RULE;

    fn decode<'c>(attribute: Attribute<'c>) -> Option<Self::Value<'c>> {
        Dictionary::decode(attribute).map(Some)
    }

    fn encode<'c>(context: &'c Context, options: Self::Value<'c>) -> Attribute<'c> {
        options.unwrap_or_else(|| DictionaryAttribute::empty(context)).into()
    }
}
