// LAUNCH: 4194304 / 256 : z256 u25165824 =2000000000 : words
typedef struct { ulong key; uint date; ushort count; uchar flag, status; int price, discount; } Order;
kernel void k(global uint *totals, global const Order *orders, uint before) {
  local uint own[256];
  own[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  Order o = orders[get_global_id(0)];
  if (o.date < before && o.status != 'x') atomic_add(&own[o.flag], (long)o.price * (100 - o.discount % 10) / 100 * o.count);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&totals[get_local_id(0)], own[get_local_id(0)]);
}
