//! Convolutions.
//!
//! In the signatures `n` is the batch, `d`, `h` and `w` the output's position, `z`, `y` and `x` the position in the
//! window, `c` the input channel, `f` the output channel, `g` the group and `m` the channel multiplier.

use marlstone_parser::prelude::*;

use super::{products, quantized};
use crate::structured::{EFFECTS, LOOPS, MEMOIZED_MAPS, OUTPUTS, SPECULATION};
use crate::{Steps1, Steps2, Steps3, YieldOperation, syntax, verify};

window_operations! {
    group linalg_convolution;

    family {
        /// A 1-D convolution with no batch, channels, strides or dilations.
        op Conv1D = "linalg.conv_1d" implements { products("wx: w+x, x -> w") };
        /// A 2-D convolution with no batch, channels, strides or dilations.
        op Conv2D = "linalg.conv_2d" implements { products("hwyx: h+y w+x, yx -> hw") };
        /// A 3-D convolution with no batch, channels, strides or dilations.
        op Conv3D = "linalg.conv_3d" implements { products("dhwzyx: d+z h+y w+x, zyx -> dhw") };
    }

    family with Steps1 {
        /// A 1-D convolution of an NCW input with a filter in FCW order.
        op Conv1DNcwFcw = "linalg.conv_1d_ncw_fcw" implements { products("nfwcx: n c w+x, fcx -> nfw") };
        /// A 1-D convolution of an NWC input with a filter in WCF order.
        op Conv1DNwcWcf = "linalg.conv_1d_nwc_wcf" implements { products("nwfxc: n w+x c, xcf -> nwf") };
        /// A depthwise 1-D convolution of an NCW input with a filter in CW order.
        op DepthwiseConv1DNcwCw = "linalg.depthwise_conv_1d_ncw_cw" implements { products("nwcx: n c w+x, cx -> ncw") };
        /// A depthwise 1-D convolution of an NWC input with a filter in WC order.
        op DepthwiseConv1DNwcWc = "linalg.depthwise_conv_1d_nwc_wc" implements { products("nwcx: n w+x c, xc -> nwc") };
        /// A depthwise 1-D convolution of an NWC input with a filter in WCM order.
        op DepthwiseConv1DNwcWcm = "linalg.depthwise_conv_1d_nwc_wcm"
            implements { products("nwcmx: n w+x c, xcm -> nwcm") };
    }

    family with Steps2 {
        /// A 2-D convolution of an NCHW input with a filter in FCHW order.
        op Conv2DNchwFchw = "linalg.conv_2d_nchw_fchw" implements { products("nfhwcyx: n c h+y w+x, fcyx -> nfhw") };
        /// A 2-D convolution of an NCHW input with a filter in FCHW order, less their zero points.
        op Conv2DNchwFchwQ = "linalg.conv_2d_nchw_fchw_q"
            implements { quantized("nfhwcyx: n c h+y w+x, fcyx, _, _ -> nfhw") };
        /// A grouped 2-D convolution of an NGCHW input with a filter in FGCHW order.
        op Conv2DNgchwFgchw = "linalg.conv_2d_ngchw_fgchw"
            implements { products("ngfhwcyx: n g c h+y w+x, fgcyx -> ngfhw") };
        /// A grouped 2-D convolution of an NGCHW input with a filter in GFCHW order.
        op Conv2DNgchwGfchw = "linalg.conv_2d_ngchw_gfchw"
            implements { products("ngfhwcyx: n g c h+y w+x, gfcyx -> ngfhw") };
        /// A grouped 2-D convolution of an NGCHW input with a filter in GFCHW order, less their zero points.
        op Conv2DNgchwGfchwQ = "linalg.conv_2d_ngchw_gfchw_q"
            implements { quantized("ngfhwcyx: n g c h+y w+x, gfcyx, _, _ -> ngfhw") };
        /// A 2-D convolution of an NHWC input with a filter in FHWC order.
        op Conv2DNhwcFhwc = "linalg.conv_2d_nhwc_fhwc" implements { products("nhwfyxc: n h+y w+x c, fyxc -> nhwf") };
        /// A 2-D convolution of an NHWC input with a filter in FHWC order, less their zero points.
        op Conv2DNhwcFhwcQ = "linalg.conv_2d_nhwc_fhwc_q"
            implements { quantized("nhwfyxc: n h+y w+x c, fyxc, _, _ -> nhwf") };
        /// A 2-D convolution of an NHWC input with a filter in HWCF order.
        op Conv2DNhwcHwcf = "linalg.conv_2d_nhwc_hwcf" implements { products("nhwfyxc: n h+y w+x c, yxcf -> nhwf") };
        /// A 2-D convolution of an NHWC input with a filter in HWCF order, less their zero points.
        op Conv2DNhwcHwcfQ = "linalg.conv_2d_nhwc_hwcf_q"
            implements { quantized("nhwfyxc: n h+y w+x c, yxcf, _, _ -> nhwf") };
        /// A grouped 2-D convolution of an NHWGC input with a filter in GFHWC order.
        op Conv2DNhwgcGfhwc = "linalg.conv_2d_nhwgc_gfhwc"
            implements { products("nhwgfyxc: n h+y w+x g c, gfyxc -> nhwgf") };
        /// A grouped 2-D convolution of an NHWGC input with a filter in GFHWC order, less their zero points.
        op Conv2DNhwgcGfhwcQ = "linalg.conv_2d_nhwgc_gfhwc_q"
            implements { quantized("nhwgfyxc: n h+y w+x g c, gfyxc, _, _ -> nhwgf") };
        /// A depthwise 2-D convolution of an NCHW input with a filter in CHW order.
        op DepthwiseConv2DNchwChw = "linalg.depthwise_conv_2d_nchw_chw"
            implements { products("nhwcyx: n c h+y w+x, cyx -> nchw") };
        /// A depthwise 2-D convolution of an NHWC input with a filter in HWC order.
        op DepthwiseConv2DNhwcHwc = "linalg.depthwise_conv_2d_nhwc_hwc"
            implements { products("nhwcyx: n h+y w+x c, yxc -> nhwc") };
        /// A depthwise 2-D convolution of an NHWC input with a filter in HWC order, less their zero points.
        op DepthwiseConv2DNhwcHwcQ = "linalg.depthwise_conv_2d_nhwc_hwc_q"
            implements { quantized("nhwcyx: n h+y w+x c, yxc, _, _ -> nhwc") };
        /// A depthwise 2-D convolution of an NHWC input with a filter in HWCM order.
        op DepthwiseConv2DNhwcHwcm = "linalg.depthwise_conv_2d_nhwc_hwcm"
            implements { products("nhwcmyx: n h+y w+x c, yxcm -> nhwcm") };
        /// A depthwise 2-D convolution of an NHWC input with a filter in HWCM order, less their zero points.
        op DepthwiseConv2DNhwcHwcmQ = "linalg.depthwise_conv_2d_nhwc_hwcm_q"
            implements { quantized("nhwcmyx: n h+y w+x c, yxcm, _, _ -> nhwcm") };
    }

    family with Steps3 {
        /// A 3-D convolution of an NCDHW input with a filter in FCDHW order.
        op Conv3DNcdhwFcdhw = "linalg.conv_3d_ncdhw_fcdhw"
            implements { products("nfdhwczyx: n c d+z h+y w+x, fczyx -> nfdhw") };
        /// A 3-D convolution of an NDHWC input with a filter in DHWCF order.
        op Conv3DNdhwcDhwcf = "linalg.conv_3d_ndhwc_dhwcf"
            implements { products("ndhwfzyxc: n d+z h+y w+x c, zyxcf -> ndhwf") };
        /// A 3-D convolution of an NDHWC input with a filter in DHWCF order, less their zero points.
        op Conv3DNdhwcDhwcfQ = "linalg.conv_3d_ndhwc_dhwcf_q"
            implements { quantized("ndhwfzyxc: n d+z h+y w+x c, zyxcf, _, _ -> ndhwf") };
        /// A depthwise 3-D convolution of an NCDHW input with a filter in CDHW order.
        op DepthwiseConv3DNcdhwCdhw = "linalg.depthwise_conv_3d_ncdhw_cdhw"
            implements { products("ndhwzyxc: n c d+z h+y w+x, czyx -> ncdhw") };
        /// A depthwise 3-D convolution of an NDHWC input with a filter in DHWC order.
        op DepthwiseConv3DNdhwcDhwc = "linalg.depthwise_conv_3d_ndhwc_dhwc"
            implements { products("ndhwzyxc: n d+z h+y w+x c, zyxc -> ndhwc") };
        /// A depthwise 3-D convolution of an NDHWC input with a filter in DHWCM order.
        op DepthwiseConv3DNdhwcDhwcm = "linalg.depthwise_conv_3d_ndhwc_dhwcm"
            implements { products("ndhwmzyxc: n d+z h+y w+x c, zyxcm -> ndhwcm") };
    }
}
