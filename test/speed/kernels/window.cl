// LAUNCH: 64 64 64 / 16 16 1 : z262144 f278784 f36864 =64 =66 =3 : floats
kernel void k(global float *out, global const float *in, global const float *weights, int channels, int pitch, int side) {
  int x = get_global_id(0), y = get_global_id(1), o = get_global_id(2);
  float sum = 0;
  for (int c = 0; c < channels; c++)
    for (int i = 0; i < side; i++)
      for (int j = 0; j < side; j++) sum += in[(c * pitch + y + i) * pitch + x + j] * weights[((o * channels + c) * side + i) * side + j];
  out[(o * 64 + y) * 64 + x] = fmax(sum, 0);
}
