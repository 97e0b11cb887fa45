//! One string of a terminfo entry, and the bytes that it sends.

use terminfo_lean::expand::{ExpandContext, Parameter};

const LONGEST_PROGRAM: usize = 512;
/// With a variable, each addition can double a number. This many additions cannot overflow.
const MOST_SUMS_OF_VARIABLES: usize = 16;

/// A string capability, with its `$<5>` and `$<5*>` taken out as milliseconds.
#[derive(Default)]
pub(super) struct Capability {
    pub bytes: Vec<u8>,
    pub delay: f64,
    pub delay_per_row: f64,
}

impl Capability {
    pub fn new(mut rest: &[u8]) -> Self {
        let mut capability = Self::default();
        while let Some((&byte, after)) = rest.split_first() {
            let padding = rest.strip_prefix(b"$<").and_then(|inside| {
                let end = inside.iter().position(|&byte| byte == b'>')?;
                let text = str::from_utf8(&inside[..end]).ok()?;
                let time: f64 = text.trim_end_matches(['*', '/']).parse().ok()?;
                Some((time, text.contains('*'), &inside[end + 1..]))
            });
            match padding {
                Some((time, true, _)) => capability.delay_per_row += time,
                Some((time, false, _)) => capability.delay += time,
                None => capability.bytes.push(byte),
            }
            rest = padding.map_or(after, |(.., after)| after);
        }
        capability
    }

    /// Whether it only adds small numbers. The expander panics on overflow and on division by zero,
    /// and a code that multiplies or divides has no fixed offsets anyway.
    fn is_safe_to_expand(&self) -> bool {
        let count = |operators: &[u8]| {
            self.bytes
                .windows(2)
                .filter(|pair| pair[0] == b'%' && operators.contains(&pair[1]))
                .count()
        };
        self.bytes.len() <= LONGEST_PROGRAM
            && count(b"*/m") == 0
            && (count(b"g") == 0 || count(b"+-") <= MOST_SUMS_OF_VARIABLES)
            && !self.bytes.windows(4).any(|run| run.iter().all(u8::is_ascii_digit))
    }

    pub fn expand(&self, parameters: &[usize]) -> Option<Vec<u8>> {
        if !self.is_safe_to_expand() {
            return None;
        }
        let mut program = Vec::new();
        for (index, byte) in self.bytes.iter().enumerate() {
            program.extend(match (&self.bytes[..index], byte) {
                ([.., b'%', b'\''], _) => std::slice::from_ref(byte),
                // The expander takes every dollar sign for a delay, and pads `%02d` with spaces.
                (_, b'$') => b"%{36}%c",
                ([.., b'%'], b'0') => b".",
                // These came from termcap, where they mean leading zeros too.
                ([.., b'%'], b'2') => b".2",
                ([.., b'%'], b'3') => b".3",
                _ => std::slice::from_ref(byte),
            });
        }
        let parameters: Vec<_> = parameters.iter().map(|&n| Parameter::from(n as i32)).collect();
        ExpandContext::new().expand(&program, &parameters).ok()
    }
}

/// Terminfo's strings cannot hold a NUL, and have 80h in its place.
pub(super) fn with_nuls(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|&byte| if byte == 0x80 { 0 } else { byte }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_come_out_and_dollar_signs_stay() {
        let capability = Capability::new(b"\x1b$$<2.5*/>%p1%'$'%+%c$<10>$<x>");
        assert_eq!((capability.delay, capability.delay_per_row), (10.0, 2.5));
        assert_eq!(capability.expand(&[1]).unwrap(), b"\x1b$%$<x>");
    }
}
