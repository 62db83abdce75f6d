// LAUNCH: 512 1024 / 32 8 : z524288 f262144 f131072 f512 =256 : floats
kernel void k(global float *out, global const float *in, global const float *weights, global const float *bias, int inputs) {
  size_t unit = get_global_id(0), units = get_global_size(0), sample = get_global_id(1);
  float sum = bias[unit];
  for (int i = 0; i < inputs; i++) sum += in[sample * inputs + i] * (weights[i * units + unit] - 0.5f);
  out[sample * units + unit] = fmax(sum, 0.01f * sum);
}
