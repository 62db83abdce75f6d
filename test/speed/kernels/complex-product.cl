// LAUNCH: 512 512 / 16 16 : z524288 f524288 f524288 =512 : floats
kernel void k(global float2 *out, global const float2 *a, global const float2 *b, int n) {
  int column = get_global_id(0), row = get_global_id(1);
  float2 sum = 100;
  for (int i = 0; i < n; i++) {
    float2 x = a[row * n + i], y = b[i * n + column];
    sum += (float2)(x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x);
  }
  out[row * n + column] = sum;
}
