in vec3 place, from_eye;
in vec2 uv, shade_uv;
in vec3 unlit;
flat in vec3 boost;
flat in vec4 wash;
flat in vec2 sheet;

uniform sampler2DArray walls;
uniform sampler2D shade_map;

out vec4 pixel;

void main() {
#ifdef DISTANCE
    pixel = vec4(length(from_eye));
#else
    vec3 colour = texture(walls, vec3(uv, sheet.x)).rgb;
#ifdef WASHED
    colour = mix(colour, wash.rgb, wash.a);
#endif
#ifdef SHADED
    vec4 shade = texture(shade_map, shade_uv);
    float sunny = clamp((place.z - shade.g) * 14.0 + 0.75, 0.0, 1.0);
    float foot = max(1.0 - 4.0 * place.z, 0.0);
    float open = 1.0 - 0.3 * foot * foot - max(shade.a - 0.4, 0.0) * (0.8 - 0.5 * place.z);
    colour *= unlit * (open + boost * (sunny * open));
#else
    colour *= unlit + unlit * boost;
#endif
    pixel = vec4(through_air(colour, place.xy), 1.0);
#ifdef WASHED
    pixel.a = sheet.y;
#endif
#endif
}
