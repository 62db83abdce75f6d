// LAUNCH: 1048576 / 256 : z4096 f16777216 l2048 =4096 : words
typedef struct { float value; int index; } Best;
Best better(Best a, Best b) { return b.value > a.value || (b.value == a.value && b.index < a.index) ? b : a; }
kernel void k(global int *out, global const float *in, local Best *part, int n) {
  int t = get_local_id(0);
  Best own = {-FLT_MAX, 0};
  for (int i = t; i < n; i += get_local_size(0)) own = better(own, (Best){in[get_group_id(0) * n + i], i});
  part[t] = own;
  for (int span = get_local_size(0) / 2; span; span /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < span) part[t] = better(part[t], part[t + span]);
  }
  if (!t) out[get_group_id(0)] = part[0].index;
}
