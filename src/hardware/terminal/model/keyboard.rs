//! Where a key goes: to the line, to the screen, or to both.

use super::{DescribedTerminal, decoder::Decoder};
use crate::hardware::{
    Device, Key, KeyCode,
    indicators::KeyRoute,
    terminal::{Action, Values},
};

/// What the computer has told a function key to send, and where to.
#[derive(Clone, Debug)]
pub(super) struct ProgrammedKey {
    pub key: Key,
    pub bytes: Vec<u8>,
    pub route: KeyRoute,
}

impl DescribedTerminal {
    /// Presses a key, and appends what goes to the line.
    pub fn press(&mut self, key: Key, sent: &mut Vec<u8>) {
        use KeyCode::*;
        let mut bytes = Vec::new();
        self.key_bytes(key, &mut bytes);
        let route = match key.code {
            // Function keys reach the computer in every mode.
            Function(_) => self.programmed(key).map_or(KeyRoute::FullDuplex, |key| key.route),
            Up | Down | Left | Right | Home | Insert | Delete | PageUp | PageDown | Tab => {
                self.editing_route()
            }
            _ => self.state.route(),
        };
        self.state.send_guard.user_is_in_form =
            route == KeyRoute::Block || matches!(key.code, Function(_));
        self.deliver(&bytes, route, sent);
    }

    /// Presses the editing key that has this action's code, such as LINE INSERT.
    pub fn press_editing_key(&mut self, action: Action, sent: &mut Vec<u8>) {
        let code = self.state.description.codes(action).first();
        if let Some(code) = code.filter(|_| !self.state.keyboard_locked) {
            self.deliver(&code.bytes(Values::NONE), self.editing_route(), sent);
        }
    }

    /// Presses a key that acts in the terminal itself, such as SEND, and appends what that sends.
    pub fn press_local_key(&mut self, action: Action, sent: &mut Vec<u8>) {
        let guard = self.state.send_guard;
        self.state.send_guard.is_on = false;
        self.state.act(action, Values::NONE);
        self.state.skip_protected(true);
        (self.state.send_guard, self.shown_is_stale) = (guard, true);
        self.take_replies(sent);
    }

    /// Whether the terminal has a code for this action.
    pub fn can(&self, action: Action) -> bool {
        !self.state.description.codes(action).is_empty()
    }

    /// With the guard on, the computer can ask for the screen only while the user is in a form.
    pub fn guard_sending(&mut self, is_on: bool) {
        self.state.send_guard.is_on = is_on;
    }

    pub fn has_refused_to_send(&self) -> bool {
        self.state.send_guard.has_refused
    }

    pub(super) fn programmed(&self, key: Key) -> Option<&ProgrammedKey> {
        self.state.programmed_keys.iter().find(|programmed| programmed.key == key)
    }

    fn editing_route(&self) -> KeyRoute {
        if self.state.edits_locally { KeyRoute::Block } else { self.state.route() }
    }

    fn deliver(&mut self, bytes: &[u8], route: KeyRoute, sent: &mut Vec<u8>) {
        if route != KeyRoute::Block {
            sent.extend(bytes);
        }
        if route != KeyRoute::FullDuplex {
            // The keyboard has a decoder of its own, since a key may come in the middle of a code.
            let own = self.keyboard_decoder.take();
            let own = own.unwrap_or_else(|| Decoder::new(&self.state.description));
            let for_line = std::mem::replace(&mut self.decoder, own);
            self.write(bytes);
            self.keyboard_decoder = Some(std::mem::replace(&mut self.decoder, for_line));
            self.take_replies(sent);
        }
    }
}
