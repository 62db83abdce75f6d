// LAUNCH: 4194304 / 256 : z4194304 f3000000 =0.7 =3 : floats
float sinc(float x) { return fabs(x) < 1e-3f ? 1 : sinpi(x) / (M_PI_F * x); }
kernel void k(global float *out, global const float *in, float step, int reach) {
  int id = get_global_id(0);
  float at = (id & 1023) * step + reach, sum = 0, all = 0;
  for (int i = (int)at - reach + 1; i <= (int)at + reach; i++) {
    float w = sinc(at - i) * sinc((at - i) / reach);
    sum += w * in[(id >> 10) * 700 + i], all += w;
  }
  out[id] = sum / all;
}
