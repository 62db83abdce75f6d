// LAUNCH: 262144 / 128 : z262144 f2097152 f2048 =256 : words
typedef struct { float3 low, high; } Box;
bool overlap(const Box *a, Box b) { return all(a->low <= b.high + 0.5f) && all(b.low <= a->high + 0.5f); }
kernel void k(global uint *out, global const Box *own, global const Box *others, int n) {
  Box box = own[get_global_id(0)];
  uint hits = 0;
  for (int i = 0; i < n; i++)
    if (overlap(&box, others[i])) hits = hits * 31 + i;
  out[get_global_id(0)] = hits;
}
