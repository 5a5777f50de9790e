//! Operations that each stand for one of LLVM's intrinsics. They name tiles by number.

use marlstone_parser::prelude::*;
use marlstone_support::vectors::SVE_PREDICATE;

use crate::constraints::*;

operations! {
    group arm_sme_intrinsics;

    /// Clears the 64-bit tiles whose bits are set in `tile_mask`.
    op IntrZero = "arm_sme.intr.zero" {
        attributes { tile_mask: I32 }
    }

    /// Writes one row of the whole tile array to memory.
    op IntrStr = "arm_sme.intr.str" {
        operands { index: I32, store_address: POINTER, offset: I32 }
        implements { Effects(&[Effect::write("store_address")]) }
    }

    /// Gives how many 64-bit elements fit a vector register in streaming mode.
    op IntrCntsd = "arm_sme.intr.cntsd" {
        inferred results { res: I64 }
    }

    family {
        operands { vector: SVE_VECTOR, predicate: SVE_PREDICATE, tile_slice_index: I32 }
        attributes { tile_id: I32 }
        results { res: LLVM_TYPE }
        rules { same_shape(&["vector", "predicate", "res"]), same_element_type(&["vector", "res"]) }
    } for {
        /// Copies a row of a tile over the active lanes of a vector.
        op IntrReadHoriz = "arm_sme.intr.read.horiz";
        /// Copies a column of a tile over the active lanes of a vector.
        op IntrReadVert = "arm_sme.intr.read.vert";
    }

    family {
        operands { tile_slice_index: I32, predicate: SVE_PREDICATE, vector: SVE_VECTOR }
        attributes { tile_id: I32 }
        rules { same_shape(&["predicate", "vector"]) }
    } for {
        /// Copies the active lanes of a vector into a row of a tile.
        op IntrWriteHoriz = "arm_sme.intr.write.horiz";
        /// Copies the active lanes of a vector into a column of a tile.
        op IntrWriteVert = "arm_sme.intr.write.vert";
    }

    family {
        operands { predicate: SVE_PREDICATE, load_address: POINTER, tile_slice_index: I32 }
        attributes { tile_id: I32 }
    } for {
        /// Loads a row of a tile of 8-bit elements.
        op IntrLd1bHoriz = "arm_sme.intr.ld1b.horiz";
        /// Loads a column of a tile of 8-bit elements.
        op IntrLd1bVert = "arm_sme.intr.ld1b.vert";
        /// Loads a row of a tile of 16-bit elements.
        op IntrLd1hHoriz = "arm_sme.intr.ld1h.horiz";
        /// Loads a column of a tile of 16-bit elements.
        op IntrLd1hVert = "arm_sme.intr.ld1h.vert";
        /// Loads a row of a tile of 32-bit elements.
        op IntrLd1wHoriz = "arm_sme.intr.ld1w.horiz";
        /// Loads a column of a tile of 32-bit elements.
        op IntrLd1wVert = "arm_sme.intr.ld1w.vert";
        /// Loads a row of a tile of 64-bit elements.
        op IntrLd1dHoriz = "arm_sme.intr.ld1d.horiz";
        /// Loads a column of a tile of 64-bit elements.
        op IntrLd1dVert = "arm_sme.intr.ld1d.vert";
        /// Loads a row of a tile of 128-bit elements.
        op IntrLd1qHoriz = "arm_sme.intr.ld1q.horiz";
        /// Loads a column of a tile of 128-bit elements.
        op IntrLd1qVert = "arm_sme.intr.ld1q.vert";
    }

    family {
        operands { predicate: SVE_PREDICATE, store_address: POINTER, tile_slice_index: I32 }
        attributes { tile_id: I32 }
        implements { Effects(&[Effect::write("store_address")]) }
    } for {
        /// Stores a row of a tile of 8-bit elements.
        op IntrSt1bHoriz = "arm_sme.intr.st1b.horiz";
        /// Stores a column of a tile of 8-bit elements.
        op IntrSt1bVert = "arm_sme.intr.st1b.vert";
        /// Stores a row of a tile of 16-bit elements.
        op IntrSt1hHoriz = "arm_sme.intr.st1h.horiz";
        /// Stores a column of a tile of 16-bit elements.
        op IntrSt1hVert = "arm_sme.intr.st1h.vert";
        /// Stores a row of a tile of 32-bit elements.
        op IntrSt1wHoriz = "arm_sme.intr.st1w.horiz";
        /// Stores a column of a tile of 32-bit elements.
        op IntrSt1wVert = "arm_sme.intr.st1w.vert";
        /// Stores a row of a tile of 64-bit elements.
        op IntrSt1dHoriz = "arm_sme.intr.st1d.horiz";
        /// Stores a column of a tile of 64-bit elements.
        op IntrSt1dVert = "arm_sme.intr.st1d.vert";
        /// Stores a row of a tile of 128-bit elements.
        op IntrSt1qHoriz = "arm_sme.intr.st1q.horiz";
        /// Stores a column of a tile of 128-bit elements.
        op IntrSt1qVert = "arm_sme.intr.st1q.vert";
    }

    family {
        operands {
            lhs_predicate: PRODUCT_PREDICATE, rhs_predicate: PRODUCT_PREDICATE, lhs_vector: FACTOR, rhs_vector: FACTOR,
        }
        attributes { tile_id: I32 }
    } for {
        /// Adds an outer product of floats to a tile.
        op IntrMopa = "arm_sme.intr.mopa";
        /// Adds two widened outer products of 16-bit floats to a tile.
        op IntrMopaWide = "arm_sme.intr.mopa.wide";
        /// Adds four widened outer products of signed integers to a tile.
        op IntrSmopaWide = "arm_sme.intr.smopa.wide";
        /// Adds four widened outer products of unsigned integers to a tile.
        op IntrUmopaWide = "arm_sme.intr.umopa.wide";
        /// Adds four widened outer products of signed by unsigned integers to a tile.
        op IntrSumopaWide = "arm_sme.intr.sumopa.wide";
        /// Adds four widened outer products of unsigned by signed integers to a tile.
        op IntrUsmopaWide = "arm_sme.intr.usmopa.wide";
        /// Adds two widened outer products of signed integers to a 32-bit tile.
        op IntrSmopaZa32 = "arm_sme.intr.smopa.za32";
        /// Adds two widened outer products of unsigned integers to a 32-bit tile.
        op IntrUmopaZa32 = "arm_sme.intr.umopa.za32";
        /// Subtracts an outer product of floats from a tile.
        op IntrMops = "arm_sme.intr.mops";
        /// Subtracts two widened outer products of 16-bit floats from a tile.
        op IntrMopsWide = "arm_sme.intr.mops.wide";
        /// Subtracts four widened outer products of signed integers from a tile.
        op IntrSmopsWide = "arm_sme.intr.smops.wide";
        /// Subtracts four widened outer products of unsigned integers from a tile.
        op IntrUmopsWide = "arm_sme.intr.umops.wide";
        /// Subtracts four widened outer products of signed by unsigned integers from a tile.
        op IntrSumopsWide = "arm_sme.intr.sumops.wide";
        /// Subtracts four widened outer products of unsigned by signed integers from a tile.
        op IntrUsmopsWide = "arm_sme.intr.usmops.wide";
        /// Subtracts two widened outer products of signed integers from a 32-bit tile.
        op IntrSmopsZa32 = "arm_sme.intr.smops.za32";
        /// Subtracts two widened outer products of unsigned integers from a 32-bit tile.
        op IntrUmopsZa32 = "arm_sme.intr.umops.za32";
    }
}
