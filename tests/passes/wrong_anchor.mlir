// RUN: not opt --pass-pipeline='func.func(cse)'

module {}
