// RUN: opt

func.func @numeric(%i: i32, %l: i64, %f: f32, %d: f64) {
  %0 = wasmssa.add %i %i : i32
  %1 = wasmssa.and %i %i : i32
  %2 = wasmssa.div_ui %i %i : i32
  %3 = wasmssa.div_si %i %i : i32
  %4 = wasmssa.mul %i %i : i32
  %5 = wasmssa.or %i %i : i32
  %6 = wasmssa.sub %i %i : i32
  %7 = wasmssa.rem_ui %i %i : i32
  %8 = wasmssa.rem_si %i %i : i32
  %9 = wasmssa.xor %i %i : i32
  %10 = wasmssa.div %f %f : f32
  %11 = wasmssa.min %f %f : f32
  %12 = wasmssa.max %f %f : f32
  %13 = wasmssa.copysign %f %f : f32
  %14 = wasmssa.eq %l %l : i64 -> i32
  %15 = wasmssa.ne %l %l : i64 -> i32
  %16 = wasmssa.lt_si %l %l : i64 -> i32
  %17 = wasmssa.lt_ui %l %l : i64 -> i32
  %18 = wasmssa.le_si %l %l : i64 -> i32
  %19 = wasmssa.le_ui %l %l : i64 -> i32
  %20 = wasmssa.gt_si %l %l : i64 -> i32
  %21 = wasmssa.gt_ui %l %l : i64 -> i32
  %22 = wasmssa.ge_si %l %l : i64 -> i32
  %23 = wasmssa.ge_ui %l %l : i64 -> i32
  %24 = wasmssa.lt %d %d : f64 -> i32
  %25 = wasmssa.le %d %d : f64 -> i32
  %26 = wasmssa.gt %d %d : f64 -> i32
  %27 = wasmssa.ge %d %d : f64 -> i32
  %28 = wasmssa.shl %i by %i bits : i32
  %29 = wasmssa.shr_s %i by %i bits : i32
  %30 = wasmssa.shr_u %i by %i bits : i32
  %31 = wasmssa.rotl %i by %i bits : i32
  %32 = wasmssa.rotr %i by %i bits : i32
  %33 = wasmssa.convert_u %i : i32 to f64
  %34 = wasmssa.convert_s %i : i32 to f64
  %35 = wasmssa.demote %d : f64 to f32
  %36 = wasmssa.promote %f : f32 to f64
  %37 = wasmssa.extend_i32_s %i to i64
  %38 = wasmssa.extend_i32_u %i to i64
  %39 = wasmssa.extend 16 low bits from %i : i32
  %40 = wasmssa.wrap %l : i64 to i32
  %41 = wasmssa.reinterpret %i : i32 as f32
  %42 = wasmssa.abs %f : f32
  %43 = wasmssa.ceil %f : f32
  %44 = wasmssa.floor %f : f32
  %45 = wasmssa.neg %f : f32
  %46 = wasmssa.sqrt %f : f32
  %47 = wasmssa.trunc %f : f32
  %48 = wasmssa.ctz %l : i64
  %49 = wasmssa.clz %l : i64
  %50 = wasmssa.popcnt %l : i64
  %51 = wasmssa.eqz %l : i64 -> i32
  %52 = wasmssa.const 2.5 : f64
  return
}
