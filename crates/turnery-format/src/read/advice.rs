//! What to tell someone whose file is of a kind that is not read.

pub(super) const VOLUME: &str =
    "this is volume data; in ParaView, apply Extract Surface or Contour, and save that as .vtp";
pub(super) const XACRO: &str = "this is a xacro template; expand it with `xacro robot.xacro > robot.urdf`";

const KINDS: [(&str, &str); 5] = [
    ("step stp iges igs brep", "this is exact CAD geometry; open it in FreeCAD, and export it as .glb or .3mf"),
    ("usd usda usdc usdz", "this is USD; import it in Blender, and export it as .glb"),
    ("blend", "this is Blender's own file; export it from Blender as .glb"),
    ("xacro", XACRO),
    ("vtu vti vtr vts nii nrrd mha mhd dcm vdb", VOLUME),
];

/// How to convert a file with this extension, if that is known.
pub(crate) fn for_extension(extension: &str) -> Option<&'static str> {
    KINDS.iter().find(|kind| kind.0.split(' ').any(|known| known.eq_ignore_ascii_case(extension))).map(|kind| kind.1)
}
