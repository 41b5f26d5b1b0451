// Each shape is a quad, shaded by the signed distance to its edge in device pixels.
#pragma once

namespace carom::render {

// Kinds are numbered as in Shape::Kind: 0 ball, 1 capsule, 2 dashes, 3 tip.
// `local` runs along the shape and across it. A quad ends where the canvas does, however large its shape.
inline constexpr const char* vertexShader = R"(#version 300 es
uniform vec4 canvas;
uniform vec4 field;
layout(location = 0) in vec4 ends;
layout(location = 1) in vec2 size;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 style;
out vec2 local;
flat out vec4 form, paint, clip;
flat out vec3 heading;
void main() {
  float ratio = canvas.z, radius = size.x * ratio;
  bool ball = style.x == 0.;
  vec2 a = ends.xy * canvas.zw;
  vec2 along = (ball ? ends.zw : ends.zw - ends.xy) * canvas.zw;
  float span = length(along);
  vec2 axis = span > 0. && !ball ? along / span : vec2(1, 0), across = vec2(-axis.y, axis.x);
  float least = ball ? .7 : .5, cover = min(radius / least, 1.);
  radius = max(radius, least);
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), middle = canvas.xy / 2. - a;
  middle = vec2(dot(middle, axis), dot(middle, across));
  local = (corner * 2. - 1.) * (radius + 1.) + vec2(ball ? 0. : corner.x * span, 0);
  local = clamp(local, middle - length(canvas.xy), middle + length(canvas.xy));
  vec2 at = (a + axis * local.x + across * local.y) / canvas.xy;
  gl_Position = vec4(at.x * 2. - 1., 1. - at.y * 2., 0, 1);
  form = vec4(span, radius, size.y * ratio, style.x);
  paint = vec4(color.rgb, color.a * max(cover, ball ? .6 : 0.));
  clip = style.y > 0. ? field : vec4(0, 0, canvas.xy);
  heading = vec3(span > 0. ? along / span : axis, ratio);
})";

inline constexpr const char* fragmentShader = R"(#version 300 es
precision highp float;
in vec2 local;
flat in vec4 form, paint, clip;
flat in vec3 heading;
out vec4 result;
float inside(float edge) { return clamp(.5 - edge, 0., 1.); }
void main() {
  float span = form.x, radius = form.y, outline = form.z, kind = form.w, ratio = heading.z;
  vec2 p = local;
  if (kind == 2.) p.x = abs(mod(p.x + 2.5 * ratio, 9. * ratio) - 4.5 * ratio);
  float core = kind == 0. ? 0. : kind == 2. ? 2. * ratio : span;
  float edge = length(vec2(p.x - clamp(p.x, 0., core), p.y)) - radius;
  if (kind == 3.) edge = max(-p.x, dot(vec2(p.x - span, abs(p.y)), normalize(vec2(radius, span))));
  float cover = inside(edge);
  if (outline > 0.) cover -= inside(edge + outline);
  vec3 color = paint.rgb;
  if (kind == 0.) {
    float width = outline > 0. ? outline / 2. : clamp(radius * .045, .6 * ratio, 1.4 * ratio);
    float line = inside(length(p - heading.xy * clamp(dot(p, heading.xy), 0., span)) - width);
    line *= min(span / ratio, 1.);
    if (outline > 0.) {
      cover = max(cover, line);
    } else {
      float light = dot(p / radius, vec2(-.45, -.89));
      color = mix(color, vec3(1), max(light, 0.) * .2) * (1. + min(light, 0.) * .09);
      color *= 1. - .14 * inside(-edge - min(1.25 * ratio, radius * .12));
      color = mix(color, dot(paint.rgb, vec3(.3, .6, .1)) > .8 ? vec3(.25) : vec3(1), line * .85);
    }
  }
  vec2 kept = step(clip.xy, gl_FragCoord.xy) * step(gl_FragCoord.xy, clip.zw);
  result = vec4(color, 1) * (paint.a * cover * kept.x * kept.y);
})";

}  // namespace carom::render
