// RUN: opt

module {
  async.func private @outside() -> !async.token
  async.func @all(%arg0: !async.token, %arg1: !async.value<f32>, %arg2: index) -> (!async.token, !async.value<f32>) {
    %token, %bodyResults = execute [%arg0] (%arg1 as %arg3: !async.value<f32>) -> !async.value<f32> attributes {note} {
      async.yield %arg3 : f32
    }
    %token_0 = execute {
      async.yield
    }
    await %token : !async.token
    %0 = await %bodyResults : !async.value<f32>
    %1 = create_group %arg2 : !async.group
    %2 = add_to_group %arg0, %1 : !async.token
    await_all %1
    %3 = call @outside() : () -> !async.token
    return %0 : f32
  }
  func.func @lowered(%arg0: index, %arg1: f32) {
    %0 = async.coro.id
    %1 = async.coro.begin %0
    %2 = async.runtime.create : !async.value<f32>
    %3 = async.runtime.create_group %arg0 : !async.group
    %4 = async.runtime.add_to_group %2, %3 : !async.value<f32>
    async.runtime.store %arg1, %2 : <f32>
    %5 = async.runtime.load %2 : <f32>
    async.runtime.set_available %2 : !async.value<f32>
    async.runtime.set_error %2 : !async.value<f32>
    %6 = async.runtime.is_error %2 : !async.value<f32>
    async.runtime.await %2 : !async.value<f32>
    async.runtime.add_ref %2 {count = 2 : i64} : !async.value<f32>
    async.runtime.drop_ref %2 {count = 1 : i64} : !async.value<f32>
    %7 = async.runtime.num_worker_threads : index
    async.runtime.resume %1
    async.runtime.await_and_resume %2, %1 : !async.value<f32>
    %8 = async.coro.save %1
    async.coro.suspend %8, ^bb2, ^bb1, ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb0
    async.coro.free %0, %1
    return
  ^bb2:  // pred: ^bb0
    async.coro.end %1
    return
  }
}
