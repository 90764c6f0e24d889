// Paint an upright face: look up its texture, light it, and fade it into the fog.
// face.vert explains the inputs. These flags choose the steps:
//   MEASURED  paints a distance or a label instead of a colour.
//   WASHED    mixes in the colour of glass, or the colour that shows the painting order.
//   LEAFY     cuts a fringe of leaves out of the face's margins.
//   SHADOWS   looks up the shadow map.

in vec3 place, from_eye;
in vec2 uv, shadow_uv;
in vec3 unlit;
flat in vec3 boost;
flat in vec4 wash;
flat in vec2 sheet;
#ifdef INDOORS
in float in_bays;
flat in vec2 bay;
flat in int lit_bays;
uniform float seconds;
#endif
#ifdef LEAFY
in vec3 beyond;
#endif

uniform sampler2DArray walls;
uniform sampler2D shadow_map;

out vec4 pixel;

// Return the light that falls on this pixel.
vec3 light() {
#ifdef SHADOWS
    // With several samples a pixel, its middle may lie far outside a face that is seen edge-on.
    float height = max(place.z, 0.0);
    vec4 shadow = texture(shadow_map, shadow_uv);
    float sunny = sunlit(height, shadow.g);

    // Less of the sky is seen from the foot of a wall, and from an inner corner.
    float foot = max(1.0 - 4.0 * height, 0.0);
    float corner = max(shadow.a - 0.4, 0.0) * (0.8 - 0.5 * height);
    float openness = 1.0 - 0.3 * foot * foot - corner;
#else
    float sunny = UNSHADED;
    float openness = 1.0;
#endif
#if defined(INDOORS)
    return unlit * openness * indoor_light(from_eye.xy, sunny);
#elif defined(SHADOWS)
    return unlit * (openness + boost * (sunny * openness));
#else
    return unlit + unlit * boost;
#endif
}

#ifdef INDOORS
// Return the colour with the torch of this pixel's bay painted over it, if the bay has one.
// The torch is a flat picture that faces the eye, and leans out from the wall.
vec3 with_torch_of_bay(vec3 colour) {
    float pixel_width = length(dFdx(normalize(from_eye))) * length(from_eye);
    if (((lit_bays >> int(max(in_bays, 0.0))) & 1) == 0) {
        return colour;
    }
    // Seen from the side it leans less, or it would stick out of its bay.
    vec2 normal = normalize(vec2(bay.y, -bay.x));
    float squareness = -dot(normalize(from_eye), vec3(normal, 0.0));
    float lean = smoothstep(0.46, FLAME_FOOT, place.z) * min(0.06, 0.25 * squareness * length(bay));
    vec2 torch = from_eye.xy - (fract(in_bays) - 0.5) * bay + lean * normal;

    // Follow the line of sight to the torch's picture.
    float fraction = dot(torch, torch) / max(dot(torch, from_eye.xy), 1e-6);
    vec3 point = fraction * from_eye;
    float sideways = dot(point.xy, normalize(vec2(torch.y, -torch.x)));
    vec2 spot = vec2(sideways, place.z + point.z - from_eye.z - FLAME_FOOT);
    return with_torch(colour, spot, pixel_width, seconds + 1.7 * float(lit_bays % 31));
}
#endif

void main() {
#ifdef MEASURED
    pixel = measure(from_eye, WALL_LABEL);
#else
    // The light is found first, because a software renderer then paints a wall a tenth faster.
    vec3 lighting = light();
#ifdef LEAFY
    // Above the wall, its texture is mirrored.
    vec4 texel = texture(walls, vec3(uv.x, abs(uv.y), sheet.x));
    vec3 colour = texel.rgb;
    float opacity = leaf_cover(max(max(beyond.x, beyond.y), beyond.z), texel.a);
#else
    vec3 colour = texture(walls, vec3(uv, sheet.x)).rgb;
    float opacity = 1.0;
#endif
#ifdef WASHED
    colour = mix(colour, wash.rgb, wash.a);
    opacity *= sheet.y;
#endif
    colour *= lighting;
#if defined(INDOORS) && defined(WASHED)
    colour += 0.4 * wash.a * wash.rgb;  // The wash glows, or it would be lost in the dark.
#endif
#ifdef INDOORS
    colour = with_torch_of_bay(colour);
#endif
    pixel = vec4(through_air(colour, place.xy), opacity);
#endif
}
