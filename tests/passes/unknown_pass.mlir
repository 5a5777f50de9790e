// RUN: not opt --pass-pipeline='builtin.module(canonicalise)'

module {}
