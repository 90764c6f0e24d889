// A face of the square column that holds an exit's beam. Its inputs are FACE.

uniform vec2 layer;

out vec3 place;
flat out float sight;

void main() {
    sight = 1.0 / eye.w;
    place = vec3(position, top > 0.5 ? layer.y : layer.x);
    gl_Position = project(place - vec3(0.0, 0.0, eye.z));
}
