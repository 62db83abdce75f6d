// LAUNCH: 1024 1024 / 16 16 : z1048576 f300000 f360 =180 =1536 : floats
kernel void k(global float *image, global const float *views, constant float2 *turns, int count, int bins) {
  float x = get_global_id(0) - 512.0f, y = get_global_id(1) - 512.0f, sum = 0;
  for (int v = 0; v < count; v++) {
    float at = 0.7f * (x * turns[v].x + y * turns[v].y) + bins / 2;
    int bin = (int)at;
    sum += mix(views[v * bins + bin], views[v * bins + bin + 1], at - bin);
  }
  image[get_global_id(1) * 1024 + get_global_id(0)] = sum;
}
