//! The values that a shader is given, each leading to the call that fed it.

use super::sheet::LINK_WIDTH;
use super::state_rows::color_of;
use super::{Sheet, matrix};
use crate::fixed::{GlslType, MatrixMode, Tuple, Variable, VertexStage};
use crate::render::{ShaderKey, UniformValue, uniforms};
use crate::ui::kit::Font;

/// Lists the uniforms of the built-in shaders for `key`, or else those of the program's own.
pub fn show(sheet: &Sheet, key: Option<ShaderKey>) {
    let (state, settings) = (&sheet.moment.state, sheet.moment.state.settings());
    if let Some(key) = key {
        let stage = VertexStage::new(settings, state.stack(MatrixMode::Modelview).top());
        return uniforms(&key, &stage, &mut |uniform| {
            row(sheet, &uniform.to_string(), uniform.value, uniform.source)
        });
    }
    let own = settings.shader_program().into_iter().flat_map(|program| program.uniforms());
    let mut own = (0..).zip(own).peekable();
    if own.peek().is_none() {
        sheet.remark("These shaders have no uniforms.");
    }
    for (location, (active, numbers)) in own {
        let number = |index: usize| numbers.get(index).copied().unwrap_or(0.0);
        let value = match (active.kind, numbers.len()) {
            (GlslType::Mat4, _) => UniformValue::Mat4(
                [0, 4, 8, 12].map(|first| [0, 1, 2, 3].map(|row| number(first + row))).into(),
            ),
            (GlslType::Mat3, _) => {
                UniformValue::Mat3([0, 3, 6].map(|first| [0, 1, 2].map(|row| number(first + row))).into())
            }
            (_, 1) => UniformValue::Float(number(0)),
            (_, 2) => UniformValue::Vec2([0, 1].map(number).into()),
            (_, 3) => UniformValue::Vec3([0, 1, 2].map(number).into()),
            _ => UniformValue::Vec4([0, 1, 2, 3].map(number).into()),
        };
        row(sheet, &active.name, value, Variable::Uniform { program: settings.current_program, location });
    }
}

fn row(sheet: &Sheet, name: &str, value: UniformValue, source: Variable) {
    let numbers: &[f32] = match &value {
        UniformValue::Float(number) => std::slice::from_ref(number),
        UniformValue::Vec2(vector) => AsRef::<[f32; 2]>::as_ref(vector),
        UniformValue::Vec3(vector) => AsRef::<[f32; 3]>::as_ref(vector),
        UniformValue::Vec4(vector) => AsRef::<[f32; 4]>::as_ref(vector),
        UniformValue::Mat3(_) | UniformValue::Mat4(_) => &[],
    };
    let text = if numbers.is_empty() { String::new() } else { Tuple(numbers).to_string() };
    let width = |text: &str| sheet.measure(Font::SmallCode, text)[0];
    let fits = width(name) + width(&text) + sheet.px(58.0) <= sheet.rest().width();
    let mut block = sheet.row(if fits { 22.0 } else { 38.0 });
    if sheet.moment.changed(source) {
        sheet.mark_changed(block.inset(-sheet.px(5.0), 0.0));
    }
    let mut first = block.cut_top(sheet.px(22.0));
    sheet.line_link(&mut first, sheet.moment.origin(source));
    sheet.label(format_args!("{name} = {text}"), first);
    sheet.write_in(&mut first, Font::SmallCode, sheet.palette.function, name);
    let mut room = if fits { first } else { block.cut_left(block.width() - sheet.px(LINK_WIDTH)) };
    sheet.write_centered(room.cut_right(width(&text)), Font::SmallCode, sheet.palette.text, &text);
    let words = ["color", "colour", "ambient", "diffuse", "specular", "emission"];
    if numbers.len() >= 3 && words.iter().any(|word| name.to_lowercase().contains(word)) {
        sheet.swatch(room.cut_right(sheet.px(20.0)).centered([sheet.px(12.0); 2]), color_of(numbers));
    }
    match value {
        UniformValue::Mat3(value) => matrix::row::<3>(sheet, value.into(), None),
        UniformValue::Mat4(value) => matrix::row::<4>(sheet, value.into(), None),
        _ => {}
    }
}
