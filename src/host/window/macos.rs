//! Where minifb's window on macOS needs AppKit's help. None of this has been run.

#![allow(unsafe_code)]

use objc2::{
    class, msg_send,
    rc::Retained,
    runtime::{AnyObject, Sel},
    sel,
};
use objc2_foundation::{NSString, ns_string};

type Object = Option<Retained<AnyObject>>;

fn application() -> Retained<AnyObject> {
    // SAFETY: minifb has made the application, on this thread.
    unsafe { msg_send![class!(NSApplication), sharedApplication] }
}

/// minifb's Quit ends the process on the spot. This makes it close the window, so that a game
/// saves, and adds the usual Cmd-W.
pub(super) fn make_quit_close(window: &minifb::Window) -> Option<()> {
    let (window, close) = (window.get_window_handle().cast::<AnyObject>(), sel!(performClose:));
    // SAFETY: these are the methods of NSMenu and NSMenuItem, with their types, and minifb's menu
    // bar starts with the application's menu. A menu item's target is a weak reference.
    unsafe {
        let bar: Object = msg_send![&application(), mainMenu];
        let first: Object = msg_send![&bar?, itemAtIndex: 0isize];
        let menu: Object = msg_send![&first?, submenu];
        let menu = menu?;
        let count: isize = msg_send![&menu, numberOfItems];
        for index in 0..count {
            let item: Retained<AnyObject> = msg_send![&menu, itemAtIndex: index];
            let action: Option<Sel> = msg_send![&item, action];
            if action == Some(sel!(terminate:)) {
                let _: Object = msg_send![
                    &menu,
                    insertItemWithTitle: ns_string!("Close Window"),
                    action: close,
                    keyEquivalent: ns_string!("w"),
                    atIndex: index,
                ];
                let () = msg_send![&item, setAction: close];
                let () = msg_send![&item, setTarget: window];
                break;
            }
        }
    }
    Some(())
}

/// minifb's own answer is inverted, and does not change when the window loses the keyboard.
pub(super) fn has_keyboard(window: &minifb::Window) -> bool {
    let window = window.get_window_handle().cast::<AnyObject>();
    // SAFETY: the application's `keyWindow` is a window or nil, and is only compared.
    let key_window: *mut AnyObject = unsafe { msg_send![&application(), keyWindow] };
    key_window == window
}

/// What the user's layout has on the key that is going down. minifb drops the character of a Ctrl
/// key, and names the key as on a US keyboard.
pub(super) fn unmodified_character() -> Option<char> {
    const KEY_DOWN: usize = 10;
    // SAFETY: these are the methods of NSEvent, and only a key's event is asked for characters.
    let text: Option<Retained<NSString>> = unsafe {
        let event: Object = msg_send![&application(), currentEvent];
        let event = event?;
        let kind: usize = msg_send![&event, type];
        if kind != KEY_DOWN {
            return None;
        }
        msg_send![&event, charactersIgnoringModifiers]
    };
    text?.to_string().chars().next()
}
