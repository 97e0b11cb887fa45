#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| glasstty::internals::master::fuzz_statistics(bytes));
