#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| skillcue_fuzz::envelope(bytes));
