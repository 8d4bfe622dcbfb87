// Places the window's own text and shapes, which are given in pixels from the top left.

uniform vec2 window_size;

attribute vec2 window_position;
attribute vec2 texture_position;
attribute vec4 color;

varying vec2 v_texture_position;
varying vec4 v_color;

void main() {
    v_texture_position = texture_position;
    v_color = color;
    gl_Position = vec4(window_position / window_size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
