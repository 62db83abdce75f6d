// LAUNCH: 135168 / 256 : z33554432 f33554432 =33554432 =0.25 : floats
kernel void k(global float *out, global const float *in, ulong count, float gain) {
  for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) out[i] = fmin(in[i] * gain, 0.2f);
}
