//! The names of everything in the cave. The data files and saves use the same names, and each
//! stands for the number that the original database gives it.

macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($name:ident $(= $number:literal)?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[allow(clippy::enum_variant_names, reason = "the Plover Room is called that")]
        pub enum $kind { $($name $(= $number)?,)* }

        impl super::Named for $kind {
            const KIND: &str = stringify!($kind);
            const ALL: &[Self] = &[$(Self::$name,)*];

            fn number(self) -> usize {
                self as usize
            }

            fn from_name(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

mod messages;
mod objects;
mod rooms;
mod words;

pub use messages::{Hint, Line, Message, WizardMessage};
pub use objects::{Object, Phase};
pub use rooms::Room;
pub use words::{Motion, Verb};

use serde::{Deserialize, Serialize};
use std::{
    marker::PhantomData,
    ops::{Index, IndexMut},
};

pub trait Named: Copy + 'static {
    const KIND: &str;
    /// Every value, in the order of their numbers.
    const ALL: &[Self];

    fn number(self) -> usize;

    fn from_name(name: &str) -> Option<Self>;

    fn from_number(number: usize) -> Option<Self> {
        let at = Self::ALL.binary_search_by_key(&number, |item| item.number()).ok()?;
        Some(Self::ALL[at])
    }

    fn all() -> impl DoubleEndedIterator<Item = Self> {
        Self::ALL.iter().copied()
    }
}

/// A value for every room, object or the like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NamedTable<K, V> {
    values: Vec<V>,
    #[serde(skip)]
    key: PhantomData<K>,
}

impl<K: Named, V> NamedTable<K, V> {
    fn size() -> usize {
        K::ALL.last().map_or(0, |last| last.number() + 1)
    }

    /// False only for a table from a damaged file, which must not be indexed.
    pub fn has_full_size(&self) -> bool {
        self.values.len() == Self::size()
    }
}

impl<K: Named, V: Default> Default for NamedTable<K, V> {
    fn default() -> Self {
        Self { values: (0..Self::size()).map(|_| V::default()).collect(), key: PhantomData }
    }
}

impl<K: Named, V> Index<K> for NamedTable<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        &self.values[key.number()]
    }
}

impl<K: Named, V> IndexMut<K> for NamedTable<K, V> {
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.values[key.number()]
    }
}
