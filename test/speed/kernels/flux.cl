// LAUNCH: 1048576 / 128 : z5242880 f5242880 u4194304 =1048576 : floats
typedef struct { float x, y, z; } Vec;
typedef struct { float density; Vec momentum; float energy; } State;
State load(global const float *v, int i, int n) { return (State){v[i] + 1, {v[i + n], v[i + 2 * n], v[i + 3 * n]}, v[i + 4 * n] + 4}; }
float speed(const State *s, float *pressure) {
  float squared = (s->momentum.x * s->momentum.x + s->momentum.y * s->momentum.y + s->momentum.z * s->momentum.z) / (s->density * s->density);
  *pressure = 0.4f * (s->energy - 0.5f * s->density * squared);
  return sqrt(squared) + sqrt(1.4f * *pressure / s->density);
}
kernel void k(global float *out, global const float *v, global const uint *next, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  State own = load(v, i, n), sum = {0};
  float p, q, a = speed(&own, &p);
  for (int j = 0; j < 4; j++) {
    uint other = next[i + j * n];
    if (other % 16 == 0) { sum.momentum.x += p; continue; }
    State s = load(v, (i + other % 5) & (n - 1), n);
    float f = 0.1f * (a + speed(&s, &q));
    sum.density += f * (own.density - s.density), sum.energy += f * (own.energy - s.energy);
    sum.momentum.x += f * (own.momentum.x - s.momentum.x) + q, sum.momentum.y += f * (own.momentum.y - s.momentum.y);
    sum.momentum.z += f * (own.momentum.z - s.momentum.z);
  }
  out[i] = sum.density, out[i + n] = sum.momentum.x, out[i + 2 * n] = sum.momentum.y, out[i + 3 * n] = sum.momentum.z, out[i + 4 * n] = sum.energy;
}
