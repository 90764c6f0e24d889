// The theme's skyline, on a ring that stands on the ground at the limit of sight.
in vec3 ray;
flat in vec4 level;

uniform sampler2D image;

out vec4 pixel;

void main() {
    float height = (ray.z / length(ray.xy) - level.y * level.w) / HORIZON_HEIGHT;
    pixel = texture(image, vec2(atan(ray.x, ray.y) / radians(180.0), 1.0 - height));
    pixel.a *= smoothstep(0.0, 0.3, height) * step(height, 1.0);  // it rises out of the haze
}
