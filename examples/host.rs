//! A whole host, which needs no terminal: it types its argument and prints the last screen.
//! Try `cargo run --example host`, or `cargo run --example host -- master bbgg`.

use glasstty::{
    Error, Result,
    built_in::BuiltIn,
    hardware::{AdapterKind, AnsiSys, Frame, Key},
    hosting::{Capabilities, Event, Host, MachineBuilder, Observer},
};
use std::{collections::VecDeque, time::Duration};

struct Typist(VecDeque<Key>);

impl Host for Typist {
    fn capabilities(&self) -> Capabilities {
        let mut capabilities = Capabilities::default();
        // Nobody is watching, so pauses need not take time.
        capabilities.virtual_time = true;
        capabilities
    }

    fn time(&self) -> Duration {
        Duration::ZERO
    }

    fn show(&mut self, _: &Frame) -> Result<()> {
        Ok(())
    }

    fn wait(&mut self, _: &Frame, limit: Option<Duration>) -> Result<Event> {
        match limit {
            Some(_) => Ok(Event::Timeout),
            None => self.0.pop_front().map(Event::Key).ok_or_else(Error::hang_up),
        }
    }
}

struct LastScreen;

impl Observer for LastScreen {
    fn finish(&mut self, last: &Frame, _: Duration) -> Result<()> {
        print!("{}", last.screen().text());
        Ok(())
    }
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let program: BuiltIn = arguments.next().as_deref().unwrap_or("rogue").parse()?;
    let keys = arguments.next().unwrap_or(" lljj".into());
    let host = Typist(keys.chars().map(Key::from_ascii).collect());
    let builder = MachineBuilder::new(host).seed(7).observer(LastScreen);
    let mut machine = builder.build(Box::new(AnsiSys::new(AdapterKind::Vga)))?;
    match program.run(&mut machine) {
        Err(error) if !error.is_hang_up() => Err(error),
        _ => machine.finish(),
    }
}
