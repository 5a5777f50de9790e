irdl.dialect @geo {
  irdl.type @point {
    %f32 = irdl.is f32
    %f64 = irdl.is f64
    %float = irdl.any_of(%f32, %f64)
    irdl.parameters(coordinate: %float)
  }
  irdl.operation @distance {
    %element = irdl.any
    %point = irdl.parametric @geo::@point<%element>
    irdl.operands(from: %point, to: %point)
    irdl.results(length: %element)
  }
}
