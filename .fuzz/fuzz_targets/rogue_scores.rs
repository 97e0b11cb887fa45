#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| glasstty::internals::rogue::fuzz_scores(bytes));
