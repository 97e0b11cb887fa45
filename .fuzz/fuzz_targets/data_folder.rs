#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| glasstty::internals::guests::fuzz_data_folder(bytes));
