// LAUNCH: 16384 / 64 : z8388608 f8388608 f20 =512 : floats
typedef struct { float b0, b1, b2, a1, a2; } Section;
kernel void k(global float *out, global const float *in, constant Section *sections, int n) {
  float2 state[4] = {0};
  for (size_t i = 0; i < n; i++) {
    float x = in[i * get_global_size(0) + get_global_id(0)];
    for (int s = 0; s < 4; s++) {
      constant Section *c = &sections[s];
      float y = c->b0 * x + state[s].x;
      state[s] = (float2)(c->b1 * x - c->a1 * 0.4f * y + state[s].y, c->b2 * x - c->a2 * 0.4f * y), x = y;
    }
    out[i * get_global_size(0) + get_global_id(0)] = x;
  }
}
