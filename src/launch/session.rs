//! Wires a program to a machine, a host and whatever records the run.

use super::{
    idle_options::{DeviceKind, Outlets},
    options::ScreenOptions,
    output, recorders,
};
use crate::{
    Error, ErrorKind, Machine, Result,
    hardware::{AnsiSys, Colouring, Device, Rasteriser, raster::Monitor, terminal::Description},
    host::{
        clock,
        headless::Headless,
        line::serial::LineSettings,
        modern::{self, Modern},
        patched::Patched,
        plain::Plain,
        signals,
        window::Window,
    },
    machine::{Appearance, Host, MachineBuilder, Manners, OwnOption, script::Script},
    settings::{self, Setting, SettingName, Settings, descriptions},
    storage::{DATA_LIMIT, Disk, Files, Folders},
};
use std::{
    any::Any,
    cell::RefCell,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
    rc::Rc,
};

/// What a program asks of its run, beyond the user's options.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ProgramNeeds<'a> {
    /// For the window.
    pub title: &'a str,
    /// For a recording, if this name alone is enough to start the program again.
    pub program: &'a str,
    /// It will ask [`Machine::shows_pixels`], so the terminal must be asked first.
    pub graphics: bool,
    pub plain: PlainText,
    /// F2 does not open Set-Up: it is the program's own, or any key ends the program.
    pub keeps_function_keys: bool,
    /// Standard input carries data, so keys must come from the terminal itself.
    pub reads_stdin: bool,
    /// A patched terminal gets the program's own bytes, in place of pictures.
    pub sends_raw_codes: bool,
    /// It runs on a real terminal, for which this stands in place of any patch in the settings.
    pub real_terminal: Option<&'a Description>,
    /// It starts other programs, each on its own device.
    pub is_menu: bool,
    /// It opens a line itself, to which the port's settings apply.
    pub opens_line: bool,
    pub own_options: &'a [OwnOption],
}

/// When a program runs as plain lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PlainText {
    #[default]
    Never,
    /// When input or output is no terminal, and the command line names no host.
    IfPiped,
    Always,
}

/// Runs a program on the terminal that `--emulate` names, or else on `default`.
pub(crate) fn on_terminal(
    options: &ScreenOptions,
    needs: ProgramNeeds,
    default: &str,
    program: impl FnOnce(&mut Machine, &Description) -> Result<()>,
) -> Result<ExitCode> {
    let session = Session::prepare(options, needs)?;
    let description = session.description(default)?;
    session.run_on(&description, |machine| program(machine, &description))
}

/// The folders for `--home`, else for `GLASSTTY_HOME`, else the platform's.
pub(crate) fn folders(home: Option<&Path>) -> Result<Folders> {
    named_home(home).map_or_else(Folders::platform, |home| Ok(Folders::under(&home)))
}

fn named_home(home: Option<&Path>) -> Option<PathBuf> {
    home.map(PathBuf::from).or_else(|| {
        std::env::var_os("GLASSTTY_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
    })
}

/// A run whose options are settled, before anything is opened.
pub(crate) struct Session<'a> {
    pub options: ScreenOptions,
    pub settings: Settings,
    pub folders: Folders,
    script: RefCell<Script>,
    needs: ProgramNeeds<'a>,
    plain: bool,
    /// Noted at the start, since some commands take the screenshot out of the options.
    takes_pictures: bool,
    /// For the user to read once the screen is gone.
    remarks: RefCell<Vec<String>>,
}

impl<'a> Session<'a> {
    pub fn prepare(options: &ScreenOptions, needs: ProgramNeeds<'a>) -> Result<Self> {
        let piped = !io::stdin().is_terminal() || !io::stdout().is_terminal();
        let plain = match needs.plain {
            PlainText::Always if options.shows_elsewhere() => {
                return Err(Error::usage(
                    "--plain shows no screen; leave out either it or --window, --patch and --headless",
                ));
            }
            PlainText::Always => true,
            PlainText::IfPiped => piped && !options.shows_elsewhere(),
            PlainText::Never => false,
        };
        let throwaway = options.headless && named_home(options.home.as_deref()).is_none();
        let folders =
            if throwaway { Folders::throwaway()? } else { folders(options.home.as_deref())? };
        let script = match &options.keys {
            Some(path) => {
                Script::parse(Disk.load_text(path, DATA_LIMIT)?, &path.display().to_string())?
            }
            None => Script::default(),
        };
        // These runs do not show where the file says, and a pipe is not paced.
        let implied = [
            (plain || options.headless || needs.real_terminal.is_some())
                .then(|| Setting::switch(SettingName::Window, false)),
            (!plain && needs.real_terminal.is_none() && options.implies_window())
                .then(|| Setting::switch(SettingName::Window, true)),
            plain.then(|| Setting::unset(SettingName::Baud)),
        ];
        let given = Vec::from_iter(implied.into_iter().flatten().chain(options.settings.0.clone()));
        let settings =
            Settings::merge(&settings::file::load(&Disk, &folders)?, &script.settings(), &given);
        if settings.window {
            // The command has done this at its start. A program on the library has not.
            crate::host::window::input_method::use_xlib_input_method();
        }
        if settings.line.is_some() && settings.patch.is_none() && needs.real_terminal.is_none() {
            return Err(Error::usage("--line needs --patch, to say which terminal is on the port"));
        }
        let takes_pictures = options.takes_pictures();
        let (options, script, remarks) = (options.clone(), script.into(), RefCell::default());
        Ok(Self { options, settings, folders, script, needs, plain, takes_pictures, remarks })
    }

    /// For a program whose device cannot be changed. `reason` says why.
    pub fn refuse_emulate(&self, reason: &str) -> Result<()> {
        match self.settings.terminal_for_run() {
            Some(_) => Err(Error::usage(format!(
                "{reason}, so leave out --emulate; to play it on a real terminal, use --patch"
            ))),
            None => Ok(()),
        }
    }

    pub fn find(&self, terminal: &Path) -> Result<Description> {
        descriptions::find(&Disk, terminal, &self.folders)
    }

    /// The terminal that the settings choose for a program that usually runs on `usual`.
    pub fn description(&self, usual: &str) -> Result<Description> {
        self.find(self.settings.terminal_or(usual))
    }

    pub fn rasteriser(&self) -> Result<Rasteriser> {
        self.rasteriser_for(&self.settings)
    }

    fn rasteriser_for(&self, settings: &Settings) -> Result<Rasteriser> {
        let font = settings.font.as_deref().map(|path| descriptions::load_font(&Disk, path));
        Ok(Rasteriser::with_monitor(Monitor {
            font: font.transpose()?.map(Into::into),
            face: descriptions::chosen_face(settings, &Disk, &self.folders)?,
            phosphor: settings.phosphor,
        }))
    }

    /// Runs a program on the model of this terminal.
    pub fn run_on(
        &self,
        terminal: &Description,
        program: impl FnOnce(&mut Machine) -> Result<()>,
    ) -> Result<ExitCode> {
        self.run(terminal.device(self.settings.adapter), program)
    }

    pub fn run(
        &self,
        mut device: Box<dyn Device>,
        program: impl FnOnce(&mut Machine) -> Result<()>,
    ) -> Result<ExitCode> {
        let options = &self.options;
        if options.dump_vram.is_some() && device.frame().screen().colouring() == Colouring::Phosphor
        {
            return Err(Error::usage(
                "--dump-vram is for DOS screens; for a terminal, use --dump-text",
            ));
        }
        let script = self.script.take();
        let (seed, now) = script.seed_and_time(options.seed, options.now, clock::local_time);
        let manners = Manners::classic_if(self.settings.classic);
        let rasteriser = self.rasteriser()?;
        options.refuse_idle(&self.outlets(device.as_mut()))?;
        let observers =
            recorders::observers(options, &rasteriser, seed, now, manners, self.needs.program)?;
        let mut builder =
            MachineBuilder::with_boxed_host(self.host(rasteriser)?).seed(seed).now(now);
        // Not before, since opening a window can block, and there is no game to save yet.
        let _catching = signals::catch();
        let mut settings = self.settings.clone();
        // A real port paces itself.
        settings.baud.take_if(|_| settings.line.is_some());
        (builder.merged_settings, builder.script) = (Some(settings), script);
        (builder.files, builder.folders) = (Rc::new(Disk), self.folders.clone());
        (builder.observers, builder.own_options) = (observers, self.needs.own_options.into());
        builder.has_set_up = !(self.needs.keeps_function_keys || self.plain);
        let mut machine = builder.build(device)?;
        let outcome = program(&mut machine);
        let farewells = [self.remarks.take(), machine.take_farewells()].concat();
        let finished = machine.finish();
        farewells.iter().for_each(|farewell| output::remark(farewell));
        match outcome {
            Err(error) if matches!(error.kind(), ErrorKind::Usage | ErrorKind::Failure) => {
                Err(error)
            }
            _ => finished.map(|()| ExitCode::SUCCESS),
        }
    }

    fn outlets(&self, device: &mut dyn Device) -> Outlets {
        let (options, settings) = (&self.options, &self.settings);
        let line = settings.patch.is_some() || self.needs.real_terminal.is_some();
        let modern_terminal = !(self.plain || options.headless || settings.window || line);
        let is_pc = (&*device as &dyn Any).is::<AnsiSys>();
        let frame = device.frame();
        let has_colours =
            !matches!(frame.screen().colouring(), Colouring::Monochrome | Colouring::Phosphor);
        let kind = DeviceKind { is_pc, has_face: frame.face.is_some(), has_colours };
        let is_recorded = options.record_sound.is_some();
        let sound = settings.sound && (!options.headless || is_recorded);
        Outlets {
            window: settings.window,
            modern_terminal,
            tints: modern_terminal && modern::has_colours(),
            plain: self.plain,
            pixels: settings.window || self.takes_pictures,
            sound,
            sound_of_face: sound && (settings.key_click || is_recorded),
            line: line || self.needs.opens_line,
            graphics_modes: self.needs.graphics,
            device: (!self.needs.is_menu).then_some(kind),
        }
    }

    fn host(&self, rasteriser: Rasteriser) -> Result<Box<dyn Host>> {
        Ok(if self.plain {
            Box::new(Plain::new()?)
        } else if self.options.headless {
            Box::new(Headless::new()?)
        } else if self.settings.window {
            Box::new(self.window(&self.settings, rasteriser)?)
        } else if let Some(description) = self.patched_terminal()? {
            let line = self.settings.line.as_deref();
            let mut patched = Patched::open(
                &description,
                line,
                LineSettings::of(&self.settings),
                self.needs.reads_stdin,
            )?;
            if self.needs.sends_raw_codes {
                patched.pass_bytes_through();
            }
            Box::new(patched)
        } else {
            Box::new(self.modern_terminal()?)
        })
    }

    fn patched_terminal(&self) -> Result<Option<Description>> {
        match self.needs.real_terminal {
            Some(terminal) => Ok(Some(terminal.clone())),
            None => self.settings.patch.as_deref().map(|patch| self.find(patch)).transpose(),
        }
    }

    pub fn window(&self, settings: &Settings, rasteriser: Rasteriser) -> Result<Window> {
        let title = if self.needs.title.is_empty() {
            "glasstty".into()
        } else {
            format!("{} - glasstty", self.needs.title)
        };
        let appearance = Appearance::of(settings, rasteriser.monitor.face.clone());
        Window::open(title, rasteriser, appearance)
    }

    /// On any other host it does nothing, as in a replay.
    pub fn leave_terminal_for_window(&self, machine: &mut Machine) -> Result<()> {
        if machine.is_in_modern_terminal() {
            let rasteriser = self.rasteriser_for(machine.settings())?;
            machine.replace_host(Box::new(self.window(machine.settings(), rasteriser)?));
        }
        Ok(())
    }

    pub fn modern_terminal(&self) -> Result<Modern> {
        let keyboard =
            io::stdin().is_terminal() || self.needs.reads_stdin && modern::has_keyboard();
        if !keyboard || !io::stdout().is_terminal() {
            return Err(Error::usage(
                "there is no terminal to show this on; use --headless to run without one, or --window",
            ));
        }
        let mut terminal = Modern::open(self.settings.graphics)?;
        terminal.set_appearance(Appearance::of(&self.settings, None));
        if self.needs.graphics {
            self.remarks.borrow_mut().extend(terminal.find_graphics()?);
        }
        Ok(terminal)
    }
}
