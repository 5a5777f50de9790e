// RUN: opt --transform-interpreter --split-input-file

module attributes {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : i32>>} {
  func.func private @from_the_module()
  func.func private @from_itself() attributes {dlti.map = #dlti.map<"CPU" = #dlti.map<"cache" = 64 : i32>>}
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    %size = transform.dlti.query ["CPU", "cache"] at %f : (!transform.any_op) -> !transform.any_param
    transform.annotate %f "cache" = %size : !transform.any_op, !transform.any_param
    transform.yield
  }
}
