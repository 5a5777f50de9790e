//! The float formats and how each lays out its bits.

/// Which values a format has besides finite numbers, and where it keeps them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    /// The highest exponent holds the infinities and the NaNs.
    Ieee,
    /// No infinity. A NaN has every exponent and fraction bit set.
    NanAllOnes,
    /// No infinity and no negative zero, whose pattern is the one NaN.
    NanNegativeZero,
    /// Neither infinity nor NaN.
    None,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) width: u32,
    pub(super) exponent_bits: u32,
    /// The significand's bits, the leading one included.
    pub(super) precision: u32,
    pub(super) bias: i32,
    pub(super) specials: Specials,
}

macro_rules! formats {
    ($(
        $variant:ident $name:literal $width:literal $exponent:literal $precision:literal $bias:literal $specials:ident,
    )*) => {
        /// An encoding of floats. In a name, `FN` means no infinity, `UZ` no negative zero, and `U` no sign.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatFormat {$(
            #[doc = concat!("`", $name, "`: ", $exponent, " bits of exponent and ", $precision, " of precision.")]
            $variant,
        )*}

        impl FloatFormat {
            /// Every format.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name of its type.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The format of the type of that name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            #[inline]
            pub(super) const fn layout(self) -> Layout {
                match self {$(
                    Self::$variant => Layout {
                        width: $width,
                        exponent_bits: $exponent,
                        precision: $precision,
                        bias: $bias,
                        specials: Specials::$specials,
                    },
                )*}
            }
        }
    };
}

formats! {
    // variant, name, width, exponent bits, precision, bias, specials
    F4E2M1FN "f4E2M1FN" 4 2 2 1 None,
    F6E2M3FN "f6E2M3FN" 6 2 4 1 None,
    F6E3M2FN "f6E3M2FN" 6 3 3 3 None,
    F8E3M4 "f8E3M4" 8 3 5 3 Ieee,
    F8E4M3 "f8E4M3" 8 4 4 7 Ieee,
    F8E4M3FN "f8E4M3FN" 8 4 4 7 NanAllOnes,
    F8E4M3FNUZ "f8E4M3FNUZ" 8 4 4 8 NanNegativeZero,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 4 4 11 NanNegativeZero,
    F8E5M2 "f8E5M2" 8 5 3 15 Ieee,
    F8E5M2FNUZ "f8E5M2FNUZ" 8 5 3 16 NanNegativeZero,
    F8E8M0FNU "f8E8M0FNU" 8 8 1 127 NanAllOnes,
    BF16 "bf16" 16 8 8 127 Ieee,
    F16 "f16" 16 5 11 15 Ieee,
    TF32 "tf32" 19 8 11 127 Ieee,
    F32 "f32" 32 8 24 127 Ieee,
    F64 "f64" 64 11 53 1023 Ieee,
    F80 "f80" 80 15 64 16383 Ieee,
    F128 "f128" 128 15 113 16383 Ieee,
}

impl FloatFormat {
    /// The number of bits.
    #[inline]
    pub const fn bit_width(self) -> u32 {
        self.layout().width
    }

    /// The significand's bits, the leading one included.
    pub const fn precision(self) -> u32 {
        self.layout().precision
    }

    /// Whether it can encode infinity.
    pub fn has_infinity(self) -> bool {
        self.layout().specials == Specials::Ieee
    }

    /// Whether it can encode NaN.
    pub fn has_nan(self) -> bool {
        self.layout().specials != Specials::None
    }

    /// Whether it can encode zero and negative numbers, as all but `f8E8M0FNU` can.
    pub(crate) fn has_sign_and_zero(self) -> bool {
        self != Self::F8E8M0FNU
    }

    /// The power of two of the smallest normal value.
    pub(super) fn min_exponent(self) -> i32 {
        i32::from(self.has_sign_and_zero()) - self.layout().bias
    }

    /// The mask of the sign, which is empty if there is none.
    pub(super) fn sign_bit(self) -> u128 {
        u128::from(self.has_sign_and_zero()) << (self.bit_width() - 1)
    }

    /// The packed magnitude with every exponent bit set and an empty fraction.
    pub(super) fn top_exponent(self) -> u128 {
        ((1 << self.layout().exponent_bits) - 1) << (self.precision() - 1)
    }

    pub(super) fn fraction_mask(self) -> u128 {
        (1 << (self.precision() - 1)) - 1
    }

    /// The packed magnitude of the largest finite value.
    pub(super) fn largest_magnitude(self) -> u128 {
        match self.layout().specials {
            Specials::Ieee => self.top_exponent() - 1,
            Specials::NanAllOnes => self.top_exponent() + self.fraction_mask() - 1,
            Specials::NanNegativeZero | Specials::None => self.top_exponent() + self.fraction_mask(),
        }
    }
}
