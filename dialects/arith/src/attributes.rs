//! The dialect's enumerations and flags.

use marlstone_ir::enumeration;

enumeration! {
    /// What `arith.cmpi` asks. An `s` reads the operands as signed, and a `u` as unsigned.
    pub enum IntegerPredicate: integer(64) {
        Equal as "eq",
        NotEqual as "ne",
        SignedLess as "slt",
        SignedLessOrEqual as "sle",
        SignedGreater as "sgt",
        SignedGreaterOrEqual as "sge",
        UnsignedLess as "ult",
        UnsignedLessOrEqual as "ule",
        UnsignedGreater as "ugt",
        UnsignedGreaterOrEqual as "uge",
    }

    /// What `arith.cmpf` asks. With a NaN operand, an ordered test fails and an unordered one holds.
    pub enum FloatPredicate: integer(64) {
        AlwaysFalse as "false",
        OrderedEqual as "oeq",
        OrderedGreater as "ogt",
        OrderedGreaterOrEqual as "oge",
        OrderedLess as "olt",
        OrderedLessOrEqual as "ole",
        OrderedNotEqual as "one",
        Ordered as "ord",
        UnorderedEqual as "ueq",
        UnorderedGreater as "ugt",
        UnorderedGreaterOrEqual as "uge",
        UnorderedLess as "ult",
        UnorderedLessOrEqual as "ule",
        UnorderedNotEqual as "une",
        Unordered as "uno",
        AlwaysTrue as "true",
    }

    /// Which neighbour a float that cannot be represented becomes.
    #[non_exhaustive]
    pub enum RoundingMode: integer(32) {
        ToNearestEven as "to_nearest_even",
        Downward as "downward",
        Upward as "upward",
        TowardZero as "toward_zero",
        ToNearestAway as "to_nearest_away",
    }

    /// How an atomic update or a reduction combines the old value with a new one.
    #[non_exhaustive]
    pub enum AtomicRmwKind: integer(64) {
        AddF as "addf",
        AddI as "addi",
        AndI as "andi",
        Assign as "assign",
        MaximumF as "maximumf",
        MaxNumF as "maxnumf",
        MaxS as "maxs",
        MaxU as "maxu",
        MinimumF as "minimumf",
        MinNumF as "minnumf",
        MinS as "mins",
        MinU as "minu",
        MulF as "mulf",
        MulI as "muli",
        OrI as "ori",
        XOrI as "xori",
    }

    /// The liberties that a float operation allows the compiler.
    pub flags(",") FastMath: attribute("arith.fastmath") {
        NONE as "none" = 0,
        REASSOCIATE as "reassoc" = 1,
        NO_NANS as "nnan" = 2,
        NO_INFINITIES as "ninf" = 4,
        NO_SIGNED_ZEROS as "nsz" = 8,
        RECIPROCAL as "arcp" = 16,
        CONTRACT as "contract" = 32,
        APPROXIMATE_FUNCTIONS as "afn" = 64,
        FAST as "fast" = 127,
    }

    /// The kinds of overflow that make an integer operation's result poison.
    pub flags(", ") IntegerOverflow: attribute("arith.overflow") {
        NONE as "none" = 0,
        NO_SIGNED_WRAP as "nsw" = 1,
        NO_UNSIGNED_WRAP as "nuw" = 2,
    }
}
