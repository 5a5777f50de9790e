// RUN: not opt --canonicalize=disable-patterns=AddIAddConstant
// DIFFERS: mlir-opt's labels are the names of its C++ classes.
module {}
