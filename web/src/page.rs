//! The boundary with the page's script. A message is JSON, and may have bytes with it.

#![allow(unsafe_code, reason = "imports and exports are the boundary")]

use crate::messages::{Question, Update};
use serde::{Serialize, de::DeserializeOwned};

mod imports {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        /// Milliseconds since the page was opened.
        pub safe fn time() -> f64;
        /// Seconds since local midnight on 1 January 1970.
        pub safe fn local_time() -> f64;
        /// The script only reads the two buffers, and only during the call.
        pub safe fn tell(json: *const u8, json_length: usize, bytes: *const u8, length: usize);
        /// The one import that suspends the module. It returns once the script has an answer.
        pub safe fn ask(json: *const u8, json_length: usize, bytes: *const u8, length: usize);
        pub safe fn answer_length(part: super::AnswerPart) -> usize;
        /// Writes `answer_length(part)` bytes.
        pub fn copy_answer(part: super::AnswerPart, to: *mut u8);
    }
}

pub use imports::{local_time, time};

#[derive(Clone, Copy)]
#[repr(u32)]
enum AnswerPart {
    Json = 0,
    Bytes = 1,
}

pub fn tell(update: &Update, bytes: &[u8]) {
    let json = to_json(update);
    imports::tell(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len());
}

pub fn ask<T: DeserializeOwned>(question: &Question, bytes: &[u8]) -> (T, Vec<u8>) {
    let json = to_json(question);
    imports::ask(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len());
    let answer = serde_json::from_slice(&answer(AnswerPart::Json));
    (answer.expect("the script is of the same build"), self::answer(AnswerPart::Bytes))
}

fn answer(part: AnswerPart) -> Vec<u8> {
    let mut bytes = vec![0; imports::answer_length(part)];
    // SAFETY: the buffer has the length that the script gave for this part.
    unsafe { imports::copy_answer(part, bytes.as_mut_ptr()) };
    bytes
}

fn to_json(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("messages have only text for keys")
}

// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn run() {
    crate::run();
}

/// Memory that is never freed, for Asyncify to keep the call stack in.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn reserve(bytes: usize) -> *mut u64 {
    vec![0; bytes.div_ceil(size_of::<u64>())].leak().as_mut_ptr()
}
