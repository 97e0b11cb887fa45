//! The prompt, the line that is typed at it, and the command processor's other words.
//!
//! All of it is drawn with spaces and backspaces, which every terminal has.

use super::{CpmComputer, Exit, LONGEST_LINE};
use crate::{
    LineEditor, LineEvent,
    hardware::Key,
    text::{self, LongWords},
};

const BACKSPACE: &str = "\x08";
const MORE: &str = "-- More --";

impl CpmComputer<'_> {
    /// Text that may come from a file, so its control codes are only named.
    pub(super) fn say(&mut self, text: &str) -> Result<(), Exit> {
        let text = text::printable_lines(&text.replace('\t', " ")).replace('\n', "\r\n");
        self.echo_all(text.replace(|it: char| !it.is_ascii(), "?").as_bytes())
    }

    /// A message on lines of its own.
    pub(crate) fn say_line(&mut self, message: &str) -> Result<(), Exit> {
        self.end_line()?;
        let width = if self.terminal.is_plain() { usize::MAX } else { self.line_width() };
        let mut lines = text::wrap(message, width, LongWords::Cut).into_iter();
        lines.try_for_each(|line| self.say(&format!("{line}\n")))
    }

    fn end_line(&mut self) -> Result<(), Exit> {
        if self.terminal.is_in_a_line()? { self.say("\n") } else { Ok(()) }
    }

    /// The last column is left empty, since terminals differ in what follows it.
    fn line_width(&mut self) -> usize {
        self.terminal.machine.frame().screen().columns() - 1
    }

    /// Gives its length.
    fn show_prompt(&mut self) -> Result<usize, Exit> {
        let (drive, user) = (self.disks.current, self.disks.user);
        let prompt = if user == 0 { format!("{drive}>") } else { format!("{drive}{user}>") };
        // Plain text has no use for the empty line that sets commands apart on a screen.
        if self.terminal.is_plain() { self.end_line() } else { self.say("\n") }?;
        self.say(&prompt).map(|()| prompt.len())
    }

    pub(super) fn show_command(&mut self, line: &str) -> Result<(), Exit> {
        self.show_prompt()?;
        self.say(&format!("{line}\n"))
    }

    pub(super) fn read_command(&mut self, editor: &mut LineEditor) -> Result<String, Exit> {
        let prompt_length = self.show_prompt()?;
        let room = match self.terminal.is_plain() {
            true => LONGEST_LINE,
            false => self.line_width().saturating_sub(prompt_length).max(1),
        };
        let (mut shown, mut first, mut has_lost_keys) = (ShownLine::default(), 0, false);
        loop {
            let key = self.terminal.read_whole_key()?;
            match editor.press(key) {
                LineEvent::Entered => break,
                _ if key == Key::char('d').with_ctrl() && shown.text.is_empty() => {
                    return Err(Exit::LeftPrompt);
                }
                event if event == LineEvent::Cancelled || key == Key::CTRL_C => editor.clear(),
                LineEvent::Refused => has_lost_keys |= key.typed().is_some(),
                _ => {}
            }
            has_lost_keys &= !editor.text().is_empty();
            // A long line slides sideways, because a backspace does not cross rows everywhere.
            first = first.clamp(editor.cursor().saturating_sub(room), editor.cursor());
            first = first.min(editor.text().len().saturating_sub(room));
            let text = editor.text().chars().skip(first).take(room).collect();
            let change = shown.change_to(ShownLine { text, cursor: editor.cursor() - first });
            self.echo_all(change.as_bytes())?;
        }
        self.say("\n")?;
        self.disks.expect_changes();
        let line = editor.take();
        if has_lost_keys {
            return Err(
                "A command may have 127 characters, all in ASCII, so that one was not run.".into(),
            );
        }
        Ok(line)
    }

    /// Shows a file's text or a listing. A person at the prompt gets it a screen at a time.
    pub(super) fn show_pages(&mut self, text: &[u8]) -> Result<(), Exit> {
        let pauses = self.has_prompt && self.batch.is_empty() && !self.terminal.is_plain();
        let (page, width) = (self.terminal.machine.visible_rows() - 1, self.line_width() + 1);
        let mut rows_shown = 0;
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let rows = line.trim_ascii_end().len() / width + 1;
            if pauses && rows_shown > 0 && rows_shown + rows > page {
                self.say(MORE)?;
                let key = self.terminal.read_whole_key()?;
                self.echo_all("\x08 \x08".repeat(MORE.len()).as_bytes())?;
                if [Key::CTRL_C, Key::ESC, Key::char('q'), Key::char('Q')].contains(&key) {
                    break;
                }
                rows_shown = 0;
            }
            if self.terminal.take_interrupt() {
                self.batch.cancel();
                break;
            }
            self.echo_all(line)?;
            rows_shown += rows;
        }
        Ok(())
    }
}

#[derive(Default)]
struct ShownLine {
    text: String,
    cursor: usize,
}

impl ShownLine {
    /// Gives what to send to make the change.
    fn change_to(&mut self, new: Self) -> String {
        let same =
            self.text.bytes().zip(new.text.bytes()).take_while(|(old, new)| old == new).count();
        let start = same.min(self.cursor);
        let end = match self.text == new.text {
            true => new.cursor.max(start),
            false => self.text.len().max(new.text.len()),
        };
        let change = [
            &BACKSPACE.repeat(self.cursor - start),
            &format!("{:end$}", new.text)[start..end],
            &BACKSPACE.repeat(end - new.cursor),
        ]
        .concat();
        *self = new;
        change
    }
}
