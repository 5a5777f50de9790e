// The area of a circle, rounded down.
func.func @area(%radius: i64) -> i64 {
  %r = toy.convert %radius : i64 into !toy.fixed<16>
  %pi = toy.constant #toy.ratio<355 over 113> as !toy.fixed<16>
  %one = toy.constant #toy.ratio<1 over 1> as !toy.fixed<16>
  %same = toy.mul %r, %one : !toy.fixed<16>
  %area = func.call @scale(%same, %pi) : (!toy.fixed<16>, !toy.fixed<16>) -> !toy.fixed<16>
  %whole = toy.convert %area : !toy.fixed<16> into i64
  return %whole : i64
}

func.func private @scale(%x: !toy.fixed<16>, %factor: !toy.fixed<16>) -> !toy.fixed<16> {
  %minus = toy.neg %x : !toy.fixed<16>
  %square = toy.mul %minus, %minus : !toy.fixed<16>
  %scaled = toy.mul %square, %factor : !toy.fixed<16>
  return %scaled : !toy.fixed<16>
}
