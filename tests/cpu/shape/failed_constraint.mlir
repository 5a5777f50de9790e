// RUN: not run --input 2xindex=4,2 --input 1xindex=3
func.func @main(%a: tensor<?xindex>, %b: tensor<?xindex>) {
  %fits = shape.cstr_broadcastable %a, %b : tensor<?xindex>, tensor<?xindex>
  return
}
