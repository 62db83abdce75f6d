// LAUNCH: 2048 1024 / 32 8 : z2097152 u2200000 f81 =2056 =4 : floats
kernel void k(global float *out, global const uchar4 *in, constant float *weight, int pitch, int radius) {
  int x = get_global_id(0), y = get_global_id(1), side = 2 * radius + 1;
  float4 sum = 0;
  for (int j = 0; j < side; j++)
    for (int i = 0; i < side; i++) sum += convert_float4(in[(y + j) * pitch + x + i]) * weight[j * side + i];
  out[y * 2048 + x] = sum.x + sum.y + sum.z + sum.w;
}
