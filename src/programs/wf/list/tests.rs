use super::*;
use crate::programs::wf::puzzle;
use std::collections::BTreeSet;

const CLEAN: &str = "PHRASE\tREADY, WILLING AND ABLE\nPERSON/PEOPLE\tRENÉ D'ANJOU\nOUR PETS\tREX\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<LoadedList> {
    PuzzleList::read(bytes.as_ref(), Path::new("quiz.csv"), None)
}

fn listing(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).unwrap().list.listing().collect()
}

#[test]
fn every_built_in_puzzle_fits_the_board_and_none_comes_twice() {
    let mut fingerprints = BTreeSet::new();
    for (category, lines) in BUILT_IN {
        assert!(lines.lines().count() >= 100, "{category:?}");
        for line in lines.lines() {
            let puzzle =
                Puzzle::new(category.clone(), line).unwrap_or_else(|why| panic!("{line} {why}"));
            let tiles: String = puzzle.grid().iter().flatten().flatten().collect();
            assert_eq!(tiles, line.to_uppercase().replace(' ', ""));
            assert!(fingerprints.insert(puzzle::fingerprint(puzzle.text())), "{line} comes twice");
        }
    }
    assert!(fingerprints.len() >= 1000);
    assert_eq!(PuzzleList::built_in().len(), fingerprints.len());
}

#[test]
fn every_way_of_writing_a_list_reads_the_same() {
    for written in [
        CLEAN,
        "Phrase,\"Ready, willing and able\"\nPerson/People,René d'Anjou\nOur pets,Rex",
        "Phrase,Ready, willing and able\rperson,Rene\u{301} d’Anjou\rOur pets,Rex\r",
        "Phrase, Ready, willing and able\nPeople, René d'Anjou\nOur pets, Rex\n",
        "Phrase, \"Ready, willing and able\"\nPeople, \"René d'Anjou\"\nOur pets, \"Rex\"\n",
        "phrase;Ready, willing and able\r\n\r\n;\r\npeople;René  d'Anjou \r\nOur pets;Rex\r\n",
        "\u{feff}sep=;\nCategory;Puzzle\nPhrase;Ready, willing and able\nPeople;René d'Anjou\nOur pets;Rex",
        "Party night,\n,\nPhrase,\"Ready,\nwilling and able\"\nPeople,René d'Anjou\nOur pets,Rex\n,\n",
        "Party night\nBy Ann, for Bo\n\nPhrase,Ready, willing and able\nPeople,René d'Anjou\nOur pets,Rex",
        "Our puzzles\nPhrase\tReady, willing and able\nPeople\tRené\u{a0}d'Anjou\nOur pets\tRex",
        "Puzzles\nCATEGORY,PUZZLE\nPhrase,Ready, willing and able\nPeople,René d'Anjou\nCATEGORY,PUZZLE\nOur pets,Rex",
        "No,Puzzle,Notes,Category\n1,\"Ready, willing and able\",,Phrase\n2,René d'Anjou,hard,People\n3,Rex,,Our pets",
        "Category,Sentence\nPhrase,Ready, willing and able\nPeople,René d'Anjou\nOur pets,Rex",
        "```\nId;Sorte;Puzzle\n1;Phrase;Ready, willing and able\n2;People;René d'Anjou\n3;Our pets;Rex\n```",
        "Catégorie;Énigme\nPhrase;Ready, willing and able\nPeople;René d'Anjou\nOur pets;Rex",
        "Frase,Categoría\nReady, willing and able,Phrase\nRené d'Anjou,People\nRex,Our pets",
        "Column1,Column2\nReady, willing and able,Phrase\nRené d'Anjou,People\nRex,Our pets",
        "Nro;Luokka;Arvoitus\n1;Phrase;Ready, willing and able\n2;People;René d'Anjou\n3;Our pets;Rex",
        "Ready, willing and able,Phrase,easy\nRené d'Anjou,People,hard\nRex,Our pets,easy",
        "Ready, willing and able,Phrase\nRené d'Anjou,People\nRex,Our pets",
        "# ours\n1,Phrase,Ready, willing and able\n2,People,René d'Anjou\n3,Our pets,Rex",
        ",Phrase,\"Ready, willing and able\",,\n,People,René d'Anjou,,\n,Our pets,Rex,,",
    ] {
        assert_eq!(listing(written), CLEAN, "{written}");
    }
    let wide: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(listing(wide), CLEAN);
}

#[test]
fn a_puzzle_alone_keeps_its_punctuation() {
    let puzzles = [
        "Jigsaw",
        "Paris, France",
        "20,000 leagues",
        "\"Boo\" said he",
        "\"Never closed",
        "Think; then act",
        "Puzzle",
        "He said, \"No\"",
    ];
    let expected = |puzzle: &&str| format!("MISCELLANEOUS\t{}\n", puzzle.to_uppercase());
    let expected: String = puzzles.iter().map(expected).collect();
    assert_eq!(listing(puzzles.join("\n")), expected);
    assert_eq!(listing(format!("Puzzle:\n{}", puzzles.join("\n"))), expected);
    assert_eq!(
        listing(format!("Thing,Puzzle\n{}", puzzles.join("\n"))),
        format!("THING\tPUZZLE\n{expected}")
    );
}

#[test]
fn own_categories_are_kept_as_written() {
    for written in [
        "Our pets,Rex\nfilms,Jaws",
        "Our pets; Rex\nfilms; Jaws",
        "Type, Answer\nOur pets, Rex\nfilms, Jaws",
    ] {
        let list = read(written).unwrap().list;
        let names: Vec<_> =
            (0..list.len()).map(|at| list.get(at).category().name().to_owned()).collect();
        assert_eq!(names, ["Our pets", "films"], "{written}");
    }
}

#[test]
fn a_header_is_told_from_data_that_resembles_one() {
    assert_eq!(
        listing("Toys,Kite\nToys,Puzzle\nGames,Go"),
        "TOYS\tKITE\nTOYS\tPUZZLE\nGAMES\tGO\n"
    );
    assert_eq!(listing("Phrase,Category\nRex,Pets"), "PETS\tREX\n");
    assert_eq!(listing("Title,Quiz night\nCategory,Puzzle\nPets,Rex"), "PETS\tREX\n");
}

#[test]
fn a_guess_is_reported() {
    for (written, expected) in [
        ("Paris, France\nRome, Italy", "quiz.csv, line 1: read whole, comma and all"),
        ("Hat\nThing: Coat", "quiz.csv, line 2: read as one puzzle"),
        ("Thing\nHat\nCoat", "quiz.csv, line 1: read as a puzzle; if it is the category"),
        ("Category,Puzzle\nPets,", "quiz.csv, line 2: the puzzle's cell is empty"),
        ("Party\n\nThing,Hat", "quiz.csv, line 1: taken for a title"),
        ("Title,Quiz\nCategory,Puzzle\nPets,Rex", "quiz.csv, line 2: taken for the header"),
        ("Category,Puzzle,Hint\nPlace,Paris, France", "quiz.csv, line 2: the puzzle is taken to"),
        ("Films, Jaws\nFilms, Up\nSongs, Help\nTeapot", "quiz.csv, line 1: read whole"),
        ("Thing, Hat\nHook, line and sinker", "quiz.csv, line 2: the words before the comma"),
        ("Things that Grandmother always says,Tut", "quiz.csv, line 1: only 30 characters"),
        ("Luokka;Arvoitus\nOrt;Ulm\nOrt;Bonn", "quiz.csv, line 1: read as a puzzle, though"),
        ("Arvoitus;Luokka\nUlm;Ort\nBonn;Ort", "quiz.csv, line 1: the second column has fewer"),
        ("Green kettle,kitchen\nOld spade,garden", "quiz.csv, line 1: the first column is taken"),
        ("Thing,Hat\nThing,Red,white", "quiz.csv, line 2: columns after the puzzle are ignored"),
    ] {
        let reading = read(written).unwrap();
        assert!(
            reading.remarks.iter().any(|remark| remark.starts_with(expected)),
            "{:?}",
            reading.remarks
        );
        assert_eq!(reading.left_out, 0);
    }
}

#[test]
fn what_cannot_be_played_is_reported_by_line() {
    let long = "much ".repeat(13);
    let written =
        format!("Thing,\"Top\nhat\"\n\nTitle,1984\nPhrase,{long}\nPlace,\nThing,a\x1b[2J\n");
    let reading = read(written).unwrap();
    assert_eq!(
        (reading.list.listing().collect::<String>().as_str(), reading.left_out),
        ("THING\tTOP HAT\n", 4)
    );
    for (remark, expected) in reading.remarks.iter().zip([
        "quiz.csv, line 4: the puzzle has no letters",
        "quiz.csv, line 5: the puzzle does not fit",
        "quiz.csv, line 6: the puzzle has no letters",
        "quiz.csv, line 7: the puzzle holds U+001B",
    ]) {
        assert!(remark.starts_with(expected), "{remark}");
    }
    assert_eq!(listing("a\x1b[2J,Hat"), "A^[[2J\tHAT\n");
}

#[test]
fn a_file_with_nothing_to_play_is_refused() {
    for (written, expected) in [
        (&b""[..], "has no puzzle to play"),
        (b"Category,Puzzle\n", "has no puzzle to play"),
        (b"{\"Thing\": [\"Hat\"]}", "is JSON"),
        (b"\xef\xbb\xbf\n[\n \"Hat\"", "is JSON"),
        (b"<?xml version", "is XML"),
        (b"{\\rtf1 Hat", "is rich text"),
        (b"PK\x03\x04\x14\0\x06\0[Content_Types].xml and so on", "save it as CSV"),
        (b"glasstty rogue-save 1 00000000\n{}", "is not a glasstty wf-puzzles file"),
    ] {
        let message = read(written).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_packed_list_hides_its_answers_and_reads_back() {
    let list = read("Our pets,Rexford\nPlace,Café de Flore").unwrap().list;
    let mut packed = list.pack().unwrap();
    assert_eq!([0, 1].map(|at| read(&packed).unwrap().list.get(at)), [0, 1].map(|at| list.get(at)));
    assert!(!String::from_utf8_lossy(&packed).to_uppercase().contains("REXFORD"));
    packed.truncate(packed.len() - 9);
    assert!(read(&packed).unwrap_err().to_string().contains("is damaged"));
}

#[test]
fn the_column_whose_values_repeat_is_the_category() {
    let rows = [("Pets", "Rex"), ("Pets", "Tom"), ("Pets", "People"), ("Pets", "Polly")];
    let rows = [rows, [("Films", "Up"), ("Films", "Big"), ("Films", "Jaws"), ("Films", "Go, go")]];
    let written = |line: fn(&str, &str) -> String| -> String {
        rows.as_flattened().iter().map(|(category, puzzle)| line(category, puzzle)).collect()
    };
    let expected = written(|category, puzzle| format!("{category}\t{puzzle}\n")).to_uppercase();
    for list in [
        written(|category, puzzle| format!("{category},{puzzle}\n")),
        written(|category, puzzle| format!("{puzzle},{category}\n")),
        written(|category, puzzle| format!("{puzzle}; {category}\n")),
        written(|category, puzzle| format!("{puzzle}\t{category}\t1999\n")),
        written(|category, puzzle| format!("{category},{puzzle},easy\n")),
        written(|category, puzzle| format!("7,{puzzle},{category}\n")),
    ] {
        assert_eq!(listing(&list), expected, "{list}");
    }
    assert!(listing("Rex,Pets\nTom,Pets\nPolly,Pets\nNemo, Pets").ends_with("PETS\tNEMO\n"));
    assert_eq!(listing("Nice, France\nLyon, France").matches(", FRANCE").count(), 2);
}

#[test]
fn another_encoding_is_refused_unless_it_is_named() {
    let message = read(b"# K\xf6ln\rCoat\r\nK\xf6ln\nZo\xeb").unwrap_err().to_string();
    assert!(message.starts_with("quiz.csv, line 3: this is not UTF-8 text"), "{message}");
    assert_eq!(listing(b"# K\xf6ln\nPlace,Ulm"), "PLACE\tULM\n");
    let wide: Vec<u8> = "Place,Köln".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert!(read(&wide).unwrap_err().to_string().contains("UTF-16 with no byte order mark"));
    for (name, bytes) in [
        ("Windows-1252", &b"Place,K\xf6ln"[..]),
        ("macintosh", b"Place,K\x9aln\r"),
        ("CP437", b"Place\tK\x94ln\r\n\x1a"),
        ("cp437", "\u{feff}Place,Köln".as_bytes()),
        ("utf-16be", &wide),
    ] {
        let loaded = PuzzleList::read(bytes, Path::new("quiz.csv"), name.parse().ok()).unwrap();
        assert_eq!(loaded.list.listing().collect::<String>(), "PLACE\tKÖLN\n", "{name}");
    }
}

#[test]
fn a_wide_header_is_read_up_to_the_limit_of_a_line() {
    let written = format!(
        "Category,Puzzle{}\n{}",
        ",\"note\"".repeat(40_000),
        "Pets,\"Rex\"\n".repeat(20_000)
    );
    let loaded = read(written).unwrap();
    assert_eq!((loaded.list.len(), loaded.list.get(19_999).text()), (20_000, "REX"));
    assert!(loaded.remarks[0].starts_with("quiz.csv, line 1: only the first 256 KiB"));
}
