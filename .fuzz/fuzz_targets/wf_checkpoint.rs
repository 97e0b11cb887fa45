#![no_main]

libfuzzer_sys::fuzz_target!(|json: &[u8]| glasstty::internals::wf::fuzz_checkpoint(json));
