//! Editing one line of text. The editor takes keys and holds the text and the cursor; the program
//! draws them.
//!
//! A TeleVideo sends one byte for Left and Backspace. A program that uses these keys asks the
//! machine to read that byte as Backspace, or the user has no key to erase with.

use super::Manners;
use crate::hardware::{Key, KeyCode};

/// Which keys edit a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKeys {
    /// All those in the table of [`LineEditor`].
    Full,
    /// Only these editing keys work, with the cursor always at the end of the line.
    AtEnd { erase_character: &'static [Key], erase_line: &'static [Key] },
}

impl LineKeys {
    /// These keys under classic manners, and the full set otherwise.
    pub fn if_classic(self, manners: Manners) -> Self {
        if manners.is_classic() { self } else { Self::Full }
    }

    fn action(self, key: Key) -> Option<Action> {
        match self {
            _ if key == Key::ENTER => Some(Action::Enter),
            _ if key == Key::ESC => Some(Action::Cancel),
            Self::Full => Action::in_full_set(key),
            Self::AtEnd { erase_character: keys, .. } if keys.contains(&key) => {
                Some(Action::EraseBefore)
            }
            Self::AtEnd { erase_line: keys, .. } if keys.contains(&key) => Some(Action::EraseLine),
            Self::AtEnd { .. } => key.typed().map(Action::Insert),
        }
    }
}

#[derive(Clone, Copy)]
enum Action {
    Insert(char),
    Left,
    Right,
    WordLeft,
    Home,
    End,
    EraseBefore,
    EraseUnder,
    EraseWord,
    EraseToEnd,
    EraseLine,
    Earlier,
    Later,
    Enter,
    Cancel,
}

impl Action {
    fn in_full_set(key: Key) -> Option<Self> {
        Some(match (key.code, key.ctrl) {
            (KeyCode::Left, true) => Self::WordLeft,
            (KeyCode::Left, _) | (KeyCode::Char('b'), true) => Self::Left,
            (KeyCode::Right, _) | (KeyCode::Char('f'), true) => Self::Right,
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => Self::Home,
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => Self::End,
            (KeyCode::Backspace, _) => Self::EraseBefore,
            (KeyCode::Delete, _) | (KeyCode::Char('d'), true) => Self::EraseUnder,
            (KeyCode::Char('w'), true) => Self::EraseWord,
            (KeyCode::Char('k'), true) => Self::EraseToEnd,
            (KeyCode::Char('u' | 'x'), true) => Self::EraseLine,
            (KeyCode::Up, _) | (KeyCode::Char('p'), true) => Self::Earlier,
            (KeyCode::Down, _) | (KeyCode::Char('n'), true) => Self::Later,
            (KeyCode::Esc, _) => Self::Cancel,
            (KeyCode::Tab, _) => Self::Insert(' '),
            _ => Self::Insert(key.typed()?),
        })
    }
}

/// What a key did to the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineEvent {
    /// The text or the cursor may have changed.
    Edited,
    /// The key means nothing, or can do nothing here. A program may ring the bell.
    Refused,
    /// Enter. The line is unchanged.
    Entered,
    /// Esc. The line is unchanged.
    Cancelled,
}

/// What a character becomes when it follows some text; `None` keeps it out.
pub(crate) type LineFilter = fn(&str, char) -> Option<char>;

/// A line being typed. It never holds a control character.
///
/// [`Machine::read_line`](crate::Machine::read_line) reads and draws one at the cursor. To draw it
/// yourself, give each key to [`press`](Self::press).
///
/// | Key | Or | Effect |
/// |---|---|---|
/// | Left, Right | Ctrl-B, Ctrl-F | move by a character; Ctrl-Left moves back a word |
/// | Home, End | Ctrl-A, Ctrl-E | go to the ends of the line |
/// | Backspace | | erase the character before the cursor |
/// | Delete | Ctrl-D | erase the character under it |
/// | Ctrl-W, Ctrl-K | | erase the word before the cursor; erase to the end |
/// | Ctrl-U | Ctrl-X | erase the line |
/// | Up, Down | Ctrl-P, Ctrl-N | earlier and later lines, if it keeps a history |
#[derive(Clone, Debug)]
pub struct LineEditor {
    keys: LineKeys,
    limit: usize,
    filter: LineFilter,
    text: String,
    /// A byte offset into `text`.
    cursor: usize,
    /// Earlier lines, the oldest first.
    history: Vec<String>,
    history_limit: usize,
    /// The entry of the history that is showing, and the line that it stands in for.
    recalled: Option<(usize, String)>,
}

impl LineEditor {
    /// An empty line with room for `limit` characters.
    pub fn new(limit: usize) -> Self {
        Self::with_keys(LineKeys::Full, limit)
    }

    pub(crate) fn with_keys(keys: LineKeys, limit: usize) -> Self {
        Self {
            keys,
            limit,
            filter: |_, character| Some(character),
            text: String::new(),
            cursor: 0,
            history: Vec::new(),
            history_limit: 0,
            recalled: None,
        }
    }

    /// Passes each character through `filter`, with the text before it; `None` refuses it. After an edit the whole
    /// line goes through again, and the edit is refused if any character is; so a filter must
    /// accept what it has returned.
    pub fn with_filter(self, filter: fn(&str, char) -> Option<char>) -> Self {
        Self { filter, ..self }
    }

    /// Keeps the last `lines` that were [taken](Self::take), for Up and Down.
    pub fn with_history(self, lines: usize) -> Self {
        Self { history_limit: lines, ..self }
    }

    /// The line as it stands.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How many characters are before the cursor.
    pub fn cursor(&self) -> usize {
        self.text[..self.cursor].chars().count()
    }

    /// Empties the line.
    pub fn clear(&mut self) {
        (self.text, self.cursor) = (String::new(), 0);
    }

    /// Hands over the line, adds it to the history, and starts an empty one.
    pub fn take(&mut self) -> String {
        let line = std::mem::take(&mut self.text);
        (self.cursor, self.recalled) = (0, None);
        if !line.trim().is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
            self.history.drain(..self.history.len().saturating_sub(self.history_limit));
        }
        line
    }

    /// Acts on keys until Enter [takes](Self::take) the line, or Esc clears it and gives `None`.
    /// `next_key` draws the line and waits for a key. It is told whether the last one was refused.
    pub(crate) fn read<E>(
        &mut self,
        mut next_key: impl FnMut(&Self, bool) -> Result<Key, E>,
    ) -> Result<Option<String>, E> {
        let mut was_refused = false;
        loop {
            let key = next_key(self, was_refused)?;
            match self.press(key) {
                LineEvent::Entered => return Ok(Some(self.take())),
                LineEvent::Cancelled => {
                    self.clear();
                    return Ok(None);
                }
                event => was_refused = event == LineEvent::Refused,
            }
        }
    }

    /// Acts on one key.
    pub fn press(&mut self, key: Key) -> LineEvent {
        let Some(action) = self.keys.action(key) else { return LineEvent::Refused };
        let (cursor, end) = (self.cursor, self.text.len());
        let left = self.text[..cursor].chars().next_back().map(|it| cursor - it.len_utf8());
        let right = self.text[cursor..].chars().next().map(|it| cursor + it.len_utf8());
        let word = self.text[..cursor].trim_end_matches(' ').rfind(' ').map_or(0, |gap| gap + 1);
        let entry = self.recalled.as_ref().map_or(self.history.len(), |recalled| recalled.0);
        // Erasing nothing is not refused, because people hold Backspace down.
        let done = match action {
            Action::Enter => return LineEvent::Entered,
            Action::Cancel => return LineEvent::Cancelled,
            Action::Insert(character) => self.replace(cursor, cursor, Some(character)),
            Action::Left => left.map(|place| self.cursor = place),
            Action::Right => right.map(|place| self.cursor = place),
            Action::WordLeft => self.replace(word, word, None),
            Action::Home => self.replace(0, 0, None),
            Action::End => self.replace(end, end, None),
            Action::EraseBefore => self.replace(left.unwrap_or(cursor), cursor, None),
            Action::EraseUnder => self.replace(cursor, right.unwrap_or(cursor), None),
            Action::EraseWord => self.replace(word, cursor, None),
            Action::EraseToEnd => self.replace(cursor, end, None),
            Action::EraseLine => self.replace(0, end, None),
            Action::Earlier => entry.checked_sub(1).and_then(|entry| self.recall(entry)),
            Action::Later => self.recall(entry + 1),
        };
        done.map_or(LineEvent::Refused, |()| LineEvent::Edited)
    }

    /// Replaces a stretch of the text, and leaves the cursor after it. `None` if that would break
    /// the limit or the filter.
    fn replace(&mut self, from: usize, to: usize, with: Option<char>) -> Option<()> {
        let mut text = String::new();
        let mut append = |character: char| {
            let character = (self.filter)(&text, character).filter(|it| !it.is_control())?;
            text.push(character);
            Some(text.len())
        };
        let cursor = self.text[..from].chars().chain(with).try_fold(0, |_, it| append(it))?;
        self.text[to..].chars().try_fold(0, |_, it| append(it))?;
        (text.chars().count() <= self.limit).then(|| (self.text, self.cursor) = (text, cursor))
    }

    /// Shows an entry of the history. One past the last is the line that was being typed.
    fn recall(&mut self, entry: usize) -> Option<()> {
        if let Some(line) = self.history.get(entry) {
            let showing = std::mem::replace(&mut self.text, line.clone());
            self.recalled = Some((entry, self.recalled.take().map_or(showing, |it| it.1)));
        } else {
            self.text = self.recalled.take()?.1;
        }
        self.cursor = self.text.len();
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::script::{Script, Step};

    const OLD_KEYS: LineKeys = LineKeys::AtEnd {
        erase_character: &[Key::BACKSPACE, Key::LEFT],
        erase_line: &[Key::char('u').with_ctrl()],
    };

    /// The line after these keys, with `|` at the cursor and a `!` in front for each refusal.
    fn after(mut editor: LineEditor, keys: &str) -> String {
        let mut shown = String::new();
        for step in Script::parse(keys, "").unwrap().steps {
            let Step::Key(key, _) = step else { panic!("not a key") };
            match editor.press(key) {
                LineEvent::Edited => {}
                LineEvent::Refused => shown.push('!'),
                LineEvent::Entered => drop(editor.take()),
                LineEvent::Cancelled => editor.clear(),
            }
        }
        let (text, cursor) = (editor.text().chars(), editor.cursor());
        shown.extend(text.clone().take(cursor).chain(['|']).chain(text.skip(cursor)));
        shown
    }

    #[test]
    fn the_full_set_moves_and_erases_by_characters_of_any_width() {
        for (keys, expected) in [
            ("Zoë<Left><Left>ö<Right>", "Zöo|ë"),
            ("bc<Home>a<End>d<Ctrl-a><Ctrl-f><Ctrl-d><Ctrl-e><Ctrl-b>", "ac|d"),
            ("aé<Backspace><Backspace><Backspace><Del>", "|"),
            ("<Left>a<Right><F2><Up><Down><Alt-x>", "!!!!!!a|"),
            ("one<Tab>two  <Ctrl-w>", "one |"),
            ("one two<Ctrl-Left><Ctrl-k>", "one |"),
            ("one<Left><Ctrl-u>two<Ctrl-x>x<Esc>y", "y|"),
            ("0123456789a<Home>b", "!!|0123456789"),
        ] {
            assert_eq!(after(LineEditor::new(10), keys), expected, "{keys}");
        }
    }

    #[test]
    fn classic_manners_have_only_the_keys_that_are_listed() {
        let keys = "abc<Left><Home><Del><Ctrl-w>d";
        let under = |manners| after(LineEditor::with_keys(OLD_KEYS.if_classic(manners), 9), keys);
        assert_eq!(under(Manners::Classic), "!!!abd|");
        assert_eq!(under(Manners::Comfortable), "d|bc");
        assert_eq!(after(LineEditor::with_keys(OLD_KEYS, 9), "abc<Ctrl-u>d<Tab>"), "!d|");
    }

    #[test]
    fn the_filter_holds_for_the_whole_line_wherever_the_cursor_is() {
        let number = LineEditor::new(9).with_filter(|text, typed| match typed {
            '-' => text.is_empty().then_some(typed),
            '.' | ',' => (!text.contains('.')).then_some('.'),
            _ => typed.is_ascii_digit().then_some(typed),
        });
        assert_eq!(after(number.clone(), "1,5x-<Home>."), "!!!|1.5");
        assert_eq!(after(number, "15<Home>-<Home>2"), "!|-15");
    }

    #[test]
    fn the_history_skips_blanks_and_repeats_and_keeps_the_draft() {
        let editor = LineEditor::new(9).with_history(2);
        assert_eq!(after(editor.clone(), "a\nb\nc\nc\n \n<Up><Ctrl-p><Up>"), "!b|");
        assert_eq!(after(editor, "a\nb\ndr<Up><Up>x<Down><Ctrl-n><Down>aft"), "!draft|");
        assert_eq!(after(LineEditor::new(9), "a\n<Up>"), "!|");
    }
}
