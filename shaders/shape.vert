// A flat shape: on the screen, or with ON_GROUND lying on the ground.
layout(location = 0) in vec4 corner;  // xy: position, zw: the same from the shape's middle
layout(location = 1) in vec4 form_in; // xy: half its size, z: corner radius, w: a style of viewer/render/shapes.py
layout(location = 2) in vec4 colour_in;

uniform vec4 screen;  // xy: its size, z: -1 if its first row is its bottom, else 1

out vec2 local, place;
flat out vec4 form, colour;

void main() {
    place = corner.xy;
    local = corner.zw;
    form = form_in;
    colour = colour_in;
#ifdef ON_GROUND
    place *= eye.w;
    gl_Position = project(vec3(corner.xy, -eye.z));
#else
    gl_Position = vec4((2.0 * corner.xy / screen.xy - 1.0) * vec2(1.0, screen.z), 0.0, 1.0);
#endif
}
