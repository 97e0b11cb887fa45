//! Recognises the databases of other ports and other versions, so that a refusal can say which.

use super::{
    database::LAST_SECTION,
    records::{Fault, Section},
};
use crate::text::counted;
use std::collections::BTreeSet;

const ROOMS: usize = 140;

/// The reason, if the file is not laid out as numbered sections of numbered records at all.
/// `fault` is what stopped the reading of `sections`.
pub fn other_layout(text: &str, sections: &[Section], fault: Option<&Fault>) -> Option<Fault> {
    let line = fault?.line?;
    if sections.iter().any(|section| !section.records.is_empty()) {
        return None;
    }
    let first_line = text.trim_start().lines().next()?.trim_end();
    Some(if first_line.strip_prefix('#').is_some_and(|number| number.parse::<u32>().is_ok()) {
        Fault::anywhere(
            "this is the four-file layout of the C ports (advent1.txt to advent4.txt), which is not read because it holds no map or vocabulary",
        )
    } else if text.contains('\0') {
        Fault::anywhere("this is a packed or compiled file, and only text is read")
    } else {
        let reason = "this layout is not read: a database opens with a section's number, and each line after it starts with a number";
        Fault { line: Some(line), reason: reason.into() }
    })
}

/// The reason, if the sections describe another cave. If they are not `complete`, only having
/// too much counts against them.
pub fn other_version(sections: &[Section], complete: bool) -> Option<Fault> {
    let described = sections.iter().filter(|section| section.head.number == 1);
    let rooms: BTreeSet<_> = described.flat_map(|it| &it.records).map(|it| it.number).collect();
    let reason = |which: &str, has: String| {
        format!(
            "this is {which}: it has {} rooms{has}, where ours has {ROOMS} rooms and {LAST_SECTION} sections",
            rooms.len()
        )
    };
    if let Some(extra) = sections.iter().find(|section| section.head.number > LAST_SECTION) {
        let which = "another version of Adventure, such as the 430-point one";
        return Some(
            extra.head.fault(reason(which, format!(" and a section {}", extra.head.number))),
        );
    }
    // One room more or less may be a mistyped number, which is better reported with its line.
    if rooms.len() > ROOMS + 1 {
        return Some(Fault::anywhere(reason("a longer version of Adventure", String::new())));
    }
    let is_smaller = complete && (1..ROOMS - 1).contains(&rooms.len());
    (is_smaller && sections.len() < LAST_SECTION - 1).then(|| {
        let which = "a shorter version of Adventure, such as Crowther's first";
        Fault::anywhere(reason(which, format!(" and {}", counted(sections.len(), "section"))))
    })
}
