// LAUNCH: 2097152 / 128 : z8388608 f8388608 : floats
kernel void k(global float2 *out, global const float2 *in) {
  local float2 data[256];
  uint t = get_local_id(0), base = get_group_id(0) * 256;
  float2 a = in[base + t], b = in[base + t + 128];
  for (uint span = 1; span < 256; span *= 2) {
    uint within = t & (span - 1), to = (t - within) * 2 + within;
    float c, s = sincos(-M_PI_F * within / span, &c);
    b = (float2)(b.x * c - b.y * s, b.x * s + b.y * c);
    barrier(CLK_LOCAL_MEM_FENCE);
    data[to] = a + b, data[to + span] = a - b;
    barrier(CLK_LOCAL_MEM_FENCE);
    a = data[t], b = data[t + 128];
  }
  out[base + t] = a, out[base + t + 128] = b;
}
