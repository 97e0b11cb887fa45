//! The library as someone outside the crate uses it: through public items only.

#[path = "../common/mod.rs"]
mod common;

mod built_in;
mod buttons;
mod data_folder;
mod hosting;
mod program;
mod resuming;
mod saves;

use glasstty::{
    Machine,
    hardware::{AdapterKind, AnsiSys, Device},
};

fn console() -> Box<dyn Device> {
    Box::new(AnsiSys::new(AdapterKind::Vga))
}

fn text(machine: &mut Machine) -> String {
    machine.frame().screen().text()
}
