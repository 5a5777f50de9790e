// The dialect geo is defined under "Dialects (IRDL)".
// Its operations are checked like any others. To see
// that, let a distance give an f64.

!point = !geo.point<f32>

func.func @detour(%a: !point, %b: !point, %c: !point) -> f32 {
  %first = "geo.distance"(%a, %b) : (!point, !point) -> f32
  %second = "geo.distance"(%b, %c) : (!point, !point) -> f32
  %one = arith.constant 1.0 : f32
  %scaled = arith.mulf %second, %one : f32
  %sum = arith.addf %first, %scaled : f32
  return %sum : f32
}
