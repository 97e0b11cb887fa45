//! The same work beside the fastest peers, in one run, ending in a table of ratios.
//!
//! Each comparison first checks that both sides give the same screen or pixels.

mod cpm;
mod frames;
mod patched;
mod pixels;
mod processes;
mod race;
mod streams;

fn main() {
    let mut race = race::Race::from_arguments();
    streams::run(&mut race);
    frames::run(&mut race);
    patched::run(&mut race);
    pixels::run(&mut race);
    processes::run(&mut race);
    cpm::run(&mut race);
    let cost = glasstty::internals::rogue::line_cost("tvi925");
    race.note(format!(
        "Televideo bytes for a move in Rogue, over {} moves: median {}, mean {:.1}, 95th percentile {}.",
        cost.samples, cost.median, cost.mean, cost.percentile_95
    ));
    race.finish();
}
