//! Handles, which mean one thing in one scene, and nothing anywhere else.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::{
        OnceLock,
        atomic::{AtomicU32, Ordering},
    },
};

use slotmap::{DefaultKey, SlotMap};

/// A handle to an object of a scene. It never comes to mean another object: not after that one is removed, not in
/// another scene, and not after a reload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub(crate) Handle);

/// A handle to a light of a scene. As with an [`ObjectId`], it never comes to mean another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LightId(pub(crate) Handle);

/// A place in one [`Arena`]. The default belongs to none.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Handle {
    arena: u32,
    key: DefaultKey,
}

// This and `Debug` leave out the arena's number, which depends on how many scenes came before.
impl Hash for Handle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        slotmap::Key::data(&self.key).fmt(f)
    }
}

/// A generational arena that also knows its own handles from those of any other.
pub(crate) struct Arena<T> {
    number: u32,
    slots: SlotMap<DefaultKey, T>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self { number: NEXT.fetch_add(1, Ordering::Relaxed), slots: SlotMap::new() }
    }
}

impl<T> Arena<T> {
    pub fn insert_with(&mut self, make: impl FnOnce(Handle) -> T) -> &mut T {
        let key = self.slots.insert_with_key(|key| make(Handle { arena: self.number, key }));
        &mut self.slots[key]
    }

    /// Whether it gave out this handle, even for something that has since been removed.
    #[inline]
    pub fn issued(&self, handle: Handle) -> bool {
        handle.arena == self.number
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&T> {
        if self.issued(handle) { self.slots.get(handle.key) } else { None }
    }

    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        if self.issued(handle) { self.slots.get_mut(handle.key) } else { None }
    }

    /// As [`Self::get`], or else panics with the reason. `noun` is what the arena holds.
    #[inline]
    #[track_caller]
    pub fn expect(&self, handle: Handle, noun: &str) -> &T {
        let Some(value) = self.get(handle) else { panic_for_missing(noun, self.issued(handle)) };
        value
    }

    #[inline]
    #[track_caller]
    pub fn expect_mut(&mut self, handle: Handle, noun: &str) -> &mut T {
        let was_issued_here = self.issued(handle);
        let Some(value) = self.get_mut(handle) else { panic_for_missing(noun, was_issued_here) };
        value
    }

    pub fn remove(&mut self, handle: Handle) {
        if self.issued(handle) {
            self.slots.remove(handle.key);
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.slots.values()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.values_mut()
    }
}

/// Why a handle finds nothing, in words. `noun` is what it is a handle to.
pub(crate) fn why_missing(noun: &str, was_issued_here: bool) -> String {
    if was_issued_here {
        format!("the {noun} was removed")
    } else {
        format!("the {noun} belongs to another scene, or to this one before a reload; look it up again by name")
    }
}

#[cold]
#[track_caller]
pub(crate) fn panic_for_missing(noun: &str, was_issued_here: bool) -> ! {
    panic!("{}", why_missing(noun, was_issued_here))
}

/// The copy that an object or a light carries of what its scene knows about it, such as its handle.
///
/// Whoever has a `&mut Object` can overwrite all of it, so the scene keeps the truth elsewhere and never reads this.
/// It compares the two whenever it lends the object out, and a copy that came from somewhere else is put right.
#[derive(Default)]
pub(crate) struct Stamp<T> {
    carried: T,
    /// A shared borrow cannot replace `carried`. Once is enough, since the truth changes only under a mutable one.
    correction: OnceLock<Box<T>>,
}

impl<T: Clone + PartialEq> Stamp<T> {
    pub fn new(truth: T) -> Self {
        Self { carried: truth, correction: OnceLock::new() }
    }

    #[inline]
    pub fn get(&self) -> &T {
        self.correction.get().map_or(&self.carried, Box::as_ref)
    }

    /// To be called before each shared loan.
    #[inline]
    pub fn check(&self, truth: &T) {
        if self.carried != *truth {
            self.correct(truth);
        }
    }

    #[cold]
    fn correct(&self, truth: &T) {
        self.correction.get_or_init(|| Box::new(truth.clone()));
    }

    /// To be called before each mutable loan.
    #[inline]
    pub fn renew(&mut self, truth: &T) {
        if self.carried != *truth || self.correction.get_mut().is_some() {
            self.replace(truth);
        }
    }

    #[cold]
    fn replace(&mut self, truth: &T) {
        *self = Self::new(truth.clone());
    }
}

impl<T: Clone + PartialEq> Clone for Stamp<T> {
    fn clone(&self) -> Self {
        Self::new(self.get().clone())
    }
}

impl<T: Clone + PartialEq> PartialEq for Stamp<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T: Clone + PartialEq + fmt::Debug> fmt::Debug for Stamp<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
