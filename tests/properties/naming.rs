//! Suggested names get the suffixes that a plain search for a free name would give.

use std::collections::HashSet;

use marlstone::{
    ir::{Arena, interfaces::ResultNames},
    parser::{self, prelude::*},
};

operations! {
    group named_operations;

    /// A value that suggests a name for itself.
    op Named = "named.value" {
        attributes { hint: Str }
        inferred results { result: I1 }
        implements { ResultNames::with(|it, ir, name| name(it.results(ir)[0], &NamedOperation(it).hint(ir))) }
        syntax: format("$hint attr-dict"),
    }
}

dialect! {
    /// Values with names.
    Names = "named" {
        operations { named_operations }
    }
}

#[test]
fn suggestions_that_look_suffixed_clash_with_suffixed_ones() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let mut hint = || {
            let stem = ["a", "a_rather_long_name"][random.usize(..2)];
            (0..random.usize(..3)).fold(stem.to_owned(), |name, _| format!("{name}_{}", random.usize(..6)))
        };
        // A nested region goes on from the end of the outer one, and never sees its sibling's names.
        let [outer, left, right] = [(); 3].map(|()| Vec::from_iter((0..6).map(|_| hint())));
        let choose = |(taken, suffix): &mut (HashSet<String>, usize), hints: &[String]| -> Vec<String> {
            let mut name_of = |hint: &String| {
                let mut name = hint.clone();
                while !taken.insert(name.clone()) {
                    (name, *suffix) = (format!("{hint}_{suffix}"), *suffix + 1);
                }
                format!("%{name}")
            };
            hints.iter().map(&mut name_of).collect()
        };
        let mut state = Default::default();
        let expected = [choose(&mut state, &outer), choose(&mut state.clone(), &left), choose(&mut state, &right)];

        let [outer, left, right] = [outer, left, right]
            .map(|hints| hints.iter().map(|it| format!("named.value \"{it}\"\n")).collect::<String>());
        let context = marlstone::context();
        context.register(&DIALECT);
        let mut ir = Arena::new(&context);
        let module =
            parser::parse_module(&mut ir, &format!("{outer} module {{ {left} }} module {{ {right} }}")).unwrap();
        let text = parser::print(module, &ir).to_string();
        assert_eq!(Vec::from_iter(text.split_whitespace().filter(|word| word.starts_with('%'))), expected.concat());
    }
}
