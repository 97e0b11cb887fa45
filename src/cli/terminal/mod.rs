//! `glasstty terminal`: the tools for writing a description.

pub(super) mod new;

use super::{
    descriptions,
    options::ScreenOptions,
    output,
    session::{self, ProgramNeeds, Session},
};
use crate::{
    Error, Result, convert,
    hardware::terminal::{Action, Description},
    programs::test_card,
    storage::{DATA_LIMIT, Disk, Entry, Files, Folders},
    text,
};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    #[command(subcommand)]
    tool: Tool,
}

#[derive(clap::Subcommand, Debug)]
enum Tool {
    /// Find a terminal's codes by answering questions on it, and save its description
    ///
    /// Run it on the terminal itself, or add --line. With --emulate it runs on a model.
    New(Box<ScreenOptions>),
    /// Name the built-in terminals, and your own
    List(Home),
    /// Print a description, to read or to start a patch from
    Show(Named),
    /// Find the mistakes in a description
    Check(Named),
    /// Print a description made from a terminfo entry, or from a patched ROGUE.COM or QTERM.COM
    Import {
        /// A terminfo name, or a file: a CP/M program, its first 512 bytes, an overlay for it (.HEX
        /// or .COM), or a compiled entry
        source: PathBuf,
        #[command(flatten)]
        home: Home,
    },
    /// Write a description into the patch area of a CP/M ROGUE.COM or QTERM.COM
    Apply(ApplyArgs),
    /// Print a description as a terminfo source, for tic
    Export(Named),
    /// Show a test card that tries the codes of --patch on the real terminal, or of --emulate
    Test(Box<ScreenOptions>),
}

#[derive(clap::Args, Debug)]
struct Home {
    /// Where settings, saves and scores go [env: GLASSTTY_HOME]
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
}

impl Home {
    fn folders(&self) -> Result<Folders> {
        session::folders(self.home.as_deref())
    }
}

#[derive(clap::Args, Debug)]
struct Named {
    /// A terminal as `glasstty terminal list` names it, or a description's file
    #[arg(value_name = "NAME|FILE")]
    name: PathBuf,
    #[command(flatten)]
    home: Home,
}

#[derive(clap::Args, Debug)]
struct ApplyArgs {
    #[command(flatten)]
    terminal: Named,
    /// The program to patch, which is left as it is
    #[arg(value_name = "FILE.COM")]
    program: PathBuf,
    /// Where to write the patched copy
    #[arg(long, short, value_name = "NEW.COM")]
    output: PathBuf,
}

impl Named {
    fn description(&self) -> Result<Description> {
        descriptions::find(&Disk, &self.name, &self.home.folders()?)
    }
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let listing = match args.tool {
        Tool::List(home) => list(&home.folders()?),
        Tool::Show(named) => {
            descriptions::source(&Disk, &named.name, &named.home.folders()?)?.text.into()
        }
        Tool::Check(named) => check(&named)?,
        Tool::Import { source, .. } => import(&source)?,
        Tool::Apply(args) => apply(&args)?,
        Tool::Export(named) => convert::to_terminfo(&named.description()?),
        Tool::New(options) => return new::run(&options),
        Tool::Test(options) => return test(&options),
    };
    output::print(&listing).map(|()| ExitCode::SUCCESS)
}

fn list(folders: &Folders) -> String {
    let own = descriptions::in_folder(&Disk, &folders.terminals());
    let line = |name: &str, description: Result<Description>| {
        let name = text::printable(name);
        match description {
            Ok(found) => format!("{name:11} {:6} {}\n", size(&found), found.name()),
            Err(_) => format!("{name:11} has a mistake; see `glasstty terminal check {name}`\n"),
        }
    };
    let is_replaced = |name: &str| own.iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
    let mut listing: String = Description::built_in_names()
        .filter(|name| !is_replaced(name))
        .map(|name| line(name, descriptions::find(&Disk, name, folders)))
        .collect();
    if !own.is_empty() {
        listing += &format!("\nIn {}:\n", folders.terminals().display());
        listing.extend(
            own.iter().map(|(name, _)| line(name, descriptions::find(&Disk, name, folders))),
        );
    }
    listing
}

fn size(description: &Description) -> String {
    format!("{}x{}", description.columns(), description.rows())
}

fn stop_at(mistakes: &[Error]) -> Result<()> {
    let messages: Vec<_> = mistakes.iter().map(Error::to_string).collect();
    if messages.is_empty() { Ok(()) } else { Err(Error::failure(messages.join("\n"))) }
}

fn check(named: &Named) -> Result<String> {
    let description = named.description()?;
    stop_at(&description.clashes())?;
    let codes = Action::ALL.iter().filter(|&&action| description.code(action).is_some()).count();
    let mut report = format!(
        "{} is ok: {}, {}, {codes} codes, {} key codes\n",
        text::printable(&named.name.to_string_lossy()),
        description.name(),
        size(&description),
        description.keys().count()
    );
    if description.needs_eight_bits() {
        report += "It needs a line with eight data bits.\n";
    }
    Ok(report)
}

fn import(source: &Path) -> Result<String> {
    let origin = source.display().to_string();
    let is_program = source.extension().is_some_and(|ending| {
        ["com", "cpm", "hex"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    });
    let is_path = is_program || origin.contains(std::path::is_separator);
    let is_file = Disk.entry(source).is_some_and(|entry| entry != Entry::Folder);
    let path = if is_path || is_file { source.into() } else { find_terminfo(&origin)? };
    let file = Disk.load(&path, DATA_LIMIT)?;
    if path != source || convert::is_compiled_terminfo(&file) && !is_program {
        convert::from_terminfo(&origin, &file)
    } else {
        convert::from_patch_area(&origin, &file)
    }
}

fn apply(args: &ApplyArgs) -> Result<String> {
    let description = args.terminal.description()?;
    stop_at(&description.doubtful_spellings())?;
    let program = Disk.load(&args.program, DATA_LIMIT)?;
    let origin = args.program.display().to_string();
    let patched = convert::apply_to_patch_area(&description, &origin, &program)?;
    crate::storage::file_uses::check_unused(&args.output)?;
    Disk.store(&args.output, &patched.bytes)?;
    patched.warnings.iter().for_each(|warning| output::remark(warning));
    Ok(format!("{} is {origin} patched for the {}.\n", args.output.display(), description.name()))
}

fn find_terminfo(name: &str) -> Result<PathBuf> {
    descriptions::terminfo_file(name).ok_or_else(|| {
        Error::failure(format!(
            "there is no file and no terminfo entry named `{name}`; `toe -a` lists the entries, \
             and the package ncurses-term has those of most period terminals"
        ))
    })
}

fn test(options: &ScreenOptions) -> Result<ExitCode> {
    let needs = ProgramNeeds {
        title: "Test card",
        sends_raw_codes: true,
        keeps_function_keys: true,
        ..ProgramNeeds::default()
    };
    let session = Session::prepare(options, needs)?;
    let description = match (&session.settings.patch, session.settings.terminal_for_run()) {
        (Some(_), Some(_)) => {
            return Err(Error::usage(
                "the card tests one terminal; leave out --patch or --emulate",
            ));
        }
        (Some(patch), None) => session.find(patch)?,
        (None, _) => session.description("tvi925")?,
    };
    session.run_on(&description, |machine| test_card::show(machine, &description))
}
