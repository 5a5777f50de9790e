//! Small programs for the passes that find nothing to do in the generated ones.
//!
//! Each has a `@main` that takes an `index` from 0 to 13 and gives one `i64`.

/// A program, and pipelines that must each change it.
pub struct Sample {
    pub source: &'static str,
    pub pipelines: &'static [&'static str],
}

pub const SAMPLES: &[Sample] = &[LOOPS, BRANCHES, BUFFERS, LINALG, CONVOLUTION, TOSA, FLOATS, FUNCTIONS, VECTORS, LLVM];

const LOOPS: Sample = Sample {
    pipelines: &[
        "affine-super-vectorize{virtual-vector-size=4}",
        "affine-super-vectorize{virtual-vector-size=2,4}",
        "affine-super-vectorize{virtual-vector-size=4 test-fastest-varying=0 vectorize-reductions}",
        "affine-raise-from-memref",
        "affine-expand-index-ops-as-affine",
        "convert-linalg-to-affine-loops",
        "convert-linalg-to-loops",
        "convert-linalg-to-parallel-loops",
    ],
    source: "
    func.func @main(%n: index) -> i64 {
      %one = arith.constant 1 : i64
      %a = memref.alloca() : memref<16x16xi64>
      %b = memref.alloca() : memref<16x16xi64>
      linalg.fill ins(%one : i64) outs(%b : memref<16x16xi64>)
      affine.for %k = 0 to 256 {
        %i, %j = affine.delinearize_index %k into (16, 16) : index, index
        %number = arith.index_cast %k : index to i64
        memref.store %number, %a[%i, %j] : memref<16x16xi64>
      }
      affine.for %i = 0 to 5 {
        affine.for %j = 1 to %n {
          %x = affine.load %a[%j + 2, %i] : memref<16x16xi64>
          %y = affine.load %a[%i, 3] : memref<16x16xi64>
          %product = arith.muli %x, %y : i64
          %sum = arith.addi %product, %one : i64
          affine.store %sum, %b[%i, %j] : memref<16x16xi64>
        }
      }
      %total = affine.for %i = 0 to 16 iter_args(%before = %one) -> i64 {
        %row = affine.for %j = 0 to 15 iter_args(%partial = %before) -> i64 {
          %x = affine.load %b[%i, %j] : memref<16x16xi64>
          %y = affine.load %a[%i, %j] : memref<16x16xi64>
          %product = arith.muli %x, %y : i64
          %next = arith.addi %partial, %product : i64
          affine.yield %next : i64
        }
        affine.yield %row : i64
      }
      return %total : i64
    }",
};

const BRANCHES: Sample = Sample {
    pipelines: &[
        "canonicalize{region-simplify=aggressive}",
        "linalg-detensorize",
        "linalg-detensorize{aggressive-mode}",
        "inline{op-pipelines=func.func(cse)}",
        "composite-fixed-point-pass{pipeline=canonicalize,cse}",
        "symbol-privatize{exclude=main},symbol-dce",
    ],
    source: "
    #none = affine_map<() -> ()>
    func.func @pick(%a: i64, %b: i64) -> i64 {
      %less = arith.cmpi slt, %a, %b : i64
      cf.cond_br %less, ^first, ^second
    ^first:
      %x = arith.muli %a, %a : i64
      cf.br ^end(%x, %b : i64, i64)
    ^second:
      %y = arith.muli %b, %a : i64
      cf.br ^end(%y, %b : i64, i64)
    ^end(%product: i64, %same: i64):
      %difference = arith.subi %product, %same : i64
      return %difference : i64
    }
    func.func @main(%n: index) -> i64 {
      %limit = arith.index_cast %n : index to i64
      %start = arith.constant dense<1> : tensor<i64>
      cf.br ^head(%start : tensor<i64>)
    ^head(%power: tensor<i64>):
      %doubled = linalg.generic {indexing_maps = [#none], iterator_types = []} outs(%power : tensor<i64>) {
      ^bb0(%x: i64):
        %twice = arith.addi %x, %x : i64
        linalg.yield %twice : i64
      } -> tensor<i64>
      %value = tensor.extract %doubled[] : tensor<i64>
      %is_small = arith.cmpi slt, %value, %limit : i64
      cf.cond_br %is_small, ^head(%doubled : tensor<i64>), ^end
    ^end:
      %result = func.call @pick(%limit, %value) : (i64, i64) -> i64
      return %result : i64
    }",
};

const BUFFERS: Sample = Sample {
    pipelines: &[
        "buffer-results-to-out-params{hoist-dynamic-allocs hoist-static-allocs}",
        "expand-realloc{emit-deallocs=false},buffer-deallocation-pipeline{private-function-dynamic-ownership}",
        "expand-realloc{emit-deallocs=false},ownership-based-buffer-deallocation,buffer-deallocation-simplification,\
         bufferization-lower-deallocations,convert-bufferization-to-memref",
        "optimize-allocation-liveness",
        "expand-strided-metadata",
    ],
    source: "
    func.func private @filled(%size: index, %x: i64) -> memref<?xi64> {
      %new = memref.alloc(%size) : memref<?xi64>
      linalg.fill ins(%x : i64) outs(%new : memref<?xi64>)
      return %new : memref<?xi64>
    }
    func.func private @either(%keeps: i1, %old: memref<2xi64>, %x: i64) -> memref<2xi64> {
      %chosen = scf.if %keeps -> memref<2xi64> {
        scf.yield %old : memref<2xi64>
      } else {
        %new = memref.alloc() : memref<2xi64>
        linalg.fill ins(%x : i64) outs(%new : memref<2xi64>)
        scf.yield %new : memref<2xi64>
      }
      return %chosen : memref<2xi64>
    }
    func.func @main(%n: index) -> i64 {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %seven = arith.constant 7 : i64
      %number = arith.index_cast %n : index to i64
      %size = arith.addi %n, %c2 : index
      %pair = memref.alloc() : memref<2xi64>
      linalg.fill ins(%seven : i64) outs(%pair : memref<2xi64>)
      %is_small = arith.cmpi slt, %number, %seven : i64
      %chosen = func.call @either(%is_small, %pair, %number) : (i1, memref<2xi64>, i64) -> memref<2xi64>
      %x = memref.load %chosen[%c0] : memref<2xi64>
      %scratch = memref.alloc() : memref<2xi64>
      linalg.fill ins(%x : i64) outs(%scratch : memref<2xi64>)
      %part = memref.subview %scratch[1] [1] [1] : memref<2xi64> to memref<1xi64, strided<[1], offset: 1>>
      %y = memref.load %part[%c0] : memref<1xi64, strided<[1], offset: 1>>
      %list = func.call @filled(%size, %y) : (index, i64) -> memref<?xi64>
      %z = memref.load %list[%n] : memref<?xi64>
      %small = memref.alloc() : memref<1xi64>
      memref.store %z, %small[%c0] : memref<1xi64>
      %grown = memref.realloc %small : memref<1xi64> to memref<4xi64>
      %result = memref.load %grown[%c0] : memref<4xi64>
      memref.dealloc %scratch : memref<2xi64>
      return %result : i64
    }",
};

const LINALG: Sample = Sample {
    pipelines: &[
        "linalg-morph-ops{named-to-category},linalg-fold-into-elementwise",
        "linalg-block-pack-matmul{block-factors=2,2,2}",
        "loop-invariant-subset-hoisting",
        "resolve-ranked-shaped-type-result-dims",
        "convert-shape-to-std",
    ],
    source: "
    func.func @main(%n: index) -> i64 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %a = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi64>
      %b = arith.constant dense<[[1, -1], [2, 0], [0, 3], [9, 4]]> : tensor<4x2xi64>
      %zero = arith.constant dense<0> : tensor<2x2xi64>
      %empty = tensor.empty() : tensor<4x2xi64>
      %turned = linalg.transpose ins(%a : tensor<2x4xi64>) outs(%empty : tensor<4x2xi64>) permutation = [1, 0]
      %less = linalg.sub ins(%turned, %b : tensor<4x2xi64>, tensor<4x2xi64>) outs(%empty : tensor<4x2xi64>) -> tensor<4x2xi64>
      %product = linalg.matmul ins(%a, %less : tensor<2x4xi64>, tensor<4x2xi64>) outs(%zero : tensor<2x2xi64>) -> tensor<2x2xi64>
      %grown = scf.for %i = %c0 to %n step %c1 iter_args(%whole = %product) -> tensor<2x2xi64> {
        %row = tensor.extract_slice %whole[1, 0] [1, 2] [1, 1] : tensor<2x2xi64> to tensor<2xi64>
        %twice = arith.addi %row, %row : tensor<2xi64>
        %next = tensor.insert_slice %twice into %whole[1, 0] [1, 2] [1, 1] : tensor<2xi64> into tensor<2x2xi64>
        scf.yield %next : tensor<2x2xi64>
      }
      %shape = shape.shape_of %grown : tensor<2x2xi64> -> tensor<2xindex>
      %rows = shape.get_extent %shape, %c0 : tensor<2xindex>, index -> index
      %last = arith.subi %rows, %c1 : index
      %list = tensor.empty(%n) : tensor<?xi64>
      %length = tensor.dim %list, %c0 : tensor<?xi64>
      %column = arith.remui %length, %rows : index
      %result = tensor.extract %grown[%last, %column] : tensor<2x2xi64>
      return %result : i64
    }",
};

const CONVOLUTION: Sample = Sample {
    pipelines: &["simplify-depthwise-conv"],
    source: "
    func.func @main(%n: index) -> i64 {
      %c0 = arith.constant 0 : index
      %number = arith.index_cast %n : index to i64
      %image = tensor.splat %number : tensor<1x1x2x1xi64>
      %filter = arith.constant dense<[[[[3]], [[5]]]]> : tensor<1x2x1x1xi64>
      %start = arith.constant dense<1> : tensor<1x1x1x1x1xi64>
      %sums = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
        ins(%image, %filter : tensor<1x1x2x1xi64>, tensor<1x2x1x1xi64>) outs(%start : tensor<1x1x1x1x1xi64>) -> tensor<1x1x1x1x1xi64>
      %result = tensor.extract %sums[%c0, %c0, %c0, %c0, %c0] : tensor<1x1x1x1x1xi64>
      return %result : i64
    }",
};

const TOSA: Sample = Sample {
    pipelines: &[
        "tosa-infer-shapes",
        "tosa-to-linalg-pipeline",
        "tosa-to-linalg-named{prefer-conv2d-kernel-layout-hwcf}",
        "tosa-to-scf,tosa-to-tensor,tosa-to-linalg",
        "tosa-to-arith{include-apply-rescale use-32-bit}",
    ],
    source: r#"
    func.func @main(%n: index) -> i64 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %image = "tosa.const"() {values = dense<[[[[1, 2], [3, -4]]]]> : tensor<1x1x2x2xi8>} : () -> tensor<1x1x2x2xi8>
      %weights = "tosa.const"() {values = dense<[[[[1, 2], [3, 4]]], [[[50, -60], [70, 99]]]]> : tensor<2x1x2x2xi8>} : () -> tensor<2x1x2x2xi8>
      %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
      %number = arith.index_cast %n : index to i32
      %bias = tensor.splat %number : tensor<2xi32>
      %sums = tosa.conv2d %image, %weights, %bias, %zero, %zero
        {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
        : (tensor<1x1x2x2xi8>, tensor<2x1x2x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x2xi32>
      %twice = tosa.add %sums, %sums : (tensor<1x1x1x2xi32>, tensor<1x1x1x2xi32>) -> tensor<?x1x1x2xi32>
      %sum = tensor.extract %twice[%c0, %c0, %c0, %c1] : tensor<?x1x1x2xi32>
      %large = arith.constant 77777 : i32
      %value = arith.muli %sum, %large : i32
      %multiplier = arith.constant 1518500250 : i32
      %least = arith.constant 27 : i8
      %more = arith.index_cast %n : index to i8
      %shift = arith.addi %least, %more : i8
      %scaled = tosa.apply_scale %value, %multiplier, %shift {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
      %result = arith.extsi %scaled : i32 to i64
      return %result : i64
    }"#,
};

/// Its numbers are such that no other order or width of the arithmetic changes the result.
const FLOATS: Sample = Sample {
    pipelines: &[
        "math-uplift-to-fma",
        "math-sincos-fusion",
        "math-extend-to-supported-types",
        "arith-emulate-unsupported-floats{source-types=f16}",
        "convert-complex-to-standard",
        "convert-complex-to-standard{complex-range=basic}",
    ],
    source: "
    func.func @main(%n: index) -> i64 {
      %number = arith.index_cast %n : index to i64
      %half = arith.sitofp %number : i64 to f16
      %square = arith.mulf %half, %half : f16
      %root = math.sqrt %square : f16
      %x = arith.extf %root : f16 to f64
      %thousand = arith.constant 1000.0 : f64
      %sine = math.sin %x : f64
      %cosine = math.cos %x : f64
      %z = complex.create %sine, %cosine : complex<f64>
      %w = complex.constant [3.0, 4.0] : complex<f64>
      %quotient = complex.div %z, %w : complex<f64>
      %re = complex.re %quotient : complex<f64>
      %im = complex.im %quotient : complex<f64>
      %product = arith.mulf %re, %thousand fastmath<contract> : f64
      %sum = arith.addf %im, %product fastmath<contract> : f64
      %scaled = arith.mulf %sum, %thousand : f64
      %result = arith.fptosi %scaled : f64 to i64
      return %result : i64
    }",
};

/// It keeps six digits after the point of each function.
const FUNCTIONS: Sample = Sample {
    pipelines: &["math-expand-ops", "math-expand-ops{ops=ctlz,round}"],
    source: "
    func.func @main(%n: index) -> i64 {
      %number = arith.index_cast %n : index to i64
      %float = arith.sitofp %number : i64 to f64
      %half = arith.constant 0.5 : f64
      %start = arith.constant -2.5 : f64
      %tenth = arith.constant 0.1 : f64
      %offset = arith.constant 1.7 : f64
      %steps = arith.mulf %float, %half : f64
      %x = arith.addf %start, %steps : f64
      %small = arith.mulf %x, %tenth : f64
      %above = arith.addf %float, %offset : f64
      %sinh = math.sinh %x : f64
      %cosh = math.cosh %x : f64
      %tanh = math.tanh %x : f64
      %asinh = math.asinh %x : f64
      %acosh = math.acosh %above : f64
      %atanh = math.atanh %small : f64
      %tan = math.tan %x : f64
      %exp2 = math.exp2 %small : f64
      %rsqrt = math.rsqrt %above : f64
      %ceil = math.ceil %x : f64
      %round = math.round %x : f64
      %roundeven = math.roundeven %x : f64
      %powf = math.powf %above, %small : f64
      %fma = math.fma %x, %x, %small : f64
      %three = arith.constant 3 : i32
      %cube = math.fpowi %x, %three : f64, i32
      %clamped = math.clampf %x to [%tenth, %offset] : f64
      %all = vector.from_elements %sinh, %cosh, %tanh, %asinh, %acosh, %atanh, %tan, %exp2,
        %rsqrt, %ceil, %round, %roundeven, %powf, %fma, %cube, %clamped : vector<16xf64>
      %million = arith.constant dense<1.0e6> : vector<16xf64>
      %scaled = arith.mulf %all, %million : vector<16xf64>
      %rounded = math.roundeven %scaled : vector<16xf64>
      %digits = arith.fptosi %rounded : vector<16xf64> to vector<16xi64>
      %zeros = math.ctlz %number : i64
      %result = vector.reduction <add>, %digits, %zeros : vector<16xi64> into i64
      return %result : i64
    }",
};

const VECTORS: Sample = Sample {
    pipelines: &["lower-vector-mask", "convert-vector-to-scf", "lower-vector-multi-reduction"],
    source: "
    func.func @main(%n: index) -> i64 {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %padding = arith.constant 100 : i64
      %numbers = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi64>
      %start = arith.constant dense<1> : vector<2xi64>
      %memory = memref.alloca() : memref<2x3xi64>
      vector.transfer_write %numbers, %memory[%c0, %c0] : vector<2x3xi64>, memref<2x3xi64>
      %mask = vector.create_mask %c2, %n : vector<2x3xi1>
      %read = vector.mask %mask {
        vector.transfer_read %memory[%c0, %c0], %padding : memref<2x3xi64>, vector<2x3xi64>
      } : vector<2x3xi1> -> vector<2x3xi64>
      %rows = vector.multi_reduction <add>, %read, %start [1] : vector<2x3xi64> to vector<2xi64>
      %result = vector.reduction <mul>, %rows : vector<2xi64> into i64
      return %result : i64
    }",
};

const LLVM: Sample = Sample {
    pipelines: &[
        "convert-to-llvm",
        "convert-vector-to-llvm{vector-transpose-lowering=shuffle1d vector-contract-lowering=parallelarith},\
         convert-complex-to-llvm,convert-math-to-llvm,finalize-memref-to-llvm,convert-index-to-llvm,convert-ub-to-llvm,\
         convert-arith-to-llvm,convert-cf-to-llvm,llvm-request-c-wrappers,convert-func-to-llvm,\
         reconcile-unrealized-casts,llvm-use-default-visibility,sroa",
    ],
    source: "
    func.func @main(%n: index) -> i64 {
      %c3 = index.constant 3
      %place = index.remu %n, %c3
      %number = arith.index_cast %n : index to i64
      %blank = ub.poison : vector<1x3xi64>
      %primes = arith.constant dense<[2, 3, 5]> : vector<3xi64>
      %row = vector.insert %primes, %blank[0] : vector<3xi64> into vector<1x3xi64>
      %column = vector.transpose %row, [1, 0] : vector<1x3xi64> to vector<3x1xi64>
      %start = vector.broadcast %number : i64 to vector<3x3xi64>
      %table = vector.contract {
        indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
        iterator_types = [\"parallel\", \"parallel\", \"reduction\"]
      } %column, %row, %start : vector<3x1xi64>, vector<1x3xi64> into vector<3x3xi64>
      %last = vector.extract %table[2] : vector<3xi64> from vector<3x3xi64>
      %memory = memref.alloca() : memref<3xi64>
      %c0 = arith.constant 0 : index
      vector.store %last, %memory[%c0] : memref<3xi64>, vector<3xi64>
      %chosen = memref.load %memory[%place] : memref<3xi64>
      %x = arith.sitofp %chosen : i64 to f64
      %z = complex.create %x, %x : complex<f64>
      %square = complex.mul %z, %z : complex<f64>
      %im = complex.im %square : complex<f64>
      %size = math.absf %im : f64
      %whole = arith.fptosi %size : f64 to i64
      cf.br ^end(%whole : i64)
    ^end(%result: i64):
      return %result : i64
    }",
};
