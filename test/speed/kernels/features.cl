// LAUNCH: 262144 / 256 : z262144 f6291456 f1536 =24 =64 : floats
kernel void k(global float *out, global const float *points, global const float *vectors, int dims, int count) {
  float p[32], total = 0;
  for (int d = 0; d < dims; d++) p[d] = points[d * get_global_size(0) + get_global_id(0)];
  for (int c = 0; c < count; c++) {
    float sum = 0;
    for (int d = 0; d < dims; d++) sum += p[d] * vectors[c * dims + d];
    total += sum * sum;
  }
  out[get_global_id(0)] = total;
}
