// LAUNCH: 65536 / 64 : z65536 f4096 f65536 l256 =64 : floats
kernel void k(global float *out, global const float *transition, global const float *emission, local float *score, int steps) {
  int s = get_local_id(0), n = get_local_size(0);
  score[s] = emission[get_global_id(0)];
  for (int t = 0; t < steps; t++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    float best = -INFINITY;
    for (int from = 0; from < n; from++) best = fmax(best, score[from] + transition[from * n + s]);
    barrier(CLK_LOCAL_MEM_FENCE);
    score[s] = best + emission[(get_group_id(0) + t) % 1024 * n + s];
  }
  out[get_global_id(0)] = score[s];
}
