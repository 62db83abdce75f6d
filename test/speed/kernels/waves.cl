// LAUNCH: 1024 1024 / 16 16 : z1048576 f128 =32 =3.5 : floats
kernel void k(global float *height, constant float4 *waves, int count, float time) {
  float2 p = (float2)(get_global_id(0), get_global_id(1)) * 0.05f;
  float sum = 0;
  for (int i = 0; i < count; i++) sum += waves[i].z * sin(dot(waves[i].xy, p) - sqrt(9.81f * length(waves[i].xy)) * time + waves[i].w);
  height[get_global_id(1) * 1024 + get_global_id(0)] = sum;
}
