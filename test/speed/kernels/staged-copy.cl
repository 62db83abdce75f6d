// LAUNCH: 4194304 / 256 : z4194304 f4194400 l1152 : floats
kernel void k(global float *out, global const float *in, local float *tile) {
  size_t n = get_local_size(0), i = get_local_id(0);
  event_t copy = async_work_group_copy(tile, in + get_group_id(0) * n, n + 32, 0);
  wait_group_events(1, &copy);
  float sum = 0;
  for (int j = 0; j <= 32; j++) sum += tile[i + j];
  out[get_global_id(0)] = sum / 33;
}
