//! What a modern terminal can show, judged by its environment.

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

/// Whether the terminal's word about graphics can be trusted. A multiplexer claims sixel whatever
/// is outside it, and it and the Linux console mistake the question for something else.
pub(super) fn can_be_asked_about_graphics() -> bool {
    let term = std::env::var("TERM").unwrap_or_default();
    !["tmux", "screen", "linux", "dumb"].iter().any(|kind| term.starts_with(kind))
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
