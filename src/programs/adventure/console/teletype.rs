//! A glass teletype. It is sent only text, CR, LF, BS and BEL, which every terminal has, and
//! nothing is ever written in the last column, where terminals disagree. The colour edition adds
//! its own sequences around that text.

use super::{LineConsole, Status, Tone, colour::ColourOutput, message_queue::MessageQueue};
use crate::{
    ClickArea, LocalTime, Machine, Result,
    hardware::Key,
    machine::{KeySource, Manners, ViewCommand, input_field::InputField, line_editor::LineEditor},
    programs::colour_screen::ColourScreen,
    text::LongWords,
};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

const MORE: &str = "[Space for more]";
const LEAVE: &str = "[Press a key to leave]";
const HISTORY: usize = 200;
const LONGEST_LINE: usize = 160;

pub struct TeletypeConsole<'a> {
    machine: &'a mut Machine,
    queue: MessageQueue,
    width: usize,
    /// Lines written since the player last pressed a key.
    unread: usize,
    /// A key pressed at a pause by a player who is already on the next command.
    typed_ahead: Option<Key>,
    editor: LineEditor,
    /// The buttons for the line that is read next.
    suggestions: Vec<ClickArea>,
    colour: Option<ColourOutput>,
}

impl<'a> TeletypeConsole<'a> {
    pub fn new(machine: &'a mut Machine, colour: Option<ColourScreen>) -> Result<Self> {
        machine.prefer_keys(|keys| keys.alt_keys = Some(|_| false));
        machine.prefer_keys(|keys| keys.prefers_backspace = true);
        machine.keep_scrollback();
        machine.reserve_keys(&[
            (Key::PAGE_UP, ViewCommand::PageBack),
            (Key::PAGE_DOWN, ViewCommand::PageForward),
            (Key::char('r').with_ctrl(), ViewCommand::PageBack),
            (Key::char('t').with_ctrl(), ViewCommand::PageForward),
        ]);
        let width = machine.frame().screen().columns().saturating_sub(1).max(1);
        let editor = LineEditor::new(LONGEST_LINE)
            .with_filter(|_, typed| typed.is_ascii().then_some(typed))
            .with_history(HISTORY);
        let colour = colour.map(ColourOutput::new);
        if let Some(colour) = &colour {
            machine.print(&colour.title())?;
        }
        Ok(Self {
            machine,
            queue: MessageQueue::default(),
            width,
            unread: 0,
            typed_ahead: None,
            editor,
            suggestions: Vec::new(),
            colour,
        })
    }

    /// Keeps the last words on the screen until they have been read.
    pub fn wait_until_read(&mut self) -> Result<()> {
        self.flush()?;
        if self.unread > 0 {
            self.leave_gap()?;
            self.wait_at(LEAVE)?;
        }
        Ok(())
    }

    /// Whether one more line would push an unread one off the top.
    fn is_full(&mut self) -> bool {
        self.unread + 1 + usize::from(self.colour.is_some()) >= self.machine.visible_rows().max(2)
    }

    fn write_line(&mut self, tone: Tone, line: &str) -> Result<()> {
        if self.is_full() && self.typed_ahead.is_none() {
            let key = self.wait_at(MORE)?;
            self.typed_ahead =
                Some(key).filter(|key| key.typed().is_some_and(|typed| typed != ' '));
            self.unread = 0;
        }
        self.unread += 1;
        let Some(colour) = &mut self.colour else {
            return self.machine.print(&format!("{line}\r\n"));
        };
        colour.hide_bar(self.machine)?;
        // A new row takes the colours that are in use.
        self.machine.print(&(colour.in_tone(tone, line) + &colour.in_tone(Tone::Plain, "\r\n")))
    }

    /// Writes the text that the player is to answer.
    fn write_prompt(&mut self, tone: Tone, prompt: &str) -> Result<()> {
        let Some(colour) = &mut self.colour else { return self.machine.print(prompt) };
        colour.show_bar(self.machine)?;
        self.machine.print(&colour.in_tone(tone, prompt))
    }

    fn wait_at(&mut self, label: &str) -> Result<Key> {
        let label = &label[..label.len().min(self.width)];
        self.write_prompt(Tone::Aside, label)?;
        // A phone's keyboard stays up, since the next command may be typed here.
        let buttons = vec![ClickArea::go_on(), ClickArea::keyboard()];
        let key = self.machine.offering(buttons, Machine::key)?;
        self.machine.print(&format!("\r{:1$}\r", "", label.len()))?;
        Ok(key)
    }

    /// An empty line is not worth a pause.
    fn leave_gap(&mut self) -> Result<()> {
        if self.queue.end_reply() && !self.is_full() {
            self.write_line(Tone::Plain, "")
        } else {
            Ok(())
        }
    }

    fn edit(&mut self, room: usize) -> Result<String> {
        let mut field = InputField::new(room);
        let mut buttons = vec![ClickArea::keyboard()];
        buttons.extend(self.suggestions.clone());
        buttons.extend(self.suggestions.is_empty().then(|| ClickArea::answer("Enter", Key::ENTER)));
        self.machine.offering(buttons, |machine| {
            // There is no question to back out of, so Esc only erases the line.
            loop {
                if let Some(line) =
                    field.read(machine, &mut self.editor, self.typed_ahead.take())?
                {
                    return Ok(line);
                }
            }
        })
    }
}

/// Accents are dropped, and whatever else these terminals never had becomes a question mark.
fn in_ascii(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let letters = text.nfkd().filter(|&character| !is_combining_mark(character));
    letters.map(|character| if character.is_ascii() { character } else { '?' }).collect()
}

impl LineConsole for TeletypeConsole<'_> {
    fn say(&mut self, tone: Tone, text: &str) {
        self.queue.push(tone, &in_ascii(text));
    }

    fn show_status(&mut self, status: &dyn Fn() -> Status) {
        if let Some(colour) = &mut self.colour {
            let status = status();
            let place = crate::text::printable(&in_ascii(&status.place));
            colour.status = Some(Status { place, ..status });
        }
    }

    fn suggest(&mut self, buttons: &dyn Fn() -> Vec<ClickArea>) {
        self.suggestions = self.machine.buttons_if_wanted(buttons);
    }

    fn flush(&mut self) -> Result<()> {
        let lines = self.queue.take_lines(self.width, LongWords::Cut);
        lines.iter().try_for_each(|(tone, line)| self.write_line(*tone, line))
    }

    fn read_line(&mut self, mut prompt: &str) -> Result<String> {
        if prompt.len() > self.width * 2 / 3 {
            self.say(Tone::Plain, prompt);
            prompt = "";
        }
        self.flush()?;
        self.leave_gap()?;
        self.write_prompt(Tone::Player, prompt)?;
        let line = self.edit(self.width - prompt.len())?;
        self.machine.print("\r\n")?;
        self.unread = 0;
        Ok(line)
    }

    fn now(&self) -> LocalTime {
        self.machine.now()
    }

    fn manners(&self) -> Manners {
        self.machine.manners()
    }

    fn line_is_from_version_1_recording(&self) -> bool {
        self.machine.key_source() == KeySource::OldRecording
    }
}
