//! The dialect's attributes.

marlstone_ir::enumeration! {
    /// Whether a product is added to the accumulator or subtracted from it.
    pub enum CombiningKind: attribute("arm_sme.kind") { Add as "add", Sub as "sub" }

    /// Whether the slices of a tile are its rows or its columns.
    pub enum TileSliceLayout: attribute("arm_sme.layout") { Horizontal as "horizontal", Vertical as "vertical" }

    /// An element of 8, 16, 32 or 64 bits.
    pub enum TypeSize: attribute("arm_sme.type_size") {
        Byte as "byte", Half as "half", Word as "word", Double as "double",
    }
}
