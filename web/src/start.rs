//! Builds the machine. A mistake in the address or in the stored settings never keeps it from starting.

use crate::{
    host::{Browser, JobWaits},
    messages::{Job, Start},
    notify,
    sound::Loudspeaker,
    storage::BrowserStorage,
};
use glasstty::{
    Error, Machine, Result,
    built_in::BuiltIn,
    hardware::{AdapterKind, AnsiSys},
    hosting::MachineBuilder,
};
use std::{cell::Cell, rc::Rc};

/// The machine and its first job. The user is told of whatever is left out.
pub fn machine_and_job(start: &Start, job_waits: &JobWaits) -> Result<(Machine, Job)> {
    let hides_settings = Rc::new(Cell::new(false));
    let builder = || {
        MachineBuilder::new(Browser::new(start.view, JobWaits::clone(job_waits)))
            .storage(BrowserStorage { hides_settings: Rc::clone(&hides_settings) })
            .observer(Loudspeaker::default())
            .with_set_up()
    };
    let started = as_addressed(builder(), start).or_else(|_| {
        // Either may be at fault, or both.
        if let Err(mistake) = build(builder()) {
            notify(&format!(
                "The stored settings are not used: {mistake}. Files can download or delete config.toml."
            ));
            hides_settings.set(true);
        }
        as_addressed(builder(), start).or_else(|mistake| {
            notify(&format!("This is the menu, because the address has a mistake: {mistake}."));
            Ok((build(builder())?, Job::Menu))
        })
    });
    // Set-Up must see the file, or it would save over it.
    hides_settings.set(false);
    started
}

fn as_addressed(mut builder: MachineBuilder, start: &Start) -> Result<(Machine, Job)> {
    if let Some(name) = &start.program {
        name.parse::<BuiltIn>()?;
    }
    if let Some(seed) = &start.seed {
        let refusal =
            |_| Error::usage(format!("`{seed}` is no seed; give a whole number, as in seed=7"));
        builder = builder.seed(seed.parse().map_err(refusal)?);
    }
    if let Some(now) = &start.now {
        builder = builder.now(now.parse()?);
    }
    // An address may carry other things too, such as a site's marks on its links.
    for (name, value) in start.settings.iter().filter(|(name, _)| MachineBuilder::is_setting(name))
    {
        builder = builder.setting(name, value);
    }
    Ok((build(builder)?, start.program.clone().map_or(Job::Menu, |name| Job::Program { name })))
}

fn build(builder: MachineBuilder) -> Result<Machine> {
    builder.build(Box::new(AnsiSys::new(AdapterKind::Vga)))
}
