fn pack_$TILE(share: array<f32, SHARE>, thread: u32) -> $TILE {
    let first = thread / 32u * SIDE * SIDE;
    workgroupBarrier();
    for (var at = 0u; at < SHARE; at++) {
        stage_$F[first + at * 32u + thread % 32u] = $F(share[at]);
    }
    workgroupBarrier();
    return coopLoadT<$TILE>(&stage_$F[first], SIDE);
}

fn unpack_$TILE(tile: $TILE, thread: u32) -> array<f32, SHARE> {
    let first = thread / 32u * SIDE * SIDE;
    workgroupBarrier();
    coopStoreT(tile, &stage_$F[first], SIDE);
    workgroupBarrier();
    var share: array<f32, SHARE>;
    for (var at = 0u; at < SHARE; at++) {
        share[at] = f32(stage_$F[first + at * 32u + thread % 32u]);
    }
    return share;
}
