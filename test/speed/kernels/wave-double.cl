// LAUNCH: 1024 1024 / 32 8 : z1048576 =1024 =128 : floats
kernel void k(global float *out, int n, int limit) {
  double2 z = (double2)(get_global_id(0), get_global_id(1)) / n + 0.5;
  for (int i = 0; i < limit / 8; i++) {
    double2 square = (double2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y);
    z = (2 * z + (double2)(square.x, -square.y) / dot(square, square)) / 3;
  }
  out[get_global_id(1) * n + get_global_id(0)] = length(z);
}
