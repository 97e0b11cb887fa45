//! The families of codes that terminals used, as `families.toml` gives them.

use crate::hardware::terminal::{Action, Code, Values};
use std::{collections::BTreeMap, sync::LazyLock};
use toml_edit::{DocumentMut, Item};

/// The likeliest family is first.
pub(super) static FAMILIES: LazyLock<Vec<Family>> =
    LazyLock::new(|| read(include_str!("families.toml")));

#[derive(Clone, Default)]
pub(super) struct Family {
    pub name: String,
    pub is_common: bool,
    pub sign: Option<Code>,
    pub line_drawing: Option<Code>,
    pub may_have_ansi_colour: bool,
    harmful: Vec<Vec<u8>>,
    codes: BTreeMap<Action, Code>,
}

impl Family {
    pub fn code(&self, action: Action) -> Option<&Code> {
        self.codes.get(&action)
    }

    pub fn moves(&self) -> &Code {
        &self.codes[&Action::Move]
    }

    pub fn clear(&self) -> &Code {
        &self.codes[&Action::Clear]
    }
}

/// Whether the bytes can be sent to a terminal of any of these families.
pub(super) fn is_safe(bytes: &[u8], families: &[&Family]) -> bool {
    let mut harmful = families.iter().flat_map(|family| &family.harmful);
    !harmful.any(|code| memchr::memmem::find(bytes, code).is_some())
}

/// The first `most` different codes.
pub(super) fn distinct<'a>(codes: impl Iterator<Item = &'a Code>, most: usize) -> Vec<&'a Code> {
    let mut found = Vec::new();
    for code in codes {
        if found.len() < most && !found.contains(&code) {
            found.push(code);
        }
    }
    found
}

fn read(text: &str) -> Vec<Family> {
    let document: DocumentMut = text.parse().expect("families.toml is TOML");
    let code = |text: Option<&str>| {
        text.and_then(|text| Code::parse(text).ok()).expect("families.toml has valid codes")
    };
    let mut families: Vec<Family> = Vec::new();
    for (name, table) in document.iter() {
        let mut family = match table.get("like").and_then(Item::as_str) {
            Some(like) => {
                families.iter().find(|it| it.name == like).expect("`like` names a family").clone()
            }
            None => Family::default(),
        };
        (family.name, family.is_common) = (name.into(), table.get("common").is_some());
        for (key, item) in table.as_table().expect("a family is a table") {
            match key {
                "like" | "common" => {}
                "ansi_colour" => family.may_have_ansi_colour = true,
                "sign" => family.sign = Some(code(item.as_str())),
                "line_drawing" => family.line_drawing = Some(code(item.as_str())),
                "harmful" => {
                    let codes = item.as_array().into_iter().flatten();
                    family.harmful =
                        codes.map(|each| code(each.as_str()).bytes(Values::NONE)).collect();
                }
                _ => {
                    let action = Action::from_key(key).expect("families.toml has known keys");
                    family.codes.insert(action, code(item.as_str()));
                }
            }
        }
        families.push(family);
    }
    families
}
