//! Searching the directory. As in CP/M, only the place in it and the address of the FCB are kept,
//! so a program may change the pattern between one entry and the next.

use super::{
    directory::{FileId, USERS},
    drive::{DiskResult, Drive, Listed},
    fcb::{ENTRY_LENGTH, Fcb},
    layout,
    name::FileName,
};

#[derive(Default)]
pub(super) struct Search {
    pub fcb_address: u16,
    /// The entry that was found last: a file and one of its extents.
    last: Option<(Listed, usize)>,
    /// The blocks of the files that were found before that one.
    blocks_before: usize,
}

impl Search {
    pub fn new(fcb_address: u16) -> Self {
        Self { fcb_address, ..Self::default() }
    }

    /// After the last entry it starts again, as CP/M's does.
    pub fn next(
        &mut self,
        drive: &mut Drive,
        fcb: &Fcb,
        user: u8,
    ) -> DiskResult<Option<[u8; ENTRY_LENGTH]>> {
        let (users, name) = if fcb.wants_every_entry() {
            (0..USERS, FileName::ANY)
        } else {
            (user..user + 1, fcb.name())
        };
        let any_extent = fcb.wants_every_entry() || fcb.wants_every_extent();
        let wanted_extent = |file: &Listed, from: usize| {
            let extent = if any_extent { from } else { fcb.named_extent() };
            (from..layout::extents(file)).contains(&extent).then_some(extent)
        };
        let last = self.last.take();
        if let Some((file, extent)) = last {
            let still_fits = users.contains(&file.id.user) && file.id.name.matches(&name);
            if let Some(extent) = wanted_extent(&file, extent + 1).filter(|_| still_fits) {
                return Ok(Some(self.found(file, extent)));
            }
            self.blocks_before += layout::blocks(file.records);
        }
        let last = last.map(|(file, _)| file.id);
        for user in users.filter(|&user| last.is_none_or(|last| user >= last.user)) {
            let mut after = last.filter(|last| last.user == user).map(|last| last.name);
            while let Some(id) = drive.next_file(FileId { user, name }, after)? {
                let file = drive.listed(id)?;
                if let Some(extent) = wanted_extent(&file, 0) {
                    return Ok(Some(self.found(file, extent)));
                }
                after = Some(id.name);
            }
        }
        self.blocks_before = 0;
        Ok(None)
    }

    fn found(&mut self, file: Listed, extent: usize) -> [u8; ENTRY_LENGTH] {
        self.last = Some((file, extent));
        let mut entry = Fcb::BLANK;
        layout::describe(&mut entry, (&file, self.blocks_before), extent);
        entry.to_entry(file.id.user)
    }
}
