// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%shape: !shape.shape, %size: !shape.size, %list: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{may be an error}}
  %0 = shape.add %size, %i : !shape.size, index -> index
  return
}

// -----

func.func @f(%shape: !shape.shape, %size: !shape.size, %list: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{may be an error}}
  %0 = shape.broadcast %shape, %list : !shape.shape, tensor<2xindex> -> tensor<?xindex>
  return
}

// -----

func.func @f(%shape: !shape.shape, %size: !shape.size, %list: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{may be an error}}
  %0 = shape.rank %shape : !shape.shape -> index
  return
}

// -----

func.func @f(%shape: !shape.shape, %size: !shape.size, %list: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{gives tensor<2xindex> or !shape.shape}}
  %0 = shape.const_shape [1, 2] : tensor<?xindex>
  return
}

// -----

func.func @f(%shape: !shape.shape, %size: !shape.size, %list: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{gives 2 sizes for a value of rank 1}}
  %0 = shape.shape_of %list : tensor<2xindex> -> tensor<2xindex>
  return
}

// -----

func.func @f(%shape: !shape.shape, %size: !shape.size, %list: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{cannot meet}}
  %0 = shape.meet %shape, %size : !shape.shape, !shape.size -> !shape.shape
  return
}

// -----

func.func @f(%shape: !shape.shape, %size: !shape.size, %list: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{cannot give}}
  %0 = shape.meet %list, %list : tensor<2xindex>, tensor<2xindex> -> tensor<3xindex>
  return
}

// -----

func.func @f(%shape: !shape.shape, %size: !shape.size, %list: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{at least two shapes}}
  %0 = shape.cstr_broadcastable %shape : !shape.shape
  return
}

// -----

func.func @f(%shape: !shape.shape, %size: !shape.size, %list: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{at least one witness}}
  %0 = "shape.assuming_all"() : () -> !shape.witness
  return
}

// -----

func.func @f(%shape: !shape.shape, %size: !shape.size, %list: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{a size of the type !shape.size}}
  %0 = shape.reduce(%shape, %i) : !shape.shape -> index {
  ^bb0(%axis: index, %extent: index, %total: index):
    shape.yield %total : index
  }
  return
}

// -----

func.func @f(%witness: !shape.witness) {
  // expected-error @+1 {{a value of the type of each result}}
  %0 = shape.assuming %witness -> (i1) {
    shape.assuming_yield
  }
  return
}

// -----

// expected-error @+1 {{does not name a shape.function_library}}
module attributes {shape.lib = @missing} {}

// -----

// expected-error @+1 {{two shape functions}}
module attributes {shape.lib = [@library, @library]} {
  shape.function_library @library {
    func private @same(!shape.value_shape) -> !shape.shape
  } mapping {math.exp = @same}
}
