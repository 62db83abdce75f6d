// LAUNCH: 4096 2048 / 32 8 : z8388608 u8400000 =4096 =1.5 : words
kernel void k(global uchar4 *out, global const uchar4 *in, int width, float amount) {
  int at = (get_global_id(1) + 1) * width + get_global_id(0) + 1;
  float4 own = convert_float4(in[at]);
  float4 around = convert_float4(in[at - 1]) + convert_float4(in[at + 1]) + convert_float4(in[at - width]) + convert_float4(in[at + width]);
  out[at - width - 1] = convert_uchar4_sat_rte(own + amount * (own - around / 4));
}
