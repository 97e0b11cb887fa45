//! What people who know terminfo or termcap may write for a description's keys.

/// Each key, with terminfo's long name, its short name and termcap's.
#[rustfmt::skip]
const NAMES: &[(&str, &str)] = &[
    ("clear", "clear_screen cl"), ("move", "cursor_address cup cm"), ("rows", "lines li"),
    ("columns", "cols co"), ("wrap", "auto_right_margin am eat_newline_glitch xenl xn"),
    ("left_wraps", "auto_left_margin bw"), ("cookies", "magic_cookie_glitch xmc sg"),
    ("clear_eol", "clr_eol el ce"), ("clear_eos", "clr_eos ed cd"), ("clear_bol", "clr_bol el1 cb"),
    ("home", "cursor_home ho"), ("up", "cursor_up cuu1"), ("down", "cursor_down cud1 do"),
    ("left", "cursor_left cub1 le"), ("right", "cursor_right cuf1 nd"),
    ("up_by", "parm_up_cursor cuu"), ("down_by", "parm_down_cursor cud"),
    ("left_by", "parm_left_cursor cub"), ("right_by", "parm_right_cursor cuf"),
    ("move_row", "row_address vpa cv"), ("move_column", "column_address hpa ch"),
    ("carriage_return", "cr"), ("bell", "bel bl"), ("new_line", "newline nel nw"),
    ("index", "scroll_forward ind sf"), ("reverse_line_feed", "scroll_reverse ri sr"),
    ("scroll_region", "change_scroll_region csr cs"), ("last_row", "cursor_to_ll ll"),
    ("tab", "ht ta"), ("back_tab", "cbt bt"), ("set_tab", "hts st"), ("clear_all_tabs", "tbc ct"),
    ("save_cursor", "sc"), ("restore_cursor", "rc"),
    ("insert_line", "il1 al"), ("delete_line", "dl1"),
    ("insert_lines", "parm_insert_line il"), ("delete_lines", "parm_delete_line dl"),
    ("insert_character", "ich1 ic"), ("delete_character", "dch1 dc"),
    ("insert_characters", "parm_ich ich"), ("delete_characters", "parm_dch dch"),
    ("erase_characters", "erase_chars ech ec"),
    ("insert_mode_on", "enter_insert_mode smir im"), ("insert_mode_off", "exit_insert_mode rmir ei"),
    ("wrap_on", "enter_am_mode smam"), ("wrap_off", "exit_am_mode rmam"),
    ("reverse_on", "enter_reverse_mode rev mr enter_standout_mode smso so"),
    ("reverse_off", "exit_standout_mode rmso se"), ("attributes_off", "exit_attribute_mode sgr0 me"),
    ("underline_on", "enter_underline_mode smul us"), ("underline_off", "exit_underline_mode rmul ue"),
    ("bold_on", "enter_bold_mode bold md"), ("dim_on", "enter_dim_mode dim mh"),
    ("blink_on", "enter_blink_mode blink mb"), ("hidden_on", "enter_secure_mode invis mk"),
    ("protected_on", "enter_protected_mode prot mp"),
    ("cursor_off", "cursor_invisible civis vi"), ("cursor_on", "cursor_normal cnorm ve"),
    ("graphics_on", "enter_alt_charset_mode smacs as"), ("graphics_off", "exit_alt_charset_mode rmacs ae"),
    ("start", "keypad_xmit smkx ks"), ("finish", "keypad_local rmkx ke"),
];

/// The same for the table `[keys]`.
#[rustfmt::skip]
const KEY_NAMES: &[(&str, &str)] = &[
    ("up", "key_up kcuu1 ku"), ("down", "key_down kcud1 kd"), ("left", "key_left kcub1 kl"),
    ("right", "key_right kcuf1 kr"), ("home", "key_home khome kh"), ("end", "key_end kend"),
    ("page_up", "key_ppage kpp"), ("page_down", "key_npage knp"), ("insert", "key_ic kich1"),
    ("delete", "key_dc kdch1"), ("backspace", "key_backspace kbs kb"), ("enter", "key_enter kent"),
    ("back_tab", "key_btab kcbt"),
];

/// The remedy for a key that is a name of terminfo's or termcap's.
pub(super) fn remedy(wrong: &str) -> Option<String> {
    let find = |names: &[(&'static str, &str)]| {
        let found = names.iter().find(|(_, others)| others.split(' ').any(|other| other == wrong));
        found.map(|&(key, _)| key)
    };
    let function_key = ["key_f", "kf"].iter().find_map(|start| wrong.strip_prefix(start));
    let function_key = function_key.and_then(|number| number.parse::<u8>().ok());
    let key = find(KEY_NAMES).map(String::from).or(function_key.map(|number| format!("f{number}")));
    let place = find(NAMES)
        .map(|key| format!("`{key}`"))
        .or(key.map(|key| format!("`{key}` under [keys]")));
    place.map(|place| format!("for that capability, write {place}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::terminal::{Action, description::read::SETTINGS, named_keys};

    #[test]
    fn every_name_leads_to_a_key_that_there_is() {
        for (key, _) in NAMES {
            assert!(Action::from_key(key).is_some() || SETTINGS.contains(key), "{key}");
        }
        for (key, _) in KEY_NAMES {
            assert!(named_keys().any(|(name, _)| name == *key), "{key}");
        }
    }
}
