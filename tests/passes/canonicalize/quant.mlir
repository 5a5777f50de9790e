// RUN: opt --split-input-file --canonicalize

func.func @storage(%x: i8) -> i8 {
  %quantized = quant.scast %x : i8 to !quant.uniform<i8:f32, 0.5>
  %stored = quant.scast %quantized : !quant.uniform<i8:f32, 0.5> to i8
  return %stored : i8
}
