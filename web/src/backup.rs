//! Unpacks a ZIP of the data folder, for `site/backup.js`. It runs in an instance of its own.

use crate::{
    messages::{Question, Update},
    notify, page,
};
use glasstty::hosting::DataFolder;

/// The answer to its start is the ZIP's name, with its bytes.
pub fn unpack() {
    let (name, zip): (String, _) = page::ask(&Question::Start, &[]);
    match DataFolder::from_zip(&name, &zip) {
        Ok(DataFolder { files, left_out, .. }) => {
            files.iter().for_each(|(name, bytes)| page::tell(&Update::Unpacked { name }, bytes));
            left_out.iter().for_each(|name| page::tell(&Update::LeftOut { name }, &[]));
        }
        Err(refusal) => notify(&refusal.to_string()),
    }
}
