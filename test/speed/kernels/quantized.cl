// LAUNCH: 1024 1024 / 16 16 : z1048576 u65536 u65536 =64 : words
kernel void k(global int *out, global const char4 *a, global const char4 *b, int depth) {
  int column = get_global_id(0), row = get_global_id(1), columns = get_global_size(0), sum = 0;
  for (int i = 0; i < depth; i++) {
    int4 product = convert_int4(a[row * depth + i]) * convert_int4(b[i * columns + column]);
    sum += product.x + product.y + product.z + product.w;
  }
  out[row * columns + column] = clamp(sum >> 8, -128, 127);
}
