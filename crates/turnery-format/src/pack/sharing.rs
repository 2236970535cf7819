//! Things with several owners are written whole the first time, and by their number after that.
//!
//! Serde hands no state down to a field, so the tables belong to the thread for the length of one call.

use std::{any::Any, cell::RefCell, sync::Arc};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_with::{DeserializeAs, SerializeAs};
use turnery_core::texture::Texture;

/// A JPEG file that travels beside the bytes.
pub(super) struct Photo {
    pub size: [u32; 2],
    pub file: Vec<u8>,
}

#[derive(Default)]
struct Packing {
    /// The number of each thing that has been written, by its address.
    numbers: FxHashMap<usize, usize>,
    photos: Vec<Photo>,
}

#[derive(Default)]
struct Unpacking {
    things: Vec<Box<dyn Any>>,
    photos: Vec<Texture>,
}

thread_local! {
    static PACKING: RefCell<Packing> = RefCell::default();
    static UNPACKING: RefCell<Unpacking> = RefCell::default();
}

pub(super) fn packing<T>(work: impl FnOnce() -> T) -> (T, Vec<Photo>) {
    PACKING.take();
    (work(), PACKING.take().photos)
}

pub(super) fn unpacking<T>(photos: Vec<Texture>, work: impl FnOnce() -> T) -> T {
    UNPACKING.set(Unpacking { things: Vec::new(), photos });
    let outcome = work();
    UNPACKING.take();
    outcome
}

/// Gives its number.
pub(super) fn add_photo(photo: Photo) -> usize {
    PACKING.with_borrow_mut(|packing| {
        packing.photos.push(photo);
        packing.photos.len() - 1
    })
}

pub(super) fn photo(number: usize) -> Option<Texture> {
    UNPACKING.with_borrow(|unpacking| unpacking.photos.get(number).cloned())
}

#[derive(Serialize, Deserialize)]
enum Entry<T> {
    First(T),
    Again(usize),
}

/// Writes `whole()`, unless the thing at this address has been written.
pub(super) fn serialize<S: Serializer, T: Serialize>(
    thing: &(impl ?Sized + Any),
    whole: impl FnOnce() -> T,
    to: S,
) -> Result<S::Ok, S::Error> {
    let address = std::ptr::from_ref(thing).addr();
    if let Some(number) = PACKING.with_borrow(|packing| packing.numbers.get(&address).copied()) {
        return Entry::<T>::Again(number).serialize(to);
    }
    let written = Entry::First(whole()).serialize(to);
    PACKING.with_borrow_mut(|packing| packing.numbers.insert(address, packing.numbers.len()));
    written
}

/// Reads what [`serialize`] wrote. `make` turns the whole into a handle whose clones share it.
pub(super) fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>, Handle: Any + Clone>(
    from: D,
    make: impl FnOnce(T) -> Option<Handle>,
) -> Result<Handle, D::Error> {
    let handle = match Entry::<T>::deserialize(from)? {
        Entry::First(whole) => make(whole)
            .inspect(|handle| UNPACKING.with_borrow_mut(|unpacking| unpacking.things.push(Box::new(handle.clone())))),
        Entry::Again(number) => {
            UNPACKING.with_borrow(|unpacking| unpacking.things.get(number)?.downcast_ref().cloned())
        }
    };
    handle.ok_or_else(|| D::Error::custom("damaged"))
}

/// For a field that is an `Arc`.
pub(crate) struct Shared;

impl<T: ?Sized + Any + Serialize> SerializeAs<Arc<T>> for Shared {
    fn serialize_as<S: Serializer>(thing: &Arc<T>, to: S) -> Result<S::Ok, S::Error> {
        serialize(&**thing, || &**thing, to)
    }
}

impl<'de, T: ?Sized + Any> DeserializeAs<'de, Arc<T>> for Shared
where
    Box<T>: Deserialize<'de>,
{
    fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<Arc<T>, D::Error> {
        deserialize(from, |thing: Box<T>| Some(Arc::from(thing)))
    }
}
