//! From TOML to a description, by way of its bases.

use super::{
    Cookies, DELIMITERS, Description, Entry, LastTab, Model, OffScreen, Wrap,
    face::{self, LoadFont},
    source::{Place, Source},
    spelling, terminfo_names,
    values::{Item, check_fields, suggest},
};
use crate::{
    Error, Result,
    error::remedy,
    hardware::{
        Colour, Glyph, Style,
        face::Face,
        terminal::{
            action::{Action, SWITCHES},
            code::{Code, Field, Form, Piece, Values},
            keys::named_keys,
        },
    },
    text,
};
use std::sync::Arc;
use toml::de::DeTable;

const VERSION: usize = 1;
const MOST_BASES: usize = 16;

/// The keys that are not codes.
#[rustfmt::skip]
pub(super) const SETTINGS: &[&str] = &[
    "version", "name", "base", "model", "rows", "columns", "wrap", "left_wraps", "right_wraps",
    "up_wraps", "scroll_returns", "off_screen", "status_row", "controls_print", "cookies",
    "left_wraps_at_home", "row_modulo", "column_modulo", "starts_with_tabs", "last_tab",
    "set_tab_protects", "clear_ends_attributes", "shared_cookie", "block_graphics", "terminfo",
    "code_page_437", "ansi_colour", "palette", "graphics_codes", "graphics_glyphs", "never_send",
    "attribute_bits", "delays", "delays_per_row", "delays_without_flow", "keys", "replies", "face",
    "pages", "status_clears_alone", "cookies_protected", "delimiters", "key_codes",
    "shift_key_codes",
];

#[rustfmt::skip]
const COLOURS: [&str; 16] = [
    "black", "blue", "green", "cyan", "red", "magenta", "brown", "light_grey", "dark_grey",
    "light_blue", "light_green", "light_cyan", "light_red", "light_magenta", "yellow", "white",
];

/// Finds a `base`, given its name and the origin of the description that names it.
/// `None` leaves it to the built-ins.
pub(crate) type FindBase<'a> = dyn FnMut(&str, &str) -> Result<Option<Source>> + 'a;

impl Description {
    /// Reads a description. Its `base`, if it has one, must be a built-in.
    ///
    /// A failure gives the line, the column and a remedy.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(Source::new("description", text.as_bytes())?, &mut |_, _| Ok(None))
    }

    /// Reads a description whose bases `find` looks up. It cannot name a font file.
    pub(crate) fn read(source: Source, find: &mut FindBase) -> Result<Self> {
        Self::read_with_fonts(source, find, &mut |_, _| {
            Err(Error::failure("only a description in a file can name a font; use `typeface`"))
        })
    }

    pub(crate) fn read_with_fonts(
        source: Source,
        find: &mut FindBase,
        load_font: &mut LoadFont,
    ) -> Result<Self> {
        let source = Arc::new(source);
        let mut description = Self::read_chain(&source, find, load_font, &mut Vec::new())?;
        let file = source.origin.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = file.len() - if file.to_ascii_lowercase().ends_with(".toml") { 5 } else { 0 };
        description.id = file[..stem].to_owned();
        description.imply_codes();
        description.check_whole(&Place::new(&source, 0))?;
        Ok(description)
    }

    fn read_chain(
        source: &Arc<Source>,
        find: &mut FindBase,
        load_font: &mut LoadFont,
        chain: &mut Vec<String>,
    ) -> Result<Self> {
        let table = DeTable::parse(&source.text).map_err(|error| syntax_error(source, &error))?;
        let items = Item::all(source, table.get_ref());
        let item = |key| items.iter().find(|item| item.key == key);
        if let Some(version) = item("version")
            && version.number(1..=9999, "1")? > VERSION
        {
            return Err(
                version.error("this description is for a newer glasstty; upgrade to use it")
            );
        }
        chain.push(source.origin.clone());
        let mut description = match item("base") {
            Some(base) => {
                Self::read_chain(&Arc::new(find_base(base, find, chain)?), find, load_font, chain)?
            }
            None => Self::blank(),
        };
        // The terminfo entry that suits a base may not suit what is built on it.
        description.terminfo = None;
        for (index, item) in items.iter().enumerate() {
            item.is_new(&items[..index])?;
            description.set(item)?;
        }
        if item("base").is_some() {
            description.drop_overruled_codes(&items);
        }
        if let Some(item) = item("face") {
            face::read(&mut description.face, item, &source.origin, load_font)?;
            if description.model == Model::AnsiSys && description.face != Face::pc() {
                return Err(item.error("ANSI.SYS looks as its adapter does; remove `face`"));
            }
        }
        if description.graphics_codes.len() != description.graphics_glyphs.len()
            && let Some(item) = item("graphics_glyphs").or(item("graphics_codes"))
        {
            return Err(item.error(format!(
                "`graphics_codes` has {} and `graphics_glyphs` has {}; give one glyph for each code",
                description.graphics_codes.len(),
                description.graphics_glyphs.len()
            )));
        }
        Ok(description)
    }

    /// A file may have its own use for bytes that its base takes as a page, a mode or a request to
    /// send. Those codes of the base then give way.
    fn drop_overruled_codes(&mut self, items: &[Item]) {
        let own: Vec<_> = items.iter().filter_map(|item| Action::from_key(&item.key)).collect();
        let questions = self.replies.iter().map(|(question, ..)| question);
        let own_codes: Vec<_> =
            own.iter().flat_map(|&action| self.codes(action)).chain(questions).cloned().collect();
        for action in Action::ALL.iter().filter(|it| it.is_operating() && !own.contains(it)) {
            let codes = &mut self.entries[*action as usize].codes;
            codes.retain(|code| !own_codes.iter().any(|own| start_alike(own, code)));
        }
    }

    fn blank() -> Self {
        Self {
            name: String::new(),
            id: String::new(),
            terminfo: None,
            model: Model::Described,
            rows: 24,
            columns: 80,
            pages: 1,
            wrap: Wrap::Unknown,
            left_wraps: false,
            right_wraps: false,
            up_wraps: false,
            scroll_returns: false,
            left_wraps_at_home: false,
            off_screen: OffScreen::Clamp,
            row_modulo: None,
            column_modulo: None,
            starts_with_tabs: true,
            last_tab: LastTab::LastColumn,
            set_tab_protects: false,
            clear_ends_attributes: false,
            shared_cookie: Style::PLAIN,
            block_graphics: false,
            status_row: false,
            controls_print: false,
            status_clears_alone: false,
            cookies: Cookies::None,
            cookies_protected: false,
            code_page_437: false,
            ansi_colour: false,
            attribute_bits: [0; SWITCHES.len()],
            palette: (0..16).map(Colour::from_number).collect(),
            face: Face::pc(),
            delimiters: DELIMITERS.map(|(_, bytes)| bytes.into()),
            key_codes: Default::default(),
            graphics_codes: Vec::new(),
            graphics_glyphs: Vec::new(),
            entries: vec![Entry::default(); Action::ALL.len()],
            keys: Vec::new(),
            replies: Vec::new(),
        }
    }

    fn set(&mut self, item: &Item) -> Result<()> {
        match item.key.as_str() {
            "version" | "base" | "face" => {}
            "name" => self.name = text::printable(item.text()?.trim()),
            "terminfo" => self.terminfo = Some(text::printable(item.text()?.trim())),
            "model" => {
                self.model = item.choice(&[
                    ("described", Model::Described),
                    ("vt100", Model::Vt100),
                    ("xterm_color", Model::XtermColor),
                    ("ansi.sys", Model::AnsiSys),
                    ("ansi_bbs", Model::AnsiBbs),
                ])?;
            }
            "rows" => self.rows = item.number(1..=255, "24")?,
            "columns" => self.columns = item.number(1..=255, "80")?,
            "pages" => self.pages = item.number(1..=8, "2")?,
            "status_clears_alone" => self.status_clears_alone = item.flag()?,
            "cookies_protected" => self.cookies_protected = item.flag()?,
            key @ ("key_codes" | "shift_key_codes") => {
                self.key_codes[usize::from(key != "key_codes")] =
                    fixed_bytes(&item.code()?).map_err(|why| item.error(why))?
            }
            "wrap" => {
                self.wrap = item.choice(&[
                    ("immediate", Wrap::Immediate),
                    ("deferred", Wrap::Deferred),
                    ("none", Wrap::None),
                    ("unknown", Wrap::Unknown),
                ])?;
            }
            "left_wraps" => self.left_wraps = item.flag()?,
            "right_wraps" => self.right_wraps = item.flag()?,
            "up_wraps" => self.up_wraps = item.flag()?,
            "scroll_returns" => self.scroll_returns = item.flag()?,
            "off_screen" => {
                self.off_screen = item.choice(&[
                    ("clamp", OffScreen::Clamp),
                    ("modulo", OffScreen::Modulo),
                    ("zero", OffScreen::Zero),
                    ("ignore", OffScreen::Ignore),
                ])?;
            }
            "left_wraps_at_home" => self.left_wraps_at_home = item.flag()?,
            "row_modulo" => self.row_modulo = modulo(item)?,
            "column_modulo" => self.column_modulo = modulo(item)?,
            "starts_with_tabs" => self.starts_with_tabs = item.flag()?,
            "last_tab" => {
                self.last_tab = item.choice(&[
                    ("last_column", LastTab::LastColumn),
                    ("one_column", LastTab::OneColumn),
                    ("stay", LastTab::Stay),
                ])?;
            }
            "set_tab_protects" => self.set_tab_protects = item.flag()?,
            "clear_ends_attributes" => self.clear_ends_attributes = item.flag()?,
            "shared_cookie" => {
                let styles = SWITCHES.map(|switch| (switch.name, switch.style));
                self.shared_cookie = Style::PLAIN;
                for name in item.list()? {
                    self.shared_cookie = self.shared_cookie | name.choice(&styles)?;
                }
            }
            "block_graphics" => self.block_graphics = item.flag()?,
            "status_row" => self.status_row = item.flag()?,
            "controls_print" => self.controls_print = item.flag()?,
            "cookies" => {
                self.cookies = item.choice(&[
                    ("none", Cookies::None),
                    ("row", Cookies::Row),
                    ("screen", Cookies::Screen),
                ])?;
            }
            "code_page_437" => self.code_page_437 = item.flag()?,
            "ansi_colour" => self.ansi_colour = item.flag()?,
            "palette" => {
                let colours: Vec<_> =
                    COLOURS.into_iter().zip((0..).map(Colour::from_number)).collect();
                let chosen = item.list()?;
                self.palette =
                    chosen.iter().map(|name| name.choice(&colours)).collect::<Result<_>>()?;
            }
            "graphics_codes" => {
                self.graphics_codes = fixed_bytes(&item.code()?).map_err(|why| item.error(why))?
            }
            "graphics_glyphs" => {
                self.graphics_glyphs = item.text()?.chars().map(Glyph::from_char).collect()
            }
            "never_send" => {
                let actions: Vec<_> =
                    Action::ALL.iter().map(|&action| (action.key(), action)).collect();
                self.entries.iter_mut().for_each(|entry| entry.never_sent = false);
                for name in item.list()? {
                    self.entries[name.choice(&actions)? as usize].never_sent = true;
                }
            }
            "replies" => item.table()?.iter().try_for_each(|entry| self.set_reply(entry))?,
            table @ ("attribute_bits"
            | "delays"
            | "delays_per_row"
            | "delays_without_flow"
            | "delimiters"
            | "keys") => {
                let entries = item.table()?;
                for (index, entry) in entries.iter().enumerate() {
                    entry.is_new(&entries[..index])?;
                    match table {
                        "attribute_bits" => self.set_attribute_bit(entry)?,
                        "keys" => self.set_key(entry)?,
                        "delimiters" => self.set_delimiter(entry)?,
                        _ => self.set_delay(table, entry)?,
                    }
                }
            }
            _ => self.set_codes(item)?,
        }
        Ok(())
    }

    fn set_codes(&mut self, item: &Item) -> Result<()> {
        let action = Action::from_key(&item.key).ok_or_else(|| {
            let example = remedy!(
                "`glasstty terminal show tvi925` prints an example",
                else "correct or remove it"
            );
            let remedy = terminfo_names::remedy(&item.key)
                .unwrap_or_else(|| suggest(&item.key, top_level_keys(), example));
            item.key_error(format!("there is no key `{}`; {remedy}", item.key_as_written))
        })?;
        let takes_text =
            matches!(action, Action::StatusText | Action::Ignore) || action.programs_key();
        let entry = &mut self.entries[action as usize];
        let codes = item.codes(|code| {
            if action == Action::StatusText && !code.pieces().contains(&Piece::Text) {
                return Err(r"`status_text` has no {text}; write it like '\Ef{text}^M'".into());
            }
            if action.programs_key() && !code.pieces().contains(&Piece::Text) {
                let key = action.key();
                return Err(format!(
                    r"`{key}` has no {{text}}; write it like '\Ez{{char}}{{text}}^?'"
                ));
            }
            if action == Action::AnsiAttributes && !code.pieces().contains(&Piece::Numbers) {
                return Err(
                    r"`ansi_attributes` has no {numbers}; write it like '\E[{numbers}m'".into()
                );
            }
            check_fields(action.key(), code, action.fields(), takes_text)
        });
        entry.codes = codes
            .map_err(|error| spelling::with_correction(error, &item.place(), action.fields()))?;
        entry.removed = entry.codes.is_empty();
        entry.place = item.place();
        Ok(())
    }

    fn set_attribute_bit(&mut self, item: &Item) -> Result<()> {
        let index = SWITCHES.iter().position(|switch| switch.name == item.key);
        let names = SWITCHES.map(|switch| switch.name);
        let index = index.ok_or_else(|| not_in_table("attribute_bits", item, &names))?;
        self.attribute_bits[index] =
            if item.is_false() { 0 } else { item.number(0..=128, "4")? as u8 };
        Ok(())
    }

    fn set_delimiter(&mut self, item: &Item) -> Result<()> {
        let names = DELIMITERS.map(|(name, _)| name);
        let index = names.iter().position(|name| *name == item.key);
        let index = index.ok_or_else(|| not_in_table("delimiters", item, &names))?;
        let code = if item.is_false() { Code::default() } else { item.code()? };
        self.delimiters[index] = fixed_bytes(&code).map_err(|why| item.error(why))?;
        Ok(())
    }

    fn set_delay(&mut self, table: &str, item: &Item) -> Result<()> {
        let action = Action::from_key(&item.key).ok_or_else(|| {
            not_in_table(
                table,
                item,
                &Action::ALL.iter().map(|action| action.key()).collect::<Vec<_>>(),
            )
        })?;
        let time = item.milliseconds().map_err(|error| match item.code() {
            Ok(code) if matches!(code.pieces(), [Piece::Byte(..0x20), ..]) => {
                misplaced(table, item)
            }
            _ => error,
        })?;
        let entry = &mut self.entries[action as usize];
        match table {
            "delays" => entry.delay.fixed = time,
            "delays_per_row" => entry.delay.per_row = time,
            _ => entry.delay_without_flow = time,
        }
        Ok(())
    }

    fn set_key(&mut self, item: &Item) -> Result<()> {
        let (_, key) = named_keys().find(|(name, _)| *name == item.key).ok_or_else(|| {
            not_in_table("keys", item, &named_keys().map(|(name, _)| name).collect::<Vec<_>>())
        })?;
        self.keys.retain(|(other, ..)| *other != key);
        for code in item.codes(|code| fixed_bytes(code).map(drop))? {
            self.keys.push((key, code.bytes(Values::NONE), item.place()));
        }
        Ok(())
    }

    fn set_reply(&mut self, item: &Item) -> Result<()> {
        if top_level_keys().any(|key| key == item.key) {
            return Err(misplaced("replies", item));
        }
        let question = item.key_code()?;
        check_fields(item.key_as_written, &question, &[], false)
            .map_err(|why| item.key_error(why))?;
        self.replies.retain(|(other, ..)| *other != question);
        if !item.is_false() {
            self.replies.push((question, item.code()?, item.place()));
        }
        Ok(())
    }

    /// Adds CR, LF, BS and BEL, unless the description has another use for them.
    fn imply_codes(&mut self) {
        for &action in Action::ALL {
            let Some(byte) = action.implied() else { continue };
            let takes = |other: Action, code: &Code| match code.pieces() {
                // `down = '^J'` and `new_line = '^M^J'` say nothing against the usual meanings.
                _ if matches!(
                    (other, action),
                    (Action::Down | Action::Index, Action::LineFeed)
                ) =>
                {
                    false
                }
                [Piece::Byte(first), rest @ ..] => {
                    *first == byte && (rest.is_empty() || !other.fields().is_empty())
                }
                _ => false,
            };
            let taken = (Action::ALL.iter())
                .any(|&other| self.codes(other).iter().any(|code| takes(other, code)));
            let entry = &mut self.entries[action as usize];
            if !taken && !entry.removed {
                entry.codes.push(Code::from_bytes(&[byte]));
            }
        }
    }

    /// Looks for mistakes that involve more than one key.
    fn check_whole(&self, start: &Place) -> Result<()> {
        for (missing, key, example) in [
            (self.name.is_empty(), "name", "\"My terminal\""),
            (self.code(Action::Clear).is_none(), "clear", "'^Z'"),
            (self.code(Action::Move).is_none(), "move", r"'\E={row+32}{col+32}'"),
        ] {
            if missing {
                return Err(start.error(format!(
                    "every description needs `{key}`; add a line like {key} = {example} above any [table]"
                )));
            }
        }
        if self.ansi_colour && self.model == Model::Described {
            return Err(start.error(
                "only the vt100, xterm-color, ansi-bbs and ansi.sys models read ANSI colours; \
                 add base = \"vt100\", or remove `ansi_colour`",
            ));
        }
        let attribute = &self.entries[Action::Attribute as usize];
        if !attribute.codes.is_empty() && self.largest(Field::Bits) == 0 {
            return Err(attribute.place.error(
                "nothing says what the {bits} mean; add an [attribute_bits] table with lines like reverse = 4",
            ));
        }
        for &action in Action::ALL {
            for piece in self.code(action).map_or(&[][..], Code::pieces) {
                let &Piece::Number { field, offset, form } = piece else { continue };
                let limit = match form {
                    Form::Byte => 255,
                    Form::Digits(count) => 10_usize.pow(count.into()) - 1,
                    Form::Decimal => continue,
                };
                let largest = self.largest(field) + usize::from(offset);
                if largest > limit {
                    return Err(self.entries[action as usize].place.error(format!(
                        "{{{}}} in `{}` reaches {largest}, but only {limit} fits; \
                         check its offset, `rows` and `columns`",
                        field.name(),
                        action.key()
                    )));
                }
            }
        }
        Ok(())
    }
}

fn top_level_keys() -> impl Iterator<Item = &'static str> {
    Action::ALL.iter().map(|action| action.key()).chain(SETTINGS.iter().copied())
}

/// Whether the same bytes could be the whole of one code and the start of the other.
fn start_alike(one: &Code, other: &Code) -> bool {
    one.pieces().iter().zip(other.pieces()).all(|(one, other)| {
        let ((low, high), (other_low, other_high)) = (one.span(), other.span());
        low <= other_high && other_low <= high
    })
}

fn modulo(item: &Item) -> Result<Option<usize>> {
    (!item.is_false()).then(|| item.number(1..=256, "32")).transpose()
}

fn fixed_bytes(code: &Code) -> std::result::Result<Vec<u8>, String> {
    if code.is_fixed() {
        Ok(code.bytes(Values::NONE))
    } else {
        Err(r"only fixed bytes belong here; remove the field, or write \{ for a brace".into())
    }
}

fn misplaced(table: &str, item: &Item) -> Error {
    item.key_error(format!(
        "`{}` stands under [{table}], so it counts as part of that; move it above the first [table]",
        item.key_as_written
    ))
}

pub(super) fn not_in_table(table: &str, item: &Item, names: &[&str]) -> Error {
    if top_level_keys().any(|key| key == item.key) {
        return misplaced(table, item);
    }
    let examples = format!("it takes names like `{}` and `{}`", names[1], names[2]);
    let remedy = terminfo_names::remedy(&item.key)
        .unwrap_or_else(|| suggest(&item.key, names.iter().copied(), &examples));
    item.key_error(format!("[{table}] has no `{}`; {remedy}", item.key_as_written))
}

fn find_base(item: &Item, find: &mut FindBase, chain: &[String]) -> Result<Source> {
    let name = item.text()?.trim();
    if chain.len() > MOST_BASES {
        return Err(item.error(format!(
            "there are more than {MOST_BASES} levels of `base`; merge some of the files"
        )));
    }
    let asking = chain.last().map_or("", String::as_str);
    // A built-in builds only on built-ins, whatever files the user has.
    let found = match Source::built_in(asking) {
        Some(built_in) if built_in.origin == asking && Source::built_in(name).is_some() => None,
        _ => find(name, asking).map_err(|error| item.error(error.to_string()))?,
    };
    match (found, Source::built_in(name)) {
        // A user's own `tvi925` may start from the one that it replaces.
        (Some(file), Some(built_in)) if file.origin == asking => Ok(built_in),
        (Some(file), _) if chain.contains(&file.origin) => Err(item.error(format!(
            "`base` goes round in a cycle ({} -> {}); remove it from one of them",
            chain.join(" -> "),
            file.origin
        ))),
        (Some(source), _) | (None, Some(source)) => Ok(source),
        (None, None) => {
            let remedy = suggest(
                name,
                Description::built_in_names(),
                remedy!("`glasstty terminal list` names those there are", else "correct its name"),
            );
            Err(item.error(format!("there is no terminal `{name}` to use as a base; {remedy}")))
        }
    }
}

fn syntax_error(source: &Arc<Source>, error: &toml::de::Error) -> Error {
    let offset = source.text.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let start = source.text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let line = source.text[start..].lines().next().unwrap_or_default();
    let cause = error.message().split(", expected").next().unwrap_or_default();
    let remedy = if cause.contains("duplicate") {
        "remove one of the two"
    } else if line.contains(['‘', '’', '“', '”']) {
        "replace the curly quotes with straight ones"
    } else if line.contains('"') && line.contains('\\') {
        r"put codes in single quotes, like '\EK', where a backslash stays as it is"
    } else if line.matches('\'').count() % 2 == 1 {
        r"close the quotes, and write \x27 for a ' inside a code"
    } else {
        r"write each line like key = 'code', key = 24 or key = [0x1B, 0x4B]"
    };
    spelling::with_corrected_line(
        Place::new(source, offset).error(format!("{cause}; {remedy}")),
        line,
    )
}
