// LAUNCH: 2097152 / 256 : z2097152 f2097152 =16 : floats
kernel void k(global float *out, global const float *in, int n) {
  float x = in[get_global_id(0)], sum = 1;
  for (int i = 1; i <= n; i++) sum += fmod(x * 64 + i * 4, 6.25f);
  out[get_global_id(0)] = sum;
}
