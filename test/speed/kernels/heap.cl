// LAUNCH: 131072 / 128 : z131072 f16777216 =128 : floats
#define K 24
kernel void k(global float *out, global const float *in, int n) {
  float heap[K] = {0};
  for (int i = 0; i < n; i++) {
    float x = in[i * get_global_size(0) + get_global_id(0)];
    if (x <= heap[0]) continue;
    int at = 0;
    for (int child; (child = 2 * at + 1) < K; at = child) {
      child += child + 1 < K && heap[child + 1] < heap[child];
      if (heap[child] >= x) break;
      heap[at] = heap[child];
    }
    heap[at] = x;
  }
  out[get_global_id(0)] = heap[0];
}
