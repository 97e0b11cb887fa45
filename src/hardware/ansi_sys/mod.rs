//! The ANSI.SYS console.
