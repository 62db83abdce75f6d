// LAUNCH: 1048576 / 256 : z9437184 f1048576 =128 =128 =3 =1 : floats
kernel void k(global float *out, global const float *in, int width, int height, int side, int pad) {
  int id = get_global_id(0), x = id % width, y = id / width % height, channel = id / width / height;
  out += (channel * side * side * height + y) * width + x;
  in += (channel * height + y - pad) * width + x - pad;
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side; j++) {
      int row = y - pad + i, column = x - pad + j;
      *out = row >= 0 && column >= 0 && row < height && column < width ? in[i * width + j] : 0;
      out += width * height;
    }
}
