//! Set-Up: the screen on which a terminal's owner changed its settings without leaving the program.

use super::{Opener, ViewCommand, panel::Panel};
use crate::{
    ClickArea, Machine, Result,
    error::remedy,
    hardware::{Colouring, Key, KeyCode, frame::Still},
    settings::{Field, FieldPlace, Setting, SettingName},
};
use std::iter;

const SET_UP_KEY: Key = Key::new(KeyCode::Function(2));
/// For keyboards with no function keys. No program has a use for it.
const PLAIN_SET_UP_KEY: Key = Key { ctrl: true, ..Key::char('\\') };
/// Where Right leads from no limit. Going round to the slowest speed would make the program crawl.
const FIRST_BAUD: &str = "9600";
const LABEL_WIDTH: usize = 17;
const VALUE_WIDTH: usize = Panel::WIDTH - LABEL_WIDTH - 4;

impl Machine {
    /// A guest keeps F2 for itself.
    pub(in crate::machine) fn has_set_up_key(&self) -> bool {
        self.settings.has_set_up && !self.keyboard.preferences.is_guest
    }

    pub(super) fn set_up_command(&self, key: Key) -> Option<ViewCommand> {
        let opens = self.has_set_up_key() && matches!(key, SET_UP_KEY | PLAIN_SET_UP_KEY);
        opens.then_some(ViewCommand::SetUp)
    }

    /// Returns what was pressed that is for the program: Ctrl-C, or keys typed right after Esc.
    pub(super) fn set_up(&mut self, opener: Opener) -> Result<Vec<Key>> {
        if !self.settings.has_set_up {
            return Ok(Vec::new());
        }
        let fields = self.set_up_fields();
        let (mut selected, mut notice) = (0, String::new());
        // Scripts count their steps round the fields, so they reach the last, `play-on`, only by C.
        let count = fields.len() - usize::from(opener == Opener::Script);
        let played_on = self.settings().play_on;
        let mut keys = self.with_view(|machine, under| {
            loop {
                machine.note_full_screen();
                let panel = machine.set_up_panel(&fields, selected, &notice, under);
                let mut keys = machine.panel_keys(&panel, under, opener)?.into_iter();
                while let Some(key) = keys.next() {
                    notice.clear();
                    match (key, key.typed().map(|typed| typed.to_ascii_lowercase())) {
                        (Key::UP, _) | (_, Some('k')) => selected = (selected + count - 1) % count,
                        (Key::DOWN | Key::TAB | Key::LINE_FEED, _) | (_, Some('j')) => {
                            selected = (selected + 1) % count
                        }
                        (Key::LEFT | Key::BACKSPACE, _) | (_, Some('h')) => {
                            machine.step_setting(fields[selected].0, false)
                        }
                        (Key::RIGHT | Key::ENTER, _) | (_, Some('l' | ' ')) => {
                            machine.step_forwards(fields[selected].0, opener)?
                        }
                        (_, Some('c')) => machine.step_setting(SettingName::PlayOn, true),
                        (_, Some('s')) => notice = machine.save_settings(),
                        (Key::ESC | SET_UP_KEY | PLAIN_SET_UP_KEY, _) | (_, Some('q')) => {
                            return Ok(keys.collect());
                        }
                        (Key::CTRL_C, _) if machine.keyboard.preferences.is_guest => {
                            return Ok(Vec::new());
                        }
                        (Key::CTRL_C, _) => return Ok(vec![key]),
                        _ => {}
                    }
                    machine.sound_key_click();
                }
            }
        })?;
        // The menu shows this choice.
        if self.settings().play_on != played_on {
            keys.splice(0..0, self.keyboard.preferences.refresh_key);
        }
        Ok(keys)
    }

    /// A script counts its steps, so it goes through every value in order.
    fn step_forwards(&mut self, name: SettingName, opener: Opener) -> Result<()> {
        if name == SettingName::Baud && self.settings().baud.is_none() && opener == Opener::User {
            self.choose_setting(&Setting::new(name, FIRST_BAUD)?);
        } else {
            self.step_setting(name, true);
        }
        Ok(())
    }

    /// Only what this host can do.
    fn set_up_fields(&self) -> Vec<(SettingName, Field)> {
        let host = self.host.capabilities();
        let is_offered = |field: &Field| match field.place {
            FieldPlace::EveryHost | FieldPlace::NextProgram => true,
            FieldPlace::HostWithColours => host.window || host.tints,
            FieldPlace::Window => host.window,
            FieldPlace::PacedHost => {
                host.terminal_name.is_none() && self.pacing != crate::machine::Pacing::Fixed
            }
            FieldPlace::MenuOptions => false,
        };
        let offered =
            |&name: &SettingName| Some((name, name.definition().field.filter(is_offered)?));
        SettingName::ALL.iter().filter_map(offered).collect()
    }

    fn set_up_panel(
        &self,
        fields: &[(SettingName, Field)],
        selected: usize,
        notice: &str,
        under: &Still,
    ) -> Panel {
        let mut panel = Panel::new("SET-UP");
        panel.choices = vec![
            ClickArea::answer("Close Set-Up", Key::ESC),
            ClickArea::button("Save", [Key::char('s')]),
            ClickArea::button("Previous value", [Key::LEFT]),
        ];
        let first_for_next =
            fields.iter().position(|(_, field)| field.place == FieldPlace::NextProgram);
        for (index, &(name, Field { label, .. })) in fields.iter().enumerate() {
            if first_for_next == Some(index) {
                panel.line("").line("For the next program:");
            }
            let step = if index < selected { Key::UP } else { Key::DOWN };
            let go_there = || iter::repeat_n(step, index.abs_diff(selected));
            let value = self.setting_text(name);
            panel.line(format!("{label:LABEL_WIDTH$}< {value:^VALUE_WIDTH$.VALUE_WIDTH$} >"));
            panel.button(0..LABEL_WIDTH - 1, Vec::from_iter(go_there()));
            panel.button(0..LABEL_WIDTH + 2, Vec::from_iter(go_there().chain([Key::LEFT])));
            panel.button(0..Panel::WIDTH, Vec::from_iter(go_there().chain([Key::RIGHT])));
            let next_value = Vec::from_iter(go_there().chain([Key::RIGHT]));
            panel.choices.push(ClickArea::button(format!("{label}: {value}"), next_value));
            if index == selected {
                panel.select_last_line();
            }
        }
        panel.line("").line("Arrows or h j k l choose and change.");
        panel.line("[S] saves       [Esc] goes back");
        panel.button(0..9, [Key::char('s')]).button(16..31, [Key::ESC]);
        let host = self.host.capabilities();
        if !notice.is_empty() {
            panel.line("").paragraph(notice);
            return panel;
        }
        let is_in_colour =
            !matches!(under.screen.colouring(), Colouring::Monochrome | Colouring::Phosphor);
        if is_in_colour && fields[selected].0 == SettingName::Phosphor {
            panel
                .line("")
                .paragraph("This screen is in colour. Phosphors tint terminals and the Hercules.");
        }
        if !host.window {
            let phosphors = if host.tints { "" } else { "phosphors, " };
            panel.line("").paragraph(&format!(
                "{} adds {phosphors}faces, the CRT look, scale and full screen.",
                remedy!("--window", else "A window")
            ));
        }
        panel
    }
}
