// LAUNCH: 1048576 / 256 : z1048576 u8388608 u192 u8 =8 : words
kernel void k(global uchar4 *out, global const uchar4 *shards, global const uchar *tables, global const uchar *row, int n) {
  local uchar logs[256], powers[512];
  int t = get_local_id(0);
  logs[t] = tables[t], powers[t] = tables[256 + t], powers[256 + t] = tables[512 + t];
  barrier(CLK_LOCAL_MEM_FENCE);
  uchar4 sum = 0;
  for (int i = 0; i < n; i++) {
    uchar4 x = shards[i * get_global_size(0) + get_global_id(0)];
    int factor = logs[row[i]];
    uchar4 product = (uchar4)(powers[logs[x.x] + factor], powers[logs[x.y] + factor], powers[logs[x.z] + factor], powers[logs[x.w] + factor]);
    sum ^= select(product, (uchar4)0, x == (uchar4)0);
  }
  out[get_global_id(0)] = sum;
}
