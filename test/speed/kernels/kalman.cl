// LAUNCH: 262144 / 256 : z524288 f16777216 =64 =0.1 : floats
kernel void k(global float2 *out, global const float *seen, int steps, float dt) {
  float x = 0, v = 0, pxx = 1, pxv = 0, pvv = 1;
  for (int t = 0; t < steps; t++) {
    x += v * dt;
    pxx += dt * (2 * pxv + dt * pvv), pxv += dt * pvv, pvv += 0.01f;
    float miss = seen[t * get_global_size(0) + get_global_id(0)] - x, kx = pxx / (pxx + 0.25f), kv = pxv / (pxx + 0.25f);
    x += kx * miss, v += kv * miss;
    pvv -= kv * pxv, pxv -= kx * pxv, pxx -= kx * pxx;
  }
  out[get_global_id(0)] = (float2)(x, v);
}
