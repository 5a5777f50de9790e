// RUN: opt --split-input-file

// Other tools' entries come back, grouped by their owner, after the builtin ones.
func.func @weights() -> tensor<1xi8> {
  %0 = arith.constant dense_resource<blob> : tensor<1xi8>
  return %0 : tensor<1xi8>
}
{-#
  external_resources: {
    tool: { text: "a\"b\n", "two words": true, bytes: "0x04000000abcd" },
    empty: {},
    other: { flag: false },
    tool: { later: "1" }
  },
  dialect_resources: { builtin: { blob: "0x0100000007" } }
#-}

// -----

// A module that is written out keeps them as well.
module @explicit {
}
{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(cse)" } } #-}

// -----

// They belong to one file.
module @without {
}
