#version 120

// Discs, rings, diamonds and lines, smoothed here because multisampling doubles the cost of
// software rendering. A line is a disc whose place varies only across it.
varying vec2 place;

uniform float hole;     // The inner radius of a ring, over its outer one; negative for none.
uniform float diamond;  // 1 for a diamond, 0 for anything round.

void main() {
  float radius = mix(length(place), abs(place.x) + abs(place.y), diamond);
  // The width of one pixel in the same units. It is taken from the place, which is linear, since
  // the radius has a kink in the middle of a thin line.
  float pixel = length(vec2(dFdx(place.y), dFdy(place.y))) * mix(1.0, sqrt(2.0), diamond);
  float insideRim = clamp((1.0 - radius) / pixel + 0.5, 0.0, 1.0);
  float insideHole = hole < 0.0 ? 0.0 : clamp((hole - radius) / pixel + 0.5, 0.0, 1.0);
  gl_FragColor = vec4(gl_Color.rgb, gl_Color.a * (insideRim - insideHole));
}
