//! Other people's programs and computers, behind the virtual terminal.
