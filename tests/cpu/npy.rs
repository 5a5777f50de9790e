use marlstone::codegen::Tensor;

use super::tensor;

fn file(descriptor: &str, is_fortran: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{descriptor}', 'fortran_order': {is_fortran}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn orders_and_odd_shapes_are_read() {
    for (bytes, expected) in [
        (file("|u1", "True", "(2, 3)", &[1, 4, 2, 5, 3, 6]), "2x3xui8=1,2,3,4,5,6"),
        (file(">i2", "False", "(2,)", &[1, 0, 255, 254]), "2xi16=256,-2"),
        (file(">c8", "False", "()", &[0x3F, 0x80, 0, 0, 0x40, 0, 0, 0]), "complex<f32>=1,2"),
        (file("|b1", "False", "(2,)", &[1, 0]), "2xi1=true,false"),
        (file("|b1", "False", "(3,)", &[2, 0, 128]), "3xi1=true,false,true"),
        (file("<f8", "False", "(0, 3)", &[]), "0x3xf64="),
    ] {
        assert_eq!(Tensor::from_npy(&bytes).unwrap(), tensor(expected));
    }
}

#[test]
fn what_is_written_reads_back() {
    for original in ["2x2xf16=1,0.5,-2,65504", "bf16=3", "3xi64=-1,0,1", "0xi1="].map(tensor) {
        let header = original.view().npy_header();
        assert_eq!(header.len() % 64, 0);
        assert_eq!(Tensor::from_npy(&[&header, original.view().bytes()].concat()).unwrap(), original);
    }
}

#[test]
fn bad_files_are_refused() {
    let complaint = |bytes: &[u8]| Tensor::from_npy(bytes).unwrap_err().message().to_owned();
    assert!(complaint(b"1,2,3\n").starts_with("not a .npy file"));
    assert_eq!(
        complaint(&file("<f4", "False", "(1000000000000,)", &[0; 8])),
        "the file ends before its 1000000000000xf32 does"
    );
    assert_eq!(complaint(b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF{}"), "the file ends before its header does");
    assert_eq!(complaint(&file("<U3", "False", "(1,)", &[0; 12])), "the element type `<U3` is not supported");
}
