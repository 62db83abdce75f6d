// LAUNCH: 2097152 / 256 : z8388608 f8388608 f8388608 =0.3 : floats
kernel void k(global float4 *out, global const float4 *from, global const float4 *to, float t) {
  float4 a = normalize(from[get_global_id(0)] + 0.1f), b = normalize(to[get_global_id(0)].yzwx - (float4)(1.5f, 0, 0, 0));
  float angle = acos(clamp(dot(a, b), -0.99f, 0.99f));
  out[get_global_id(0)] = (sin((1 - t) * angle) * a + sin(t * angle) * b) / sin(angle);
}
