//! What `convert-complex-to-standard` leaves of the complex dialect. A complex number is a structure of two floats.

use marlstone_complex as complex;

use super::Rules;

pub(super) fn add(rules: &mut Rules) {
    rules.add(|e, it: complex::ConstantOperation, _| Some(vec![e.literal(e.row_type(), it.attribute(e, "value")?)]));
    rules.add(|e, _: complex::CreateOperation, parts| {
        let blank = e.poison(e.row_type());
        Some(vec![(0..).zip(parts).fold(blank, |whole, (field, &part)| e.insert(whole, &[field], part))])
    });
    rules.add(|e, _: complex::ReOperation, operands| Some(vec![e.extract(operands[0], &[0])]));
    rules.add(|e, _: complex::ImOperation, operands| Some(vec![e.extract(operands[0], &[1])]));
}
