// Copies pictures that lie end to end in one texture to their places in the atlas.
shader_type canvas_item;
render_mode blend_disabled, unshaded;

uniform highp sampler2DArray staged : filter_nearest;

const int SIDE = 256;

// The position of the picture's first pixel, and then its width and height.
varying flat highp ivec3 picture;

vec4 pixel_at(ivec2 at, ivec3 of) {
	if (at.x < 0 || at.y < 0 || at.x >= of.y || at.y >= of.z) {
		return vec4(0.0);
	}
	int position = of.x + at.y * of.y + at.x;
	ivec3 texel = ivec3(position % SIDE, position / SIDE % SIDE, position / (SIDE * SIDE));
	return texelFetch(staged, texel, 0).bgra;
}

void vertex() {
	picture = ivec3(round(COLOR.rgb));
}

void fragment() {
	ivec2 at = ivec2(floor(UV));
	COLOR = pixel_at(at, picture);
	// A clear pixel takes the colour of its most solid neighbour, or a filter would leave a dark fringe.
	if (COLOR.a == 0.0) {
		vec4 nearest = vec4(0.0);
		for (int side = 0; side < 9; side++) {
			vec4 other = pixel_at(at + ivec2(side % 3 - 1, side / 3 - 1), picture);
			nearest = other.a > nearest.a ? other : nearest;
		}
		COLOR = vec4(nearest.rgb, 0.0);
	}
}
