// Colours the window's own text, shapes and pictures.

uniform sampler2D image;

varying vec2 v_texture_position;
varying vec4 v_color;

void main() {
    gl_FragColor = v_color * texture2D(image, v_texture_position);
}
