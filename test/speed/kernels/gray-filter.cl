// LAUNCH: 4096 2048 / 32 8 : z8388608 u2200000 f25 =4100 : floats
kernel void k(global float *out, global const uchar *in, constant float *weight, int pitch) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int j = 0; j < 5; j++)
    for (int i = 0; i < 5; i++) sum += in[(y + j) * pitch + x + i] * weight[j * 5 + i];
  out[y * 4096 + x] = sum;
}
