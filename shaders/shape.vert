#version 120

// Passes on each corner's place within its shape, in units of the shape's radius or half width.
varying vec2 place;

void main() {
  gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
  gl_FrontColor = gl_Color;
  place = gl_MultiTexCoord0.xy;
}
