// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{snake case}}
irdl.dialect @Upper

// -----

irdl.dialect @d {
  irdl.operation @o {
    %0 = irdl.any
    // expected-error @+1 {{snake case}}
    irdl.operands(a__b: %0)
  }
}

// -----

irdl.dialect @d {
  irdl.operation @o {
    %0 = irdl.any
    // expected-error @+1 {{twice}}
    irdl.operands(a: %0, a: %0)
  }
}

// -----

// expected-error @+1 {{two fields}}
irdl.dialect @d { irdl.operation @o { %0 = irdl.any irdl.operands(a: %0) irdl.results(a: %0) } }

// -----

// expected-error @+1 {{more than one}}
irdl.dialect @d { irdl.type @t { irdl.parameters() irdl.parameters() } }

// -----

irdl.dialect @d {
  irdl.operation @o {
    %0 = irdl.any
    // expected-error @+1 {{names for}}
    "irdl.regions"() {names = ["a"]} : () -> ()
  }
}

// -----

irdl.dialect @d {
  irdl.operation @o {
    %0 = irdl.any
    // expected-error @+1 {{a variadicity for each}}
    "irdl.results"() {names = [], variadicity = #irdl<variadicity_array[single]>} : () -> ()
  }
}

// -----

irdl.dialect @d {
  irdl.operation @o {
    %0 = irdl.any
    // expected-error @+1 {{above zero}}
    %1 = irdl.region with size 0
  }
}

// -----

irdl.dialect @d {
  irdl.operation @o {
    %0 = irdl.any
    // expected-error @+1 {{either a name}}
    %1 = irdl.base
  }
}

// -----

irdl.dialect @d {
  irdl.operation @o {
    %0 = irdl.any
    // expected-error @+1 {{starts with}}
    %1 = irdl.base "a"
  }
}

// -----

irdl.dialect @d {
  irdl.operation @o {
    %0 = irdl.any
    // expected-error @+1 {{defines no type}}
    %1 = irdl.base @d::@o
  }
}
