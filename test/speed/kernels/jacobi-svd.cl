// LAUNCH: 1048576 / 128 : z3145728 f9437184 =4 : floats
kernel void k(global float *out, global const float *in, int sweeps) {
  float3 column[3];
  for (int i = 0; i < 3; i++) column[i] = vload3(get_global_id(0) * 3 + i, in);
  while (sweeps--)
    for (int p = 0; p < 2; p++)
      for (int q = p + 1; q < 3; q++) {
        float a = dot(column[p], column[p]), b = dot(column[q], column[q]), c = dot(column[p], column[q]);
        if (fabs(c) < 1e-9f) continue;
        float z = (b - a) / (2 * c), t = copysign(1.0f, z) / (fabs(z) + sqrt(1 + z * z)), cosine = rsqrt(1 + t * t);
        float3 old = column[p];
        column[p] = cosine * (old - t * column[q]), column[q] = cosine * (t * old + column[q]);
      }
  out[get_global_id(0)] = length(column[0]) + length(column[1]) + length(column[2]);
}
