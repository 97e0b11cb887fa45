//! The install menu: where the files are, how the editor behaves, and how fast the clock runs.

use super::Menus;
use crate::{
    Result,
    error::remedy,
    hardware::{Key, Position},
    programs::dday::{
        prompts::{LinePrompt, letter},
        save::Ratio,
        store::{DdaySettings, DosPath, Drive},
        ui::{WIDTH, at, centred, is_printable, pens, sentence, shortened},
    },
};

const ALT_9: Key = Key::char('9').with_alt();
const LEFT: usize = 19;
const QUESTION: Position = at(20, LEFT);
/// Where the first of the four drives and paths is shown.
const PLACES: Position = at(3, LEFT + "<1> Slot Drive - ".len());
const PLACE_WIDTH: usize = 39;
const LONGEST_PATH: usize = 200;
/// The longest stopwatch reading, in seconds.
const LONGEST_TIMING: f64 = 990.0;

const PATH: LinePrompt = LinePrompt {
    blanks: |_| PLACE_WIDTH,
    accept: |text, typed| {
        (is_printable(typed) && text.len() < LONGEST_PATH).then(|| typed.to_ascii_uppercase())
    },
};

const SECONDS: LinePrompt = LinePrompt {
    blanks: |_| 3,
    accept: |text, typed| {
        let fits = match typed {
            '-' => text.is_empty(),
            '.' => !text.contains('.'),
            _ => typed.is_ascii_digit(),
        };
        (fits && text.len() < 7).then_some(typed)
    },
};

impl Menus<'_> {
    /// `notice` says what was wrong with the stored settings.
    pub fn install(&mut self, notice: Option<String>) -> Result<()> {
        loop {
            self.draw_install(notice.as_deref());
            let key = self.ui.menu_choice(QUESTION)?;
            let settings = &mut self.store.settings;
            let options = &mut settings.options;
            match if key == ALT_9 { Some('9') } else { letter(key) } {
                Some('1') => self.edit_drive(0, |settings| &mut settings.slot_drive)?,
                Some('2') => self.edit_path(1, |settings| &mut settings.slot_path)?,
                Some('3') => self.edit_drive(2, |settings| &mut settings.game_drive)?,
                Some('4') => self.edit_path(3, |settings| &mut settings.game_path)?,
                Some('5') => {
                    options.space_toggles ^= true;
                    options.hot_keys &= !options.space_toggles;
                }
                Some('6') => {
                    options.hot_keys ^= true;
                    options.space_toggles &= !options.hot_keys;
                }
                Some('7') => options.arrows_enter ^= true,
                Some('8') => options.hot_edit ^= true,
                Some('9') => self.calibrate()?,
                Some('V') => {
                    settings.version = match settings.version {
                        None => Some(101),
                        Some(101) => Some(102),
                        Some(_) => None,
                    }
                }
                _ if key == Key::ESC && self.finish_install()? => return Ok(()),
                _ => {}
            }
        }
    }

    fn finish_install(&mut self) -> Result<bool> {
        if !self.ui.confirm(QUESTION, "Is everything correct (y/N) ")? {
            return Ok(false);
        }
        let installed = self.store.install();
        Ok(self.report(installed)?.is_some())
    }

    fn draw_install(&mut self, notice: Option<&str>) {
        let (ui, settings) = (&mut self.ui, &self.store.settings);
        let switch = |on| if on { "Y" } else { "N" }.to_owned();
        let path = |path: &DosPath| shortened(&path.to_string(), PLACE_WIDTH);
        let options = settings.options;
        ui.open("** Install Sub-menu **");
        ui.frame(1..=19, 3, pens::LINE);
        ui.heading(8, "** Patch Edit options **");
        for (row, label, value) in [
            (3, "<1> Slot Drive - ", settings.slot_drive.to_string()),
            (4, "<2> Slot Path  - ", path(&settings.slot_path)),
            (5, "<3> Game Drive - ", settings.game_drive.to_string()),
            (6, "<4> Game Path  - ", path(&settings.game_path)),
            (10, "<5> Use Space-Bar toggle - ", switch(options.space_toggles)),
            (11, "<6> Use Hot-Key <ENTER>  - ", switch(options.hot_keys)),
            (12, "<7> Arrows equal <ENTER>   ", switch(options.arrows_enter)),
            (13, "<8> Hot Edit             - ", switch(options.hot_edit)),
            (15, "<ALT-9> Tics per second ratio - ", settings.ratio.to_string()),
            (16, "<V>ersion - ", settings.version_name()),
            (17, "<ESC> Exit to Main menu & save", String::new()),
        ] {
            let after = ui.put_keys(at(row, LEFT), label);
            ui.put(after, &value, pens::VALUE);
        }
        let drives = settings.drives.iter().map(|(drive, folder)| match folder.as_str() {
            "." => format!("{drive} is this folder"),
            _ => format!("{drive} is {}", shortened(folder, 24)),
        });
        let keys = "   <9> is <ALT-9>   <CTL-C> quits";
        let width = WIDTH - 1 - keys.len();
        let drives = shortened(&drives.collect::<Vec<_>>().join(", "), width);
        ui.status(&format!("{drives:width$}{keys}"));
        if let Some(notice) = notice {
            ui.put_wrapped(at(21, 4), WIDTH - 7, 2, notice, pens::BAD);
        } else if settings.slot_path.is_blank() && settings.game_path.is_blank() {
            let hint = "If the saves are in the slot drive's own folder, just press <ESC> and <Y>.";
            ui.put_keys(centred(22, hint), hint);
        }
    }

    fn edit_drive(&mut self, line: usize, drive: SettingOf<Drive>) -> Result<()> {
        self.ui.status(remedy!(
            "Press the drive's letter. Drives get their folders from --drive.",
            else "Press the drive's letter. Your files are on drive C."
        ));
        if let Some(new) = self.ui.choose(place(line), "", 1, Drive::new)? {
            *drive(&mut self.store.settings) = new;
        }
        Ok(())
    }

    fn edit_path(&mut self, line: usize, path: SettingOf<DosPath>) -> Result<()> {
        self.ui.status("Type a path such as \\DOOM\\GAMES, and <ENTER>.");
        while let Some(typed) = self.ui.ask(place(line), "", &PATH)? {
            match typed.parse() {
                Ok(new) => {
                    *path(&mut self.store.settings) = new;
                    break;
                }
                Err(why) => self.ui.status(&sentence(why)),
            }
        }
        Ok(())
    }

    /// Times the computer's clock against the user's stopwatch.
    fn calibrate(&mut self) -> Result<()> {
        let ui = &mut self.ui;
        ui.status("Start your stopwatch now. Stop it as you press any key.");
        let began = ui.machine.elapsed();
        ui.ask_key(centred(QUESTION.row, "** START **"), "** START **", 0)?;
        let clock = (ui.machine.elapsed() - began).as_secs_f64();
        ui.status("Type what the stopwatch shows, up to 990. Blank gives 1.000000.");
        while let Some(typed) = ui.ask(QUESTION, "Number of seconds -> ", &SECONDS)? {
            let stopwatch = typed.parse().unwrap_or(0.0);
            if stopwatch <= LONGEST_TIMING {
                self.store.settings.ratio = Ratio::new(clock / stopwatch).unwrap_or(Ratio::ONE);
                break;
            }
        }
        Ok(())
    }
}

type SettingOf<T> = fn(&mut DdaySettings) -> &mut T;

fn place(line: usize) -> Position {
    at(PLACES.row + line, PLACES.column)
}
