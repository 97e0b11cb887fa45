//! Everything that a code can do, with the key that names it in a description.

use super::code::Field;
use crate::hardware::Style;

macro_rules! actions {
    ($($variant:ident $key:literal [$($field:ident)*] $words:literal,)*) => {
        /// What a code does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Action { $($variant,)* }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its key in a description.
            pub fn key(self) -> &'static str {
                match self { $(Self::$variant => $key,)* }
            }

            pub fn from_key(key: &str) -> Option<Self> {
                match key { $($key => Some(Self::$variant),)* _ => None }
            }

            /// The fields that its code carries.
            pub fn fields(self) -> &'static [Field] {
                match self { $(Self::$variant => &[$(Field::$field),*],)* }
            }

            /// What it does, in plain words.
            pub fn words(self) -> &'static str {
                match self { $(Self::$variant => $words,)* }
            }
        }
    };
}

// Where two actions share a code, the model takes the action that is listed first.
actions! {
    ClearUnprotected "clear_unprotected" [] "clear all but protected fields, and go home",
    Clear "clear" [] "clear the screen and go home",
    Move "move" [Row Column] "move the cursor",
    MoveRow "move_row" [Row] "move within the column",
    MoveColumn "move_column" [Column] "move within the row",
    Home "home" [] "go home",
    CarriageReturn "carriage_return" [] "carriage return",
    LineFeed "line_feed" [] "line feed",
    ReverseLineFeed "reverse_line_feed" [] "reverse line feed",
    NewLine "new_line" [] "new line",
    Index "index" [] "go down, scrolling on the last row",
    Up "up" [] "cursor up",
    Down "down" [] "cursor down",
    Left "left" [] "cursor left",
    Right "right" [] "cursor right",
    UpBy "up_by" [Count] "cursor up by",
    DownBy "down_by" [Count] "cursor down by",
    LeftBy "left_by" [Count] "cursor left by",
    RightBy "right_by" [Count] "cursor right by",
    SaveCursor "save_cursor" [] "remember the cursor's place",
    RestoreCursor "restore_cursor" [] "go back to the remembered place",
    Tab "tab" [] "tab",
    BackTab "back_tab" [] "back tab",
    SetTab "set_tab" [] "set a tab stop",
    ClearTab "clear_tab" [] "clear a tab stop",
    ClearAllTabs "clear_all_tabs" [] "clear all tab stops",
    Bell "bell" [] "ring the bell",
    ClearEol "clear_eol" [] "clear to the end of the line",
    ClearEos "clear_eos" [] "clear to the end of the screen",
    InsertLine "insert_line" [] "insert a line",
    DeleteLine "delete_line" [] "delete a line",
    InsertCharacter "insert_character" [] "insert a blank",
    DeleteCharacter "delete_character" [] "delete a character",
    InsertModeOn "insert_mode_on" [] "insert mode on",
    InsertModeOff "insert_mode_off" [] "insert mode off",
    WrapOn "wrap_on" [] "wrap at the last column",
    WrapOff "wrap_off" [] "stop at the last column",
    Attribute "attribute" [Bits] "set the attributes",
    AttributesOff "attributes_off" [] "all attributes off",
    ReverseOn "reverse_on" [] "reverse on",
    ReverseOff "reverse_off" [] "reverse off",
    UnderlineOn "underline_on" [] "underline on",
    UnderlineOff "underline_off" [] "underline off",
    BlinkOn "blink_on" [] "blink on",
    BlinkOff "blink_off" [] "blink off",
    DimOn "dim_on" [] "dim on",
    DimOff "dim_off" [] "dim off",
    BoldOn "bold_on" [] "bold on",
    BoldOff "bold_off" [] "bold off",
    HiddenOn "hidden_on" [] "hidden text on",
    HiddenOff "hidden_off" [] "hidden text off",
    TextColour "text_colour" [Colour] "set the text colour to",
    ScreenColour "screen_colour" [Colour] "set the background colour to",
    ProtectedOn "protected_on" [] "start protected text",
    ProtectedOff "protected_off" [] "end protected text",
    ProtectModeOn "protect_mode_on" [] "protect mode on",
    ProtectModeOff "protect_mode_off" [] "protect mode off",
    ProtectedDim "protected_dim" [] "show protected text dim",
    ProtectedReverse "protected_reverse" [] "show protected text in reverse",
    ProtectedNormal "protected_normal" [] "show protected text like the rest",
    FillUnprotected "fill_unprotected" [Character] "fill all but protected fields with",
    GraphicsOn "graphics_on" [] "line graphics on",
    GraphicsOff "graphics_off" [] "line graphics off",
    GraphicCharacter "graphic_character" [Character] "print the line graphic for",
    UpperHalfOn "upper_half_on" [] "print from the upper half of code page 437",
    UpperHalfOff "upper_half_off" [] "print from the first character set",
    CursorOff "cursor_off" [] "hide the cursor",
    CursorBlinkingBlock "cursor_blinking_block" [] "make the cursor a blinking block",
    CursorSteadyBlock "cursor_steady_block" [] "make the cursor a steady block",
    CursorBlinkingUnderline "cursor_blinking_underline" [] "make the cursor a blinking underline",
    CursorSteadyUnderline "cursor_steady_underline" [] "make the cursor a steady underline",
    CursorOn "cursor_on" [] "show the cursor",
    ScreenOn "screen_on" [] "turn the picture on",
    ScreenOff "screen_off" [] "turn the picture off",
    ScreenReverseOn "screen_reverse_on" [] "show the whole screen in reverse",
    ScreenReverseOff "screen_reverse_off" [] "show the whole screen normally",
    WideOn "wide_on" [] "switch to 132 columns",
    WideOff "wide_off" [] "switch to the usual columns",
    StatusText "status_text" [] "load the status line with",
    StatusOn "status_on" [] "show the status line",
    StatusOff "status_off" [] "hide the status line",
    KeyboardLock "keyboard_lock" [] "lock the keyboard",
    KeyboardUnlock "keyboard_unlock" [] "unlock the keyboard",
    ClearLine "clear_line" [] "clear the line",
    ClearBol "clear_bol" [] "clear from the start of the line",
    ClearBos "clear_bos" [] "clear from the start of the screen",
    InsertLines "insert_lines" [Count] "insert lines:",
    DeleteLines "delete_lines" [Count] "delete lines:",
    InsertCharacters "insert_characters" [Count] "insert blanks:",
    DeleteCharacters "delete_characters" [Count] "delete characters:",
    EraseCharacters "erase_characters" [Count] "erase characters:",
    RepeatLast "repeat_last" [Count] "print the last character again, times:",
    ScrollUpBy "scroll_up_by" [Count] "scroll up by",
    ScrollDownBy "scroll_down_by" [Count] "scroll down by",
    ScrollRegion "scroll_region" [Row EndRow] "scroll only rows",
    AnsiAttributes "ansi_attributes" [] "set the attributes by their ANSI numbers:",
    ClearToProtected "clear_to_protected" [] "fill the screen with protected blanks and go home",
    FillAttribute "fill_attribute" [Bits] "fill all but protected fields with the attributes",
    ProtectedAttribute "protected_attribute" [Bits] "show protected text with the attributes",
    LastRow "last_row" [] "go to the start of the last row",
    FieldStart "field_start" [] "in protect mode, go back to the start of a field",
    StatusKeepOn "status_keep_on" [] "keep the status row out of clearing and scrolling",
    StatusKeepOff "status_keep_off" [] "clear and scroll the status row with the rest",
    BlockPairsOn "block_pairs_on" [] "take block graphics as pairs of bytes",
    BlockPairsOff "block_pairs_off" [] "take block graphics as single bytes",
    SetDot "set_dot" [Row Column] "light the dot at",
    ClearDot "clear_dot" [Row Column] "darken the dot at",
    DrawLine "draw_line" [Row Column EndRow EndColumn] "draw a line from",
    EraseLine "erase_drawn_line" [Row Column EndRow EndColumn] "erase a line from",
    MoveInPage "move_in_page" [Page Row Column] "show a page and move the cursor",
    ShowPage "show_page" [Page] "show page",
    NextPage "next_page" [] "show the next page",
    PreviousPage "previous_page" [] "show the previous page",
    BlockModeOn "block_mode_on" [] "block mode: keys go to the screen alone",
    BlockModeOff "block_mode_off" [] "leave block mode",
    HalfDuplex "half_duplex" [] "half duplex: keys go to the line and the screen",
    FullDuplex "full_duplex" [] "full duplex: keys go to the line alone",
    LocalEditOn "local_edit_on" [] "editing keys act on the screen alone",
    LocalEditOff "local_edit_off" [] "editing keys go where other keys do",
    MonitorOn "monitor_on" [] "monitor mode: show control codes",
    MonitorOff "monitor_off" [] "leave monitor mode",
    SendLine "send_line" [] "send the line, less protected fields",
    SendLineAll "send_line_all" [] "send the whole line",
    SendPage "send_page" [] "send the page, less protected fields",
    SendPageAll "send_page_all" [] "send the whole page",
    SendMessage "send_message" [] "send the message, less protected fields",
    SendMessageAll "send_message_all" [] "send the whole message",
    MessageStart "message_start" [] "mark the start of a message",
    MessageEnd "message_end" [] "mark the end of a message",
    SetDelimiter "set_delimiter" [Count] "set the delimiter numbered",
    ProgramKey "program_key" [Character] "program a key for the line:",
    ProgramLocalKey "program_local_key" [Character] "program a key for the screen:",
    ProgramEchoedKey "program_echoed_key" [Character] "program a key for the line and the screen:",
    Reset "reset" [] "return to the state at power-on",
    Start "start" [] "prepare the terminal",
    Finish "finish" [] "give the terminal back",
    Ignore "ignore" [] "a command that the model leaves out",
}

/// One attribute: its name, and the actions that switch it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Switch {
    pub name: &'static str,
    pub style: Style,
    pub on: Action,
    pub off: Action,
}

const fn switch(name: &'static str, style: Style, on: Action, off: Action) -> Switch {
    Switch { name, style, on, off }
}

/// The attributes, those that stand out most first.
pub(crate) const SWITCHES: [Switch; 6] = [
    switch("reverse", Style::REVERSE, Action::ReverseOn, Action::ReverseOff),
    switch("underline", Style::UNDERLINE, Action::UnderlineOn, Action::UnderlineOff),
    switch("blink", Style::BLINK, Action::BlinkOn, Action::BlinkOff),
    switch("bold", Style::BOLD, Action::BoldOn, Action::BoldOff),
    switch("dim", Style::DIM, Action::DimOn, Action::DimOff),
    switch("hidden", Style::HIDDEN, Action::HiddenOn, Action::HiddenOff),
];

/// The attributes whose switches satisfy `test`.
pub(super) fn styles_where(mut test: impl FnMut(usize, &Switch) -> bool) -> Style {
    let chosen = SWITCHES.iter().enumerate().filter(|(index, switch)| test(*index, switch));
    chosen.fold(Style::PLAIN, |all, (_, switch)| all | switch.style)
}

/// A change of attributes: some are turned off, and then some are turned on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Change {
    pub off: Style,
    pub on: Style,
}

impl Change {
    pub fn apply(self, style: Style) -> Style {
        style.without(self.off) | self.on
    }
}

impl Action {
    /// What the action does to the attributes, if it is one of their switches.
    pub(super) fn change(self) -> Option<Change> {
        let off = styles_where(|_, switch| switch.off == self || self == Self::AttributesOff);
        let on = styles_where(|_, switch| switch.on == self);
        (off | on != Style::PLAIN).then_some(Change { off, on })
    }

    /// Whether it works the terminal's pages, modes, sending or keys, and so draws nothing.
    pub(super) fn is_operating(self) -> bool {
        (Self::MoveInPage..=Self::ProgramEchoedKey).contains(&self)
    }

    pub(super) fn programs_key(self) -> bool {
        (Self::ProgramKey..=Self::ProgramEchoedKey).contains(&self)
    }

    /// The control code that the action has unless a description says otherwise.
    pub(super) fn implied(self) -> Option<u8> {
        match self {
            Self::Bell => Some(0x07),
            Self::Left => Some(0x08),
            Self::LineFeed => Some(b'\n'),
            Self::CarriageReturn => Some(b'\r'),
            _ => None,
        }
    }
}
