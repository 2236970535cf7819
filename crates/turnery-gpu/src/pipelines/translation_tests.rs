//! Translates each entry point for Metal and Direct3D, as wgpu would, with every setting of the overrides that it reads.
//! Maps do not depend on one another, so only none and all of them are tried.

use naga::{
    Module,
    back::{PipelineConstants, hlsl, msl, pipeline_constants::process_overrides},
    compact::{KeepUnused, compact},
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};
use turnery_core::material::MaterialParams;

use super::SHADER;

/// How many values an override can have. One that chooses among kinds comes straight after their constants.
fn value_count(name: &str) -> usize {
    let (before, after) = SHADER.split_once(&format!("override {name}:")).unwrap();
    let code = before.lines().rev().filter(|line| !line.starts_with("//"));
    let count = match name {
        "MAPS" => 2,
        _ if after.trim_start().starts_with("bool") => 2,
        _ => code.take_while(|line| line.starts_with("const ")).count(),
    };
    assert!(count > 1, "which values can {name} have?");
    count
}

fn validate(module: &Module) -> ModuleInfo {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    validator.validate(module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(SHADER)))
}

/// A module for each entry point, with only what that one uses.
fn entry_points() -> Vec<Module> {
    let whole = naga::front::wgsl::parse_str(SHADER).unwrap_or_else(|error| panic!("{}", error.emit_to_string(SHADER)));
    validate(&whole);
    let alone = |entry: &naga::EntryPoint| {
        let mut module = Module { entry_points: vec![entry.clone()], ..whole.clone() };
        compact(&mut module, KeepUnused::No);
        module
    };
    whole.entry_points.iter().map(alone).collect()
}

fn settings_of(module: &Module) -> Vec<PipelineConstants> {
    let mut settings = vec![PipelineConstants::default()];
    for name in module.overrides.iter().filter_map(|(_, constant)| constant.name.as_ref()) {
        // No pipeline gives maps to an entry point for bare surfaces.
        let is_fixed = name == "MAPS" && module.entry_points[0].name.starts_with("bare_");
        let count = if is_fixed { 1 } else { value_count(name) };
        let with_each_value = |setting: PipelineConstants| {
            let values =
                (0..count).map(|value| if name == "MAPS" { value * ((1 << MaterialParams::MAPS) - 1) } else { value });
            values.map(move |value| setting.clone().into_iter().chain([(name.clone(), value as f64)]).collect())
        };
        settings = settings.into_iter().flat_map(with_each_value).collect();
    }
    settings
}

fn translate(
    module: &Module,
    info: &ModuleInfo,
    setting: &PipelineConstants,
) -> Result<(), Box<dyn std::error::Error>> {
    let (module, info) = process_overrides(module, info, None, setting)?;

    // These are the oldest versions that wgpu meets: macOS 11, the first for ARM, and Windows without DXC.
    let options = msl::Options { lang_version: (2, 3), ..Default::default() };
    let (metal, written) = msl::write_string(&module, &info, &options, &Default::default())?;
    assert!(metal.contains(&written.entry_point_names[0].clone()?));

    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    let mut direct3d = String::new();
    let written = hlsl::Writer::new(&mut direct3d, &options, &Default::default()).write(&module, &info, None)?;
    assert!(direct3d.contains(&written.entry_point_names[0].clone()?));
    Ok(())
}

#[test]
fn every_variant_translates_to_msl_and_hlsl() {
    let (threads, mut translated) = (std::thread::available_parallelism().unwrap().get(), 0);
    for module in &entry_points() {
        let (name, info, settings) = (&module.entry_points[0].name, &validate(module), settings_of(module));
        std::thread::scope(|scope| {
            for share in settings.chunks(settings.len().div_ceil(threads)) {
                scope.spawn(move || {
                    for setting in share {
                        translate(module, info, setting).unwrap_or_else(|error| panic!("{name} {setting:?}: {error}"));
                    }
                });
            }
        });
        translated += settings.len();
    }
    assert!(translated > value_count("SHADING") * value_count("MAPS") * value_count("ALPHA"));
}
