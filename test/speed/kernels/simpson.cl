// LAUNCH: 262144 / 256 : z262144 f262144 =64 : floats
double f(double x, double a) { return pow(x, a) / (1 + x * x); }
kernel void k(global float *out, global const float *in, int n) {
  double a = in[get_global_id(0)] + 0.5, h = 1.0 / n, sum = f(1, a) + f(2, a);
  for (int i = 1; i < n; i++) sum += (i % 2 ? 4 : 2) * f(1 + i * h, a);
  out[get_global_id(0)] = sum * h / 3;
}
