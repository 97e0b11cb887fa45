//! The command processor: it takes lines from submit files and the keyboard, and runs what they name.

mod built_ins;
mod line;
mod submit;

pub(super) use submit::{Batch, expand_submit_file};

use super::{
    ComProgram, CpmComputer, Exit, Start,
    disk::{DriveLetter, Ending, FileName, FileSpec},
    software::is_submit_file,
};
use crate::{Error, LineEditor};

/// What fits in the default buffer.
const LONGEST_LINE: usize = 127;
const LINES_OF_HISTORY: usize = 200;
const GREETING: &str = "CP/M 2.2 on glasstty. HELP lists the commands, and EXIT leaves.\n";
/// A command with no extension is the first of these that is there.
const COMMAND_EXTENSIONS: [&str; 3] = ["COM", "CPM", "SUB"];

impl CpmComputer<'_> {
    /// Goes on until the commands run out, or the user gives EXIT at the prompt.
    pub(super) fn run_from(&mut self, start: Start) -> crate::Result<()> {
        self.has_prompt = matches!(start, Start::Prompt | Start::Listing(_));
        let mut editor = LineEditor::new(LONGEST_LINE)
            .with_history(LINES_OF_HISTORY)
            .with_filter(|_, typed| typed.is_ascii().then_some(typed));
        let mut outcome = self.begin(start);
        loop {
            match outcome {
                Ok(()) | Err(Exit::WarmBoot) => {}
                Err(Exit::LeftPrompt) => return Ok(()),
                Err(Exit::Stopped(error)) => return Err(error),
                Err(Exit::Failed(why)) if !self.has_prompt => return Err(Error::failure(why)),
                Err(Exit::Failed(why)) => {
                    self.has_failed = true;
                    self.batch.cancel();
                    outcome = self.say_line(&why);
                    continue;
                }
            }
            if !self.batch.is_empty() && self.terminal.take_interrupt() {
                self.batch.cancel();
            }
            outcome = match self.batch.next_command(self.program_has_failed()) {
                Some(line) => self.show_command(&line).and_then(|()| self.obey(&line)),
                None if self.has_prompt => self.obey_typed(&mut editor),
                None => return Ok(()),
            };
        }
    }

    fn begin(&mut self, start: Start) -> Result<(), Exit> {
        match start {
            Start::Program(program) => return self.run_program(&program),
            Start::Commands(lines) => return self.batch.insert(lines),
            Start::Prompt | Start::Listing(_) if self.terminal.is_plain() => {}
            Start::Prompt | Start::Listing(_) => self.say(GREETING)?,
        }
        self.take_submitted(true)?;
        let Start::Listing(remarks) = start else { return Ok(()) };
        remarks.iter().try_for_each(|remark| self.say_line(remark))?;
        self.show_command("DIR").and_then(|()| self.obey("DIR"))
    }

    fn obey_typed(&mut self, editor: &mut LineEditor) -> Result<(), Exit> {
        let line = self.read_command(editor)?;
        // A person has seen what failed. Whatever feeds a pipe has only the status to go by.
        self.has_failed &= self.terminal.is_plain();
        self.obey(&line)
    }

    fn obey(&mut self, line: &str) -> Result<(), Exit> {
        let line = line.trim();
        if line.is_empty() || line.starts_with(';') {
            return Ok(());
        }
        let (command, tail) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let arguments = Vec::from_iter(tail.split_terminator(' ').map(String::from));
        self.disks.begin_program();
        self.disks.check_typed_arguments(&*self.terminal.machine.files(), &arguments)?;
        if let Some(outcome) = self.obey_built_in(&command.to_ascii_uppercase(), tail.trim()) {
            let ending = if outcome.is_ok() { Ending::Finished } else { Ending::CutShort };
            self.disks.end_program(ending);
            return outcome;
        }
        match self.find_command(command, &COMMAND_EXTENSIONS)? {
            Some((name, bytes)) if is_submit_file(&name) => self.submit(&name, &bytes, tail),
            Some((name, code)) => {
                self.run_program(&ComProgram::new(&name, code, &arguments).map_err(refusal)?)
            }
            None if command.eq_ignore_ascii_case("SUBMIT") => {
                let (file, tail) = tail.trim().split_once(' ').unwrap_or((tail.trim(), ""));
                let found = self.find_command(file, &["SUB"])?;
                let (name, bytes) = found.ok_or("Name a .SUB file, as in SUBMIT BUILD HELLO")?;
                self.submit(&name, &bytes, tail)
            }
            None if command.eq_ignore_ascii_case("HELP") => self.help(),
            None => Err(Exit::Failed(format!(
                "{}? There is no such program. DIR lists the files, and HELP the commands.",
                command.to_ascii_uppercase()
            ))),
        }
    }

    /// The name and the bytes of a command's file. One with no drive may also be in user area 0,
    /// or on drive A.
    fn find_command(
        &mut self,
        command: &str,
        extensions: &[&str],
    ) -> Result<Option<(String, Vec<u8>)>, Exit> {
        let (drive, text) = DriveLetter::split_off(command);
        let names = match text.contains('.') {
            true => vec![text.to_string()],
            false => extensions.iter().map(|extension| format!("{text}.{extension}")).collect(),
        };
        let names =
            Vec::from_iter(names.iter().filter_map(|name| FileName::from_host(name.as_ref())));
        let (current, user) = (self.disks.current, self.disks.user);
        let drives = drive.map_or([current, DriveLetter::A], |drive| [drive; 2]);
        for (drive, area) in drives.into_iter().flat_map(|drive| [(drive, user), (drive, 0)]) {
            for &name in &names {
                let file = FileSpec { drive, name };
                self.disks.user = area;
                let is_there = self.disks.has(file);
                let bytes =
                    is_there.and_then(|it| it.then(|| self.disks.read_whole(file)).transpose());
                self.disks.user = user;
                if let Some(bytes) = bytes? {
                    return Ok(Some((name.to_string(), bytes)));
                }
            }
        }
        Ok(None)
    }

    fn submit(&mut self, name: &str, bytes: &[u8], tail: &str) -> Result<(), Exit> {
        let parameters = Vec::from_iter(tail.split_whitespace().map(String::from));
        self.batch.insert(expand_submit_file(name, bytes, &parameters).map_err(refusal)?)
    }

    /// Obeys `$$$.SUB`. A program that erases that file, and leaves no other, stops the batch.
    pub(super) fn take_submitted(&mut self, even_if_old: bool) -> Result<(), Exit> {
        let was_erased = std::mem::take(&mut self.disks.has_erased_submitted);
        match self.disks.take_submitted(even_if_old) {
            Some(records) => self.batch.insert(submit::lines_of_records(&records))?,
            None if was_erased => {
                self.has_failed |= !self.batch.is_empty();
                self.batch.cancel();
            }
            None => {}
        }
        Ok(())
    }
}

fn refusal(error: Error) -> Exit {
    Exit::Failed(error.to_string())
}
