// LAUNCH: 128 1024 / 128 1 : z131072 f131072 f49152 =128 : floats
float squash(float x) { return 1 / (1 + exp(-x)); }
kernel void k(global float *out, global const float *state, global const float *weights, int n) {
  local float h[128];
  int unit = get_local_id(0), sample = get_global_id(1);
  h[unit] = state[sample * n + unit] - 0.5f;
  barrier(CLK_LOCAL_MEM_FENCE);
  float gates[3] = {0};
  for (int i = 0; i < n; i++)
    for (int g = 0; g < 3; g++) gates[g] += weights[(g * n + i) * n + unit] * h[i];
  out[sample * n + unit] = mix(tanh(gates[2] * squash(gates[0])), h[unit], squash(gates[1]));
}
