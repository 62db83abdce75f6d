// LAUNCH: 524288 / 256 : z524288 f524288 f256 =256 : floats
kernel void k(global float *out, global const float *places, global const float *samples, int n) {
  const float width = 0.01f;
  float x = places[get_global_id(0)], sum = 0;
  for (int i = 0; i < n; i++) {
    float d = (x - samples[i]) * (1 / width);
    sum += exp(-0.5f * d * d);
  }
  out[get_global_id(0)] = 1 + sum / (n * width);
}
