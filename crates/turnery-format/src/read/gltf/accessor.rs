//! Typed, checked views of a glTF file's buffers.

use std::borrow::Cow;

use turnery_core::error::{Error, Result};

use super::{
    Document, in_array,
    schema::{self, Whole},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: Whole) -> Result<Self> {
        Ok(match code.0 {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            // Signed 32-bit indices are not glTF, but some exporters write them.
            5124 | 5125 => Self::U32,
            5126 => Self::F32,
            code => return Err(Error::new(format_args!("{code} is not a component type"))),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// What divides an integer that stands for a number from -1 or 0 to 1.
    fn unit(self) -> f32 {
        match self {
            Self::I8 => 127.0,
            Self::U8 => 255.0,
            Self::I16 => 32767.0,
            Self::U16 => 65535.0,
            Self::U32 | Self::F32 => 1.0,
        }
    }

    #[inline]
    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

/// Elements of `width` components each, all of which lie within the bytes.
pub(super) struct Array<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    component: Component,
    /// Set if the components are normalised integers.
    unit: Option<f32>,
    pub width: usize,
    pub count: usize,
}

impl<'a> Array<'a> {
    fn within(
        view: &'a [u8],
        offset: Whole,
        stride: usize,
        component: Component,
        width: usize,
        count: usize,
    ) -> Result<Self> {
        let size = component.size() * width;
        if (1..size).contains(&stride) {
            return Err(Error::new(format_args!("its elements of {size} bytes overlap at a stride of {stride}")));
        }
        let stride = stride.max(size);
        let needed = count.checked_sub(1).map_or(0, |last| offset.0 as u64 + last as u64 * stride as u64 + size as u64);
        if needed > view.len() as u64 {
            let held = view.len();
            return Err(Error::new(format_args!(
                "a count of {count} needs {needed} bytes, but its buffer view has {held}"
            )));
        }
        Ok(Self { bytes: view.get(offset.0..).unwrap_or_default().into(), stride, component, unit: None, width, count })
    }

    /// The values that Draco decoded for an accessor.
    pub fn decoded(accessor: &schema::Accessor, count: usize, values: impl Fn(usize) -> Vec<f32>) -> Result<Self> {
        let (component, width) = (Component::from_code(accessor.component_type)?, width_of(accessor)?);
        let bytes = values(width).into_iter().flat_map(f32::to_le_bytes).collect();
        Ok(Self {
            bytes,
            stride: 4 * width,
            component: Component::F32,
            unit: unit_of(accessor, component),
            width,
            count,
        })
    }

    /// An element, cut to `N` numbers or filled up with ones.
    #[inline]
    pub fn get<const N: usize>(&self, index: usize) -> [f32; N] {
        let element = &self.bytes[index * self.stride..];
        std::array::from_fn(|part| {
            let value = if part < self.width {
                self.component.read(&element[part * self.component.size()..])
            } else {
                return 1.0;
            };
            self.unit.map_or(value as f32, |unit| (value as f32 / unit).max(-1.0))
        })
    }

    pub fn all<const N: usize>(&self) -> impl Iterator<Item = [f32; N]> {
        (0..self.count).map(|index| self.get(index))
    }

    /// The first component of each element. A negative one is out of any range.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        let index = |element: usize| self.component.read(&self.bytes[element * self.stride..]) as i64;
        (0..self.count).map(move |element| u32::try_from(index(element)).unwrap_or(u32::MAX))
    }

    /// Fails unless its elements have one of these widths.
    pub fn of_width(self, widths: &[usize]) -> Result<Self> {
        if widths.contains(&self.width) {
            return Ok(self);
        }
        Err(Error::new(format_args!("its elements have {} components, not {}", self.width, widths[0])))
    }
}

fn width_of(accessor: &schema::Accessor) -> Result<usize> {
    Ok(match &*accessor.shape {
        "SCALAR" => 1,
        "VEC2" => 2,
        "VEC3" => 3,
        "VEC4" => 4,
        "MAT4" => 16,
        other => return Err(Error::new(format_args!("the type {other:?} has no use here"))),
    })
}

fn unit_of(accessor: &schema::Accessor, component: Component) -> Option<f32> {
    (accessor.normalized && component != Component::F32).then(|| component.unit())
}

impl Document<'_> {
    /// The bytes of a buffer view, and its stride if it has one, else 0.
    pub fn view(&self, index: Whole) -> Result<(&[u8], usize)> {
        let view = index.of(&self.root.buffer_views, "bufferViews")?;
        let bytes = match &self.unpacked_views[index.0] {
            Some(unpacked) => Ok(&unpacked[..]),
            None => self.bytes_of(view.buffer, view.byte_offset, view.byte_length),
        };
        Ok((bytes.map_err(in_array("bufferViews", index.0))?, view.byte_stride.0))
    }

    pub fn bytes_of(&self, buffer: Whole, Whole(offset): Whole, Whole(length): Whole) -> Result<&[u8]> {
        let buffer = buffer.of(&self.buffers, "buffers")?;
        buffer.get(offset..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            Error::new(format_args!("{length} bytes from byte {offset} do not fit in a buffer of {}", buffer.len()))
        })
    }

    /// An accessor whose elements have one of these widths.
    pub fn array(&self, index: Whole, widths: &[usize]) -> Result<Array<'_>> {
        let array = self.any_array(index.of(&self.root.accessors, "accessors")?);
        array.and_then(|array| array.of_width(widths)).map_err(|error| error.at(format_args!("accessors[{}]", index.0)))
    }

    fn any_array(&self, accessor: &schema::Accessor) -> Result<Array<'_>> {
        let (component, width, count) =
            (Component::from_code(accessor.component_type)?, width_of(accessor)?, accessor.count.0);
        let size = component.size() * width;
        let mut array = match accessor.buffer_view.map(|view| self.view(view)).transpose()? {
            Some((view, stride)) => Array::within(view, accessor.byte_offset, stride, component, width, count)?,
            // Zeros take no room, but the vertices that they go with do, even when compressed.
            None if count / 64 > self.size => {
                return Err(Error::new(format_args!("a count of {count} is more than a file of this size can hold")));
            }
            None => Array { bytes: vec![0; size].into(), stride: 0, component, unit: None, width, count },
        };
        array.unit = unit_of(accessor, component);
        let Some(sparse) = &accessor.sparse else { return Ok(array) };

        let part = |part: &schema::SparsePart, component, width| {
            Array::within(self.view(part.buffer_view)?.0, part.byte_offset, 0, component, width, sparse.count.0)
        };
        let indices = part(&sparse.indices, Component::from_code(sparse.indices.component_type)?, 1)?;
        let values = part(&sparse.values, component, width)?;
        self.spend(count)?;
        let mut bytes: Vec<u8> =
            (0..count).flat_map(|index| &array.bytes[index * array.stride..][..size]).copied().collect();
        for (index, value) in indices.indices().zip(values.bytes.chunks(size)) {
            let out_of_range =
                || Error::new(format_args!("sparse index {index} is out of range: it has {count} elements"));
            bytes.chunks_mut(size).nth(index as usize).ok_or_else(out_of_range)?.copy_from_slice(value);
        }
        Ok(Array { bytes: bytes.into(), stride: size, ..array })
    }
}
