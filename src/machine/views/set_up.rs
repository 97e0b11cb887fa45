//! Set-Up: the screen on which a terminal's owner changed its settings without leaving the program.

use super::{Opener, ViewCommand, panel::Panel};
use crate::{
    Machine, Result,
    hardware::{Key, KeyCode, Phosphor, face::Face},
    machine::{
        Pacing,
        choice::{ADAPTERS, Choice, Written},
    },
};
use std::{iter, num::NonZeroU32, path::PathBuf, rc::Rc};

const SET_UP_KEY: Key = Key::new(KeyCode::Function(2));
/// For keyboards with no function keys. No program has a use for it.
const PLAIN_SET_UP_KEY: Key = Key { ctrl: true, ..Key::char('\\') };
const SPEEDS: [u32; 9] = [110, 300, 600, 1200, 2400, 4800, 9600, 19200, 38400];
const LARGEST_SCALE: u8 = 4;
const LABEL_WIDTH: usize = 17;

/// What Set-Up needs of the user's files.
pub(crate) trait SetUpStore {
    /// The names of the terminals that can be emulated.
    fn terminals(&self) -> Vec<String>;

    /// Makes these the settings of later runs.
    fn save(&self, choices: &[Choice]) -> Result<()>;
}

struct Field {
    label: &'static str,
    /// What to call having no value.
    unset: &'static str,
    values: Vec<Choice>,
    /// A value from the command line, which may be none of those offered.
    current: Choice,
    is_for_next_program: bool,
}

impl Field {
    fn new(label: &'static str, current: Choice, values: impl IntoIterator<Item = Choice>) -> Self {
        let values = values.into_iter().collect();
        Self { label, unset: "its own", values, current, is_for_next_program: false }
    }

    fn switch(label: &'static str, choice: fn(bool) -> Choice, is_on: bool) -> Self {
        Self::new(label, choice(is_on), [false, true].map(choice))
    }

    fn optional<T>(
        label: &'static str,
        choice: fn(Option<T>) -> Choice,
        current: Option<T>,
        values: impl IntoIterator<Item = T>,
    ) -> Self {
        Self::new(
            label,
            choice(current),
            iter::once(None).chain(values.into_iter().map(Some)).map(choice),
        )
    }

    fn place(&self) -> Option<usize> {
        self.values.iter().position(|value| *value == self.current)
    }

    /// The value after the current one, or before it.
    fn neighbour(&self, forwards: bool) -> Choice {
        let count = self.values.len();
        let step = if forwards { 1 } else { count - 1 };
        self.values[self.place().map_or(0, |place| (place + step) % count)].clone()
    }

    fn text(&self) -> String {
        const ROOM: usize = Panel::WIDTH - LABEL_WIDTH - 4;
        let value = match self.current.written().1 {
            Written::Unset => self.unset.into(),
            value => crate::text::inert(&value.to_string()),
        };
        format!("{:LABEL_WIDTH$}< {value:^ROOM$.ROOM$} >", self.label)
    }
}

impl Machine {
    /// Makes F2 open Set-Up for the rest of the run, except for a guest, which keeps that key.
    pub(crate) fn offer_set_up(&mut self, store: Rc<dyn SetUpStore>) {
        self.set_up_store = Some(store);
        self.update_input_mode();
    }

    pub(in crate::machine) fn has_set_up_key(&self) -> bool {
        self.set_up_store.is_some() && !self.key_preferences.is_guest
    }

    pub(super) fn set_up_command(&self, key: Key) -> Option<ViewCommand> {
        let opens = self.has_set_up_key() && matches!(key, SET_UP_KEY | PLAIN_SET_UP_KEY);
        opens.then_some(ViewCommand::SetUp)
    }

    /// Returns what was pressed that is for the program: Ctrl-C, or keys typed right after Esc.
    pub(super) fn set_up(&mut self, opener: Opener) -> Result<Vec<Key>> {
        let Some(store) = self.set_up_store.clone() else { return Ok(Vec::new()) };
        let terminals = store.terminals();
        let (mut selected, mut notice) = (0, String::new());
        self.with_view(|machine, under| {
            loop {
                let panel = machine.set_up_panel(&machine.fields(&terminals), selected, &notice);
                let mut keys = machine.panel_keys(&panel, under, opener)?.into_iter();
                while let Some(key) = keys.next() {
                    let fields = machine.fields(&terminals);
                    notice.clear();
                    match (key, key.typed().map(|typed| typed.to_ascii_lowercase())) {
                        (Key::UP, _) | (_, Some('k')) => {
                            selected = (selected + fields.len() - 1) % fields.len()
                        }
                        (Key::DOWN | Key::TAB | Key::LINE_FEED, _) | (_, Some('j')) => {
                            selected = (selected + 1) % fields.len()
                        }
                        (Key::LEFT | Key::BACKSPACE, _) | (_, Some('h')) => {
                            machine.choose(fields[selected].neighbour(false))
                        }
                        (Key::RIGHT | Key::ENTER, _) | (_, Some('l' | ' ')) => {
                            machine.choose(fields[selected].neighbour(true))
                        }
                        (_, Some('s')) => notice = save(store.as_ref(), fields),
                        (Key::ESC | SET_UP_KEY | PLAIN_SET_UP_KEY, _) | (_, Some('q')) => {
                            return Ok(keys.collect());
                        }
                        (Key::CTRL_C, _) if machine.key_preferences.is_guest => {
                            return Ok(Vec::new());
                        }
                        (Key::CTRL_C, _) => return Ok(vec![key]),
                        _ => {}
                    }
                    machine.sound_key_click();
                }
            }
        })
    }

    /// Only what this host can do.
    fn fields(&self, terminals: &[String]) -> Vec<Field> {
        let (host, shown) = (self.host.capabilities(), self.host.appearance());
        let mut fields = Vec::new();
        if host.window || host.tints {
            let phosphors = Phosphor::NAMES.iter().map(|&(_, phosphor)| phosphor);
            fields.push(Field::optional("Phosphor", Choice::Phosphor, shown.phosphor, phosphors));
        }
        if host.window {
            let faces = Face::names().map(PathBuf::from);
            let scale = Field::optional("Scale", Choice::Scale, shown.scale, 1..=LARGEST_SCALE);
            fields.extend([
                Field::optional("Face", Choice::Face, self.face_name.clone(), faces),
                Field::switch("CRT look", Choice::Crt, shown.crt),
                Field { unset: "to fit", ..scale },
                Field::switch("Full screen", Choice::FullScreen, shown.full_screen),
            ]);
        }
        // A real line has a speed of its own.
        if host.terminal_name.is_none() && self.pacing != Pacing::Fixed {
            let speeds = SPEEDS.into_iter().filter_map(NonZeroU32::new);
            fields.push(Field {
                unset: "no limit",
                ..Field::optional("Baud", Choice::Baud, self.baud, speeds)
            });
        }
        fields.push(Field::switch("Sound", Choice::Sound, self.sound.is_on));
        fields.push(Field::switch("Key click", Choice::KeyClick, self.sound.key_click));
        let next = &self.next_program;
        let adapters = ADAPTERS.iter().map(|&(_, adapter)| Choice::Adapter(adapter));
        let later = [
            Field::optional(
                "Terminal",
                Choice::Terminal,
                next.terminal.clone(),
                terminals.iter().map(PathBuf::from),
            ),
            Field::new("Adapter", Choice::Adapter(next.adapter), adapters),
            Field::switch("Classic manners", Choice::Classic, next.manners.is_classic()),
        ];
        fields.extend(later.map(|field| Field { is_for_next_program: true, ..field }));
        fields
    }

    fn set_up_panel(&self, fields: &[Field], selected: usize, notice: &str) -> Panel {
        let mut panel = Panel::new("SET-UP");
        for (index, field) in fields.iter().enumerate() {
            if field.is_for_next_program && !fields[index - 1].is_for_next_program {
                panel.line("").line("For the next program:");
            }
            let step = if index < selected { Key::UP } else { Key::DOWN };
            let go_there = || iter::repeat_n(step, index.abs_diff(selected));
            panel.line(field.text());
            panel.button(0..LABEL_WIDTH - 1, Vec::from_iter(go_there()));
            panel.button(0..LABEL_WIDTH + 2, Vec::from_iter(go_there().chain([Key::LEFT])));
            panel.button(0..Panel::WIDTH, Vec::from_iter(go_there().chain([Key::RIGHT])));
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
        } else if !host.window {
            let phosphors = if host.tints { "" } else { "phosphors, " };
            panel.line("").paragraph(&format!(
                "--window adds {phosphors}faces, the CRT look, scale and full screen."
            ));
        }
        panel
    }
}

/// Says how it went. A value that Set-Up does not offer came from a file or an option, and is left out.
fn save(store: &dyn SetUpStore, fields: Vec<Field>) -> String {
    let offered = fields.into_iter().filter(|field| field.place().is_some());
    match store.save(&offered.map(|field| field.current).collect::<Vec<_>>()) {
        Ok(()) => "Saved in config.toml.".into(),
        Err(error) => format!("Not saved: {error}"),
    }
}
