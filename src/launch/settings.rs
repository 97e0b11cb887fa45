//! Combines the command line with the settings file. The command line wins.

use super::options::ScreenOptions;
use crate::settings::UserSettings;

/// Fills in what the command line left open.
pub(super) fn merge(set: UserSettings, options: &mut ScreenOptions) {
    // The speed of a port that is not in use would slow this terminal for no reason.
    let mut baud = set.baud.filter(|_| set.patch.is_none() || options.patch.is_some());
    if !options.names_host() {
        (options.window, options.patch, options.line, baud) =
            (set.window, set.patch, set.line, set.baud);
    } else if options.line.is_some() {
        (options.patch, baud) = (options.patch.take().or(set.patch), set.baud);
    }
    options.baud = options.baud.or(baud);
    options.format = options.format.or(set.format);
    options.flow = options.flow.or(set.flow);
    options.scale = options.scale.or(set.scale);
    options.fullscreen |= set.fullscreen && !options.no_fullscreen;
    options.usual_terminal = set.emulate;
    options.crt |= set.crt && !options.no_crt;
    options.click |= set.click && !options.no_click;
    options.no_sound |= set.no_sound && !options.sound;
    options.usual_manners = crate::machine::Manners::classic_if(set.classic);
    options.graphics = options.graphics.or(set.graphics);
    options.adapter = options.adapter.or(set.adapter);
    options.phosphor = options.phosphor.or(set.phosphor);
    options.face = options.face.take().or(set.face);
    options.font = options.font.take().or(set.font);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Result, hardware::Phosphor, storage::Disk};

    fn read(source: &str) -> Result<UserSettings> {
        crate::settings::parse(source, &Disk, "home/config.toml".as_ref())
    }

    #[test]
    fn the_command_line_wins() {
        let set = read("Window = true\ncrt = 'yes'\nsound = false\nphosphor = 'Amber'\nscale = 3\nfont = 'a.psf'").unwrap();
        let mut silent = ScreenOptions::default();
        merge(set.clone(), &mut silent);
        assert!(silent.window && silent.crt && silent.no_sound);
        assert_eq!(
            (silent.phosphor, silent.font),
            (Some(Phosphor::Amber), Some("home/a.psf".into()))
        );
        let mut given = ScreenOptions {
            headless: true,
            no_crt: true,
            sound: true,
            scale: Some(1),
            ..Default::default()
        };
        merge(set, &mut given);
        assert!(!given.window && !given.crt && !given.no_sound && given.scale == Some(1));
    }

    #[test]
    fn a_ports_speed_does_not_slow_another_host() {
        let mut options = ScreenOptions { window: true, ..Default::default() };
        merge(read("patch = 'wy50'\nline = '/dev/ttyS0'\nbaud = 1200").unwrap(), &mut options);
        assert_eq!((options.patch, options.line, options.baud), (None, None, None));
    }
}
