//! Decoded assets as bytes, so that a page needs no reader for any model or image format.
//!
//! The same build of the same code writes and reads them, so there is no version, and nothing is checked but the
//! length. Arrays are laid out to deflate well; the page does the deflating.

mod arrays;
mod assets;
mod images;
mod jpeg;
mod models;
#[cfg(test)]
mod tests;

use std::{any::Any, sync::Arc};

use rustc_hash::FxHashMap;
use turnery_core::error::{Error, Result};

pub use self::assets::{PackedAssets, Recorder};

/// Something that can go into a page.
pub trait Pack: Sized {
    /// Appends it.
    fn pack(&self, to: &mut Packer);
    /// Reads what [`Self::pack`] wrote.
    fn unpack(from: &mut Unpacker) -> Result<Self>;
}

/// What has been packed so far.
#[derive(Default)]
pub struct Packer {
    /// All but the photographs.
    pub bytes: Vec<u8>,
    /// JPEG files, which are far smaller than their texels, and which the browser decodes.
    pub photos: Vec<Vec<u8>>,
    /// The number of each shared thing that has been written, by its address.
    shared: FxHashMap<usize, usize>,
}

/// What is left to unpack.
pub struct Unpacker<'a> {
    bytes: &'a [u8],
    photos: &'a mut dyn Iterator<Item = Vec<u8>>,
    shared: Vec<Box<dyn Any>>,
}

/// Reads a [`Packer`]'s bytes, given the RGBA texels of each of its photographs.
pub fn unpack<T: Pack>(bytes: &[u8], photos: &mut dyn Iterator<Item = Vec<u8>>) -> Result<T> {
    T::unpack(&mut Unpacker { bytes, photos, shared: Vec::new() })
}

/// The error for bytes that were not written by [`Pack::pack`].
pub fn damaged() -> Error {
    Error::new("the scene in this page is damaged")
}

impl Packer {
    /// Writes a thing that several owners may point to: whole the first time, and by its number after that.
    fn share<T: ?Sized>(&mut self, thing: &T, whole: impl FnOnce(&mut Self)) {
        let address = std::ptr::from_ref(thing).addr();
        let known = self.shared.get(&address).copied();
        known.pack(self);
        if known.is_none() {
            whole(self);
            self.shared.insert(address, self.shared.len());
        }
    }
}

impl<'a> Unpacker<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.bytes.split_off(..count).ok_or_else(damaged)
    }

    fn share<T: Any + Clone>(&mut self, whole: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        match Option::<usize>::unpack(self)? {
            Some(known) => self.shared.get(known).and_then(|thing| thing.downcast_ref().cloned()).ok_or_else(damaged),
            None => whole(self).inspect(|thing| self.shared.push(Box::new(thing.clone()))),
        }
    }
}

/// Implements [`Pack`] for a struct. Every field must be listed: those before a `;` are packed, and those after it
/// are left out and get their defaults.
#[macro_export]
macro_rules! pack_struct {
    ($type:ty { $($field:ident),* $(; $($left_out:ident),*)? }) => {
        impl $crate::pack::Pack for $type {
            fn pack(&self, to: &mut $crate::pack::Packer) {
                $($crate::pack::Pack::pack(&self.$field, to);)*
            }
            fn unpack(from: &mut $crate::pack::Unpacker) -> turnery_core::error::Result<Self> {
                Ok(Self { $($field: $crate::pack::Pack::unpack(from)?,)* $($($left_out: Default::default(),)*)? })
            }
        }
    };
}

/// Implements [`Pack`] for an enum. Every variant must be listed, with a name for each of its fields.
#[macro_export]
macro_rules! pack_enum {
    ($type:ty { $($variant:ident $(($item:ident))? $({ $($field:ident),* })?),* } $(else $rest:expr)?) => {
        impl $crate::pack::Pack for $type {
            fn pack(&self, to: &mut $crate::pack::Packer) {
                match self {
                    $(Self::$variant $(($item))? $({ $($field),* })? => {
                        $crate::pack::Pack::pack(&stringify!($variant).to_owned(), to);
                        $($crate::pack::Pack::pack($item, to);)?
                        $($($crate::pack::Pack::pack($field, to);)*)?
                    })*
                    $(_ => $rest,)?
                }
            }
            fn unpack(from: &mut $crate::pack::Unpacker) -> turnery_core::error::Result<Self> {
                Ok(match <String as $crate::pack::Pack>::unpack(from)?.as_str() {
                    $(stringify!($variant) => Self::$variant
                        $(({ let $item = $crate::pack::Pack::unpack(from)?; $item }))?
                        $({ $($field: $crate::pack::Pack::unpack(from)?),* })?,)*
                    _ => return Err($crate::pack::damaged()),
                })
            }
        }
    };
}

/// Implements [`Pack`] for a type by way of another.
macro_rules! pack_as {
    ($($type:ty => $plain:ty, $to_plain:expr, $from_plain:expr;)*) => {$(
        impl $crate::pack::Pack for $type {
            fn pack(&self, to: &mut $crate::pack::Packer) {
                let to_plain: fn(&Self) -> $plain = $to_plain;
                to_plain(self).pack(to);
            }
            fn unpack(from: &mut $crate::pack::Unpacker) -> turnery_core::error::Result<Self> {
                <$plain>::unpack(from).map($from_plain)
            }
        }
    )*};
}
use pack_as;

macro_rules! pack_numbers {
    ($($type:ty),*) => {$(
        impl Pack for $type {
            fn pack(&self, to: &mut Packer) {
                to.bytes.extend(self.to_le_bytes());
            }
            fn unpack(from: &mut Unpacker) -> Result<Self> {
                from.take(size_of::<Self>())?.try_into().map(Self::from_le_bytes).map_err(|_| damaged())
            }
        }
    )*};
}

pack_numbers!(u8, u16, u32, u64, f32, f64);

pack_as! {
    bool => u8, |&flag| flag.into(), |byte| byte != 0;
    usize => u64, |&count| count as u64, |count| count as usize;
    String => Vec<u8>, |text| text.as_bytes().to_vec(), |bytes| String::from_utf8_lossy(&bytes).into_owned();
}

fn pack_all<T: Pack>(items: &[T], to: &mut Packer) {
    items.len().pack(to);
    items.iter().for_each(|item| item.pack(to));
}

impl<T: Pack> Pack for Vec<T> {
    fn pack(&self, to: &mut Packer) {
        pack_all(self, to);
    }
    fn unpack(from: &mut Unpacker) -> Result<Self> {
        (0..usize::unpack(from)?).map(|_| T::unpack(from)).collect()
    }
}

impl<T: Pack, const N: usize> Pack for [T; N] {
    fn pack(&self, to: &mut Packer) {
        self.iter().for_each(|item| item.pack(to));
    }
    fn unpack(from: &mut Unpacker) -> Result<Self> {
        (0..N).map(|_| T::unpack(from)).collect::<Result<Vec<_>>>()?.try_into().map_err(|_| damaged())
    }
}

impl<T: Pack> Pack for Option<T> {
    fn pack(&self, to: &mut Packer) {
        self.is_some().pack(to);
        self.iter().for_each(|item| item.pack(to));
    }
    fn unpack(from: &mut Unpacker) -> Result<Self> {
        bool::unpack(from)?.then(|| T::unpack(from)).transpose()
    }
}

impl<A: Pack, B: Pack> Pack for (A, B) {
    fn pack(&self, to: &mut Packer) {
        self.0.pack(to);
        self.1.pack(to);
    }
    fn unpack(from: &mut Unpacker) -> Result<Self> {
        Ok((A::unpack(from)?, B::unpack(from)?))
    }
}

impl<T: Pack + 'static> Pack for Arc<T> {
    fn pack(&self, to: &mut Packer) {
        to.share(&**self, |to| T::pack(self, to));
    }
    fn unpack(from: &mut Unpacker) -> Result<Self> {
        from.share(|from| T::unpack(from).map(Arc::new))
    }
}

impl<T: Pack + 'static> Pack for Arc<[T]> {
    fn pack(&self, to: &mut Packer) {
        to.share(&**self, |to| pack_all(self, to));
    }
    fn unpack(from: &mut Unpacker) -> Result<Self> {
        from.share(|from| Vec::unpack(from).map(Arc::from))
    }
}
