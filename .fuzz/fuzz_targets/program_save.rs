#![no_main]

use glasstty::{
    hardware::{AdapterKind, AnsiSys},
    hosting::{MemoryStorage, Storage},
    testing::Rig,
};

// Any file is read or refused, and whatever is stored under any name comes back.
libfuzzer_sys::fuzz_target!(|input: (&str, &str, &[u8])| {
    let (name, text, file) = input;
    let storage = MemoryStorage::default();
    storage.write("programs/game/old", file).unwrap();
    let machine = Rig::new("").storage(storage).build(Box::new(AnsiSys::new(AdapterKind::Vga)));
    let saves = machine.saves("game", 2);
    let _ = saves.load("old");
    if saves.store(name, text).is_ok() {
        assert_eq!(saves.load(name).unwrap().unwrap().text, text);
        assert!(saves.names().unwrap().iter().any(|listed| listed == name));
    }
});
