//! The commands that need no file.

use super::{CpmComputer, Exit};
use crate::{
    archive,
    error::remedy,
    hardware::Key,
    programs::cpm::{
        disk::{DriveLetter, FileName, FileSpec},
        memory::{LARGEST_PROGRAM, PROGRAM_START},
    },
};

const END_OF_TEXT: u8 = 0x1a;
const NAMES_IN_A_ROW: usize = 5;
const HELP: &str = "\
NAME ARGUMENTS  runs NAME.COM, or the commands in NAME.SUB
DIR [PATTERN]   lists files; * and ? stand for any characters, as in DIR *.COM
TYPE FILE       shows a text file, even a squeezed or crunched one
ERA PATTERN     erases files
REN NEW=OLD     renames a file
SAVE N FILE     writes N pages of 256 bytes of memory, from 0100h, to a file
USER N          goes to a user area from 0 to 15, which is a subfolder
B:              goes to another drive
XSUB            in a submit file, gives the lines that follow to programs too
EXIT            leaves

Up and Down bring back earlier commands. Ctrl-] then f switches between 4 MHz
and full speed, and Ctrl-] then ? lists the other keys.
";

impl CpmComputer<'_> {
    /// `None` if `command`, which is in capitals, is not one of them.
    pub(super) fn obey_built_in(&mut self, command: &str, tail: &str) -> Option<Result<(), Exit>> {
        Some(match (command, DriveLetter::split_off(command)) {
            ("DIR", _) => self.list_files(tail),
            ("TYPE", _) => self.type_file(tail),
            ("ERA", _) => self.erase_files(tail),
            ("REN", _) => self.rename_file(tail),
            ("SAVE", _) => self.save_memory(tail),
            ("USER", _) => self.change_user(tail),
            // With a subject, it is for a HELP.COM if there is one.
            ("HELP" | "?", _) if tail.is_empty() => self.help(),
            ("EXIT", _) => Err(Exit::LeftPrompt),
            // The real one stays in memory, which nothing can here.
            ("XSUB", _) => {
                self.batch.feeds_programs = true;
                Ok(())
            }
            (_, (Some(drive), "")) => {
                self.disks.select(drive.number());
                self.disks.refusal.take().map_or(Ok(()), |why| Err(why.into()))
            }
            _ => return None,
        })
    }

    pub(super) fn help(&mut self) -> Result<(), Exit> {
        let escape = self.terminal.escape_key().to_string().replace(['<', '>'], "");
        self.show_pages(HELP.replace("Ctrl-]", &escape).replace('\n', "\r\n").as_bytes())
    }

    /// CP/M would cut a long name short, and so take it for another file's.
    fn pattern(&self, text: &str, example: &str) -> Result<FileSpec, Exit> {
        let (drive, name) = DriveLetter::split_off(text);
        if FileName::from_host(name.replace(['*', '?'], "X").trim_end_matches('.').as_ref())
            .is_none()
            && FileName::from_host(name.replace('*', "").replace('?', "X").as_ref()).is_none()
        {
            return Err(Exit::Failed(format!(
                "Give one name of up to eight characters, a dot and three more, as in {example}"
            )));
        }
        Ok(FileSpec {
            drive: drive.unwrap_or(self.disks.current),
            name: FileName::from_argument(name),
        })
    }

    fn one_file(&self, text: &str, example: &str) -> Result<FileSpec, Exit> {
        if text.contains(['*', '?']) {
            return Err(Exit::Failed(format!("Name one file, with no * or ?, as in {example}")));
        }
        self.pattern(text, example)
    }

    fn list_files(&mut self, tail: &str) -> Result<(), Exit> {
        let all = if DriveLetter::split_off(tail).1.is_empty() { "*.*" } else { "" };
        let pattern = self.pattern(&format!("{tail}{all}"), "DIR *.COM")?;
        let names = self.disks.list(pattern)?;
        let mut listing = Vec::new();
        for row in names.chunks(NAMES_IN_A_ROW) {
            let columns =
                row.iter().map(|name| [&name.as_bytes()[..8], &name.as_bytes()[8..]].join(&b' '));
            listing.extend(format!("{}: ", pattern.drive).bytes());
            listing.extend(Vec::from_iter(columns).join(&b" : "[..]).trim_ascii_end());
            listing.extend(b"\r\n");
        }
        if names.is_empty() { self.say_line("No file") } else { self.show_pages(&listing) }
    }

    fn type_file(&mut self, tail: &str) -> Result<(), Exit> {
        let file = self.one_file(tail, "TYPE READ.ME")?;
        let mut bytes = self.disks.read_whole(file)?;
        if archive::is_packed(&bytes) {
            let contents =
                archive::unpack(&bytes).map_err(|fault| format!("{} {fault}", file.name))?;
            let remedy = remedy!("open it with glasstty cpm", else "open it from Files");
            let [member] = <[_; 1]>::try_from(contents.members)
                .map_err(|_| format!("{} is an archive; {remedy}", file.name))?;
            bytes = member.bytes;
        }
        // WordStar marks the ends of words and its own line breaks with the top bit.
        let text =
            bytes.into_iter().take_while(|&byte| byte != END_OF_TEXT).map(|byte| byte & 0x7f);
        self.terminal.start_program(&[])?;
        let shown = self.show_pages(&Vec::from_iter(text));
        self.terminal.end_program(&file.name.to_string())?;
        shown
    }

    fn erase_files(&mut self, tail: &str) -> Result<(), Exit> {
        let pattern = self.pattern(tail, "ERA *.BAK")?;
        if pattern.name == FileName::ANY {
            self.say("ALL (Y/N)?")?;
            let mut answer = String::new();
            loop {
                match self.terminal.read_whole_key()? {
                    Key::ENTER => break,
                    Key::CTRL_C | Key::ESC => return self.say("\n"),
                    Key::BACKSPACE if answer.pop().is_some() => self.echo_all(b"\x08 \x08")?,
                    key => {
                        let typed = String::from_iter(key.typed());
                        self.say(&typed)?;
                        answer += &typed;
                    }
                }
            }
            self.say("\n")?;
            if crate::text::yes_or_no(answer.trim()) != Some(true) {
                return Ok(());
            }
        }
        // Submit files erase what may not be there.
        if self.disks.list(pattern)?.is_empty() {
            return self.say_line("No file");
        }
        Ok(self.disks.erase(pattern)?)
    }

    fn rename_file(&mut self, tail: &str) -> Result<(), Exit> {
        const EXAMPLE: &str = "REN NEW.TXT=OLD.TXT";
        let (new, old) = tail
            .split_once('=')
            .ok_or_else(|| format!("Give the new name first, as in {EXAMPLE}"))?;
        let (new, old) = (new.trim(), old.trim());
        let drive = match (DriveLetter::split_off(new).0, DriveLetter::split_off(old).0) {
            (Some(one), Some(other)) if one != other => {
                return Err("REN cannot move a file to another drive; copy it with PIP.COM".into());
            }
            (one, other) => one.or(other).unwrap_or(self.disks.current),
        };
        let (new, old) = (self.one_file(new, EXAMPLE)?, self.one_file(old, EXAMPLE)?);
        Ok(self.disks.rename(FileSpec { drive, ..old }, new.name)?)
    }

    fn save_memory(&mut self, tail: &str) -> Result<(), Exit> {
        const EXAMPLE: &str = "SAVE 4 TEST.COM";
        let (pages, name) = tail.split_once(' ').unwrap_or((tail, ""));
        let most = LARGEST_PROGRAM / 256;
        let pages = pages.parse::<usize>().ok().filter(|&pages| pages <= most);
        let pages =
            pages.ok_or_else(|| format!("Give a number of pages up to {most}, as in {EXAMPLE}"))?;
        let file = self.one_file(name.trim(), EXAMPLE)?;
        let bytes =
            Vec::from_iter(self.processor.memory.bytes_from(PROGRAM_START).take(pages * 256));
        Ok(self.disks.write_whole(file, &bytes)?)
    }

    fn change_user(&mut self, tail: &str) -> Result<(), Exit> {
        let user = tail.parse().ok().filter(|&user: &u8| user <= 15);
        self.disks.user = user.ok_or("Give a number from 0 to 15, as in USER 1")?;
        Ok(())
    }
}
