//! Reads `config.toml`, and writes its template.

use super::{Kind, Setting, SettingName};
use crate::{
    Error, Result,
    storage::{Entry, Files, Folders},
    text,
};
use std::path::{Path, PathBuf};
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

pub(crate) const NAME: &str = "config.toml";
const VERSION: u32 = 1;
pub(super) const SIZE_LIMIT: u64 = 1 << 20;

pub(crate) fn path(folders: &Folders) -> PathBuf {
    folders.settings.join(NAME)
}

/// Every setting, explained and commented out.
pub(crate) fn template() -> String {
    let mut text = format!(
        "# glasstty's settings. Take the # off a line to use it.\n\
         # A key script wins over this file, and an option on the command line wins over both.\n\
         # A relative path starts from this folder.\n\
         version = {VERSION}\n"
    );
    for name in SettingName::ALL {
        let definition = name.definition();
        text += &format!("\n# {}.\n", definition.help);
        if let Kind::Word(words) = definition.kind {
            text += &format!("# It is one of '{}'.\n", words().join("', '"));
        }
        text += &format!("#{} = {}\n", name.as_str(), definition.example);
    }
    text
}

/// The file's layer, which is empty if there is no file.
pub(crate) fn load(files: &dyn Files, folders: &Folders) -> Result<Vec<Setting>> {
    let path = path(folders);
    match files.entry(&path) {
        Some(Entry::File | Entry::Link) => parse(&files.load(&path, SIZE_LIMIT)?, files, &path),
        _ => Ok(Vec::new()),
    }
}

pub(crate) fn parse(bytes: &[u8], files: &dyn Files, path: &Path) -> Result<Vec<Setting>> {
    let source = &text::decode_file(bytes, path.display(), text::without_toml_comment)?;
    let fault = |at: usize, what: &str| {
        let line = source.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        Error::failure(format!("{}, line {line}: {what}", path.display()))
    };
    let table = DeTable::parse(source).map_err(|cause| {
        let remedy =
            "write each setting as `name = value`, with words and paths in 'single quotes'";
        let at = cause.span().map_or(0, |span| span.start);
        let reason = invisible_character(source, at);
        fault(at, &reason.unwrap_or_else(|| format!("{}; {remedy}", cause.message())))
    })?;
    let is_version = |key: &str| key.eq_ignore_ascii_case("version");
    let mut entries: Vec<_> = table.get_ref().iter().collect();
    // The version first, since a newer file may hold anything.
    entries.sort_by_key(|(key, _)| (!is_version(key.get_ref()), key.span().start));
    let mut layer = Vec::new();
    for (key, value) in entries {
        let added = if is_version(key.get_ref()) {
            check_version(value.get_ref())
        } else {
            read_setting(key.get_ref(), value.get_ref(), files, path)
                .and_then(|setting| add(&mut layer, setting))
        };
        added.map_err(|error| fault(key.span().start, &error.to_string()))?;
    }
    Ok(layer)
}

/// Names a character that cannot be seen, as text copied from a web page has, if the line with the
/// byte at `at` has one outside its quotes and its comment.
fn invisible_character(source: &str, at: usize) -> Option<String> {
    let is_invisible = |it: &char| {
        it.is_whitespace() && !it.is_ascii()
            || matches!(it, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let start = source.get(..at)?.rfind('\n').map_or(0, |end| end + 1);
    let line = source[start..].lines().next()?;
    let words = toml_parser::Source::new(line).lex().filter(|it| it.kind() == TokenKind::Atom);
    let mut characters =
        words.flat_map(|word| line[word.span().start()..word.span().end()].chars());
    let found = characters.find(is_invisible)?;
    let what = if found == '\u{a0}' { "a no-break space" } else { "an invisible character" };
    Some(format!("this line has {what} (U+{:04X}); type the line again", u32::from(found)))
}

fn check_version(value: &DeValue) -> Result<()> {
    match text_of(value).parse() {
        Ok(1..=VERSION) => Ok(()),
        Ok(0) | Err(_) => Err(Error::usage(format!("write `version = {VERSION}`"))),
        Ok(_) => Err(Error::usage(
            "these settings are for a newer glasstty, and are left as they are; upgrade to use them",
        )),
    }
}

fn add(layer: &mut Vec<Setting>, setting: Setting) -> Result<()> {
    if layer.iter().any(|earlier| earlier.name == setting.name) {
        return Err(Error::usage(format!("`{}` is set twice; remove one", setting.name.as_str())));
    }
    layer.push(setting);
    if layer.contains(&Setting::switch(SettingName::Window, true))
        && layer.iter().any(|setting| setting.name == SettingName::Patch)
    {
        return Err(Error::usage(
            "`window` and `patch` are two places to show the screen; keep one",
        ));
    }
    Ok(())
}

fn read_setting(key: &str, value: &DeValue, files: &dyn Files, path: &Path) -> Result<Setting> {
    let (name, text): (SettingName, _) = (key.parse()?, text_of(value));
    // A file is relative to the settings file, or with `~/` to the user's home.
    let file = || {
        let in_home =
            text.strip_prefix("~/").and_then(|rest| Some(files.home_folder()?.join(rest)));
        in_home.unwrap_or_else(|| path.parent().unwrap_or(path).join(&text))
    };
    let is_file = || matches!(files.entry(&file()), Some(Entry::File | Entry::Link));
    match name.definition().kind {
        Kind::Port | Kind::File | Kind::Terminal | Kind::Face if !value.is_str() => {
            Err(Error::usage(format!("`{key}` takes text in 'single quotes'")))
        }
        Kind::File => Setting::new(name, file()),
        Kind::Terminal | Kind::Face if is_file() => Setting::new(name, file()),
        _ => Setting::new(name, &text),
    }
}

/// Empty for a value that no setting takes, such as a table.
fn text_of(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => text.trim().into(),
        DeValue::Boolean(is_on) => is_on.to_string(),
        DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
            .map_or(String::new(), |number| number.to_string()),
        _ => String::new(),
    }
}
