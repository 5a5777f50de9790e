// RUN: not opt --pass-pipeline='builtin.module(func.func(cse)'

module {}
