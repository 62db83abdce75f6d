// LAUNCH: 262144 / 256 : z262144 f262144 =64 =0.01 : floats
float2 slope(float2 s, float t) { return (float2)(s.y, -9.81f * sin(s.x) - 0.2f * s.y + cos(2 * t)); }
kernel void k(global float *out, global const float *in, int steps, float dt) {
  float2 s = (float2)(2 * in[get_global_id(0)], 0);
  for (int i = 0; i < steps; i++) {
    float t = i * dt;
    float2 a = slope(s, t), b = slope(s + dt / 2 * a, t + dt / 2), c = slope(s + dt / 2 * b, t + dt / 2);
    s += dt / 6 * (a + 2 * b + 2 * c + slope(s + dt * c, t + dt));
  }
  out[get_global_id(0)] = s.x;
}
