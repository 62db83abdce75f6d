// LAUNCH: 262144 / 128 : z262144 f262144 f2048 : words
kernel void k(global uint *out, global const float *in, global const float2 *spans) {
  int stack[16], top = 0, hits = 0;
  float x = in[get_global_id(0)];
  stack[top++] = 1;
  while (top) {
    int node = stack[--top];
    float2 span = spans[node];
    if (node > 7 && (x < span.x * 0.5f || x > 0.5f + span.y)) continue;
    if (node >= 128) hits++;
    else stack[top++] = 2 * node, stack[top++] = 2 * node + 1;
  }
  out[get_global_id(0)] = hits;
}
