// LAUNCH: 512 512 / 16 16 : z262144 f262144 =64 : floats
kernel void k(global float *out, global const float *volume, int steps) {
  int x = get_global_id(0), y = get_global_id(1);
  float light = 0, through = 1;
  for (int z = 0; z < steps; z++) {
    float density = volume[(z * 64 + y / 8) * 64 + x / 8], alpha = 1 - exp(-density * 0.1f);
    light += through * alpha * density;
    through *= 1 - alpha;
    if (through < 0.02f) break;
  }
  out[y * 512 + x] = light;
}
