//! ALSA, loaded when first needed, so that neither building nor starting depends on it.

#![allow(unsafe_code)]

use super::live::Card;
use libloading::Library;
use std::{
    ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void},
    ptr,
    sync::LazyLock,
};

const RATE: u32 = 48_000;
const LATENCY_MICROSECONDS: c_uint = 50_000;
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
/// File, line, function, error number, format and a `va_list`, which is passed as a pointer.
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

struct Calls {
    set_thread_error_handler: unsafe extern "C" fn(ErrorHandler) -> *const c_void,
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    writei: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    drain: unsafe extern "C" fn(Pcm) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    _library: Library,
}

static CALLS: LazyLock<Option<Calls>> = LazyLock::new(|| load().ok());

fn load() -> Result<Calls, libloading::Error> {
    // SAFETY: the types are those in ALSA's headers, and the pointers live as long as the library,
    // which is kept beside them.
    unsafe {
        let library = Library::new("libasound.so.2")?;
        Ok(Calls {
            set_thread_error_handler: *library.get("snd_lib_error_set_local")?,
            open: *library.get("snd_pcm_open")?,
            set_params: *library.get("snd_pcm_set_params")?,
            writei: *library.get("snd_pcm_writei")?,
            recover: *library.get("snd_pcm_recover")?,
            drain: *library.get("snd_pcm_drain")?,
            close: *library.get("snd_pcm_close")?,
            _library: library,
        })
    }
}

/// The `default` device, which is PipeWire or PulseAudio on most desktops.
pub(super) struct Alsa {
    calls: &'static Calls,
    pcm: Pcm,
}

impl Alsa {
    pub fn open() -> Option<Self> {
        extern "C" fn ignore(
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: *mut c_void,
        ) {
        }

        let calls = CALLS.as_ref()?;
        // ALSA's own handler prints on standard error, over the game.
        // SAFETY: `ignore` has the handler's type, and touches nothing.
        unsafe { (calls.set_thread_error_handler)(ignore) };
        let mut pcm = ptr::null_mut();
        // SAFETY: the name is a C string and `pcm` is there to be written.
        if unsafe { (calls.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) } < 0 {
            return None;
        }
        let card = Self { calls, pcm };
        let (format, access, channels, resample) = (FORMAT_S16, ACCESS_RW_INTERLEAVED, 1, 1);
        // SAFETY: the handle is open.
        let status = unsafe {
            (calls.set_params)(pcm, format, access, channels, RATE, resample, LATENCY_MICROSECONDS)
        };
        (status >= 0).then_some(card)
    }
}

impl Card for Alsa {
    fn rate(&self) -> u32 {
        RATE
    }

    fn write(&mut self, mut samples: &[i16]) -> Option<()> {
        const ATTEMPTS: usize = 8;
        for _ in 0..ATTEMPTS {
            // SAFETY: the handle is open, and with one channel a frame is one sample.
            let written = unsafe {
                (self.calls.writei)(self.pcm, samples.as_ptr(), samples.len() as c_ulong)
            };
            match usize::try_from(written) {
                Ok(count) if count >= samples.len() => return Some(()),
                Ok(count) => samples = &samples[count..],
                // SAFETY: the handle is open. This mends an underrun, a suspend or a signal.
                Err(_) if unsafe { (self.calls.recover)(self.pcm, written as c_int, 1) } >= 0 => {}
                Err(_) => break,
            }
        }
        None
    }
}

impl Drop for Alsa {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe {
            (self.calls.drain)(self.pcm);
            (self.calls.close)(self.pcm);
        }
    }
}
