// RUN: opt

module {
  irdl.dialect @shapes {
    irdl.type @point {
      %0 = irdl.any
      irdl.parameters(element: %0)
    }
    irdl.attribute @empty 
    irdl.operation @draw {
      %0 = irdl.is f32 
      %1 = irdl.base @shapes::@point 
      %2 = irdl.base "!builtin.integer" 
      %3 = irdl.parametric @shapes::@point<%0> 
      %4 = irdl.any_of(%0, %1) 
      %5 = irdl.all_of(%2, %3) 
      %6 = irdl.c_pred "true" 
      %7 = irdl.region
      %8 = irdl.region(%0) with size 2
      %9 = irdl.region()
      irdl.operands(a: %0, b: optional %1, c: variadic %2)
      irdl.results(d: %4)
      irdl.attributes {"e" = %5}
      irdl.regions(f: %7, g: %8)
    }
  }
}
