#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| glasstty::internals::installer::fuzz_answers(bytes));
