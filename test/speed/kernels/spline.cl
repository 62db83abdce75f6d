// LAUNCH: 4194304 / 256 : z4194304 f4194304 f1028 =1024 : floats
kernel void k(global float *out, global const float *in, global const float *knots, int n) {
  float x = in[get_global_id(0)], sum = 0;
  for (int octave = 0; octave < 6; octave++) {
    float whole, t = fract(ldexp(x, octave), &whole) * n;
    int i = convert_int_rtn(t);
    float4 p = vload4(0, knots + i);
    t -= i;
    sum += pown(0.5f, octave) * (p.y + 0.5f * t * (p.z - p.x + t * (2 * p.x - 5 * p.y + 4 * p.z - p.w + t * (3 * (p.y - p.z) + p.w - p.x))) + 1);
  }
  out[get_global_id(0)] = sum;
}
