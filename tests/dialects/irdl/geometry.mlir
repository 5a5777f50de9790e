// RUN: opt
// The tests beside this file load it.
module {
  irdl.dialect @geo {
    irdl.type @point {
      %0 = irdl.is f32 
      %1 = irdl.is f64 
      %2 = irdl.any_of(%0, %1) 
      irdl.parameters(coordinate: %2)
    }
    irdl.type @pair {
      %0 = irdl.any
      %1 = irdl.any
      irdl.parameters(first: %0, second: %1)
    }
    irdl.type @canvas 
    irdl.attribute @colour {
      %0 = irdl.base "#builtin.string" 
      irdl.parameters(name: %0)
    }
    irdl.operation @distance {
      %0 = irdl.any
      %1 = irdl.parametric @geo::@point<%0> 
      irdl.operands(from: %1, to: %1)
      irdl.results(length: %0)
    }
    irdl.operation @draw {
      %0 = irdl.base @geo::@canvas 
      %1 = irdl.base @geo::@point 
      %2 = irdl.base @geo::@colour 
      irdl.operands(canvas: %0, points: variadic %1)
      irdl.attributes {"colour" = %2}
    }
    irdl.operation @clip {
      %0 = irdl.base "!builtin.integer" 
      %1 = irdl.base "!builtin.f32" 
      %2 = irdl.any
      %3 = irdl.all_of(%0, %2) 
      irdl.operands(sizes: variadic %3, margin: optional %1)
      irdl.results(count: optional %2)
    }
    irdl.operation @repeat {
      %0 = irdl.is index 
      %1 = irdl.region(%0) with size 1
      %2 = irdl.region
      irdl.regions(body: %1, rest: %2)
    }
  }
}
