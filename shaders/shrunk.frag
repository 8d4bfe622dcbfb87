// Colours a picture that is shown small. Four samples in each pixel keep its thin lines whole.

uniform sampler2D image;
uniform vec2 quarter_pixel;  // in texture coordinates

varying vec2 v_texture_position;

vec4 near(float x, float y) {
    return texture2D(image, v_texture_position + vec2(x, y) * quarter_pixel);
}

void main() {
    gl_FragColor = (near(-1.0, -1.0) + near(1.0, -1.0) + near(-1.0, 1.0) + near(1.0, 1.0)) / 4.0;
}
