use turnery_core::math::Up;

use super::*;

/// A red rectangle of 2 by 1, tripled along x and moved by 5 along z, whose x goes from 0 to 8 in two seconds.
pub const SHEET: &str = r#"; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "UpAxisSign", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "CoordAxisSign", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",100
  }
}
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *12 {
      a: 0,0,0,2,0,0,2,1,0,0,1,0
    }
    PolygonVertexIndex: *4 {
      a: 0,1,2,-4
    }
  }
  Model: 2, "Model::lid", "Mesh" {
    Properties70: {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,5
      P: "GeometricScaling", "Vector3D", "Vector", "",3,1,1
    }
  }
  Material: 3, "Material::paint", "" {
    ShadingModel: "lambert"
    Properties70: {
      P: "DiffuseColor", "Color", "", "A",1,0,0
    }
  }
  AnimationStack: 4, "AnimStack::slide", "" {
    Properties70: {
      P: "LocalStop", "KTime", "Time", "",92372316000
    }
  }
  AnimationLayer: 5, "AnimLayer::", "" {
  }
  AnimationCurveNode: 6, "AnimCurveNode::T", "" {
    Properties70: {
      P: "d|Z", "Number", "", "A",5
    }
  }
  AnimationCurve: 7, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,92372316000
    }
    KeyValueFloat: *2 {
      a: 0,8
    }
    KeyAttrFlags: *1 {
      a: 4
    }
    KeyAttrDataFloat: *4 {
      a: 0,0,0,0
    }
    KeyAttrRefCount: *1 {
      a: 2
    }
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
  C: "OO",5,4
  C: "OO",6,5
  C: "OP",6,2, "Lcl Translation"
  C: "OP",7,6, "d|X"
}
"#;

#[test]
fn a_mesh_has_its_place_its_name_its_colour_and_its_motion() {
    let model = read("a.fbx", SHEET);
    let mut scene = scene_of(&model);
    assert_near(corners(&scene), [0.0, 0.0, 5.0, 6.0, 1.0, 5.0]);
    assert_eq!((solidity(&model).parts, colors_of(&model)), (vec!["lid".to_owned()], vec!["#ff0000".to_owned()]));
    assert_eq!((model.data().up, model.data().unit), (Some(Up::Z), Some(1.0)));
    scene.advance(0.5);
    assert_near(corners(&scene), [2.0, 0.0, 5.0, 8.0, 1.0, 5.0]);
    let animation = &Info::of(&scene).animations[0];
    assert_eq!((&*animation.name, animation.duration), ("slide", 2.0));
}

#[test]
fn a_broken_file_is_refused_and_takes_no_more_memory_than_it_could_fill() {
    assert_refused("a.fbx", "This is no model of any kind at all.", &["FBX"]);
    // A binary node whose one property claims to be 2 billion compressed doubles.
    let mut bytes = b"Kaydara FBX Binary  \0\x1a\0".to_vec();
    let node = |bytes: &mut Vec<u8>, name: &str, properties: u32, length: u32| {
        bytes.extend([200, properties, length].map(u32::to_le_bytes).concat());
        bytes.push(name.len() as u8);
        bytes.extend(name.bytes());
    };
    bytes.extend(7400u32.to_le_bytes());
    node(&mut bytes, "Objects", 0, 0);
    node(&mut bytes, "Geometry", 0, 0);
    node(&mut bytes, "Vertices", 1, 21);
    bytes.push(b'd');
    bytes.extend([2_000_000_001u32, 1, 8].map(u32::to_le_bytes).concat());
    bytes.resize(400, 0);
    assert_refused("a.fbx", bytes, &["memory"]);
}
