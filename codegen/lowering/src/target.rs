//! What the pipeline knows of the machine that it lowers for.

use marlstone_ir::{
    Result, ensure,
    pass::{Pass, PassOption, PassOptions},
};

/// A machine, as plain data. Passes decide by these numbers, and never by which back end comes after them.
///
/// ```
/// use marlstone_lowering::Target;
///
/// let mut avx512 = Target::CPU;
/// avx512.vector_bits = 512;
/// avx512.vector_registers = 32;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The width of a vector register, which is a power of two. 0 if there are none.
    pub vector_bits: u32,
    /// How many vector registers there are.
    pub vector_registers: u32,
    /// The size of one core's first-level data cache.
    pub cache_bytes: u32,
    /// How many threads may share a loop. Results never depend on it.
    pub threads: u32,
    /// Whether a multiplication and an addition with one rounding are an instruction.
    pub has_fma: bool,
    /// The narrowest elements that a vector can be loaded and stored with under a mask. 0 if there are no masks.
    pub masked_bits: u32,
    /// The narrowest integers of which one instruction adds 32 bits' worth of products to each lane: 16 for signed words,
    /// 8 for unsigned times signed bytes too, and 0 if there is no such instruction.
    pub dot_product_bits: u32,
    /// Whether what depends only on constants is computed once, when the program is loaded.
    pub precomputes: bool,
    /// Present on a GPU, whose loops run as workgroups of invocations.
    pub workgroups: Option<WorkgroupLimits>,
    /// The number types that it has besides i32 and f32.
    pub numbers: NumberTypes,
}

/// What a GPU allows one dispatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkgroupLimits {
    /// The most invocations in a workgroup.
    pub invocations: u32,
    /// The most bytes that a workgroup's invocations can share.
    pub memory_bytes: u32,
    /// The most workgroups along one dimension of a dispatch.
    pub count_per_dimension: u32,
    /// Whether a matrix unit sums products of f16 in f32.
    pub has_f16_matrices: bool,
    /// Whether it sums products of f32.
    pub has_f32_matrices: bool,
}

impl WorkgroupLimits {
    /// What every WebGPU adapter offers.
    pub const WEBGPU: Self = Self {
        invocations: 256,
        memory_bytes: 16 << 10,
        count_per_dimension: 65_535,
        has_f16_matrices: false,
        has_f32_matrices: false,
    };
}

/// The number types that a machine may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NumberTypes {
    /// Arithmetic on f16. Without it, f16 is computed in f32.
    pub f16: bool,
    /// Arithmetic on f64.
    pub f64: bool,
    /// Arithmetic on i16.
    pub i16: bool,
    /// Arithmetic on i64.
    pub i64: bool,
}

impl Target {
    /// One core of an x86-64 or AArch64 processor, with 128-bit vectors.
    pub const CPU: Self = Self {
        vector_bits: 128,
        vector_registers: 16,
        cache_bytes: 32 << 10,
        threads: 1,
        has_fma: true,
        masked_bits: 0,
        dot_product_bits: 0,
        precomputes: false,
        workgroups: None,
        numbers: NumberTypes { f16: false, f64: true, i16: true, i64: true },
    };

    /// A WebAssembly engine with 128-bit SIMD.
    pub const WASM: Self = Self { has_fma: false, precomputes: true, ..Self::CPU };

    /// The least that a WebGPU adapter offers.
    pub const GPU: Self = Self {
        workgroups: Some(WorkgroupLimits::WEBGPU),
        numbers: NumberTypes { f16: false, f64: false, i16: false, i64: false },
        ..Self::CPU
    };

    /// The options of a pass that decides by a target. Their defaults are [`Self::CPU`].
    pub const OPTIONS: &[PassOption] = &[
        PassOption::integer("vector-bits", Self::CPU.vector_bits as i64, "The width of a vector register, or 0"),
        PassOption::integer("vector-registers", Self::CPU.vector_registers as i64, "How many of those there are"),
        PassOption::integer("cache-bytes", Self::CPU.cache_bytes as i64, "The size of the first-level data cache"),
        PassOption::integer("threads", Self::CPU.threads as i64, "How many threads may share a loop"),
        PassOption::flag("fma", Self::CPU.has_fma, "A fused multiply-add is an instruction"),
        PassOption::integer("masked-bits", 0, "The narrowest elements that masked loads and stores take, or 0"),
        PassOption::integer("dot-product-bits", 0, "The narrowest integers that have a dot product instruction, or 0"),
        PassOption::flag("precomputes", false, "What depends only on constants is computed once"),
        PassOption::integer("workgroup-invocations", 0, "The most invocations in a workgroup; 0 unless it is a GPU"),
        PassOption::integer(
            "workgroup-bytes",
            WorkgroupLimits::WEBGPU.memory_bytes as i64,
            "The most bytes that a workgroup can share",
        ),
        PassOption::integer(
            "workgroup-count",
            WorkgroupLimits::WEBGPU.count_per_dimension as i64,
            "The most workgroups along a dimension",
        ),
        PassOption::flag("f16-matrices", false, "A matrix unit sums products of f16 in f32"),
        PassOption::flag("f32-matrices", false, "A matrix unit sums products of f32"),
        PassOption::flag("f16", Self::CPU.numbers.f16, "It has arithmetic on f16"),
        PassOption::flag("f64", Self::CPU.numbers.f64, "It has arithmetic on f64"),
        PassOption::flag("i16", Self::CPU.numbers.i16, "It has arithmetic on i16"),
        PassOption::flag("i64", Self::CPU.numbers.i64, "It has arithmetic on i64"),
    ];

    /// The target that a pass with [`Self::OPTIONS`] was given.
    pub fn from_options(options: &PassOptions) -> Result<Self> {
        let count = |name: &str, most: u32| {
            let value = options.integer(name);
            ensure!((0..=most.into()).contains(&value), "the option '{name}' takes 0 to {most}, not {value}");
            Ok(value as u32)
        };
        let vector_bits = count("vector-bits", 2048)?;
        ensure!(
            vector_bits == 0 || vector_bits.is_power_of_two(),
            "the option 'vector-bits' takes a power of two, not {vector_bits}"
        );
        let workgroups = WorkgroupLimits {
            invocations: count("workgroup-invocations", u32::MAX)?,
            memory_bytes: count("workgroup-bytes", u32::MAX)?,
            count_per_dimension: count("workgroup-count", u32::MAX)?,
            has_f16_matrices: options.flag("f16-matrices"),
            has_f32_matrices: options.flag("f32-matrices"),
        };
        Ok(Self {
            vector_bits,
            vector_registers: count("vector-registers", u32::MAX)?,
            cache_bytes: count("cache-bytes", u32::MAX)?,
            threads: count("threads", u32::MAX)?,
            has_fma: options.flag("fma"),
            masked_bits: count("masked-bits", 64)?,
            dot_product_bits: count("dot-product-bits", 16)?,
            precomputes: options.flag("precomputes"),
            workgroups: (workgroups.invocations > 0).then_some(workgroups),
            numbers: NumberTypes {
                f16: options.flag("f16"),
                f64: options.flag("f64"),
                i16: options.flag("i16"),
                i64: options.flag("i64"),
            },
        })
    }

    /// A pass, with those of [`Self::OPTIONS`] that it declares set to this target.
    pub fn configure(&self, pass: &'static Pass) -> PassOptions {
        let workgroups = self.workgroups.unwrap_or(WorkgroupLimits { invocations: 0, ..WorkgroupLimits::WEBGPU });
        let values: [&dyn ToString; Self::OPTIONS.len()] = [
            &self.vector_bits,
            &self.vector_registers,
            &self.cache_bytes,
            &self.threads,
            &self.has_fma,
            &self.masked_bits,
            &self.dot_product_bits,
            &self.precomputes,
            &workgroups.invocations,
            &workgroups.memory_bytes,
            &workgroups.count_per_dimension,
            &workgroups.has_f16_matrices,
            &workgroups.has_f32_matrices,
            &self.numbers.f16,
            &self.numbers.f64,
            &self.numbers.i16,
            &self.numbers.i64,
        ];
        let mut options = PassOptions::new(pass);
        for (option, value) in Self::OPTIONS.iter().zip(values) {
            if pass.options().iter().any(|declared| declared.name() == option.name()) {
                options = options.with(option.name(), &value.to_string()).expect("the value has the option's kind");
            }
        }
        options
    }
}

#[test]
fn a_target_survives_as_options() {
    static PROBE: Pass = Pass::with_options("probe", "Does nothing", Target::OPTIONS, |_, _, _| Ok(()));
    let wide = Target {
        vector_bits: 512,
        vector_registers: 32,
        threads: 8,
        masked_bits: 8,
        dot_product_bits: 8,
        ..Target::CPU
    };
    for target in [Target::CPU, Target::WASM, Target::GPU, wide] {
        assert_eq!(Target::from_options(&target.configure(&PROBE)).unwrap(), target);
    }
    assert_eq!(Target::from_options(&PassOptions::new(&PROBE)).unwrap(), Target::CPU);
}
