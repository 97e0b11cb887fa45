//! Wires a program to a machine, a host and whatever records the run.

use super::{options::ScreenOptions, output, recorders, same_file, settings::merge};
use crate::{
    Error, ErrorKind, Machine, Result,
    hardware::{AdapterKind, AnsiSys, Device, Rasteriser, raster::Monitor, terminal::Description},
    host::{
        clock,
        headless::Headless,
        inline::Protocol,
        line::serial::LineSettings,
        modern::{self, Modern, Pixels},
        patched::Patched,
        plain::Plain,
        signals, stream,
        window::Window,
    },
    machine::{
        Host, OwnOption, Setup, SoundSettings,
        choice::{Appearance, NextProgram},
        script::Script,
    },
    settings::{self, Graphics, SettingsFolder, UserSettings, descriptions},
    storage::{DATA_LIMIT, Disk, Files, Folders},
};
use std::{
    cell::RefCell,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
    rc::Rc,
};

/// What a program asks of its run, beyond the user's options.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs<'a> {
    /// For the window.
    pub title: &'a str,
    /// A DOS program's own choice of adapter, which beats `--adapter`.
    pub adapter: Option<AdapterKind>,
    /// It will ask [`Machine::shows_pixels`], so the terminal must be asked first.
    pub graphics: bool,
    pub plain: PlainText,
    /// F2 does not open Set-Up: it is the program's own, or any key ends the program.
    pub keeps_function_keys: bool,
    /// Standard input carries data, so keys must come from the terminal itself.
    pub reads_stdin: bool,
    /// A patched terminal gets the program's own bytes, in place of pictures.
    pub sends_raw_codes: bool,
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

/// Runs a DOS program: on the ANSI.SYS console and its adapter.
pub(crate) fn on_dos(
    options: &ScreenOptions,
    needs: Needs,
    program: impl FnOnce(&mut Machine) -> Result<()>,
) -> Result<ExitCode> {
    let session = Session::prepare(options, needs)?;
    let console = AnsiSys::new(session.dos_adapter()?);
    session.run(Box::new(console), program)
}

/// Runs a program on the terminal that `--emulate` names, or else on `default`.
pub(crate) fn on_terminal(
    options: &ScreenOptions,
    needs: Needs,
    default: &str,
    program: impl FnOnce(&mut Machine, &Description) -> Result<()>,
) -> Result<ExitCode> {
    let session = Session::prepare(options, needs)?;
    let description = session.description(default)?;
    session.run(description.device(session.adapter()), |machine| program(machine, &description))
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
    /// The command line's, filled in from the settings file.
    pub options: ScreenOptions,
    pub folders: Folders,
    needs: Needs<'a>,
    plain: bool,
    /// For the user to read once the screen is gone.
    remarks: RefCell<Vec<String>>,
}

impl<'a> Session<'a> {
    pub fn prepare(given: &ScreenOptions, needs: Needs<'a>) -> Result<Self> {
        let piped = !io::stdin().is_terminal() || !io::stdout().is_terminal();
        let plain = match needs.plain {
            PlainText::Always if given.names_host() && !given.no_window => {
                return Err(Error::usage(
                    "--plain shows no screen; leave out either it or --window, --patch and --headless",
                ));
            }
            PlainText::Always => true,
            PlainText::IfPiped => piped && (given.no_window || !given.names_host()),
            PlainText::Never => false,
        };
        let throwaway = given.headless && named_home(given.home.as_deref()).is_none();
        let folders =
            if throwaway { Folders::throwaway()? } else { folders(given.home.as_deref())? };
        let mut options =
            ScreenOptions { window: given.window || given.fullscreen, ..given.clone() };
        merge(UserSettings::load(&Disk, &folders)?, &mut options);
        // The inputs that the command line names have been checked already.
        let settings = settings::path(&folders);
        let inputs = [
            Some(settings.as_path()),
            options.font.as_deref(),
            options.face.as_deref(),
            options.patch.as_deref(),
        ];
        same_file::check(&Vec::from_iter(inputs.into_iter().flatten()), &options.outputs())?;
        if plain {
            options.baud = given.baud;
        } else if options.line.is_some() && options.patch.is_none() {
            return Err(Error::usage("--line needs --patch, to say which terminal is on the port"));
        }
        if !options.window {
            let asked = [(given.crt, "--crt"), (given.scale.is_some(), "--scale")];
            for (_, option) in asked.into_iter().filter(|(is_given, _)| *is_given) {
                output::remark(&format!("{option} needs --window, and does nothing without it."));
            }
        }
        Ok(Self { options, folders, needs, plain, remarks: RefCell::default() })
    }

    pub fn adapter(&self) -> AdapterKind {
        self.needs.adapter.or(self.options.adapter).unwrap_or_default()
    }

    /// The adapter for a DOS program, which refuses `--emulate`.
    pub fn dos_adapter(&self) -> Result<AdapterKind> {
        match self.options.emulate {
            Some(_) => Err(Error::usage(
                "this is a DOS program, so leave out --emulate; to play it on a real terminal, use --patch",
            )),
            None => Ok(self.adapter()),
        }
    }

    /// The terminal that the command line or the settings name, if they do.
    pub fn chosen_terminal(&self) -> Option<&Path> {
        self.options.emulate.as_deref().or(self.options.usual_terminal.as_deref())
    }

    pub fn find(&self, terminal: &Path) -> Result<Description> {
        descriptions::find(&Disk, terminal, &self.folders)
    }

    /// The settings' terminal stands in for a default that is a terminal, and not for DOS's console.
    pub fn description(&self, default: &str) -> Result<Description> {
        let chosen = if default == "ansi.sys" {
            self.options.emulate.as_deref()
        } else {
            self.chosen_terminal()
        };
        self.find(chosen.unwrap_or(default.as_ref()))
    }

    /// The patched terminal, if it has less than 80x24. Adventure can wrap and page its text to that.
    pub fn small_patched_terminal(&self) -> Result<Option<Description>> {
        let patch = self.options.patch.as_deref().filter(|_| !(self.options.window || self.plain));
        let real = patch.map(|patch| self.find(patch)).transpose()?;
        Ok(real.filter(|real| real.columns() < 80 || real.rows() < 24))
    }

    pub fn rasteriser(&self) -> Result<Rasteriser> {
        let font = self
            .options
            .font
            .as_deref()
            .map(|path| descriptions::load_font(&Disk, path))
            .transpose()?;
        let find_face = |name| descriptions::find_face(&Disk, name, &self.folders);
        let face = self.options.face.as_deref().map(find_face).transpose()?;
        let phosphor = self.options.phosphor;
        Ok(Rasteriser::with_monitor(Monitor { face, font: font.map(Into::into), phosphor }))
    }

    pub fn run(
        &self,
        mut device: Box<dyn Device>,
        program: impl FnOnce(&mut Machine) -> Result<()>,
    ) -> Result<ExitCode> {
        let options = &self.options;
        if options.dump_vram.is_some()
            && device.frame().screen().colouring() == crate::hardware::Colouring::Phosphor
        {
            return Err(Error::usage(
                "--dump-vram is for DOS screens; for a terminal, use --dump-text",
            ));
        }
        let mut script = match &options.keys {
            Some(path) => {
                Script::parse(Disk.load_text(path, DATA_LIMIT)?, &path.display().to_string())?
            }
            None => Script::default(),
        };
        // The command line wins over a script that asks for text.
        script.pixels.take_if(|_| options.graphics.is_some());
        let (seed, now) = script.seed_and_time(options.seed, options.now, clock::local_time);
        let manners = options.manners().or(script.manners()).unwrap_or(options.usual_manners);
        let rasteriser = self.rasteriser()?;
        let face = rasteriser.monitor.face.clone();
        let observers = recorders::observers(options, &rasteriser, seed, now, manners)?;
        let host = self.host(rasteriser)?;
        // Not before, since opening a window can block, and there is no game to save yet.
        let _catching = signals::catch();
        let setup = Setup {
            seed,
            now,
            next_program: NextProgram {
                terminal: self.chosen_terminal().map(PathBuf::from),
                adapter: options.adapter.unwrap_or_default(),
                manners,
            },
            face_name: options.face.clone(),
            script,
            // A real port paces itself.
            baud: options.baud.filter(|_| options.line.is_none()),
            sound: SoundSettings { is_on: !options.no_sound, key_click: options.click, face },
            files: Rc::new(Disk),
            folders: self.folders.clone(),
            observers,
            own_options: self.needs.own_options.into(),
        };
        let mut machine = Machine::new(device, host, setup);
        if !(self.needs.keeps_function_keys || self.plain) {
            machine.offer_set_up(Rc::new(SettingsFolder {
                files: Rc::new(Disk),
                folders: self.folders.clone(),
            }));
        }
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

    fn host(&self, rasteriser: Rasteriser) -> Result<Box<dyn Host>> {
        let options = &self.options;
        Ok(if self.plain {
            Box::new(Plain::new()?)
        } else if options.headless {
            Box::new(Headless::new(options.graphics != Some(Graphics::Text))?)
        } else if options.window {
            Box::new(self.window(rasteriser)?)
        } else if let Some(patch) = &options.patch {
            let description = self.find(patch)?;
            let settings =
                LineSettings { baud: options.baud, format: options.format, flow: options.flow };
            let line = options.line.as_deref();
            let mut patched = Patched::open(&description, line, settings, self.needs.reads_stdin)?;
            if self.needs.sends_raw_codes {
                patched.pass_bytes_through();
            }
            Box::new(patched)
        } else {
            Box::new(self.modern_terminal()?)
        })
    }

    pub fn window(&self, rasteriser: Rasteriser) -> Result<Window> {
        let title = if self.needs.title.is_empty() {
            "glasstty".into()
        } else {
            format!("{} - glasstty", self.needs.title)
        };
        let Monitor { phosphor, face, .. } = rasteriser.monitor.clone();
        let ScreenOptions { crt, scale, fullscreen: full_screen, .. } = self.options;
        Window::open(title, rasteriser, Appearance { phosphor, face, crt, scale, full_screen })
    }

    /// On any other host it does nothing, as in a replay.
    pub fn leave_terminal_for_window(&self, machine: &mut Machine) -> Result<()> {
        if machine.is_in_modern_terminal() {
            let mut rasteriser = self.rasteriser()?;
            rasteriser.monitor.phosphor = machine.appearance().phosphor;
            // A window opens more surely in a process with one thread.
            stream::release();
            machine.replace_host(Box::new(self.window(rasteriser)?));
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
        let mut terminal = Modern::open(match self.options.graphics.unwrap_or_default() {
            Graphics::Auto => Pixels::Detect,
            Graphics::Kitty => Pixels::By(Protocol::Kitty),
            Graphics::Sixel => Pixels::By(Protocol::Sixel),
            Graphics::Text => Pixels::Never,
        })?;
        terminal.set_appearance(Appearance {
            phosphor: self.options.phosphor,
            ..Appearance::default()
        });
        if self.needs.graphics {
            self.remarks.borrow_mut().extend(terminal.find_graphics()?);
        }
        Ok(terminal)
    }
}
