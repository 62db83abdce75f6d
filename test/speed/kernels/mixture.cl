// LAUNCH: 1048576 / 256 : z5242880 f1048576 f32 =5 : floats
kernel void k(global float *out, global const float *data, global const float4 *parts, int count) {
  float score[8], best = -INFINITY, total = 0, x = data[get_global_id(0)];
  for (int c = 0; c < count; c++) {
    float d = x - parts[c].x;
    score[c] = parts[c].z - d * d * parts[c].y * 8;
    best = fmax(best, score[c]);
  }
  for (int c = 0; c < count; c++) total += score[c] = exp(score[c] - best);
  for (int c = 0; c < count; c++) out[c * get_global_size(0) + get_global_id(0)] = score[c] / total;
}
