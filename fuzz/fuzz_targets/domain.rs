//! A file's text, loaded as a scene.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(text) = str::from_utf8(input) {
        wile_fuzz::try_scene(text);
    }
});
