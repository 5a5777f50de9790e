// RUN: opt --allow-unregistered-dialect --mlir-print-local-scope
// DIFFERS: mlir-opt prints these, but does not read them back.

module {
  "t.least"() {map = affine_map<(d0) -> (-9223372036854775808, d0 * -9223372036854775808)>} : () -> ()
  "t.special"() {number = #complex.number<:f16 0xFC00, 0x7E01> : complex<f16>} : () -> ()
}
