//! What only the crate can ask of descriptions: bases in files, and clashes.

use super::{Description, Source};
use crate::{Result, hardware::terminal::Action};

/// Reads the first of some named files, with all of them on offer as bases.
fn read(files: &[(String, String)]) -> Result<Description> {
    let source = |(name, text): &(String, String)| Source::new(name, text.as_bytes());
    Description::read(source(&files[0])?, &mut |base, _| {
        files.iter().find(|(name, _)| *name == format!("{base}.toml")).map(source).transpose()
    })
}

fn based(name: impl ToString, base: impl ToString) -> (String, String) {
    (name.to_string() + ".toml", format!("base = '{}'", base.to_string()))
}

fn clashes(lines: &str) -> Vec<String> {
    let description = Description::parse(&format!("base = 'adm3a'\n{lines}")).unwrap();
    description.clashes().iter().map(ToString::to_string).collect()
}

#[test]
fn sixteen_bases_are_allowed_and_seventeen_are_not() {
    let chain = |bases: usize| {
        let links = (1..bases).map(|level| based(level, level + 1));
        read(&links.chain([based(bases, "adm3a")]).collect::<Vec<_>>())
    };
    assert_eq!(chain(16).unwrap().id(), "1");
    assert!(chain(17).unwrap_err().to_string().contains("more than 16 levels"));
}

#[test]
fn a_cycle_is_spelt_out() {
    let error = read(&[based("a", "b"), based("b", "a")]).unwrap_err().to_string();
    assert!(error.starts_with("b.toml, line 1, column 8: "), "{error}");
    assert!(error.contains("cycle (a.toml -> b.toml -> a.toml)"), "{error}");
    assert!(read(&[based("a", "a")]).unwrap_err().to_string().contains("cycle"));
}

#[test]
fn a_file_may_build_on_the_built_in_that_it_replaces() {
    assert_eq!(read(&[based("wy50", "wy50")]).unwrap().name(), "Wyse 50");
}

#[test]
fn a_built_in_is_not_changed_by_a_file_named_like_its_base() {
    let description = read(&[based("mine", "wy60"), based("wy50", "adm3a")]).unwrap();
    assert!(description.code(Action::ClearEol).is_some());
}

#[test]
fn no_built_in_has_a_clash() {
    for name in Description::built_in_names() {
        assert_eq!(Description::built_in(name).unwrap().clashes(), [], "{name}");
    }
}

#[test]
fn codes_that_cannot_be_told_apart_are_named() {
    for (lines, expected) in [
        (r"clear_eol = '^Z'", r"line 2, column 13: `clear` ('^Z') and `clear_eol` ('^Z') cannot"),
        (r"clear_eol = '\E='", r"`clear_eol` ('\E=') is the start of `move`"),
        ("clear_eol = '\\ET'\nclear_eos = '\\ETT'", "line 3, column 13: `clear_eol`"),
        ("dim_on = '\\E)'\ndim_off = '\\E)'", "`dim_on`"),
        (r"move_row = '\E={row+32}'", "is the start of `move`"),
        (r"clear_eol = '\E=#'", "is the start of `move`"),
        (r"clear_eol = '\E=\x20\x20'", "`clear_eol`"),
        ("[replies]\n'^Z' = 'x'", "the question '^Z'"),
        ("[keys]\nf1 = '^K'", "the keys `up` and `f1` both send '^K'"),
    ] {
        let found = clashes(lines);
        assert!(found.len() == 1 && found[0].contains(expected), "{lines}: {found:?}");
    }
}

#[test]
fn codes_that_overlap_for_good_reason_do_not_clash() {
    for lines in [
        "clear = '\\EH\\EE'\nhome = '\\EH'",
        "move = '\\E[{row+1:d};{col+1:d}H'\nhome = '\\E[1;1H'\nclear = '\\E[1;1H\\E[2J'\nclear_eol = '\\E[0K'",
        "reverse_off = '\\EG0'\nunderline_off = '\\EG0'\nattributes_off = '\\EG0'",
        "down = '^J'\nnew_line = '^M^J'",
        "[keys]\nbackspace = '^H'",
    ] {
        assert_eq!(clashes(lines), [""; 0], "{lines}");
    }
}

#[test]
fn the_manual_names_every_key() {
    let manual = include_str!("../../../../docs/terminals.md");
    for key in
        Action::ALL.iter().map(|action| action.key()).chain(super::read::SETTINGS.iter().copied())
    {
        assert!(
            manual.contains(&format!("`{key}`")) || manual.contains(&format!("`[{key}]`")),
            "{key}"
        );
    }
}
