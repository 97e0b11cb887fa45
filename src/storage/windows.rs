//! Where Windows's files differ from Unix's.

use super::Lock;
use std::{
    fs::File,
    io,
    os::windows::fs::OpenOptionsExt,
    path::{self, Component, Path, Prefix},
    thread,
    time::Duration,
};
use windows_sys::Win32::{
    Foundation::ERROR_SHARING_VIOLATION, Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE,
};

/// Whether Windows takes the name for a device or a pipe: `NUL`, `COM1`, and before Windows 11
/// `con.keys` too.
pub(super) fn is_device_name(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    })
}

/// Waits to be the only one who has the file open. The system removes it when it is closed, even
/// after a kill.
pub(super) fn lock_with_temporary_file(path: &Path) -> io::Result<Lock> {
    const RETRY: Duration = Duration::from_millis(10);
    let mut options = File::options();
    options.create(true).truncate(false).write(true);
    options.share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    // Access is also denied for the moment in which the last holder's file is being removed.
    let mut denials = 0..20;
    loop {
        match options.open(path) {
            Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => {}
            Err(cause)
                if cause.kind() == io::ErrorKind::PermissionDenied && denials.next().is_some() => {}
            opened => return opened.map(Lock::new),
        }
        thread::sleep(RETRY);
    }
}
