// LAUNCH: 262144 / 128 : z262144 f262144 =64 =0.01 : floats
kernel void k(global float *out, global const float *current, int steps, float dt) {
  float v = -65, m = 0.05f, h = 0.6f, n = 0.32f, drive = current[get_global_id(0)] * 4;
  for (int i = 0; i < steps; i++) {
    m += dt * (0.1f * (v + 40) / (1 - exp(-(v + 40) / 10)) * (1 - m) - 4 * exp(-(v + 65) / 18) * m);
    h += dt * (0.07f * exp(-(v + 65) / 20) * (1 - h) - h / (1 + exp(-(v + 35) / 10)));
    n += dt * (0.01f * (v + 55) / (1 - exp(-(v + 55) / 10)) * (1 - n) - 0.125f * exp(-(v + 65) / 80) * n);
    v += dt * (drive - 120 * pown(m, 3) * h * (v - 50) - 36 * pown(n, 4) * (v + 77) - 0.3f * (v + 54.4f));
  }
  out[get_global_id(0)] = v;
}
