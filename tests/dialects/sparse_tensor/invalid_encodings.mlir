// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{`sorted` is not a level format}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : sorted)}>>)

// -----

// expected-error @+1 {{`fast` is not a level property}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed(fast))}>>)

// -----

// expected-error @+1 {{a level cannot be dense(nonunique)}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense(nonunique))}>>)

// -----

// expected-error @+1 {{only a singleton level can be `soa`}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed(soa))}>>)

// -----

// expected-error @+1 {{a singleton level follows a compressed one, or a singleton that is stored alike}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : singleton)}>>)

// -----

// expected-error @+1 {{`structured[n, m]` keeps n of every m elements}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : structured[4, 2])}>>)

// -----

// expected-error @+1 {{expected a declared dimension or symbol, found `j`}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (j : dense)}>>)

// -----

// expected-error @+1 {{a width is 0, 8, 16, 32 or 64, not 7}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), posWidth = 7}>>)

// -----

// expected-error @+1 {{an encoding has no `colour`}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), colour = 1}>>)

// -----

// expected-error @+1 {{"a" is not a number}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), explicitVal = "a"}>>)

// -----

// expected-error @+1 {{the encoding's value 1 : i64 is not of type f32}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), explicitVal = 1}>>)

// -----

// expected-error @+1 {{the elements that are not stored must be zero}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), implicitVal = 1.0 : f32}>>)

// -----

// expected-error @+1 {{a map cannot declare one name twice}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i, i) -> (i : dense, i : dense)}>>)

// -----

// expected-error @+1 {{the encoding has 2 dimensions, but the tensor has 1}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : dense)}>>)

// -----

// expected-error @+1 {{batch levels come first}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i floordiv 2 : dense, i mod 2 : batch)}>>)

// -----

// expected-error @+1 {{a structured level comes last, after only dense ones}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i floordiv 2 : compressed, i mod 2 : structured[1, 2])}>>)

// -----

// expected-error @+1 {{a structured level needs blocks of 4}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i floordiv 2 : dense, i mod 2 : structured[2, 4])}>>)

// -----

// expected-error @+1 {{the dimensions cannot be worked out from the levels}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i floordiv 2 : dense, i mod 3 : dense)}>>)

// -----

// expected-error @+1 {{a map declares all its levels or none}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = {a}(i) -> (a = i floordiv 2 : dense, i mod 2 : dense)}>>)

// -----

// expected-error @+1 {{`size` of `sparse_tensor.slice` must be of the right integer type, and above zero,}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(0, 0, 1)>) -> (i : dense)}>>)

// -----

// expected-error @+1 {{a slice has one level for each dimension}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(0, 4, 1)>) -> (i floordiv 2 : dense, i mod 2 : dense)}>>)
