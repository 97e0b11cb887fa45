#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| glasstty::internals::master::fuzz_checkpoint(text));
