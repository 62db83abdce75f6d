// LAUNCH: 2097152 / 256 : z8388608 f8388608 f8388608 u2097152 f4096 : floats
kernel void k(global float4 *out, global const float4 *points, global const float4 *weights, global const uchar4 *joints,
              global const float16 *bones) {
  size_t i = get_global_id(0);
  uchar4 j = joints[i];
  float4 w = weights[i], p = points[i];
  float16 m = bones[j.x] * w.x + bones[j.y] * w.y + bones[j.z] * w.z + bones[j.w] * w.w;
  out[i] = m.s0123 * p.x + m.s4567 * p.y + m.s89ab * p.z + m.scdef;
}
