// A flat shape: on the screen, or with ON_GROUND lying on the ground. Its inputs are SHAPE.

uniform vec4 screen;  // xy: its size, z: -1 if its first row is its bottom, else 1

out vec2 local, place;
flat out vec4 form, colour;

void main() {
    place = position;
    local = offset;
    form = vec4(half_size, radius, style);
    colour = rgba;
#ifdef ON_GROUND
    View camera = views[int(view)];
    place *= camera.eye.w;
    project(camera, vec3(position, -camera.eye.z));
#else
    gl_Position = vec4((2.0 * position / screen.xy - 1.0) * vec2(1.0, screen.z), 0.0, 1.0);
#endif
}
