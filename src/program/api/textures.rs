//! Textures, and images in the program's memory.

use std::sync::Arc;

use super::prelude::*;
use crate::program::arrays::DataType;
use crate::program::limits::{MAX_OBJECTS, MAX_STORED_BYTES};
use crate::program::pixels::{Layout, PixelFormat, PixelStore};

const TARGET: Kind = OneOf(|| these(&["GL_TEXTURE_2D"]));
const PARAMETER: Kind = OneOf(|| {
    these(&[
        "GL_TEXTURE_MIN_FILTER",
        "GL_TEXTURE_MAG_FILTER",
        "GL_TEXTURE_WRAP_S",
        "GL_TEXTURE_WRAP_T",
        "GL_TEXTURE_BORDER_COLOR",
        "GL_GENERATE_MIPMAP",
    ])
});

rows! {
    /// Hands out unused names for textures.
    "glGenTextures"(count: INT "how many", names: POINTER "receives them") => Host(|runtime, r| {
        let in_use = runtime.recorder.state.settings().textures.last_key_value().map_or(0, |(name, _)| *name);
        runtime.last_texture_name = r.hand_out_names(runtime.last_texture_name.max(in_use))?;
        Ok(Answer::DONE)
    });
    /// Chooses the texture that is drawn with, and that the texture calls below change.
    "glBindTexture"(target: TARGET "the kind of texture", name: UINT "a name from glGenTextures") => Host(|runtime, r| {
        check_target(r)?;
        let textures = &runtime.recorder.state.settings().textures;
        if !textures.contains_key(&r.unsigned(1)) {
            charge_textures(runtime, 0)?;
        }
        Ok(Answer::call(Call::BindTexture(r.unsigned(1))))
    });
    /// Forgets textures.
    "glDeleteTextures"(count: INT "how many", names: POINTER "their names") => Host(|runtime, r| {
        let names = r.read(1, Scalar::U32, r.count(0)?)?;
        runtime.charge(names.len() * size_of::<Call>())?;
        Ok(Answer::call(names.iter().map(|&name| Call::DeleteTexture(name as u32)).collect::<Call>()))
    });
    /// Gives the bound texture its picture. The default filter needs every mipmap level too.
    "glTexImage2D"(
        target: TARGET "the kind of texture", level: INT "the mipmap level; 0 is the full size",
        internal_format: OneOf(all::<TextureFormat>) "the channels to keep", width: INT "in texels", height: INT "in texels",
        border: INT "always 0", format: OneOf(all::<PixelFormat>) "the channels in memory",
        data_type: OneOf(all::<DataType>) "their type", pixels: POINTER "the rows, from the bottom",
    ) => Host(|runtime, r| {
        if r.int(5) != 0 {
            return Err(Fault::new("glstep does not support textures with a border").into());
        }
        let (level, format) = (level(r)?, internal_format(r, 2)?);
        Ok(Answer::call(TextureChange::Image { level, format, image: read_image(runtime, r, 3, 6)? }))
    });
    /// Replaces a rectangle of the bound texture's picture.
    "glTexSubImage2D"(
        target: TARGET "the kind of texture", level: INT "the mipmap level", x: INT "the rectangle's left edge",
        y: INT "its bottom edge", width: INT "its width", height: INT "its height",
        format: OneOf(all::<PixelFormat>) "the channels in memory", data_type: OneOf(all::<DataType>) "their type",
        pixels: POINTER "the rows, from the bottom",
    ) => Host(|runtime, r| {
        let offset = [r.count(2)?, r.count(3)?].map(|offset| offset.min(u16::MAX.into()) as u16);
        let whole = runtime.recorder.state.settings().texture().and_then(|texture| texture.levels.first());
        runtime.charge(whole.map_or(0, |image| size_of_val(&image.pixels[..])))?;
        Ok(Answer::call(TextureChange::SubImage { level: level(r)?, offset, image: read_image(runtime, r, 4, 6)? }))
    });
    /// Gives the bound texture its picture, and every smaller mipmap level made from it.
    "gluBuild2DMipmaps"(
        target: TARGET "the kind of texture", internal_format: OneOf(all::<TextureFormat>) "the channels to keep",
        width: INT "in texels", height: INT "in texels", format: OneOf(all::<PixelFormat>) "the channels in memory",
        data_type: OneOf(all::<DataType>) "their type", pixels: POINTER "the rows, from the bottom",
    ) -> AN_INT => Host(|runtime, r| {
        let (format, image) = (internal_format(r, 1)?, read_image(runtime, r, 2, 4)?);
        let levels = (0..).zip(crate::shapes::mipmaps(image.width, image.height, &image.pixels));
        let calls = levels.map(|(level, (width, height, pixels))| {
            Call::Texture(TextureChange::Image { level, format, image: Arc::new(Image { width, height, pixels }) })
        });
        Ok(Answer::call(calls.collect::<Call>()))
    });
    /// Makes every smaller mipmap level of the bound texture from its full-size picture.
    "glGenerateMipmap"(target: TARGET "the kind of texture") => Gl(|_| Ok(TextureChange::GenerateMipmaps.into()));
    /// Sets how the bound texture is filtered, or how it repeats.
    "glTexParameter{i,f}{,v}"(target: TARGET "the kind of texture", name: PARAMETER "which property", value: Named "its value")
        => Host(|_, r| {
            check_target(r)?;
            Ok(Answer::call(match r.unsigned(1) {
                registry::TEXTURE_MIN_FILTER => TextureChange::MinFilter(r.choice(2)?),
                registry::TEXTURE_MAG_FILTER => TextureChange::MagFilter(r.choice(2)?),
                registry::TEXTURE_WRAP_S => TextureChange::WrapS(r.choice(2)?),
                registry::TEXTURE_WRAP_T => TextureChange::WrapT(r.choice(2)?),
                registry::TEXTURE_BORDER_COLOR => TextureChange::BorderColor(r.named(2)?),
                registry::GENERATE_MIPMAP => TextureChange::AutomaticMipmaps(r.flag(2)),
                _ => return Err(r.invalid(1).into()),
            }))
        });
    /// Sets how a texel is combined with the colour of the surface.
    "glTexEnv{i,f}{,v}"(
        target: OneOf(|| these(&["GL_TEXTURE_ENV"])) "always this",
        name: OneOf(|| these(&["GL_TEXTURE_ENV_MODE", "GL_TEXTURE_ENV_COLOR"])) "which property",
        value: Named "GL_MODULATE multiplies them, and GL_REPLACE uses the texel alone",
    ) => Gl(|a| Ok(Call::Set(match (a.unsigned(0), a.unsigned(1)) {
        (registry::TEXTURE_ENV, registry::TEXTURE_ENV_MODE) => Setting::TextureMode(a.choice(2)?),
        (registry::TEXTURE_ENV, registry::TEXTURE_ENV_COLOR) => Setting::TextureColor(a.named(2)?),
        (registry::TEXTURE_ENV, _) => return Err(a.invalid(1)),
        _ => return Err(a.invalid(0)),
    })));
    /// Says how the rows of images are laid out in memory.
    "glPixelStore{i,f}"(
        name: OneOf(|| these(&["GL_UNPACK_ALIGNMENT", "GL_PACK_ALIGNMENT", "GL_UNPACK_ROW_LENGTH"])) "which property",
        value: Named "for an alignment, rows start at multiples of this many bytes",
    ) => Host(pixel_store);
    /// Copies part of the picture into the program's memory.
    "glReadPixels"(
        x: INT "its left edge", y: INT "its bottom edge", width: INT "its width", height: INT "its height",
        format: OneOf(all::<PixelFormat>) "the channels wanted", data_type: OneOf(all::<DataType>) "their type",
        pixels: POINTER "receives the rows, from the bottom",
    ) => Host(read_pixels);
}

fn check_target(request: &Request<'_>) -> Result<(), Failure> {
    match request.unsigned(0) {
        registry::TEXTURE_2D => Ok(()),
        other @ (registry::TEXTURE_1D
        | registry::TEXTURE_3D
        | registry::TEXTURE_CUBE_MAP
        | registry::PROXY_TEXTURE_2D) => {
            Err(Fault::new(format!("glstep does not support {}", enum_name(other))).into())
        }
        _ => Err(request.invalid(0).into()),
    }
}

fn level(request: &Request<'_>) -> Result<u8, GlError> {
    Ok(request.count(1)?.min(u8::MAX.into()) as u8)
}

/// Old programs give the number of channels, and newer ones a format with a size.
fn internal_format(request: &Request<'_>, index: usize) -> Result<TextureFormat, GlError> {
    match request.unsigned(index) {
        1 | registry::LUMINANCE8 => Ok(TextureFormat::Luminance),
        2 | registry::LUMINANCE8_ALPHA8 => Ok(TextureFormat::LuminanceAlpha),
        3 | registry::RGB8 => Ok(TextureFormat::Rgb),
        4 | registry::RGBA8 => Ok(TextureFormat::Rgba),
        _ => request.choice(index),
    }
}

/// The image whose width and height start at argument `size`, and whose format, type and pointer
/// start at argument `format`.
fn layout(request: &Request<'_>, size: usize, format: usize, store: PixelStore) -> Result<Layout, Failure> {
    let (width, height) = (request.count(size)?, request.count(size + 1)?);
    if width.max(height) > MAX_TEXTURE_SIZE {
        return Err(Fault::new(format!(
            "an image of {width} by {height} is past the limit of {MAX_TEXTURE_SIZE} a side"
        ))
        .into());
    }
    let (data_type, pointer) = (request.choice(format + 1)?, request.pointer(format + 2));
    Ok(Layout { width, height, format: request.choice(format)?, data_type, store, pointer })
}

fn read_image(
    runtime: &mut Runtime,
    request: &Request<'_>,
    size: usize,
    format: usize,
) -> Result<Arc<Image>, Failure> {
    check_target(request)?;
    let layout = layout(request, size, format, runtime.unpack)?;
    charge_textures(runtime, layout.width * layout.height * 4)?;
    Ok(Arc::new(layout.read(request.memory)?))
}

/// Checks that there is room for another texture of `bytes`. The record keeps a copy of those,
/// and of the list of textures.
fn charge_textures(runtime: &mut Runtime, bytes: usize) -> Result<(), Fault> {
    let textures = &runtime.recorder.state.settings().textures;
    let images = textures.values().flat_map(|texture| texture.levels.iter());
    let stored: usize = images.map(|image| size_of_val(&image.pixels[..])).sum();
    if stored + bytes > MAX_STORED_BYTES || textures.len() > MAX_OBJECTS {
        let message = format!(
            "the textures are past the limit of {} MiB or {MAX_OBJECTS} objects",
            MAX_STORED_BYTES >> 20
        );
        return Err(Fault { message, hint: Some("make each texture once, not in every frame".into()) });
    }
    runtime.charge(2 * bytes + textures.len() * size_of::<Texture>())
}

fn pixel_store(runtime: &mut Runtime, request: &mut Request<'_>) -> Handled {
    use registry::*;
    let (name, value) = (request.unsigned(0), request.count(1)?);
    let packs = (PACK_SWAP_BYTES..=PACK_ALIGNMENT).contains(&name);
    let store = if packs { &mut runtime.pack } else { &mut runtime.unpack };
    match name {
        PACK_ALIGNMENT | UNPACK_ALIGNMENT if [1, 2, 4, 8].contains(&value) => store.alignment = value,
        PACK_ALIGNMENT | UNPACK_ALIGNMENT => {
            return Err(GlError::InvalidValue {
                what: "the alignment",
                value: value as f32,
                rule: "1, 2, 4 or 8",
            }
            .into());
        }
        PACK_ROW_LENGTH | UNPACK_ROW_LENGTH => store.row_length = value,
        PACK_SKIP_ROWS | UNPACK_SKIP_ROWS => store.skip_rows = value,
        PACK_SKIP_PIXELS | UNPACK_SKIP_PIXELS => store.skip_pixels = value,
        PACK_SWAP_BYTES | UNPACK_SWAP_BYTES | PACK_LSB_FIRST | UNPACK_LSB_FIRST if value == 0 => {}
        _ => return Err(request.invalid(0).into()),
    }
    Ok(Answer::DONE)
}

fn read_pixels(runtime: &mut Runtime, request: &mut Request<'_>) -> Handled {
    let layout = layout(request, 2, 4, runtime.pack)?;
    let (record, rect) = (runtime.record(), request.rect(0));
    if layout.format == PixelFormat::Depth {
        let depths = request.device.read_depths(&record, rect).map_err(Fault::new)?;
        layout.write(request.memory, depths.into_iter().map(|depth| [depth; 4]))?;
    } else {
        let colors = request.device.read_colors(&record, rect).map_err(Fault::new)?;
        layout.write(request.memory, colors.into_iter().map(|bytes| color_from_bytes(bytes).into()))?;
    }
    Ok(Answer::DONE)
}
