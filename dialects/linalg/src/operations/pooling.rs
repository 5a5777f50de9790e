//! Reductions over sliding windows. The second input gives the window's shape, and is not read.
//!
//! In the signatures `n` is the batch, `d`, `h` and `w` the output's position, `z`, `y` and `x` the position in the
//! window, and `c` the channel.

use marlstone_parser::prelude::*;

use crate::ElementwiseKind::{self, Add, MaxSigned, MaxUnsigned, MinSigned, MinUnsigned};
use crate::signature::Signature;
use crate::structured::{Body, EFFECTS, Indexing, LOOPS, MEMOIZED_MAPS, OUTPUTS, SPECULATION, Structure};
use crate::{Steps1, Steps2, Steps3, YieldOperation, syntax, verify};

const fn pool(function: ElementwiseKind, signature: &'static str) -> Structure {
    Structure(Indexing::Fixed(Signature(signature)), Body::Pool(function))
}

window_operations! {
    group linalg_pooling;

    family with Steps1 {
        /// The largest element of each window of an NCW input.
        op PoolingNcwMax = "linalg.pooling_ncw_max" implements { pool(MaxSigned, "ncwx: n c w+x, x -> ncw") };
        /// The sum of each window of an NCW input.
        op PoolingNcwSum = "linalg.pooling_ncw_sum" implements { pool(Add, "ncwx: n c w+x, x -> ncw") };
        /// The largest element of each window of an NWC input.
        op PoolingNwcMax = "linalg.pooling_nwc_max" implements { pool(MaxSigned, "nwcx: n w+x c, x -> nwc") };
        /// The largest element, read as unsigned, of each window of an NWC input.
        op PoolingNwcMaxUnsigned = "linalg.pooling_nwc_max_unsigned"
            implements { pool(MaxUnsigned, "nwcx: n w+x c, x -> nwc") };
        /// The smallest element of each window of an NWC input.
        op PoolingNwcMin = "linalg.pooling_nwc_min" implements { pool(MinSigned, "nwcx: n w+x c, x -> nwc") };
        /// The smallest element, read as unsigned, of each window of an NWC input.
        op PoolingNwcMinUnsigned = "linalg.pooling_nwc_min_unsigned"
            implements { pool(MinUnsigned, "nwcx: n w+x c, x -> nwc") };
        /// The sum of each window of an NWC input.
        op PoolingNwcSum = "linalg.pooling_nwc_sum" implements { pool(Add, "nwcx: n w+x c, x -> nwc") };
    }

    family with Steps2 {
        /// The largest element of each window of an NCHW input.
        op PoolingNchwMax = "linalg.pooling_nchw_max" implements { pool(MaxSigned, "nchwyx: n c h+y w+x, yx -> nchw") };
        /// The sum of each window of an NCHW input.
        op PoolingNchwSum = "linalg.pooling_nchw_sum" implements { pool(Add, "nchwyx: n c h+y w+x, yx -> nchw") };
        /// The largest element of each window of an NHWC input.
        op PoolingNhwcMax = "linalg.pooling_nhwc_max" implements { pool(MaxSigned, "nhwcyx: n h+y w+x c, yx -> nhwc") };
        /// The largest element, read as unsigned, of each window of an NHWC input.
        op PoolingNhwcMaxUnsigned = "linalg.pooling_nhwc_max_unsigned"
            implements { pool(MaxUnsigned, "nhwcyx: n h+y w+x c, yx -> nhwc") };
        /// The smallest element of each window of an NHWC input.
        op PoolingNhwcMin = "linalg.pooling_nhwc_min" implements { pool(MinSigned, "nhwcyx: n h+y w+x c, yx -> nhwc") };
        /// The smallest element, read as unsigned, of each window of an NHWC input.
        op PoolingNhwcMinUnsigned = "linalg.pooling_nhwc_min_unsigned"
            implements { pool(MinUnsigned, "nhwcyx: n h+y w+x c, yx -> nhwc") };
        /// The sum of each window of an NHWC input.
        op PoolingNhwcSum = "linalg.pooling_nhwc_sum" implements { pool(Add, "nhwcyx: n h+y w+x c, yx -> nhwc") };
    }

    family with Steps3 {
        /// The largest element of each window of an NDHWC input.
        op PoolingNdhwcMax = "linalg.pooling_ndhwc_max"
            implements { pool(MaxSigned, "ndhwczyx: n d+z h+y w+x c, zyx -> ndhwc") };
        /// The smallest element of each window of an NDHWC input.
        op PoolingNdhwcMin = "linalg.pooling_ndhwc_min"
            implements { pool(MinSigned, "ndhwczyx: n d+z h+y w+x c, zyx -> ndhwc") };
        /// The sum of each window of an NDHWC input.
        op PoolingNdhwcSum = "linalg.pooling_ndhwc_sum"
            implements { pool(Add, "ndhwczyx: n d+z h+y w+x c, zyx -> ndhwc") };
    }
}
