// LAUNCH: 262144 / 64 : z262144 f262144 f8192 : words
typedef struct { int node; float near; } Entry;
kernel void k(global uint *out, global const float *rays, global const float4 *nodes) {
  Entry stack[12];
  float x = rays[get_global_id(0) / 8], best = 2;
  int top = 0, node = 1, hit = 0;
  for (;;) {
    float4 n = nodes[node];
    if (node < 512) {
      int first = 2 * node + (x > n.x);
      if (n.y < 0.5f) stack[top++] = (Entry){first ^ 1, n.z};
      node = first;
      continue;
    }
    if (n.w + x < best) best = n.w + x, hit = node;
    while (top && stack[top - 1].near > best) top--;
    if (!top) break;
    node = stack[--top].node;
  }
  out[get_global_id(0)] = hit;
}
