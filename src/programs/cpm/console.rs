//! The console half of the BDOS: tabs, Ctrl-S, echo and the line editor of CP/M 2.2.
//!
//! It departs from the original in two ways. DEL erases as Backspace does, where the original
//! echoed the character for a printing terminal; and Ctrl-P does nothing.

use super::{CpmComputer, Exit};

const fn control(letter: u8) -> u8 {
    letter & 0x1f
}

const REBOOT: u8 = control(b'C');
const NEXT_ROW: u8 = control(b'E');
const BACKSPACE: u8 = control(b'H');
const PRINTER: u8 = control(b'P');
const RETYPE: u8 = control(b'R');
const STOP_OUTPUT: u8 = control(b'S');
const START_AGAIN: u8 = control(b'U');
const ERASE_LINE: u8 = control(b'X');
const DELETE: u8 = 0x7f;
const TAB_STOP: usize = 8;

/// Whether it is echoed as itself, and not as `^` and a letter.
fn echoes_plainly(byte: u8) -> bool {
    byte >= b' ' || matches!(byte, b'\r' | b'\n' | b'\t' | BACKSPACE)
}

impl CpmComputer<'_> {
    /// Function 1.
    pub(super) fn read_with_echo(&mut self) -> Result<u8, Exit> {
        let byte = self.read_key()?;
        if echoes_plainly(byte) {
            self.echo(byte)?;
        }
        Ok(byte)
    }

    /// Function 2. After Ctrl-S it waits for any key, and Ctrl-C then ends the program.
    pub(super) fn print(&mut self, byte: u8) -> Result<(), Exit> {
        if self.terminal.waiting_byte() == Some(STOP_OUTPUT) {
            self.read_key()?;
            if self.read_key()? == REBOOT {
                return Err(Exit::WarmBoot);
            }
        }
        self.echo(byte)
    }

    /// Function 9.
    pub(super) fn print_string(&mut self, address: u16) -> Result<(), Exit> {
        let bytes = self.processor.memory.bytes_from(address);
        let text: Vec<u8> = bytes.take_while(|&byte| byte != b'$').collect();
        text.into_iter().try_for_each(|byte| self.print(byte))
    }

    /// Sends a byte, or a tab's spaces, and keeps count of the column.
    fn echo(&mut self, byte: u8) -> Result<(), Exit> {
        if byte == b'\t' {
            return (self.column % TAB_STOP..TAB_STOP).try_for_each(|_| self.echo(b' '));
        }
        self.column = match byte {
            b'\n' => 0,
            BACKSPACE => self.column.saturating_sub(1),
            ..b' ' | DELETE => self.column,
            _ => self.column.wrapping_add(1),
        };
        self.send(byte)
    }

    pub(super) fn echo_all(&mut self, bytes: &[u8]) -> Result<(), Exit> {
        bytes.iter().try_for_each(|&byte| self.echo(byte))
    }

    /// Function 10. The buffer holds its room, then the line's length, then the line.
    pub(super) fn read_line(&mut self, buffer: u16) -> Result<(), Exit> {
        let room = usize::from(self.processor.memory[buffer]).max(1);
        let mut margin = self.column;
        // Each byte, with the column in which its echo began.
        let mut line: Vec<(u8, usize)> = Vec::new();
        let submitted = self.batch.next_input().map(|line| line + "\r");
        let mut submitted = submitted.iter().flat_map(|line| line.bytes());
        while line.len() < room {
            match submitted.next().map_or_else(|| self.read_key(), Ok)? & 0x7f {
                b'\r' | b'\n' => break,
                REBOOT if line.is_empty() => {
                    self.echo_all(b"^C")?;
                    return Err(Exit::WarmBoot);
                }
                BACKSPACE | DELETE => {
                    if let Some((_, column)) = line.pop() {
                        self.erase_back_to(column)?;
                    }
                }
                ERASE_LINE => {
                    line.clear();
                    self.erase_back_to(margin)?;
                }
                NEXT_ROW => {
                    self.echo_all(b"\r\n")?;
                    margin = 0;
                }
                key @ (START_AGAIN | RETYPE) => {
                    self.echo_all(b"#\r\n")?;
                    (0..margin.min(u8::MAX.into())).try_for_each(|_| self.echo(b' '))?;
                    for (byte, _) in std::mem::take(&mut line).into_iter().filter(|_| key == RETYPE)
                    {
                        self.add_to_line(&mut line, byte)?;
                    }
                }
                PRINTER => {}
                byte => self.add_to_line(&mut line, byte)?,
            }
        }
        let bytes: Vec<u8> = line.into_iter().map(|(byte, _)| byte).collect();
        self.processor.memory[buffer.wrapping_add(1)] = bytes.len() as u8;
        self.processor.memory.write(buffer.wrapping_add(2), &bytes);
        self.echo(b'\r')
    }

    fn add_to_line(&mut self, line: &mut Vec<(u8, usize)>, byte: u8) -> Result<(), Exit> {
        line.push((byte, self.column));
        if echoes_plainly(byte) { self.echo(byte) } else { self.echo_all(&[b'^', byte | 0x40]) }
    }

    fn erase_back_to(&mut self, column: usize) -> Result<(), Exit> {
        (column..self.column).try_for_each(|_| self.echo_all(b"\x08 \x08"))
    }
}
