// RUN: opt --mlir-elide-elementsattrs-if-larger=2 --mlir-print-local-scope
memref.global @long : memref<3xi8> = dense<[1, 2, 3]>
memref.global @short : memref<2xi8> = dense<[1, 2]>
memref.global @splat : memref<1000000x1000000xi8> = dense<0>
