//! An array of numbers on a device, which grows to what is put in it.

use std::marker::PhantomData;

use aleator_host::{Argument, Buffer, Device, Error};
use bytemuck::Pod;

/// Devices are little-endian, as is every host that they attach to.
pub(crate) struct Array<T>(Buffer, PhantomData<T>);

impl<T: Pod> Array<T> {
    /// `count` zeros.
    pub fn zeroed(device: &Device, count: usize) -> Result<Self, Error> {
        let bytes = (count * size_of::<T>()) as u64;
        Ok(Self(Buffer::zeroed(device, bytes)?, PhantomData))
    }

    pub fn holding(device: &Device, items: &[T]) -> Result<Self, Error> {
        Ok(Self(Buffer::from_slice(device, items)?, PhantomData))
    }

    /// Makes room for `count` elements. The contents are lost if it must grow.
    pub fn reserve(&mut self, count: usize) -> Result<(), Error> {
        if self.0.size() < (count * size_of::<T>()) as u64 {
            *self = Self::zeroed(self.0.device(), count)?;
        }
        Ok(())
    }

    /// Makes the first `count` elements zeros, and perhaps more.
    pub fn clear(&mut self, count: usize) -> Result<(), Error> {
        self.reserve(count)?;
        self.0.fill(0)
    }

    pub fn upload(&mut self, items: &[T]) -> Result<(), Error> {
        self.reserve(items.len())?;
        self.0.write_slice(items)
    }

    /// The first `count` elements.
    pub fn download(&self, count: usize) -> Result<Vec<T>, Error> {
        self.0.slice(0..(count * size_of::<T>()) as u64)?.read()
    }

    pub fn argument(&self) -> Argument {
        (&self.0).into()
    }
}
