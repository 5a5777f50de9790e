use crate::*;

#[test]
fn a_file_that_is_cut_anywhere_says_so() {
    let context = context();
    for file in [BY_MLIR_OPT, ARTIFACT, &bytecode_of(PROGRAM, 0).unwrap()] {
        for length in 4..file.len() {
            let error = read(&file[..length], &mut Arena::new(&context)).unwrap_err();
            assert!(error.message().contains("cut or damaged"), "at {length}: {error}");
        }
    }
}

#[test]
fn files_with_changed_bytes_pass_the_fuzzers_check() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut valid = 0;
    for round in 0..600 {
        let mut file = [BY_MLIR_OPT, ARTIFACT][round % 2].to_vec();
        let position = random.usize(..file.len());
        file[position] = if random.bool() { random.u8(..) } else { file[position].wrapping_add(2) };
        let outcome = std::panic::catch_unwind(|| checks::bytecode(&file));
        valid += usize::from(outcome.unwrap_or_else(|_| panic!("round {round} changed byte {position}")));
    }
    assert!((40..560).contains(&valid), "{valid} files stayed valid");
}

#[test]
fn a_newer_version_of_the_format_is_named() {
    assert!(text_of(b"ML\xEFR\x0F", false).unwrap_err().message().contains("version 7 is newer than 6"));
}

/// Numbers in their longest form.
fn numbers(numbers: &[u64]) -> Vec<u8> {
    numbers.iter().flat_map(|number| [0].into_iter().chain(number.to_le_bytes())).collect()
}

/// A file of version 0 in which attribute 0 is the unknown location, and operation name 0 is `builtin.module`.
fn file_of(attributes: &[Vec<u64>], operations: &[u8]) -> Vec<u8> {
    let entries: Vec<Vec<u8>> = [vec![15]].iter().chain(attributes).map(|entry| numbers(entry)).collect();
    let mut sizes = vec![entries.len() as u64, 0, 0, entries.len() as u64];
    sizes.extend(entries.iter().map(|entry| (entry.len() as u64) << 1 | 1));
    let strings = [numbers(&[2, 7, 8]), b"builtin\0module\0".to_vec()].concat();
    let sections = [strings, numbers(&[1, 0, 0, 1, 1]), entries.concat(), numbers(&sizes), operations.to_vec()];
    let mut file = b"ML\xEFR\x01\0".to_vec();
    for (kind, section) in sections.iter().enumerate() {
        file.push(kind as u8);
        file.extend(numbers(&[section.len() as u64]));
        file.extend(section);
    }
    file
}

/// The error for a module whose dictionary is attribute 1.
fn refusal_of_attributes(attributes: &[Vec<u64>]) -> String {
    let operations = [numbers(&[2, 0]), vec![0x01], numbers(&[0, 1])].concat();
    text_of(&file_of(attributes, &operations), false).unwrap_err().to_string()
}

#[test]
fn cycles_chains_and_trees_of_attributes_are_refused() {
    const ARRAY: u64 = 0;
    assert!(refusal_of_attributes(&[vec![ARRAY, 1, 2], vec![ARRAY, 1, 1]]).contains("contains itself"));
    let mut chain: Vec<_> = (2..50_000).map(|next| vec![ARRAY, 1, next]).collect();
    chain.push(vec![ARRAY, 0]);
    assert!(refusal_of_attributes(&chain).contains("nests more than 1024 levels"));
    let mut tree: Vec<_> = (2..100).map(|next| vec![ARRAY, 2, next, next]).collect();
    tree.push(vec![ARRAY, 0]);
    assert!(refusal_of_attributes(&tree).contains("expand to more than"));
    assert!(refusal_of_attributes(&[vec![ARRAY, 1 << 60]]).contains("cut or damaged"));
}

#[test]
fn regions_may_not_nest_without_end_or_announce_more_than_the_file_holds() {
    let module_with_block = |values| [numbers(&[2, 0]), vec![0x10], numbers(&[0, 2, 1, values])].concat();
    let refusal = |operations: &[u8]| text_of(&file_of(&[], operations), false).unwrap_err().to_string();
    assert!(refusal(&module_with_block(0).repeat(10_000)).contains("nest more than 600 levels"));
    assert!(refusal(&module_with_block(1 << 40)).contains("more is announced"));
}
