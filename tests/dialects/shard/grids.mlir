// RUN: opt --split-input-file

shard.grid @line(shape = 4)
shard.grid @partly_known(shape = ?x2x?)
shard.grid @empty(shape = 0x4)

// -----

module attributes {test.axes = #shard<axisarray[[0, 2], []]>, test.kind = #shard<partial bitwise_xor>} {}
