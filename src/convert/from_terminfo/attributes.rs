//! The attributes and line graphics of a terminfo entry.

use super::ImportedEntry;
use crate::{
    convert::{
        capabilities::{ATTRIBUTES, LINE_GRAPHICS},
        draft::{Draft, DraftLine, DraftTable},
    },
    hardware::{
        Style,
        terminal::{Action, Code, SWITCHES, notation},
    },
};

impl ImportedEntry<'_> {
    pub(super) fn offer_attributes(&self, draft: &mut Draft) {
        let cookies = self.terminfo.numbers.get("xmc").copied().unwrap_or(0);
        // The model has no magic cookies that are wider than one cell.
        if cookies > 1 {
            return;
        }
        if cookies == 1 {
            draft.offer(vec![DraftLine::text("cookies", "screen").standing_for(&["xmc"])]);
        }
        // Where overwriting leaves a highlight behind, the encoder could not remove one.
        let mut offer = |mut lines: Vec<DraftLine>, action| {
            lines.extend(self.has("xhp").then(|| DraftLine::never_send(action)));
            draft.offer(lines);
        };
        if let Some(lines) = self.attribute_bits() {
            return offer(lines, Action::Attribute);
        }
        let all_off = self.end_of_attributes("sgr0", Action::AttributesOff);
        let has_all_off = all_off.is_some();
        if let Some(lines) = all_off {
            offer(lines, Action::AttributesOff);
        }
        for (switch, (name, style, _)) in SWITCHES.iter().zip(ATTRIBUTES) {
            let standout = self.fixed("smso");
            let (on, off) = match style {
                Style::REVERSE if self.fixed(name).is_none_or(|on| Some(on) == standout) => {
                    (if standout.is_some() { "smso" } else { name }, "rmso")
                }
                Style::UNDERLINE => (name, "rmul"),
                _ => (name, ""),
            };
            let off = self.end_of_attributes(off, switch.off);
            if let Some(mut on) = self.lines(on, switch.on).filter(|_| has_all_off || off.is_some())
            {
                on[0] = on[0].clone().standing_for(&[name]);
                offer(on.into_iter().chain(off.unwrap_or_default()).collect(), switch.on);
            }
        }
    }

    fn end_of_attributes(&self, name: &str, action: Action) -> Option<Vec<DraftLine>> {
        let code = Code::from_bytes(&self.without_rmacs(name)?);
        (!self.starts_like_text(&code)).then(|| self.with_delays(name, action, &code))
    }

    /// `sgr0` often ends line graphics too. The model must see that part as a code of its own.
    fn without_rmacs(&self, name: &str) -> Option<Vec<u8>> {
        let (whole, rmacs) = (self.fixed(name)?, self.fixed("rmacs").unwrap_or_default());
        let rest = whole.strip_suffix(&rmacs[..]).or(whole.strip_prefix(&rmacs[..]));
        Some(rest.filter(|rest| !rest.is_empty()).unwrap_or(&whole).to_vec())
    }

    /// The line for a terminal whose attributes are ANSI's, which `sgr` combines in many ways.
    pub(super) fn ansi_attributes(&self) -> Option<DraftLine> {
        let sent = ["smso", "smul", "rev", "sgr0"].into_iter().filter_map(|name| self.fixed(name));
        let code = sent.into_iter().find_map(|bytes| {
            let lead = [&b"\x1b["[..], b"\x9b"].into_iter().find(|lead| bytes.starts_with(lead))?;
            let last = bytes[lead.len()..].iter().find(|byte| !matches!(byte, b'0'..=b'9' | b';'));
            (last == Some(&b'm')).then(|| format!("'{}{{numbers}}m'", notation(lead)))
        })?;
        let line = DraftLine::new(DraftTable::Top, Action::AnsiAttributes.key(), code);
        Some(line.standing_for(&["sgr", "smso", "rmso"]))
    }

    /// Recognises TeleVideo's scheme: one code, whose last byte has a bit for each attribute.
    fn attribute_bits(&self) -> Option<Vec<DraftLine>> {
        let plain = self.fixed("rmul")?;
        let (&offset, prefix) = plain.split_last()?;
        let bit_of = |name: &str| match self.fixed(name)?.strip_prefix(prefix)? {
            &[last] => last.checked_sub(offset).filter(|bit| bit.is_power_of_two()),
            _ => None,
        };
        let mut lines = Vec::new();
        let mut taken = 0;
        for (switch, (name, style, _)) in SWITCHES.iter().zip(ATTRIBUTES) {
            let standout = || bit_of("smso").filter(|_| style == Style::REVERSE);
            if let Some(bit) = bit_of(name).or_else(standout).filter(|bit| taken & bit == 0) {
                taken |= bit;
                let source = if bit_of(name) == Some(bit) { name } else { "smso" };
                let same = ["smso"].into_iter().filter(|other| bit_of(other) == Some(bit));
                let sources: Vec<_> = same.chain([source]).collect();
                lines.push(
                    DraftLine::new(DraftTable::AttributeBits, switch.name, bit)
                        .standing_for(&sources),
                );
            }
        }
        let code = Code::parse(&format!("{}{{bits+{offset}}}", notation(prefix))).ok()?;
        let ends = ["rmul", "rmso", "sgr0"]
            .into_iter()
            .filter(|name| self.without_rmacs(name).as_ref() == Some(&plain));
        lines.push(DraftLine::code(Action::Attribute, &code).standing_for(&Vec::from_iter(ends)));
        (taken.count_ones() >= 2 && taken & offset == 0).then_some(lines)
    }

    pub(super) fn graphics(&self) -> Option<Vec<DraftLine>> {
        let drawn = |letter| LINE_GRAPHICS.iter().find(|pair| pair.0 == letter).map(|pair| pair.1);
        let (mut codes, mut glyphs) = (Vec::new(), String::new());
        for pair in self.terminfo.strings.get("acsc")?.chunks_exact(2) {
            if let Some(glyph) =
                drawn(pair[0]).filter(|_| !codes.contains(&pair[1]) && pair[1] >= b' ')
            {
                codes.push(pair[1]);
                glyphs.push(glyph);
            }
        }
        let smacs = self.fixed("smacs")?;
        let with_setup = [self.fixed("enacs").unwrap_or_default(), smacs.clone()].concat();
        // A real terminal is sent both `enacs` and `smacs` each time. Curses sends `enacs` only
        // once.
        let on = match [with_setup, smacs].map(|bytes| Code::from_bytes(&bytes).quoted()) {
            [with_setup, smacs] if with_setup == smacs => smacs,
            [with_setup, smacs] => format!("[{with_setup}, {smacs}]"),
        };
        let lines = vec![
            DraftLine::new(DraftTable::Top, Action::GraphicsOn.key(), on)
                .standing_for(&["acsc", "enacs", "smacs", "rmacs"]),
            DraftLine::code(Action::GraphicsOff, &self.code("rmacs", Action::GraphicsOff)?),
            DraftLine::new(
                DraftTable::Top,
                "graphics_codes",
                format_args!("'{}'", notation(&codes)),
            ),
            DraftLine::text("graphics_glyphs", &glyphs),
        ];
        (!codes.is_empty()).then_some(lines)
    }
}
