// LAUNCH: 4194304 / 256 : z12582912 u4194304 : floats
float linear(float c) { return c > 0.04045f ? powr((c + 0.055f) / 1.055f, 2.4f) : c / 12.92f; }
float bend(float t) { return t > 0.008856f ? cbrt(t) : 7.787f * t + 16.0f / 116; }
kernel void k(global float *out, global const uchar4 *in) {
  float4 c = convert_float4(in[get_global_id(0)]) / 255;
  float3 v = (float3)(linear(c.x), linear(c.y), linear(c.z));
  float x = bend(dot(v, (float3)(0.434f, 0.376f, 0.19f))), y = bend(dot(v, (float3)(0.213f, 0.715f, 0.072f)));
  float z = bend(dot(v, (float3)(0.018f, 0.109f, 0.873f)));
  vstore3((float3)(116 * y, 500 * (x - y) + 200, 200 * (y - z) + 200), get_global_id(0), out);
}
