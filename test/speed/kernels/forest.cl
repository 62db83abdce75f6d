// LAUNCH: 524288 / 256 : z524288 f8388608 u16384 f16384 =32 : floats
kernel void k(global float *out, global const float *samples, global const uint *features, global const float *values, int trees) {
  global const float *own = samples + get_global_id(0) * 16;
  float sum = 0;
  for (int t = 0; t < trees; t++) {
    int node = 1;
    while (node < 256) node = 2 * node + (own[features[t * 512 + node] % 16] > values[t * 512 + node]);
    sum += values[t * 512 + node];
  }
  out[get_global_id(0)] = sum;
}
