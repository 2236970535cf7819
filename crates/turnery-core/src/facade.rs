//! How sibling crates reach inside the types that `turnery` re-exports.
//!
//! Every inherent `pub fn` of a re-exported type is public for good. What only our own crates need lives on the
//! type's `…Data` twin, reached through these traits, which `turnery` does not re-export.

/// A public type that wraps plain internal data.
#[doc(hidden)]
pub trait Facade {
    /// The internal twin.
    type Data;
    /// Wraps internal data, which must already be valid.
    fn from_data(data: Self::Data) -> Self;
    /// The internal data.
    fn data(&self) -> &Self::Data;
}

/// A [`Facade`] whose data is not shared, and so can be edited in place.
#[doc(hidden)]
pub trait FacadeMut: Facade {
    /// The internal data.
    fn data_mut(&mut self) -> &mut Self::Data;
}

/// Implements both traits for a newtype.
macro_rules! newtype_facade {
    ($public:ty, $data:ty) => {
        impl $crate::facade::Facade for $public {
            type Data = $data;
            fn from_data(data: $data) -> Self {
                Self(data)
            }
            #[inline]
            fn data(&self) -> &$data {
                &self.0
            }
        }
        impl $crate::facade::FacadeMut for $public {
            #[inline]
            fn data_mut(&mut self) -> &mut $data {
                &mut self.0
            }
        }
    };
}
pub(crate) use newtype_facade;

/// A number that no other mesh or texture of this process has; back ends key their caches on it.
pub fn unique_id() -> u64 {
    use std::sync::atomic::{AtomicU64, Ordering};
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
