// RUN: opt

#extern = #ml_program.extern : tensor<4xf32>
module {
  ml_program.global private mutable @state(dense<1> : tensor<2xi32>) : tensor<?xi32> {note}
  ml_program.global public @weights(#extern) : tensor<4xf32>
  ml_program.global nested mutable @empty : i32
  ml_program.func private @outside(i32 {a.b}) -> i32
  ml_program.func @step() -> tensor<4xf32> attributes {note} {
    %state = ml_program.global_load @state : tensor<?xi32>
    ml_program.global_store @state = %state : tensor<?xi32>
    %weights = ml_program.global_load_const @weights : tensor<4xf32>
    ml_program.return %weights : tensor<4xf32>
  }
  ml_program.subgraph @graph() -> i32 {
    %result, %produceToken = ml_program.global_load_graph @empty ordering(() -> !ml_program.token) : i32
    %0 = ml_program.global_store_graph @empty = %result ordering(%produceToken, %1 -> !ml_program.token) : i32
    %1 = ml_program.token
    ml_program.output %result : i32
  }
}
