//! The screenshot key's files: `glasstty-001.png` and so on, in the working folder.

use crate::{
    Error, Result,
    display::scaled::ScaledPicture,
    hardware::{colour::Rgb, frame::Frame, raster::Rasteriser},
    host::picture::{Shape, write_png},
};
use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// Saves the frame at the mode's own resolution, as `--screenshot` does.
pub(super) fn of_frame(frame: &Frame, rasteriser: &Rasteriser) -> Result<PathBuf> {
    save(|png| write_png(png, frame, rasteriser, Shape::Native))
}

/// Saves the picture as the window shows it.
pub(super) fn of_scaled(scaled: &ScaledPicture) -> Result<PathBuf> {
    let place = scaled.place();
    let pixels = place.rows(scaled.pixels(), scaled.size().0).flatten();
    let rgb: Vec<u8> = pixels.flat_map(|&pixel| Rgb(pixel).channels()).collect();
    save(|png| {
        let mut encoder = png::Encoder::new(png, place.x.len() as u32, place.y.len() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        Ok(writer.finish()?)
    })
}

fn save(encode: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<PathBuf> {
    let folder = std::env::current_dir().unwrap_or_else(|_| ".".into());
    let mut png = Vec::new();
    encode(&mut png)
        .and_then(|()| save_under_new_name(&folder, &png))
        .map_err(|cause| Error::file("save a screenshot in", &folder, &cause))
}

/// The name is claimed in the same step that gives it, so two windows cannot take the same one.
fn save_under_new_name(folder: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut draft = tempfile::Builder::new()
        .prefix(".glasstty-")
        .make_in(folder, |name| File::create_new(name))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    let mut number = 1_u64;
    loop {
        let path = folder.join(format!("glasstty-{number:03}.png"));
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(failure) => return Err(failure.error),
        }
        number += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn nothing_is_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = |number: u8| folder.path().join(format!("glasstty-00{number}.png"));
        fs::write(path(1), "old").unwrap();
        fs::create_dir(path(3)).unwrap();
        assert_eq!(save_under_new_name(folder.path(), b"a").unwrap(), path(2));
        assert_eq!(save_under_new_name(folder.path(), b"b").unwrap(), path(4));
        assert_eq!(
            [1, 2, 4].map(|number| fs::read_to_string(path(number)).unwrap()),
            ["old", "a", "b"]
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    }
}
