//! Models, and all that they hold.

use glam::{Affine2, Affine3A, DVec3, Quat, Vec3};
use turnery_core::{
    camera::Projection,
    color::Color,
    error::Result,
    facade::Facade,
    light::{LightData, LightKind},
    material::{Alpha, Finish, Map, Mapping, Material, MaterialData, Shading, Wrap},
    math::Glam,
    mesh::{Mesh, MeshData},
    scene::Background,
};

use super::{Pack, Packer, Unpacker, pack_as};
use crate::{
    info::Extent,
    model::{Channel, Clip, Deformer, Interpolation, Model, ModelData, Node, Property, Rig, Shape, Viewpoint},
    pack_enum, pack_struct,
};

pack_as! {
    Vec3 => [f32; 3], Vec3::to_array, Vec3::from_array;
    DVec3 => [f64; 3], DVec3::to_array, DVec3::from_array;
    Quat => [f32; 4], |turn| turn.to_array(), Quat::from_array;
    Affine2 => [f32; 6], Affine2::to_cols_array, |columns| Affine2::from_cols_array(&columns);
    Affine3A => [f32; 12], Affine3A::to_cols_array, |columns| Affine3A::from_cols_array(&columns);
    Color => Vec3, |color| color.glam(), Color::from_glam;
}

// The author's paths and warnings are not for the page's readers.
pack_struct!(ModelData { name, nodes, origin, bounds, rig, lights, cameras, camera; warnings, warning_texts });
pack_struct!(Node { name, parent, position, rotation, scale, mesh, material });
pack_struct!(Extent { min, max });
pack_struct!(Viewpoint { name, node, projection });
pack_enum!(Projection { Perspective { fov }, Orthographic { height } });
pack_struct!(LightData {
    name, kind, position, look_at, color, intensity, angle, falloff, shadows, softness, bias, resolution, fov, near,
    far, show_axes, show_frustum, show_depth; id, parent
});
pack_enum!(LightKind { Directional, Point, Spot });

pack_struct!(Rig { clips, playing, deformers });
pack_struct!(Clip { name, channels });
pack_struct!(Channel { node, property, interpolation, times, values });
pack_enum!(Property { Position, Rotation, Scale, Weights });
pack_enum!(Interpolation { Step, Linear, Cubic });
pack_struct!(Deformer { node, owner, shape, weights, joints });
pack_struct!(Shape { mesh, targets, influences });

pack_struct!(Finish {
    shading,
    specular,
    shininess,
    metallic,
    roughness,
    emissive,
    maps,
    normal_scale,
    occlusion_strength,
    mapping,
    alpha,
    two_sided,
    line_width,
    point_size
});
pack_struct!(Map { texture, transform, second_uvs, wrap, nearest });
pack_enum!(Shading { Phong, Pbr, Unlit, ShadowCatcher, DepthMap { light, face } });
pack_enum!(Alpha { Opaque, Mask(cutoff), Blend, DistanceField });
pack_enum!(Wrap { Repeat, Mirror, Clamp });
pack_enum!(Mapping { Uv, Planar, View, Triplanar, Cylindrical, Spherical } else unreachable!("list every mapping"));
pack_enum!(Background { Studio, Color(color), Transparent } else unreachable!("list every background"));

impl Pack for Model {
    fn pack(&self, to: &mut Packer) {
        self.data().pack(to);
    }
    fn unpack(from: &mut Unpacker) -> Result<Self> {
        ModelData::unpack(from).map(Self::from_data)
    }
}

impl Pack for Material {
    fn pack(&self, to: &mut Packer) {
        (self.data().color, self.data().opacity).pack(to);
        self.data().finish().pack(to);
    }
    fn unpack(from: &mut Unpacker) -> Result<Self> {
        let (color, opacity) = Pack::unpack(from)?;
        let finish = std::sync::Arc::<Finish>::unpack(from)?;
        Ok(Self::from_data(MaterialData::new(color, Finish::clone(&finish))).opacity(opacity))
    }
}

macro_rules! pack_mesh {
    ($($array:ident),*) => {
        impl Pack for Mesh {
            fn pack(&self, to: &mut Packer) {
                to.share(self.data(), |to| {
                    $(to.array(&self.data().arrays.$array);)*
                });
            }
            fn unpack(from: &mut Unpacker) -> Result<Self> {
                from.share(|from| Ok(MeshData { $($array: from.array()?),* }.into()))
            }
        }
    };
}

pack_mesh!(positions, normals, uvs, second_uvs, colors, triangles, smoothing_groups, lines, points);
