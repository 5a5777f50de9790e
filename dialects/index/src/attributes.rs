//! The dialect's enumeration.

marlstone_ir::enumeration! {
    /// What `index.cmp` asks. An `s` reads the operands as signed, and a `u` as unsigned.
    pub enum IndexPredicate: bare_attribute("index.cmp_predicate") {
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
}
