//! The interfaces that the verifier, the printer and general passes rely on.

mod control_flow;
mod effects;
mod inlining;
mod memory_slots;
mod naming;
mod regions;
mod verification;

pub use control_flow::{Branch, Call, Callable, TakenSuccessor};
pub use effects::{Effect, EffectKind, Effects, EffectsOf, OperationEffect, SpeculatableIf};
pub use inlining::{AcceptsInlining, Inlinable, InlinableIf, InliningSteps};
pub use memory_slots::{
    IndirectAccess, MemberAccess, MemberSlots, PromotableAccess, PromotableAllocation, SlotAccess, SlotMarker,
    SplittableAllocation,
};
pub use naming::{ArgumentNames, DefaultDialect, FitsSyntax, ImpliedAttribute, ResultNames, SetName};
pub use regions::{KnownConstants, LoopLike, RegionBranch, RegionEdge};
pub use verification::{
    AllowsUnknownOperations, AttributeVerifier, DialectShape, RefinesInferredResults, SymbolUses, TensorEncoding,
};
