// LAUNCH: 524288 / 256 : z524288 f524288 f64 =64 : floats
kernel void k(global float *out, global const float *in, global const float *weights, int n) {
  float x = in[get_global_id(0)], before = 1, now = x, sum = weights[0] + weights[1] * x;
  for (int l = 2; l < n; l++) {
    float next = ((2 * l - 1) * x * now - (l - 1) * before) / l;
    before = now, now = next, sum += weights[l] * next;
  }
  out[get_global_id(0)] = sum;
}
