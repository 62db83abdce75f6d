// LAUNCH: 4194304 / 256 : z16777216 f16777216 =2.5 : floats
kernel void k(global float4 *out, global const float4 *in, float exposure) {
  float4 c = in[get_global_id(0)];
  float3 light = c.xyz * exp2(exposure), linear = light / (1 + light);
  float3 curved = select(1.055f * powr(linear, 1 / 2.4f) - 0.055f, 12.92f * linear, linear < 0.0031308f);
  out[get_global_id(0)] = (float4)(curved, cbrt(dot(linear, (float3)(0.2126f, 0.7152f, 0.0722f))));
}
