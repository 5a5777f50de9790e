// RUN: opt

func.func @unary(%x: f32) {
  %0 = math.absf %x fastmath<afn> : f32
  %1 = math.acos %x fastmath<afn> : f32
  %2 = math.acosh %x fastmath<afn> : f32
  %3 = math.asin %x fastmath<afn> : f32
  %4 = math.asinh %x fastmath<afn> : f32
  %5 = math.atan %x fastmath<afn> : f32
  %6 = math.atanh %x fastmath<afn> : f32
  %7 = math.cbrt %x fastmath<afn> : f32
  %8 = math.ceil %x fastmath<afn> : f32
  %9 = math.cos %x fastmath<afn> : f32
  %10 = math.cosh %x fastmath<afn> : f32
  %11 = math.erf %x fastmath<afn> : f32
  %12 = math.erfc %x fastmath<afn> : f32
  %13 = math.exp %x fastmath<afn> : f32
  %14 = math.exp2 %x fastmath<afn> : f32
  %15 = math.expm1 %x fastmath<afn> : f32
  %16 = math.floor %x fastmath<afn> : f32
  %17 = math.log %x fastmath<afn> : f32
  %18 = math.log10 %x fastmath<afn> : f32
  %19 = math.log1p %x fastmath<afn> : f32
  %20 = math.log2 %x fastmath<afn> : f32
  %21 = math.round %x fastmath<afn> : f32
  %22 = math.roundeven %x fastmath<afn> : f32
  %23 = math.rsqrt %x fastmath<afn> : f32
  %24 = math.sin %x fastmath<afn> : f32
  %25 = math.sinh %x fastmath<afn> : f32
  %26 = math.sqrt %x fastmath<afn> : f32
  %27 = math.tan %x fastmath<afn> : f32
  %28 = math.tanh %x fastmath<afn> : f32
  %29 = math.trunc %x fastmath<afn> : f32
  return
}

func.func @others(%v: vector<4xf16>, %n: vector<4xi32>, %t: tensor<?xf64>) {
  %0 = math.absi %n : vector<4xi32>
  %1 = math.ctlz %n : vector<4xi32>
  %2 = math.ctpop %n : vector<4xi32>
  %3 = math.cttz %n : vector<4xi32>
  %4 = math.atan2 %t, %t fastmath<nnan> : tensor<?xf64>
  %5 = math.copysign %t, %t fastmath<nnan> : tensor<?xf64>
  %6 = math.powf %t, %t fastmath<nnan> : tensor<?xf64>
  %7 = math.isfinite %v : vector<4xf16>
  %8 = math.isinf %v : vector<4xf16>
  %9 = math.isnan %v : vector<4xf16>
  %10 = math.isnormal %t {fastmath = #arith.fastmath<fast>} : tensor<?xf64>
  %11 = math.clampf %v to [%v, %v] fastmath<nsz> : vector<4xf16>
  %12 = math.fma %v, %v, %v fastmath<contract> : vector<4xf16>
  %13 = math.fpowi %v, %n fastmath<fast> : vector<4xf16>, vector<4xi32>
  %14 = math.ipowi %n, %n : vector<4xi32>
  %15:2 = math.sincos %t fastmath<afn> : tensor<?xf64>
  return
}
