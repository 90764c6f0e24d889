// A face of the square column that holds an exit's beam. Its inputs are FACE.

uniform vec2 layer;

out vec3 place;
flat out vec4 column;  // xy: the axis, z: the radius, w: the height
flat out float sight;

void main() {
    View camera = views[int(view)];
    column = beam;
    sight = 1.0 / camera.eye.w;
    place = vec3(position, top > 0.5 ? min(layer.y, beam.w) : layer.x);
    project(camera, place - vec3(0.0, 0.0, camera.eye.z));
}
