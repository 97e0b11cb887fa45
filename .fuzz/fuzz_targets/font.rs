#![no_main]

#[path = "../../tests/adapter/fuzz_font.rs"]
mod fuzz_font;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz_font::fuzz_font(bytes));
