//! What a modern terminal can show, judged by its environment.

use crate::{
    Error, Result,
    hardware::terminal::{Action, Description, Values},
};

/// How many colours to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    None,
    Sixteen,
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Abilities {
    pub depth: Depth,
    pub unicode: bool,
}

impl Abilities {
    pub fn of_environment() -> Self {
        Self::judge(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
    }

    fn judge(variable: impl Fn(&str) -> Option<String>) -> Self {
        let term = variable("TERM").unwrap_or_default();
        let true_colour = matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || term.ends_with("-direct")
            || cfg!(windows);
        let monochrome = term == "dumb"
            || term.starts_with("vt") && !term.starts_with("vte")
            || term.ends_with("-mono");
        let depth = match () {
            () if variable("NO_COLOR").is_some() => Depth::None,
            () if true_colour => Depth::True,
            () if term.contains("256") => Depth::Indexed,
            () if monochrome => Depth::None,
            () => Depth::Sixteen,
        };
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&variable).unwrap_or_default();
        let unicode =
            locale.to_ascii_lowercase().replace('-', "").contains("utf8") || cfg!(windows);
        Self { depth, unicode }
    }
}

/// The multiplexer that stands between us and the terminal, if one does. It takes the question
/// about kitty graphics for a title, and passes no such picture on.
pub(super) fn multiplexer() -> Option<&'static str> {
    let term = std::env::var("TERM").unwrap_or_default();
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let known = [("TMUX", "tmux"), ("STY", "screen"), ("ZELLIJ", "zellij")];
    known
        .into_iter()
        .find(|(variable, name)| is_set(variable) || term.starts_with(name))
        .map(|(_, name)| name)
}

/// The Linux console mistakes the question about graphics for something else.
pub(super) fn is_linux_console() -> bool {
    std::env::var("TERM").is_ok_and(|term| term.starts_with("linux"))
}

/// Fails if `TERM` names a terminal that would show xterm's codes as rubbish.
pub(super) fn check_speaks_ansi() -> Result<()> {
    let term = std::env::var("TERM").unwrap_or_default();
    let family = term.split('-').next().unwrap_or_default().replace("wyse", "wy");
    let is_period = Description::built_in(&family)
        .filter(|_| !family.starts_with("xterm"))
        .is_some_and(|terminal| {
            terminal
                .code(Action::Move)
                .is_some_and(|code| !code.bytes(Values::at(0, 0)).starts_with(b"\x1b["))
        });
    match family.as_str() {
        "dumb" => Err(Error::usage(
            "TERM is dumb, so this terminal cannot show a screen; name its codes with --patch, or use --window",
        )),
        _ if is_period => Err(Error::usage(format!(
            "TERM is {term}, which does not take a modern terminal's codes; add --patch {family}"
        ))),
        _ => Ok(()),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn judge(environment: &str) -> (Depth, bool) {
        let value = |name: &str| {
            environment.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
        };
        let abilities = Abilities::judge(|name| value(name).map(String::from));
        (abilities.depth, abilities.unicode)
    }

    #[test]
    fn colour_and_characters_degrade_with_the_environment() {
        assert_eq!(judge("TERM=xterm COLORTERM=truecolor LANG=de_DE.UTF-8"), (Depth::True, true));
        assert_eq!(judge("TERM=tmux-256color LC_CTYPE=C.utf8"), (Depth::Indexed, true));
        assert_eq!(judge("TERM=linux LC_ALL=C LANG=en_GB.UTF-8"), (Depth::Sixteen, false));
        assert_eq!(judge("TERM=vt220"), (Depth::None, false));
        assert_eq!(
            judge("TERM=xterm-256color COLORTERM=truecolor NO_COLOR=1"),
            (Depth::None, false)
        );
    }
}
