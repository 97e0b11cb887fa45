//! The BDOS's functions on files.

use crate::{assembler::*, drive_with, names, records, run_in};

/// The extent, module, record count and current record. The module's top bit is set until a write.
fn send_place(z80: Z80) -> Z80 {
    z80.send_memory(FCB + 12, 1).send_memory(FCB + 14, 2).send_memory(FCB + 32, 1)
}

#[test]
fn function_15_opens_by_name_or_pattern_in_any_case() {
    let sandbox = drive_with(&[("Notes.txt", &records(130))]);
    let open = |name| send_place(Z80::new().fcb(name).ask(15, FCB)).send_memory(FCB + 1, 11);
    for name in ["NOTES   TXT", "notes   txt", "N???????T??"] {
        assert_eq!(run_in(&sandbox, &open(name), &[], "").sent, b"\0\0\x80\x80\0NOTES   TXT");
    }
    assert_eq!(run_in(&sandbox, &open("NOTES"), &[], "").sent[0], 0xff);
    let extents = send_place(Z80::new().fcb("NOTES   TXT").poke(FCB + 12, 1).ask(15, FCB));
    let extents = extents.poke(FCB + 12, 2).ask(15, FCB);
    assert_eq!(run_in(&sandbox, &extents, &[], "").sent, [0, 1, 0x80, 2, 0, 0xff]);
}

#[test]
fn function_16_closes_only_a_file_that_exists() {
    let program = Z80::new().fcb("F").ask(16, FCB).bdos(22, FCB).ask(16, FCB);
    assert_eq!(run_in(&drive_with(&[]), &program, &[], "").sent, [0xff, 0]);
}

#[cfg(unix)]
#[test]
fn a_closed_file_is_whole_on_disk_while_the_program_runs_on() {
    let sandbox = drive_with(&[]);
    let written = Z80::new().fcb("F").bdos(22, FCB).repeat(300, |z80| z80.bdos(21, FCB));
    sandbox.write("a/T.COM", written.bdos(16, FCB).send(b"closed").forever(|z80| z80).image());
    let pty = crate::common::pty::Pty::spawn(sandbox.command(&["cpm", "a/T.COM"]), 24, 80);
    pty.wait_for("closed");
    assert_eq!(sandbox.read("a/F").len(), 300 * 128);
}

#[test]
fn functions_17_and_18_give_directory_entries() {
    let files: [(&str, &[u8]); 4] =
        [("b.dat", &records(129)), ("a.dat", b"x"), ("c.txt", b""), ("too long a name.dat", b"")];
    let sandbox = drive_with(&files);
    let search = |program: Z80, count: u16| {
        let first = program.ask(17, FCB).send_memory(DEFAULT_BUFFER, 20);
        let all = first.repeat(count - 1, |z80| z80.ask(18, 0).send_memory(DEFAULT_BUFFER, 20));
        let sent = run_in(&sandbox, &all.ask(18, 0), &[], "").sent;
        assert_eq!(sent.last(), Some(&0xff));
        sent.chunks_exact(21).map(|entry| entry[1..].to_vec()).collect::<Vec<_>>()
    };
    // The user, the name, the extent, two spare bytes, the records, and the first two blocks.
    let a = b"\0A       DAT\0\0\0\x01\x10\0\0\0";
    let b = b"\0B       DAT\0\0\0\x80\x11\0\x12\0";
    let more_of_b = b"\0B       DAT\x01\0\0\x01\x19\0\0\0";
    let pattern = Z80::new().fcb("????????DAT");
    assert_eq!(search(pattern.clone(), 2), [a, b]);
    assert_eq!(search(pattern.clone().poke(FCB + 12, b'?'), 3), [a, b, more_of_b]);
    assert_eq!(search(pattern.poke(FCB, b'?'), 5)[3], b"\0C       TXT\0\0\0\0\0\0\0\0");
}

#[test]
fn function_18_reads_the_fcb_again() {
    let sandbox = drive_with(&[("A.TXT", b""), ("B.TXT", b""), ("C.DAT", b""), ("D.TXT", b"")]);
    // As the common routine for wildcards does: find the last name again, then restore the pattern.
    let program = Z80::new().fcb("B       TXT").ask(17, FCB).poke(FCB + 1, b'?').ask(18, 0);
    let program = program.send_memory(DEFAULT_BUFFER + 1, 1).ask(18, 0);
    assert_eq!(run_in(&sandbox, &program, &[], "").sent, b"\0\0D\xff");
}

#[test]
fn function_16_stores_a_lowered_record_count_if_the_fcb_is_marked_as_written() {
    for (length, extent, module, expected) in [(3, 0, 0, 2), (3, 0, 0x80, 3), (131, 1, 0, 130)] {
        let sandbox = drive_with(&[("F", &records(length))]);
        let opened = Z80::new().fcb("F").poke(FCB + 12, extent).bdos(15, FCB);
        run_in(&sandbox, &opened.poke(FCB + 15, 2).poke(FCB + 14, module).bdos(16, FCB), &[], "");
        assert_eq!(sandbox.read("a/F"), records(expected));
    }
}

#[test]
fn text_with_lf_alone_reads_with_cr_lf_unless_the_run_is_binary() {
    let read = Z80::new().fcb("F").bdos(15, FCB).bdos(20, FCB).send_memory(DEFAULT_BUFFER, 6);
    let a_record_of_data = [&b"a\nb\n"[..], &[b' '; 124]].concat();
    for (file, options, expected) in [
        (&b"a\nb\n"[..], &[][..], b"a\r\nb\r\n"),
        (b"a\nb\n", &["--binary"], b"a\nb\n\x1a\x1a"),
        (b"a\r\nb\n", &[], b"a\r\nb\n\x1a"),
        (b"a\n\0\n", &[], b"a\n\0\n\x1a\x1a"),
        (&a_record_of_data, &[], b"a\nb\n  "),
    ] {
        let sandbox = drive_with(&[("F", file)]);
        assert_eq!(run_in(&sandbox, &read, options, "").sent, expected);
        assert_eq!(sandbox.read("a/F"), file);
    }
}

#[test]
fn converted_text_has_its_converted_length_and_can_be_added_to() {
    let sandbox = drive_with(&[("F", "x\n".repeat(512).as_bytes())]);
    let program = Z80::new().fcb("F").bdos(17, FCB).send_memory(DEFAULT_BUFFER + 15, 1);
    let program = program.bdos(35, FCB).data(DATA, &[b'y'; 128]).bdos(26, DATA).bdos(34, FCB);
    assert_eq!(run_in(&sandbox, &program.bdos(16, FCB), &[], "").sent, [12]);
    assert_eq!(sandbox.text("a/F"), "x\r\n".repeat(512) + &"y".repeat(128));
}

#[test]
fn function_19_deletes_all_that_match() {
    let sandbox =
        drive_with(&[("a.bak", b""), ("B.BAK", b""), ("c.txt", b""), ("d.bak/e.bak", b"")]);
    let program = Z80::new().fcb("????????BAK").ask(19, FCB).ask(19, FCB);
    assert_eq!(run_in(&sandbox, &program, &[], "").sent, [0, 0xff]);
    assert_eq!(names(&sandbox, "a"), ["c.txt", "d.bak"]);
}

#[test]
fn function_20_reads_across_extents_and_modules_to_a_padded_end() {
    let sandbox = drive_with(&[("F", &[&records(4097)[..], b"end"].concat())]);
    let read = |z80: Z80| z80.ask(20, FCB).send_memory(DEFAULT_BUFFER, 1);
    let extent = send_place(Z80::new().fcb("F").bdos(15, FCB).repeat(128, read));
    let program = send_place(extent.repeat(4097 - 128, read)).ask(20, FCB);
    let program = program.send_memory(DEFAULT_BUFFER, 5).ask(20, FCB);
    let reads =
        |range: std::ops::Range<usize>| range.flat_map(|record| [0, record as u8]).collect();
    let expected: [Vec<u8>; 5] = [
        reads(0..128),
        vec![0, 0x80, 128, 128],
        reads(128..4097),
        vec![0, 0x81, 2, 1],
        b"\0end\x1a\x1a\x01".into(),
    ];
    assert_eq!(run_in(&sandbox, &program, &[], "").sent, expected.concat());
}

#[test]
fn function_21_writes_across_extents_and_an_unclosed_file_is_kept() {
    let sandbox = drive_with(&[]);
    // LD HL,DATA; INC (HL)
    let write = |z80: Z80| z80.bdos(21, FCB).op(0x21, DATA).code(&[0x34]);
    let program = Z80::new().fcb("F       DAT").bdos(26, DATA).bdos(22, FCB).repeat(130, write);
    assert_eq!(run_in(&sandbox, &send_place(program).bios(CONIN), &[], "").sent, [1, 0, 2, 2]);
    let firsts: Vec<u8> = sandbox.read("a/F.DAT").chunks(128).map(|record| record[0]).collect();
    assert_eq!(firsts, Vec::from_iter(0..130));
}

#[test]
fn a_sequential_fcb_ends_after_33_bytes() {
    let sandbox = drive_with(&[("F", &records(3))]);
    let program =
        Z80::new().fcb("F").bdos(26, FCB + 33).bdos(15, FCB).repeat(2, |z80| z80.bdos(20, FCB));
    assert_eq!(run_in(&sandbox, &program.send_memory(FCB + 32, 4), &[], "").sent, [2, 1, 1, 1]);
}

#[test]
fn function_22_makes_an_empty_file_in_capitals_or_empties_one() {
    let sandbox = drive_with(&[("old.txt", b"text")]);
    let program = Z80::new().fcb("new     txt").fcb_at(OTHER_FCB, 0, "OLD     TXT");
    assert_eq!(
        run_in(&sandbox, &program.ask(22, FCB).ask(22, OTHER_FCB).ask(16, OTHER_FCB), &[], "").sent,
        [0, 0, 0]
    );
    assert_eq!(names(&sandbox, "a"), ["NEW.TXT", "old.txt"]);
    assert_eq!(sandbox.read("a/old.txt"), b"");
}

#[test]
fn function_23_renames_keeps_a_names_spelling_and_replaces_nothing() {
    let sandbox = drive_with(&[("Letter.txt", b"old"), ("LETTER.$$$", b"new")]);
    let program = Z80::new().fcb("LETTER  $$$").fcb_at(FCB + 16, 0, "LETTER  TXT");
    let program =
        program.fcb_at(OTHER_FCB, 0, "LETTER  TXT").fcb_at(OTHER_FCB + 16, 0, "LETTER  BAK");
    let program = program.ask(23, FCB).ask(23, OTHER_FCB).ask(23, FCB).ask(23, FCB);
    assert_eq!(run_in(&sandbox, &program, &[], "").sent, [0xff, 0, 0, 0xff]);
    assert_eq!(names(&sandbox, "a"), ["LETTER.BAK", "Letter.txt"]);
    assert_eq!([sandbox.text("a/LETTER.BAK"), sandbox.text("a/Letter.txt")], ["old", "new"]);
}

#[test]
fn function_26_moves_the_buffer_which_wraps_at_the_top_of_memory() {
    let sandbox = drive_with(&[("F", &records(2))]);
    let program = Z80::new().fcb("F").bdos(15, FCB).bdos(20, FCB).bdos(26, DATA).bdos(20, FCB);
    let program = program.send_memory(DATA + 127, 2).bdos(26, 0xffff).bdos(21, FCB);
    assert_eq!(run_in(&sandbox, &program, &[], "").sent, [1, 0]);
    assert_eq!(sandbox.read("a/F")[256..258], [0, 0xc3]);
}

#[test]
fn function_30_protects_a_file_until_it_is_undone() {
    let sandbox = drive_with(&[("F.X", b"")]);
    let program = Z80::new().fcb("F       X").fcb_at(OTHER_FCB, 0, "F       X");
    let protected = program.poke(OTHER_FCB + 9, b'X' | 0x80).ask(30, OTHER_FCB);
    let tried =
        protected.bdos(17, FCB).send_memory(DEFAULT_BUFFER + 9, 1).ask(21, FCB).ask(19, FCB);
    let outcome = run_in(&sandbox, &tried.ask(30, FCB).ask(19, FCB).ask(30, FCB), &[], "");
    assert_eq!(outcome.sent, [0, b'X' | 0x80, 2, 0xff, 0, 0, 0xff]);
    assert!(outcome.remarks.contains("F.X: it is read-only"), "{}", outcome.remarks);
}

#[test]
fn function_33_reads_any_record_and_sequential_reading_goes_on_from_it() {
    let sandbox = drive_with(&[("F", &records(200))]);
    let read = |z80: Z80, function| z80.ask(function, FCB).send_memory(DEFAULT_BUFFER, 1);
    let program = read(read(read(Z80::new().fcb("F").bdos(15, FCB).seek(150), 33), 20), 20);
    let program = [200, 256, 65536].into_iter().fold(program, |z80, at| z80.seek(at).ask(33, FCB));
    assert_eq!(run_in(&sandbox, &program, &[], "").sent, [0, 150, 0, 150, 0, 151, 1, 4, 6]);
}

#[test]
fn functions_34_and_40_write_any_record_and_fill_gaps_with_zeros() {
    for function in [34, 40] {
        let sandbox = drive_with(&[("F", b"abc")]);
        let program = Z80::new().fcb("F").data(DATA, &[7; 128]).bdos(26, DATA).bdos(15, FCB);
        let write = |z80: Z80, record| z80.seek(record).ask(function, FCB);
        let program = [3, 1, 65536].into_iter().fold(program, write).ask(16, FCB);
        assert_eq!(run_in(&sandbox, &program, &[], "").sent, [0, 0, 6, 0]);
        let expected = [&b"abc"[..], &[0x1a; 125], &[7; 128], &[0; 128], &[7; 128]].concat();
        assert_eq!(sandbox.read("a/F"), expected);
    }
}

#[test]
fn function_35_counts_records_with_those_not_yet_closed() {
    let sandbox = drive_with(&[("F", &[0; 300 * 128 + 1])]);
    let size = |z80: Z80| z80.bdos(35, FCB).send_memory(FCB + 33, 3);
    let program = size(size(Z80::new().fcb("F")).seek(65535).bdos(34, FCB));
    assert_eq!(
        run_in(&sandbox, &size(program.bdos(19, FCB)), &[], "").sent,
        [45, 1, 0, 0, 0, 1, 0, 0, 0]
    );
}

#[test]
fn function_36_gives_the_sequential_place() {
    let sandbox = drive_with(&[("F", &records(300))]);
    let program = Z80::new().fcb("F").bdos(15, FCB).repeat(257, |z80| z80.bdos(20, FCB));
    let program = program.bdos(36, FCB).send_memory(FCB + 33, 3);
    assert_eq!(run_in(&sandbox, &program, &[], "").sent, [1, 1, 0]);
}

#[test]
fn more_files_than_keep_their_descriptors_can_be_written_in_turn() {
    let sandbox = drive_with(&[]);
    let name =
        |z80: Z80, file: u8| z80.poke(FCB + 1, b'A' + file / 10).poke(FCB + 2, b'0' + file % 10);
    let program =
        (0..40).fold(Z80::new().fcb(""), |z80, file| name(z80, file).bdos(22, FCB).bdos(34, FCB));
    run_in(
        &sandbox,
        &(0..40).fold(program.seek(1), |z80, file| name(z80, file).bdos(34, FCB)),
        &[],
        "",
    );
    let sizes =
        names(&sandbox, "a").into_iter().map(|name| sandbox.read(&format!("a/{name}")).len());
    assert_eq!(sizes.collect::<Vec<_>>(), [256; 40]);
}
