// RUN: opt --bufferize-module
// DIFFERS: function boundaries are always bufferized, and so are globals that hold one number.
ml_program.global private mutable @cache(dense<[1, 2]> : tensor<2xi32>) : tensor<2xi32>
ml_program.global private @table(dense<[3, 4]> : tensor<2xi32>) : tensor<2xi32>
ml_program.global private mutable @count(5 : i64) : i64
// The old cache is copied before it is replaced. The table never changes, so it is not.
func.func @swap(%i: index) -> (i32, i64) {
  %old = ml_program.global_load @cache : tensor<2xi32>
  %new = ml_program.global_load_const @table : tensor<2xi32>
  ml_program.global_store @cache = %new : tensor<2xi32>
  %element = tensor.extract %old[%i] : tensor<2xi32>
  %count = ml_program.global_load @count : i64
  ml_program.global_store @count = %count : i64
  return %element, %count : i32, i64
}
