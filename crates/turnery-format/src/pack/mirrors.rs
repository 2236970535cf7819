//! The core's types as serde sees them. The compiler holds each mirror to its type, so no field can be forgotten.

use glam::{Affine2, DVec3, Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_with::{As, DeserializeAs, SerializeAs, de::DeserializeAsWrap, ser::SerializeAsWrap};
use turnery_core::{
    camera::Projection,
    color::{Color, Colormap},
    environment::{Environment, EnvironmentData, Irradiance, Panorama},
    facade::Facade,
    graph::ColorBy,
    light::{LightData, LightKind},
    material::{Alpha, Finish, Map, Mapping, Material, MaterialData, MaterialParams, Paint, Shading, Wrap},
    math::{Extent, Glam, Up},
    mesh::{Mesh, MeshData, Scalars},
    scene::{Background, JointKind, ObjectId},
    texture::Texture,
};

use super::{Packed, arrays, sharing};

/// Makes [`Packed`] serialise each type by its mirror.
macro_rules! mirrored {
    ($($type:ty => $mirror:ty),* $(,)?) => {$(
        impl SerializeAs<$type> for Packed {
            fn serialize_as<S: Serializer>(thing: &$type, to: S) -> Result<S::Ok, S::Error> {
                <$mirror>::serialize(thing, to)
            }
        }
        impl<'de> DeserializeAs<'de, $type> for Packed {
            fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<$type, D::Error> {
                <$mirror>::deserialize(from)
            }
        }
    )*};
}
pub(super) use mirrored;

mirrored! {
    Background => BackgroundMirror, Color => ColorMirror, Environment => EnvironmentMirror, LightData => LightMirror,
    Map => MapMirror, Mapping => MappingMirror, Material => MaterialMirror, MaterialParams => ParamsMirror,
    Mesh => SharedMesh, MeshData => MeshMirror, Panorama => PanoramaMirror, Projection => ProjectionMirror,
    Extent => ExtentMirror, Up => UpMirror, JointKind => JointKindMirror, Scalars => ScalarsMirror, ColorBy => ColorByMirror, Wrap => WrapMirror,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "MeshData")]
struct MeshMirror {
    #[serde(with = "arrays")]
    positions: Vec<Vec3>,
    #[serde(with = "arrays")]
    normals: Vec<Vec3>,
    #[serde(with = "arrays")]
    tangents: Vec<[f32; 4]>,
    #[serde(with = "arrays")]
    uvs: Vec<Vec2>,
    #[serde(with = "arrays")]
    second_uvs: Vec<Vec2>,
    #[serde(with = "arrays")]
    colors: Vec<[f32; 4]>,
    #[serde(with = "As::<Vec<Packed>>")]
    scalars: Vec<Scalars>,
    #[serde(with = "arrays")]
    triangles: Vec<[u32; 3]>,
    #[serde(with = "arrays")]
    smoothing_groups: Vec<u32>,
    continues_polygon: Vec<bool>,
    #[serde(with = "arrays")]
    lines: Vec<[u32; 2]>,
    #[serde(with = "arrays")]
    points: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct ScalarsMirror(String, #[serde(with = "arrays")] Vec<f32>);

impl ScalarsMirror {
    fn serialize<S: Serializer>(scalars: &Scalars, to: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(&Self(scalars.name.clone(), scalars.values.to_vec()), to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Scalars, D::Error> {
        Deserialize::deserialize(from).map(|Self(name, values)| Scalars { name, values: values.into() })
    }
}

struct ColorByMirror;

impl ColorByMirror {
    fn serialize<S: Serializer>(by: &ColorBy, to: S) -> Result<S::Ok, S::Error> {
        (by.name(), by.get_colormap() as usize, by.get_range(), by.get_legend()).serialize(to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<ColorBy, D::Error> {
        let (name, colormap, range, legend): (&str, usize, Option<_>, _) = Deserialize::deserialize(from)?;
        let by = ColorBy::new(name).colormap(Colormap::ALL.get(colormap).copied().unwrap_or_default()).legend(legend);
        Ok(range.into_iter().fold(by, ColorBy::range))
    }
}

struct SharedMesh;

impl SharedMesh {
    fn serialize<S: Serializer>(mesh: &Mesh, to: S) -> Result<S::Ok, S::Error> {
        sharing::serialize(mesh.data(), || SerializeAsWrap::<_, Packed>::new(&mesh.data().arrays), to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Mesh, D::Error> {
        sharing::deserialize(from, |arrays: DeserializeAsWrap<MeshData, Packed>| Some(arrays.into_inner().into()))
    }
}

struct ColorMirror;

impl ColorMirror {
    fn serialize<S: Serializer>(color: &Color, to: S) -> Result<S::Ok, S::Error> {
        color.glam().serialize(to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Color, D::Error> {
        Vec3::deserialize(from).map(Color::from_glam)
    }
}

struct MaterialMirror;

impl MaterialMirror {
    fn serialize<S: Serializer>(material: &Material, to: S) -> Result<S::Ok, S::Error> {
        let data = material.data();
        (data.color.glam(), data.opacity, SerializeAsWrap::<_, Packed>::new(&**data.params())).serialize(to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Material, D::Error> {
        let (color, opacity, params): (_, _, DeserializeAsWrap<_, Packed>) = Deserialize::deserialize(from)?;
        Ok(Material::from_data(MaterialData::new(Color::from_glam(color), params.into_inner())).opacity(opacity))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "MaterialParams")]
struct ParamsMirror {
    #[serde(with = "ShadingMirror")]
    shading: Shading,
    specular: f32,
    shininess: f32,
    metallic: f32,
    roughness: f32,
    #[serde(with = "ColorMirror")]
    emissive: Color,
    #[serde(with = "FinishMirror")]
    finish: Finish,
    #[serde(with = "As::<[Option<Packed>; MaterialParams::MAPS]>")]
    maps: [Option<Map>; MaterialParams::MAPS],
    normal_scale: f32,
    occlusion_strength: f32,
    #[serde(with = "MappingMirror")]
    mapping: Mapping,
    #[serde(with = "AlphaMirror")]
    alpha: Alpha,
    two_sided: bool,
    line_width: f32,
    point_size: f32,
    /// Only a scene file has dashes or paint, and a page compiles that again.
    #[serde(skip)]
    dash: f32,
    #[serde(skip)]
    paint: Option<Paint>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Finish")]
struct FinishMirror {
    transmission: f32,
    #[serde(with = "ColorMirror")]
    tint: Color,
    ior: f32,
    specular: f32,
    #[serde(with = "ColorMirror")]
    specular_color: Color,
    clearcoat: f32,
    clearcoat_roughness: f32,
    #[serde(with = "ColorMirror")]
    sheen: Color,
    sheen_roughness: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Map")]
struct MapMirror {
    #[serde(with = "As::<Packed>")]
    texture: Texture,
    transform: Affine2,
    second_uvs: bool,
    #[serde(with = "As::<[Packed; 2]>")]
    wrap: [Wrap; 2],
    nearest: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Shading")]
enum ShadingMirror {
    Phong,
    Pbr,
    Unlit,
    ShadowCatcher,
    DepthMap { light: u8, face: u8 },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Alpha")]
enum AlphaMirror {
    Opaque,
    Mask(f32),
    Blend,
    DistanceField,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Wrap")]
enum WrapMirror {
    Repeat,
    Mirror,
    Clamp,
}

/// Serde cannot mirror a public enum, which may grow. A variant that is not listed is an error as it is packed.
macro_rules! listed {
    ($mirror:ident for $type:ident { $($variant:ident),* }) => {
        struct $mirror;

        impl $mirror {
            const ALL: &[$type] = &[$($type::$variant),*];

            fn serialize<S: Serializer>(variant: &$type, to: S) -> Result<S::Ok, S::Error> {
                let index = Self::ALL.iter().position(|known| known == variant);
                index.ok_or_else(|| ser::Error::custom("an unlisted variant"))?.serialize(to)
            }

            fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<$type, D::Error> {
                Self::ALL.get(usize::deserialize(from)?).copied().ok_or_else(|| de::Error::custom("damaged"))
            }
        }
    };
}

listed!(MappingMirror for Mapping { Uv, Planar, View, Triplanar, Cylindrical, Spherical });
listed!(UpMirror for Up { Y, Z, X, NegativeX, NegativeY, NegativeZ });
listed!(JointKindMirror for JointKind { Revolute, Continuous, Prismatic });
listed!(LightKindMirror for LightKind { Directional, Point, Spot });

#[derive(Serialize, Deserialize)]
enum PackedBackground {
    Studio,
    Color(Vec3),
    Transparent,
}

struct BackgroundMirror;

impl BackgroundMirror {
    fn serialize<S: Serializer>(background: &Background, to: S) -> Result<S::Ok, S::Error> {
        let packed = match background {
            Background::Studio => PackedBackground::Studio,
            Background::Color(color) => PackedBackground::Color(color.glam()),
            Background::Transparent => PackedBackground::Transparent,
            _ => return Err(ser::Error::custom("an unlisted background")),
        };
        packed.serialize(to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Background, D::Error> {
        Ok(match PackedBackground::deserialize(from)? {
            PackedBackground::Studio => Background::Studio,
            PackedBackground::Color(color) => Background::Color(Color::from_glam(color)),
            PackedBackground::Transparent => Background::Transparent,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "LightData")]
struct LightMirror {
    name: String,
    #[serde(with = "LightKindMirror")]
    kind: LightKind,
    /// A model's light goes by the index of its node.
    #[serde(skip)]
    parent: Option<ObjectId>,
    position: Vec3,
    look_at: Vec3,
    #[serde(with = "ColorMirror")]
    color: Color,
    intensity: f32,
    angle: f32,
    falloff: bool,
    shadows: bool,
    softness: f32,
    bias: Option<f32>,
    resolution: Option<u32>,
    fov: Option<f32>,
    near: Option<f32>,
    far: Option<f32>,
    show_axes: bool,
    show_frustum: bool,
    show_depth: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Extent")]
struct ExtentMirror {
    min: DVec3,
    max: DVec3,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Projection")]
enum ProjectionMirror {
    Perspective { fov: f32 },
    Orthographic { height: f32 },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Panorama")]
struct PanoramaMirror {
    width: usize,
    #[serde(serialize_with = "half_precision", deserialize_with = "arrays::deserialize")]
    pixels: Vec<Vec3>,
}

/// The GPU keeps ten bits of each mantissa, and the rest would not deflate.
fn half_precision<S: Serializer>(pixels: &[Vec3], to: S) -> Result<S::Ok, S::Error> {
    let rounded = |channel: f32| f32::from_bits((channel.to_bits() + (1 << 12)) >> 13 << 13);
    arrays::serialize(&pixels.iter().map(|pixel| pixel.map(rounded)).collect::<Vec<_>>(), to)
}

struct EnvironmentMirror;

impl EnvironmentMirror {
    fn serialize<S: Serializer>(environment: &Environment, to: S) -> Result<S::Ok, S::Error> {
        let data = environment.data();
        (data.irradiance.0, SerializeAsWrap::<_, Vec<Packed>>::new(&data.levels)).serialize(to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Environment, D::Error> {
        let (factors, levels): (_, DeserializeAsWrap<_, Vec<Packed>>) = Deserialize::deserialize(from)?;
        let (irradiance, levels) = (Irradiance(factors), levels.into_inner());
        Ok(Environment::from_data(EnvironmentData::new(irradiance, levels)))
    }
}
