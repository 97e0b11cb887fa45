//! An output never takes the place of the program, or of a file that the program uses.

use crate::{
    assembler::{FCB, Z80},
    drive_with,
};

#[test]
fn the_program_is_not_written_over_under_its_full_name() {
    let sandbox = drive_with(&[("T.COM", &[0xc9])]);
    sandbox.run(&["cpm", "a/t", "--headless", "--capture", "a/T.COM"]).failure(2);
    assert_eq!(sandbox.read("a/T.COM"), [0xc9]);
}

#[test]
fn a_file_that_the_program_opens_after_a_key_is_not_written_over() {
    let program = Z80::new().fcb("P       BAS").bdos(1, 0).bdos(15, FCB).bdos(20, FCB);
    for output in ["--dump-text", "--record-keys"] {
        let sandbox = drive_with(&[("T.COM", &program.image()), ("P.BAS", b"10 END\r\n")]);
        sandbox.write("keys", "x");
        let arguments = ["cpm", "a/T.COM", "--headless", "--keys", "keys", output, "a/P.BAS"];
        let message = sandbox.run(&arguments).failure(2);
        assert_eq!(sandbox.text("a/P.BAS"), "10 END\r\n");
        let kept = message.split_once("the output is in ").unwrap().1.split(';').next().unwrap();
        assert!(sandbox.text(kept).contains('x'), "{message}");
    }
}
