//! The shaders that have been compiled, one for each key that is in use.

use std::collections::hash_map::Entry;

use cgmath::{Matrix4, SquareMatrix};
use gl::types::{GLint, GLuint};
use rustc_hash::FxHashMap;

use super::key::texture::suffix;
use super::shader::set_uniform;
use super::textures::Helper;
use super::{Limits, RenderError, Shader, ShaderKey, UniformValue, batch, memory, uniforms};
use crate::fixed::{Extra, GlslType, Query, VertexStage};

/// A software rasteriser needs megabytes for each shader. Past this many, those go that have not
/// been used for this many pictures.
const KEPT_VARIANTS: usize = 12;
const MAX_IDLE_PICTURES: u32 = 12;

/// A shader, with the location and the last value of each of its uniforms.
pub(super) struct Variant {
    pub shader: Shader,
    /// The location of each extra attribute that it reads.
    pub extras: Vec<(Extra, GLuint)>,
    uniforms: Vec<(GLint, UniformValue)>,
    /// How many pictures have been started since it was last used.
    idle_pictures: u32,
}

#[derive(Default)]
pub(super) struct Variants(FxHashMap<ShaderKey, Variant>);

impl Variants {
    pub(super) fn get(&mut self, key: ShaderKey, limits: &Limits) -> Result<&mut Variant, RenderError> {
        Ok(match self.0.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let text = key.text();
                let shader = Shader::new(limits.dialect, &text.vertex, &text.fragment, &batch::ATTRIBUTES)?;
                entry.insert(Variant::new(shader, &key, limits))
            }
        })
    }

    /// Counts a picture, and deletes the shaders that have fallen out of use.
    pub(super) fn sweep(&mut self) {
        self.0
            .values_mut()
            .for_each(|variant| variant.idle_pictures = variant.idle_pictures.saturating_add(1));
        if self.0.len() > KEPT_VARIANTS
            && self.0.extract_if(|_, variant| variant.idle_pictures > MAX_IDLE_PICTURES).count() > 0
        {
            memory::release_freed();
        }
    }
}

impl Variant {
    pub(super) fn new(shader: Shader, key: &ShaderKey, limits: &Limits) -> Self {
        shader.bind();
        let set = |sampler: &str, unit: usize| {
            set_uniform(shader.location(sampler), GlslType::Sampler2d, &[unit as f32])
        };
        set("stipple", Helper::Stipple.unit(limits));
        set("destination", Helper::Destination.unit(limits));
        for unit in key.units() {
            set(&format!("image{}", suffix(unit)), unit);
            set(&format!("level_probe{}", suffix(unit)), Helper::LevelProbe.unit(limits));
        }
        let located = |extra: Extra| {
            let name = match extra {
                Extra::SecondaryColor => "secondary_color".into(),
                Extra::FogCoord => "fog_coord".into(),
                Extra::TexCoord(unit @ 1..) => format!("tex_coord{unit}"),
                Extra::TexCoord(0) | Extra::Generic(_) => return None,
            };
            Some((extra, shader.attribute(&name)?))
        };
        let extras = key.varyings.iter().filter_map(located).collect();
        Self { shader, extras, uniforms: Vec::new(), idle_pictures: 0 }
    }
    /// Binds the shader, and uploads the uniforms that have changed.
    pub(super) fn bind(&mut self, key: &ShaderKey, stage: &VertexStage<'_>, has_final_coordinates: bool) {
        self.shader.bind();
        self.idle_pictures = 0;
        let mut index = 0;
        uniforms(key, stage, &mut |mut uniform| {
            // Rust has applied the texture matrix to those already.
            if has_final_coordinates && uniform.source == Query::TextureMatrix.into() {
                uniform.value = UniformValue::Mat4(Matrix4::identity());
            }
            let is_new = index == self.uniforms.len();
            if is_new {
                self.uniforms.push((self.shader.location(&uniform.to_string()), uniform.value));
            }
            let (location, value) = &mut self.uniforms[index];
            if is_new || *value != uniform.value {
                *value = uniform.value;
                let (kind, numbers) = value.parts();
                set_uniform(*location, kind, numbers);
            }
            index += 1;
        });
    }
}
