//! Yes-or-no facts about a kind of operation.

bitflags::bitflags! {
    /// What generic code may assume of an operation. The verifier enforces those that can be checked.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u64 {
        /// Touches no memory and nothing else outside its results.
        const NoMemoryEffect = 1;
        /// Has no undefined behaviour and always finishes, so it may run where it would not have.
        const Speculatable = 1 << 1;
        /// Free to move, merge and delete.
        const Pure = Self::NoMemoryEffect.bits() | Self::Speculatable.bits();
        /// Has the effects of the operations in its regions, beside any that it lists.
        const RecursiveEffects = 1 << 2;
        /// Speculatable if the operations in its regions are.
        const RecursivelySpeculatable = 1 << 3;
        /// The order of the operands does not matter.
        const Commutative = 1 << 4;
        /// Applying it twice gives the input back.
        const Involution = 1 << 5;
        /// Applying it twice is the same as once.
        const Idempotent = 1 << 6;
        /// Has no operands, and its one result is a constant.
        const ConstantLike = 1 << 7;
        /// Ends a block.
        const Terminator = 1 << 8;
        /// Hands its operands to the enclosing operation.
        const ReturnLike = 1 << 9;
        /// Its regions use no value from outside.
        const IsolatedFromAbove = 1 << 10;
        /// Its blocks need no terminator.
        const NoTerminator = 1 << 11;
        /// Each region is empty or one block.
        const SingleBlock = 1 << 12;
        /// Its entry blocks take no arguments.
        const NoRegionArguments = 1 << 13;
        /// In its regions a use may come before the definition.
        const GraphRegions = 1 << 14;
        /// Its one block holds symbols with distinct names.
        const SymbolTable = 1 << 15;
        /// Defines the symbol `sym_name`.
        const Symbol = 1 << 16;
        /// Values defined directly in its regions are affine symbols.
        const AffineScope = 1 << 17;
        /// Stack allocations inside it end with it.
        const AutomaticAllocationScope = 1 << 18;
        /// On vectors and tensors, it acts on each element as it does on a scalar.
        const Elementwise = 1 << 19;
        /// All operands and results have one type, but for dynamic dimensions.
        const SameOperandsAndResultType = 1 << 20;
        /// All operands have one type.
        const SameTypeOperands = 1 << 21;
        /// All operands and results have compatible shapes.
        const SameOperandsAndResultShape = 1 << 22;
        /// All operands have compatible shapes.
        const SameOperandsShape = 1 << 23;
        /// All operands and results have one element type.
        const SameOperandsAndResultElementType = 1 << 24;
        /// All operands have one element type.
        const SameOperandsElementType = 1 << 25;
        /// All ranked operands and results have one rank.
        const SameOperandsAndResultRank = 1 << 26;
        /// The results have the shape that the operands broadcast to.
        const ResultsBroadcastableShape = 1 << 27;
        /// Stores how many operands each field has. Without it, all variable fields are equally long.
        const OperandSegments = 1 << 28;
        /// Likewise for results.
        const ResultSegments = 1 << 29;
    }
}
