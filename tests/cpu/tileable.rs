//! An operation of another crate that is tiled through its interface alone.

use marlstone::{
    dialects::support::{DestinationStyle, Interval, Mixed, Tile, TileBuilder, Tileable, TileableLoop, TiledOperation},
    ir::{Arena, Mapping, Operation},
    lowering::loops::{self, Cut},
    parser::{self, prelude::*},
};

operations! {
    group rows_operations;

    /// Sorts each row.
    op Sort = "rows.sort" {
        operands { input: ANY_MEMREF, output: ANY_MEMREF }
        implements { DestinationStyle { destinations: "output" }, Tileable { loops: sort_loops, tile: sort_tile } }
    }
}

marlstone::ir::dialect! {
    /// Operations on whole rows.
    Rows = "rows" {
        operations { rows_operations }
    }
}

fn sort_loops(sort: Operation, ir: &Arena) -> Vec<TileableLoop> {
    let operand = sort.operands(ir)[0];
    vec![
        TileableLoop { operand, dimension: 0, is_independent: true, longest_tile: i64::MAX },
        TileableLoop { operand, dimension: 1, is_independent: false, longest_tile: 0 },
    ]
}

fn sort_tile(sort: Operation, tile: &Tile, builder: &mut dyn TileBuilder) -> TiledOperation {
    let input = sort.operands(builder.arena())[0];
    let whole_row = Interval { offset: Mixed::Static(0), size: builder.size_of(input, 1) };
    let part = vec![tile.intervals[0].unwrap(), whole_row];
    let slices = [input, tile.destinations[0]].map(|whole| builder.slice_of(whole, &part));
    let operation = builder.copy_of(sort, &mut Mapping::new());
    operation.set_operands(builder.arena(), &slices);
    TiledOperation { operation, written: vec![part] }
}

#[test]
fn a_foreign_operation_is_cut_where_it_allows() {
    let context = marlstone::context();
    context.register(&DIALECT);
    let mut ir = Arena::new(&context);
    let source = r#"func.func @main(%x: memref<8x5xf32>, %y: memref<8x5xf32>) {
        "rows.sort"(%x, %y) : (memref<8x5xf32>, memref<8x5xf32>) -> ()
        return
    }"#;
    let module = parser::parse_module(&mut ir, source).unwrap();
    let sort = module.walk(&ir).find(|operation| operation.is::<SortOperation>(&ir)).unwrap();
    let cut = |axis, size| [Cut { axis, size: Mixed::Static(size) }];

    let refusal = loops::tile(sort, &cut(1, 2), &mut ir).unwrap_err();
    assert_eq!(refusal.message(), "no slice of an operand follows a tile of loop 1");
    let task = loops::parallelize(sort, &cut(0, 4), &mut ir).unwrap();
    let pair = loops::tile(task, &cut(0, 2), &mut ir).unwrap();

    module.verify(&ir).unwrap();
    assert!(pair.operand_types(&ir).all(|ty| ty.shape() == Some(&[2, 5])));
    let around: Vec<&str> = pair.ancestors(&ir).map(|operation| operation.name(&ir)).collect();
    assert_eq!(around, ["rows.sort", "scf.for", "scf.parallel", "func.func", "builtin.module"]);
}
