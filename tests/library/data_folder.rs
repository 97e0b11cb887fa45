use glasstty::hosting::DataFolder;
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

/// Each file holds its own path.
fn zip_of(paths: &[&str]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for path in paths {
        writer.start_file(*path, SimpleFileOptions::default()).unwrap();
        writer.write_all(path.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn refusal(bytes: &[u8]) -> String {
    DataFolder::from_zip("a.zip", bytes).unwrap_err().to_string()
}

#[test]
fn the_data_folder_is_found_however_it_was_zipped() {
    let names = ["config.toml", "rogue/scores", "cpm/wf/config.toml", "DOOMSAV0.DSG"];
    for (settings, data) in [
        ("", ""),
        ("./", "./"),
        ("glasstty/", "glasstty/"),
        ("glasstty\\", "glasstty\\"),
        (".config/glasstty/", ".local/share/glasstty/"),
    ] {
        let paths =
            names.map(|name| [if name == names[0] { settings } else { data }, name].concat());
        let litter = [format!("{data}rogue/.checkpoint-1.lock"), "__MACOSX/rogue/._scores".into()];
        let all = Vec::from_iter(paths.iter().chain(&litter).map(String::as_str));
        let folder = DataFolder::from_zip("a.zip", &zip_of(&all)).unwrap();
        let expected = names.iter().zip(paths).map(|(name, path)| (name.to_string(), path.into()));
        assert_eq!(folder.files, Vec::from_iter(expected));
        assert!(folder.left_out.is_empty());
    }
}

#[test]
fn what_lies_outside_the_data_folder_is_named() {
    let folder = DataFolder::from_zip("a.zip", &zip_of(&["home/wf/A", "notes.txt"])).unwrap();
    assert_eq!((folder.files.len(), folder.left_out), (1, vec!["notes.txt".into()]));
}

#[test]
fn a_zip_that_is_unsafe_damaged_or_of_something_else_is_refused() {
    for path in ["../a", "rogue/../../a", "/rogue/a", "C:\\rogue\\a", "rogue\\..\\a", "wf/a\n"] {
        assert!(
            refusal(&zip_of(&["wf/A", path])).starts_with("a.zip has the unsafe path"),
            "{path}"
        );
    }
    assert!(refusal(&zip_of(&["photo.jpg"])).contains("none of glasstty's"));
    let whole = zip_of(&["wf/A"]);
    assert!(refusal(&whole[..whole.len() / 2]).contains("is damaged"));

    let mut huge = whole;
    let directory = huge.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    huge[directory + 24..][..4].copy_from_slice(&(257_u32 << 20).to_le_bytes());
    assert!(refusal(&huge).contains("the limit of 256 MiB"));
}

#[test]
fn a_zip_with_any_byte_changed_gives_only_safe_names() {
    let whole = zip_of(&["home/wf/A", "home/config.toml"]);
    for (at, byte) in (0..whole.len()).flat_map(|at| b"./\0\xff".map(|byte| (at, byte))) {
        let mut changed = whole.clone();
        changed[at] = byte;
        glasstty::internals::guests::fuzz_data_folder(&changed);
    }
}

#[test]
fn a_zip_is_taken_for_a_backup_only_if_something_in_it_or_its_name_says_so() {
    use glasstty::built_in::FileKind;
    for (name, path, is_backup) in [
        ("glasstty-2026.zip", "cpm/A.TXT", true),
        ("mine.zip", "share/glasstty/config.toml", true),
        ("games.zip", "cpm/A.TXT", false),
        ("project.zip", "tool/config.toml", false),
    ] {
        let kind = FileKind::of(name, &zip_of(&[path]));
        assert_eq!(kind == Ok(FileKind::Backup), is_backup, "{name}");
    }
}
