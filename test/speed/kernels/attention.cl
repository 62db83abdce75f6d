// LAUNCH: 65536 / 128 : z65536 f1048576 f2048 f128 =128 =16 : floats
kernel void k(global float *out, global const float4 *queries, global const float4 *keys, global const float *values, int count, int width) {
  float most = -INFINITY, total = 0, sum = 0;
  for (int j = 0; j < count; j++) {
    float score = 0;
    for (int d = 0; d < width / 4; d++) score += dot(queries[get_global_id(0) * (width / 4) + d], keys[j * (width / 4) + d]);
    float next = fmax(most, score), keep = exp(most - next), weight = exp(score - next);
    total = total * keep + weight, sum = sum * keep + weight * values[j], most = next;
  }
  out[get_global_id(0)] = sum / total;
}
