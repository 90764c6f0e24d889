// A face of the square column that holds an exit's beam. It takes the same corners as face.vert.
layout(location = 0) in vec4 corner;

uniform vec2 layer;

out vec3 place;

void main() {
    place = vec3(corner.xy, corner.w > 0.5 ? layer.y : layer.x);
    gl_Position = project(place - vec3(0.0, 0.0, eye.z));
}
