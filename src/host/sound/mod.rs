//! Sounds the speaker, or records it.

#[cfg(target_os = "linux")]
mod alsa;
mod live;
#[cfg(any(target_os = "macos", windows))]
mod system;
mod wav;

pub(crate) use live::Loudspeaker;
pub(crate) use wav::Recording;

/// Opens the platform's usual sound device, if it has one.
fn open_card() -> Option<Box<dyn live::Card>> {
    #[cfg(target_os = "linux")]
    return Some(Box::new(alsa::Alsa::open()?));
    #[cfg(any(target_os = "macos", windows))]
    return Some(Box::new(system::System::open()?));
    #[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
    None
}
