#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| glasstty::internals::window::fuzz_terminal_answers(
    bytes
));
